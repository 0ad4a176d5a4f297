#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void direct() { cg::this_grid().sync(); }
__device__ void wait_for(cg::grid_group &grid) { cg::sync(grid); }
__global__ void through_helper() {
    cg::grid_group grid = cg::this_grid();
    wait_for(grid);
}
__global__ void only_block(unsigned *size) {
    *size = cg::this_grid().size();
    cg::this_thread_block().sync();
}
template <bool WAITS> __global__ void by_template() {
    auto grid = cg::this_grid();
    if constexpr (WAITS) grid.sync();
}
__global__ void by_argument(bool waits) {
    if (waits) cg::this_grid().sync();
}

void run(unsigned *size, bool waits) {
    direct<<<2, 32>>>(); // expect: invalid cooperative-launch
    through_helper<<<2, 32>>>(); // expect: invalid cooperative-launch
    only_block<<<2, 32>>>(size); // expect: valid
    by_template<true><<<2, 32>>>(); // expect: invalid cooperative-launch
    by_template<false><<<2, 32>>>(); // expect: valid
    by_argument<<<2, 32>>>(waits); // expect: not valid; not invalid
    cudaLaunchKernel((void *)direct, 2, 32, nullptr); // expect: invalid cooperative-launch
    cudaLaunchCooperativeKernel((void *)direct, 2, 32, nullptr); // expect: valid

    cudaLaunchAttribute attribute;
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {2, 32, 0, 0, &attribute, 1};
    cudaLaunchKernelEx(&config, direct); // expect: valid
    attribute.val.cooperative = 0;
    cudaLaunchKernelEx(&config, direct); // expect: invalid cooperative-launch
}
