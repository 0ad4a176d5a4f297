/* The library that CUDA loads into a watched program. It only records. */
#ifndef RECORDER_RECORDER_H
#define RECORDER_RECORDER_H

#include "recorder/channel.h"
#include "recorder/cupti_calls.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>

/* A call that launches a kernel, or puts one in a graph. */
struct call {
    struct seen_launch launch;
    void *handle, *context;
    const char *symbol; /* or null */
    bool is_from_runtime;
};

/* calls.c */
void calls_enable(cupti_enable *enable, void *subscriber);
cupti_callback calls_notice;

/* cupti_search.c. False, with the trouble reported, if nothing can be watched. */
bool cupti_start(void);

/* driver.c. Each gives up quietly on what the driver does not answer. */
bool driver_open(void);
/* Returns the kernel's symbol, or null. */
const char *driver_describe_kernel(void *handle, struct kernel_attributes *attributes);
void driver_describe_gpu(int device, struct live_gpu *gpu);
const char *driver_result_name(int result);

/* record.c */
bool channel_open(void);
void record_start_of_watch(void);
void record_call(const struct call *call);
/* Handles and attributes may have changed. */
void forget_kernels(void);
void report_trouble(const char *trouble);

/* The library's only export. CUDA calls it as it starts. */
__attribute__((visibility("default"))) int initialize(void) __asm__("InitializeInjection");

static inline bool find_call(void *library, const char *name, void *call)
{
    void *address = dlsym(library, name);
    memcpy(call, &address, sizeof address);
    return address != NULL;
}

#endif
