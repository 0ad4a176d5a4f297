static const int width = 256;
static int threads() { return width; }
int threads_of_b() { return threads(); }
