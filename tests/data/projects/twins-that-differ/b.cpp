static const int block = 2048;
static const int warp = 32;
int threads() { return block; }
int lanes() { return warp; }
