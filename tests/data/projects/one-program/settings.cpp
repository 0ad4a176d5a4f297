int kept = 2048;
int changed = 2048;
