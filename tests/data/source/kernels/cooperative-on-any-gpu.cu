// args: -d portable
__global__ void work() {}

void run(int n) {
    int sms, each;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, work, 256, 0);
    cudaLaunchCooperativeKernel((void *)work, sms * each, 256, nullptr); // expect: valid
    cudaLaunchCooperativeKernel((void *)work, min(n, sms * each), 256, nullptr); // expect: valid
    cudaLaunchCooperativeKernel((void *)work, sms, 256, nullptr); // expect: valid
    cudaLaunchCooperativeKernel((void *)work, sms * each + 1, 256, nullptr); // expect: not valid
    // The answer was for another block.
    cudaLaunchCooperativeKernel((void *)work, sms * each, 1024, nullptr); // expect: not valid
    // An SM of Turing holds 1024 threads.
    cudaLaunchCooperativeKernel((void *)work, n, 256, nullptr); // expect: conditional; breaks cooperative-size n=5
}
