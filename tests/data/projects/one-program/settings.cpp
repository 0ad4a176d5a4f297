int kept = 2048;
int changed = 2048;
int changed_by_a_local_name = 128;
