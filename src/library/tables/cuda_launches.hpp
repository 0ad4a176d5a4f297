// The calls that launch a kernel, set its attributes, or ask what fits.

// src/flow/launches.c reads these in their order, up to `cluster`.
struct __launch_attributes {
    bool has_cluster, is_cooperative;
    bool allows_large_smem, forbids_large_smem, allows_large_cluster, forbids_large_cluster;
    dim3 cluster;
    bool is_not_followed;
};
template <class K, class... A>
void __launch(K kernel, dim3 grid, dim3 block, size_t smem, __launch_attributes attributes,
              bool passes_arguments, A... arguments) __means(launch);
enum { __SETS_SMEM, __SETS_LARGE_CLUSTER, __SETS_REQUIRED_CLUSTER };
template <class K> void __set(K kernel, int what, long value) __means(allow);
template <class K>
int __occupancy(K kernel, int threads, size_t smem, int blocks, int multiprocessors)
    __means(occupancy);
template <class K> int __tuned(int *place, int lowest, int highest, K kernel) __means(tuned);

void __add_attribute(__launch_attributes &all, int id, const cudaLaunchAttributeValue &value)
{
    if (id == cudaLaunchAttributeClusterDimension) {
        all.has_cluster = true;
        all.cluster = value.clusterDim;
    } else if (id == cudaLaunchAttributeCooperative) {
        all.is_cooperative = value.cooperative;
    } else if (id == cudaLaunchAttributeSharedMemoryMode) {
        all.allows_large_smem = value.sharedMemoryMode == cudaSharedMemoryModeAllowNonPortable;
        all.forbids_large_smem = value.sharedMemoryMode == cudaSharedMemoryModeRequirePortable;
        all.is_not_followed |= value.sharedMemoryMode > cudaSharedMemoryModeAllowNonPortable;
    } else if (id == cudaLaunchAttributePreferredClusterDimension) {
        all.is_not_followed = true;
    } else if (id == cudaLaunchAttributePortableClusterSizeMode) {
        int mode = value.portableClusterSizeMode;
        all.allows_large_cluster = mode == cudaLaunchPortableClusterModeAllowNonPortable;
        all.forbids_large_cluster = mode == cudaLaunchPortableClusterModeRequirePortable;
    }
}
void __add_attribute(__launch_attributes &all, const cudaLaunchAttribute &attribute)
{
    __add_attribute(all, attribute.id, attribute.val);
}
void __add_attribute(__launch_attributes &all, const CUlaunchAttribute &attribute)
{
    __add_attribute(all, attribute.id, attribute.value);
}
template <class Config> __launch_attributes __attributes_of(const Config *config)
{
    __launch_attributes all = {};
    for (unsigned i = 0; i < 8; i++)
        if (i < config->numAttrs)
            __add_attribute(all, config->attrs[i]);
    if (config->numAttrs > 8 || all.is_not_followed)
        all.has_cluster = __unknown();
    return all;
}

template <class K>
cudaError_t cudaLaunchKernel(K kernel, dim3 grid, dim3 block, void **arguments, size_t smem = 0,
                             cudaStream_t stream = 0)
{
    __launch(kernel, grid, block, smem, __launch_attributes{}, false, arguments);
    return __input<cudaError_t>();
}
template <class K>
cudaError_t cudaLaunchCooperativeKernel(K kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t smem = 0, cudaStream_t stream = 0)
{
    __launch(kernel, grid, block, smem, __launch_attributes{false, true}, false, arguments);
    return __input<cudaError_t>();
}
template <class K, class... A>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, K kernel, A... arguments)
{
    __launch(kernel, config->gridDim, config->blockDim, config->dynamicSmemBytes,
             __attributes_of(config), true, arguments...);
    return __input<cudaError_t>();
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments)
{
    __launch(kernel, config->gridDim, config->blockDim, config->dynamicSmemBytes,
             __attributes_of(config), false, arguments);
    return __input<cudaError_t>();
}
CUresult cuLaunchKernel(CUfunction kernel, unsigned gx, unsigned gy, unsigned gz, unsigned bx,
                        unsigned by, unsigned bz, unsigned smem, CUstream stream, void **arguments,
                        void **extra)
{
    __launch(kernel, dim3(gx, gy, gz), dim3(bx, by, bz), smem, __launch_attributes{}, false,
             arguments, extra);
    return __input<CUresult>();
}
CUresult cuLaunchCooperativeKernel(CUfunction kernel, unsigned gx, unsigned gy, unsigned gz,
                                   unsigned bx, unsigned by, unsigned bz, unsigned smem,
                                   CUstream stream, void **arguments)
{
    __launch(kernel, dim3(gx, gy, gz), dim3(bx, by, bz), smem, __launch_attributes{false, true},
             false, arguments);
    return __input<CUresult>();
}
CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction kernel, void **arguments,
                          void **extra)
{
    __launch(kernel, dim3(config->gridDimX, config->gridDimY, config->gridDimZ),
             dim3(config->blockDimX, config->blockDimY, config->blockDimZ), config->sharedMemBytes,
             __attributes_of(config), false, arguments, extra);
    return __input<CUresult>();
}

template <class K> void __set_attribute(K kernel, int attribute, int value)
{
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize)
        __set(kernel, __SETS_SMEM, value);
    else if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed)
        __set(kernel, __SETS_LARGE_CLUSTER, value);
    else if (attribute >= cudaFuncAttributeClusterDimMustBeSet &&
             attribute <= cudaFuncAttributeRequiredClusterDepth)
        __set(kernel, __SETS_REQUIRED_CLUSTER, value);
    else if (attribute >= cudaFuncAttributeSharedMemoryMode)
        __set(kernel, __SETS_SMEM, __unknown());
}
template <class K>
cudaError_t cudaFuncSetAttribute(K kernel, cudaFuncAttribute attribute, int value)
{
    __set_attribute(kernel, attribute, value);
    return __input<cudaError_t>();
}
CUresult cuFuncSetAttribute(CUfunction kernel, CUfunction_attribute attribute, int value)
{
    __set_attribute(kernel, attribute, value);
    return __input<CUresult>();
}

void __switch_device() __means(switch_device);
cudaError_t cudaSetDevice(int device)
{
    __switch_device();
    return __input<cudaError_t>();
}
cudaError_t cudaDeviceReset() { return cudaSetDevice(0); }

// The compiler chose these, so they are no inputs.
template <class K> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, K kernel)
{
    __fill(attributes);
    attributes->maxThreadsPerBlock = __tuned(&attributes->maxThreadsPerBlock, 32, 1024, kernel);
    attributes->sharedSizeBytes = __unknown();
    attributes->maxDynamicSharedSizeBytes = __unknown();
    return __input<cudaError_t>();
}

template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, K kernel, int threads,
                                                          size_t smem)
{
    *blocks = __occupancy(kernel, threads, smem, __tuned(blocks, 1, 32, kernel),
                          __target::device.multiProcessorCount);
    return __input<cudaError_t>();
}
template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, K kernel,
                                                                   int threads, size_t smem,
                                                                   unsigned flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, smem);
}
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction kernel, int threads,
                                                     size_t smem)
{
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, smem);
    return __input<CUresult>();
}
template <class K>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, K kernel, size_t smem = 0,
                                               int most_threads = 0)
{
    *blocks = __tuned(blocks, 1, 65535, kernel);
    *threads = __tuned(threads, 32, 1024, kernel);
    if (most_threads)
        *threads = min(*threads, most_threads);
    return __input<cudaError_t>();
}
