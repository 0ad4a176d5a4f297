/* One library that stands in for both the driver and CUPTI, with an H100 and one kernel. */
#include "support/pretended_cupti.h"

#include "recorder/cupti_calls.h"

#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* By CUPTI's own headers. */
enum { DRIVER_LAUNCH = 307, RUNTIME_LAUNCH = 211 };

static cupti_callback *subscriber;
static bool is_enabled[DOMAIN_RUNTIME + 1][1024];
static char kernel;

cupti_subscribe subscribe __asm__("cuptiSubscribe");
cupti_enable enable __asm__("cuptiEnableCallback");

int subscribe(void **handle, cupti_callback *callback, void *unused)
{
    *handle = unused;
    if (getenv("PRETEND_PROFILER"))
        return CUPTI_HAS_A_SUBSCRIBER;
    subscriber = callback;
    return 0;
}

int enable(uint32_t on, void *handle, int domain, uint32_t id)
{
    (void)handle;
    is_enabled[domain][id] = on;
    return 0;
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc)
{
    *pi = attrib == CU_FUNC_ATTRIBUTE_NUM_REGS                        ? 128
          : attrib == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK         ? 512
          : attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES ? 100000
                                                                      : 0;
    return (void *)hfunc == &kernel ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    *device = 0;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
#define LIMIT(name) [CU_DEVICE_ATTRIBUTE_##name]
    static const int limits[CU_DEVICE_ATTRIBUTE_MAX] = {
        LIMIT(COMPUTE_CAPABILITY_MAJOR) = 9,
        LIMIT(MAX_THREADS_PER_BLOCK) = 1024,
        LIMIT(MAX_BLOCK_DIM_X) = 1024,
        LIMIT(MAX_BLOCK_DIM_Y) = 1024,
        LIMIT(MAX_BLOCK_DIM_Z) = 64,
        LIMIT(MAX_GRID_DIM_X) = 2147483647,
        LIMIT(MAX_GRID_DIM_Y) = 65535,
        LIMIT(MAX_GRID_DIM_Z) = 65535,
        LIMIT(MAX_THREADS_PER_MULTIPROCESSOR) = 2048,
        LIMIT(MAX_BLOCKS_PER_MULTIPROCESSOR) = 32,
        LIMIT(MAX_REGISTERS_PER_MULTIPROCESSOR) = 65536,
        LIMIT(MAX_REGISTERS_PER_BLOCK) = 65536,
        LIMIT(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) = 233472,
        LIMIT(MAX_SHARED_MEMORY_PER_BLOCK) = 49152,
        LIMIT(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) = 232448,
        LIMIT(MULTIPROCESSOR_COUNT) = 132,
    };
    *pi = limits[attrib];
    return dev ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    snprintf(name, (size_t)len, "Pretended GPU %d", dev);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev)
{
    *bytes = (size_t)80 << 30;
    return dev ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name) /* NOLINT(*-parameter-name) */
{
    *name = error == CUDA_SUCCESS               ? "CUDA_SUCCESS"
            : error == CUDA_ERROR_INVALID_VALUE ? "CUDA_ERROR_INVALID_VALUE"
                                                : NULL;
    return CUDA_SUCCESS;
}

void pretend_start(void)
{
    const char *path = getenv("CUDA_INJECTION64_PATH");
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    void *address = library ? dlsym(library, "InitializeInjection") : NULL;
    int (*initialize)(void);
    memcpy(&initialize, &address, sizeof address);
    if (address)
        initialize();
}

static void call_back(int domain, uint32_t id, int site, const void *parameters, int result)
{
    if (subscriber && is_enabled[domain][id])
        subscriber(
            NULL, domain, id,
            &(struct callback_data){site, "", parameters, &result, "_Z5scaleIfEvPT_", &kernel});
}

int pretend_launch(struct pretended_launch launch)
{
    struct {
        void *function;
        unsigned shapes[6], smem;
    } driver = {&kernel, {1, launch.height, 1, launch.threads, 1, 1}, launch.smem};
    struct {
        void *function;
        unsigned shapes[6];
        void **arguments;
        size_t smem;
    } runtime = {&driver, {1, launch.height, 1, launch.threads, 1, 1}, NULL, launch.smem};
    if (launch.route != 'd')
        call_back(DOMAIN_RUNTIME, RUNTIME_LAUNCH, SITE_ENTER, &runtime, 0);
    for (int site = SITE_ENTER; site <= SITE_EXIT && launch.route != 'r'; site++)
        call_back(DOMAIN_DRIVER, DRIVER_LAUNCH, site, &driver, launch.result);
    if (launch.route != 'd')
        call_back(DOMAIN_RUNTIME, RUNTIME_LAUNCH, SITE_EXIT, &runtime, launch.result);
    return launch.result;
}
