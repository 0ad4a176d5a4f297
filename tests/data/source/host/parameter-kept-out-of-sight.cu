// Code out of sight may keep an address, and write there at a later call.
__global__ void k() {}
struct Config { int threads; };
void watch(Config *config);
void tune();
void fits(Config *config)
{
    watch(config);
    config->threads = 256;
    k<<<1, config->threads>>>(); // expect: valid
    tune();
    k<<<1, config->threads>>>(); // expect: unknown; because tune
}
void guarded(Config *config)
{
    watch(config);
    if (config->threads > 1024) return;
    tune();
    k<<<1, config->threads>>>(); // expect: not valid
}
struct Runner {
    int threads;
    void run()
    {
        enrol(this);
        threads = 2048;
        tune();
        k<<<1, threads>>>(); // expect: unknown
    }
};
