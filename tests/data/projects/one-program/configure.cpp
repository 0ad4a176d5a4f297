extern int changed;
void configure(int n) { changed = n; }
