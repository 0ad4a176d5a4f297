static const int block = 256;
static const int warp = 32;
int threads() { return block; }
int lanes() { return warp; }
