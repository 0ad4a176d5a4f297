/* Questions to the driver that the program has loaded. */
#include "recorder/recorder.h"

#include <cuda.h>

static struct {
    CUresult (*function_attribute)(int *, CUfunction_attribute, void *);
    CUresult (*kernel_attribute)(int *, CUfunction_attribute, void *, CUdevice);
    CUresult (*function_of_kernel)(void **, void *);
    CUresult (*function_name)(const char **, void *);
    CUresult (*kernel_name)(const char **, void *);
    CUresult (*current_device)(CUdevice *);
    CUresult (*device_attribute)(int *, CUdevice_attribute, CUdevice);
    CUresult (*device_name)(char *, int, CUdevice);
    CUresult (*device_memory)(size_t *, CUdevice);
    CUresult (*error_name)(CUresult, const char **);
} driver;

bool driver_open(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return false;
    /* Older drivers lack these four. */
    find_call(library, "cuKernelGetAttribute", &driver.kernel_attribute);
    find_call(library, "cuKernelGetFunction", &driver.function_of_kernel);
    find_call(library, "cuFuncGetName", &driver.function_name);
    find_call(library, "cuKernelGetName", &driver.kernel_name);
    return find_call(library, "cuFuncGetAttribute", &driver.function_attribute) &&
           find_call(library, "cuCtxGetDevice", &driver.current_device) &&
           find_call(library, "cuDeviceGetAttribute", &driver.device_attribute) &&
           find_call(library, "cuDeviceGetName", &driver.device_name) &&
           find_call(library, "cuDeviceTotalMem_v2", &driver.device_memory) &&
           find_call(library, "cuGetErrorName", &driver.error_name);
}

/* A handle is a CUfunction or a CUkernel. The former has the settings of this context. */
static void *function_of(void *handle)
{
    int regs;
    void *function = NULL;
    if (driver.function_attribute(&regs, CU_FUNC_ATTRIBUTE_NUM_REGS, handle) == CUDA_SUCCESS)
        return handle;
    return driver.function_of_kernel && driver.function_of_kernel(&function, handle) == CUDA_SUCCESS
               ? function
               : NULL;
}

const char *driver_describe_kernel(void *handle, struct kernel_attributes *attributes)
{
    const struct {
        int32_t *value;
        CUfunction_attribute attribute;
    } wanted[] = {
        {&attributes->regs, CU_FUNC_ATTRIBUTE_NUM_REGS},
        {&attributes->static_smem, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES},
        {&attributes->local_memory, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES},
        {&attributes->most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK},
        {&attributes->most_dynamic_smem, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES},
        {&attributes->carveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT},
        {&attributes->cluster[X], CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH},
        {&attributes->cluster[Y], CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT},
        {&attributes->cluster[Z], CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH},
        {&attributes->needs_cluster, CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET},
        {&attributes->non_portable_cluster, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED},
    };
    if (driver.current_device(&attributes->device) != CUDA_SUCCESS)
        attributes->device = 0;
    void *function = handle ? function_of(handle) : NULL;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        CUresult status = CUDA_ERROR_NOT_FOUND;
        if (function)
            status = driver.function_attribute(wanted[i].value, wanted[i].attribute, function);
        else if (handle && driver.kernel_attribute)
            status = driver.kernel_attribute(wanted[i].value, wanted[i].attribute, handle,
                                             attributes->device);
        if (status != CUDA_SUCCESS)
            *wanted[i].value = -1;
    }
    const char *symbol = NULL;
    if (function && driver.function_name)
        driver.function_name(&symbol, function);
    else if (handle && driver.kernel_name)
        driver.kernel_name(&symbol, handle);
    return symbol;
}

static uint64_t attribute_of(int device, CUdevice_attribute attribute)
{
    int value = 0;
    driver.device_attribute(&value, attribute, device);
    return (uint64_t)value;
}

void driver_describe_gpu(int device, struct live_gpu *gpu)
{
    struct limits *limits = &gpu->limits;
    size_t memory = 0;
    driver.device_name(gpu->name, sizeof gpu->name - 1, device);
    driver.device_memory(&memory, device);
#define ATTRIBUTE(name) attribute_of(device, CU_DEVICE_ATTRIBUTE_##name)
    gpu->cc =
        (unsigned)(ATTRIBUTE(COMPUTE_CAPABILITY_MAJOR) * 10 + ATTRIBUTE(COMPUTE_CAPABILITY_MINOR));
    limits->max_threads_per_block = ATTRIBUTE(MAX_THREADS_PER_BLOCK);
    limits->max_block =
        SHAPE(ATTRIBUTE(MAX_BLOCK_DIM_X), ATTRIBUTE(MAX_BLOCK_DIM_Y), ATTRIBUTE(MAX_BLOCK_DIM_Z));
    limits->max_grid =
        SHAPE(ATTRIBUTE(MAX_GRID_DIM_X), ATTRIBUTE(MAX_GRID_DIM_Y), ATTRIBUTE(MAX_GRID_DIM_Z));
    limits->max_threads_per_sm = ATTRIBUTE(MAX_THREADS_PER_MULTIPROCESSOR);
    limits->max_blocks_per_sm = ATTRIBUTE(MAX_BLOCKS_PER_MULTIPROCESSOR);
    limits->regs_per_sm = ATTRIBUTE(MAX_REGISTERS_PER_MULTIPROCESSOR);
    limits->regs_per_block = ATTRIBUTE(MAX_REGISTERS_PER_BLOCK);
    limits->smem_per_sm = ATTRIBUTE(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
    limits->smem_per_block = ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK);
    limits->smem_per_block_optin =
        (uint64_t)larger(ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN), limits->smem_per_block);
    limits->reserved_smem_per_block = ATTRIBUTE(RESERVED_SHARED_MEMORY_PER_BLOCK);
    limits->constant_memory = ATTRIBUTE(TOTAL_CONSTANT_MEMORY);
    limits->sm_count = ATTRIBUTE(MULTIPROCESSOR_COUNT);
    limits->clusters = ATTRIBUTE(CLUSTER_LAUNCH);
    limits->cooperative = ATTRIBUTE(COOPERATIVE_LAUNCH);
#undef ATTRIBUTE
    limits->global_memory = memory;
}

const char *driver_result_name(int result)
{
    const char *name = NULL;
    driver.error_name((CUresult)result, &name);
    return name ? name : "";
}
