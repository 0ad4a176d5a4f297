/* Kernels that return at once, but reserve all kinds of resources. */
#ifndef TESTS_GPU_VARIED_KERNELS_H
#define TESTS_GPU_VARIED_KERNELS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Each takes a null pointer. An opt-in cannot be undone, so there are two copies. */
struct varied_kernel {
    const void *copies[2];
    unsigned launch_bounds, barriers;
};

extern const struct varied_kernel varied_kernels[];
extern const unsigned varied_kernel_count;

#ifdef __cplusplus
}
#endif
#endif
