extern int changed;
void configure(int n) { changed = n; }
void enlarge() { extern int changed_by_a_local_name; changed_by_a_local_name = 4096; }
