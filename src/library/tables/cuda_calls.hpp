// The calls of CUDA's runtime that neither launch a kernel nor set its attributes.
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char *cudaGetErrorString(cudaError_t error);
const char *cudaGetErrorName(cudaError_t error);

cudaError_t cudaGetDevice(int *device);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();

template <class T> cudaError_t cudaMalloc(T **place, size_t size) __means(allocate);
template <class T>
cudaError_t cudaMallocAsync(T **place, size_t size, cudaStream_t stream) __means(allocate);
template <class T>
cudaError_t cudaMallocHost(T **place, size_t size, unsigned flags = 0) __means(allocate);
template <class T>
cudaError_t cudaMallocManaged(T **place, size_t size, unsigned flags = 1) __means(allocate);
template <class T>
cudaError_t cudaMallocPitch(T **place, size_t *pitch, size_t width, size_t height)
{
    __fill(pitch);
    // Each row starts on the textureAlignment.
    if (!__is_given(*pitch))
        *pitch = (width + 511) / 512 * 512;
    return cudaMalloc(place, *pitch * height);
}
template <class T> cudaError_t cudaHostAlloc(T **place, size_t size, unsigned flags);
template <class T> cudaError_t cudaHostGetDevicePointer(T **place, void *host, unsigned flags);
template <class T> cudaError_t cudaGetSymbolAddress(void **place, const T &symbol);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *place);
cudaError_t cudaFree(void *place);
cudaError_t cudaFreeAsync(void *place, cudaStream_t stream);
cudaError_t cudaFreeHost(void *place);
cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height = 0, unsigned flags = 0);
cudaError_t cudaFreeArray(cudaArray_t array);
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaMemset(void *place, int byte, size_t size);
cudaError_t cudaMemsetAsync(void *place, int byte, size_t size, cudaStream_t stream = 0);
cudaError_t cudaMemset2D(void *place, size_t pitch, int byte, size_t width, size_t height);
cudaError_t cudaMemset2DAsync(void *place, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream = 0);
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size);
cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream = 0);
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream = 0);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream = 0);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, ...);
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size, ...);
template <class T> cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, ...);
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, ...);
cudaError_t cudaMemPrefetchAsync(const void *place, size_t size, ...);

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                 unsigned long long flags = 0);
cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);

CUresult cuInit(unsigned flags);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **text);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxSynchronize();
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CUresult cuModuleLoad(CUmodule *module, const char *path);
CUresult cuModuleLoadData(CUmodule *module, const void *image);
CUresult cuModuleUnload(CUmodule module);
CUresult cuModuleGetFunction(CUfunction *kernel, CUmodule module, const char *name);
CUresult cuMemAlloc(CUdeviceptr *place, size_t size);
CUresult cuMemFree(CUdeviceptr place);
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size);
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size);
CUresult cuStreamSynchronize(CUstream stream);

template <class K> cudaError_t cudaFuncSetCacheConfig(K kernel, cudaFuncCache preference);
template <class K> cudaError_t cudaFuncSetSharedMemConfig(K kernel, cudaSharedMemConfig config);

namespace __target
{
extern const cudaDeviceProp device;

long attribute(int *place, int which)
{
    switch (__is_constant(which) ? which : 0) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrCooperativeLaunch: return device.cooperativeLaunch;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
    case cudaDevAttrClusterLaunch: return device.clusterLaunch;
    }
    __fill(place);
    return *place;
}
} // namespace __target

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device)
{
    *value = __target::attribute(value, attribute);
    return __input<cudaError_t>();
}
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    *value = __target::attribute(value, attribute);
    return __input<CUresult>();
}
