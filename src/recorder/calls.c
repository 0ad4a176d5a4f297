/* CUDA's calls that launch, and how CUPTI hands over their arguments. */
#include "recorder/recorder.h"
#include "util/hash.h"

#include <cuda.h>
#include <errno.h>

enum layout {
    UNWATCHED,
    UNLOADS,
    SETS_FUNCTION,
    SETS_KERNEL,
    PLAIN,
    COOPERATIVE,
    CONFIG,
    FIRST_NODE,
    NODE,
    ANY_NODE
};

struct watched_call {
    uint8_t layout;
    uint8_t place; /* of a node's parameters among the arguments */
};

/* clang-format off */
static const struct watched_call driver_calls[] = {
    [307] = {PLAIN, 0},       [442] = {PLAIN, 0},       /* cuLaunchKernel, and its _ptsz */
    [477] = {COOPERATIVE, 0}, [478] = {COOPERATIVE, 0}, /* cuLaunchCooperativeKernel */
    [652] = {CONFIG, 0},      [653] = {CONFIG, 0},      /* cuLaunchKernelEx */
    [502] = {FIRST_NODE, 4},  [689] = {NODE, 4},        /* cuGraphAddKernelNode, and its _v2 */
    [521] = {FIRST_NODE, 1},  [691] = {NODE, 1},        /* cuGraphKernelNodeSetParams */
    [538] = {FIRST_NODE, 2},  [692] = {NODE, 2},        /* cuGraphExecKernelNodeSetParams */
    [712] = {ANY_NODE, 4},    [723] = {ANY_NODE, 5},    /* cuGraphAddNode */
    [713] = {ANY_NODE, 1},    [714] = {ANY_NODE, 2},    /* cuGraph(Exec)NodeSetParams */
    [481] = {SETS_FUNCTION, 0}, [687] = {SETS_KERNEL, 0}, /* cu(Func|Kernel)SetAttribute */
    [22] = {UNLOADS, 0},      [680] = {UNLOADS, 0},     /* cu(Module|Library)Unload */
    [322] = {UNLOADS, 0},     [545] = {UNLOADS, 0},     /* cuCtxDestroy, ...CtxReset */
};

static const struct watched_call runtime_calls[] = {
    [211] = {PLAIN, 0},       [214] = {PLAIN, 0},       /* cudaLaunchKernel, and its _ptsz */
    [505] = {PLAIN, 0},       [506] = {PLAIN, 0},       /* __cudaLaunchKernel */
    [269] = {COOPERATIVE, 0}, [270] = {COOPERATIVE, 0}, /* cudaLaunchCooperativeKernel */
    [430] = {CONFIG, 0},      [431] = {CONFIG, 0},      /* cudaLaunchKernelExC */
    [289] = {FIRST_NODE, 4},  [288] = {FIRST_NODE, 1},  /* cudaGraph(AddKernelNode|...SetParams) */
    [326] = {FIRST_NODE, 2},                            /* cudaGraphExecKernelNodeSetParams */
    [445] = {ANY_NODE, 4},    [460] = {ANY_NODE, 5},    /* cudaGraphAddNode */
    [446] = {ANY_NODE, 1},    [447] = {ANY_NODE, 2},    /* cudaGraph(Exec)NodeSetParams */
};
/* clang-format on */

/* The driver's arguments start so, and a node's parameters too. */
struct shapes {
    void *handle;
    uint32_t grid[AXES], block[AXES];
    union {
        uint32_t smem;
        void *runtime_arguments;
    };
    size_t runtime_smem;
    void *extra, *kernel; /* of a node, which may have this in place of a function */
};

struct any_node {
    int type, reserved[3];
    struct shapes shapes;
};

/* A runtime call passes most launches on to the driver, and may rename the result. */
static _Thread_local struct {
    bool is_in_runtime, has_reached_driver, is_recording;
    struct call refused; /* by the driver, if it has a result */
} thread;

void calls_enable(cupti_enable *enable, void *subscriber)
{
    for (uint32_t id = 0; id < COUNT_OF(driver_calls); id++)
        if (driver_calls[id].layout)
            enable(true, subscriber, DOMAIN_DRIVER, id);
    for (uint32_t id = 0; id < COUNT_OF(runtime_calls); id++)
        if (runtime_calls[id].layout)
            enable(true, subscriber, DOMAIN_RUNTIME, id);
}

/* The runtime's configuration differs only in the width of its shared memory. */
static void read_config(const CUlaunchConfig *config, struct call *call)
{
    struct seen_launch *launch = &call->launch;
    memcpy(launch->grid, config, sizeof launch->grid);
    memcpy(launch->block, (const char *)config + sizeof launch->grid, sizeof launch->block);
    launch->smem = config->sharedMemBytes;
    if (call->is_from_runtime)
        memcpy(&launch->smem, (const char *)config + offsetof(CUlaunchConfig, sharedMemBytes),
               sizeof launch->smem);
    for (unsigned i = 0; config->attrs && i < config->numAttrs; i++) {
        const CUlaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            launch->is_cooperative = attribute->value.cooperative != 0;
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION) {
            memcpy(launch->cluster, &attribute->value.clusterDim, sizeof launch->cluster);
            launch->has_cluster = launch->cluster[X] || launch->cluster[Y] || launch->cluster[Z];
        }
    }
}

/* False if the call is about no kernel. */
static bool read_call(struct watched_call watched, const struct callback_data *data,
                      struct call *call)
{
    void *const *arguments = data->parameters;
    const struct shapes *shapes = data->parameters;
    bool is_node = watched.layout >= FIRST_NODE;
    if (!arguments)
        return false;
    call->symbol = is_node ? NULL : data->symbol;
    if (watched.layout == CONFIG) {
        call->handle = arguments[1];
        if (*arguments)
            read_config(*arguments, call);
        return *arguments != NULL;
    }
    if (is_node)
        shapes = arguments[watched.place];
    if (shapes && watched.layout == ANY_NODE) {
        const struct any_node *node = arguments[watched.place];
        shapes = node->type == CU_GRAPH_NODE_TYPE_KERNEL ? &node->shapes : NULL;
    }
    if (!shapes)
        return false;
    call->handle = shapes->handle || watched.layout < NODE || call->is_from_runtime
                       ? shapes->handle
                       : shapes->kernel;
    memcpy(call->launch.grid, shapes->grid, sizeof shapes->grid);
    memcpy(call->launch.block, shapes->block, sizeof shapes->block);
    call->launch.smem = call->is_from_runtime && !is_node ? shapes->runtime_smem : shapes->smem;
    call->launch.is_cooperative = watched.layout == COOPERATIVE;
    return true;
}

static void record_safely(const struct call *call)
{
    int own_errno = errno;
    thread.is_recording = true;
    record_call(call);
    thread.is_recording = false;
    errno = own_errno;
}

static void notice_runtime(struct watched_call watched, const struct callback_data *data)
{
    thread.is_in_runtime = data->site == SITE_ENTER;
    if (thread.is_in_runtime) {
        thread.has_reached_driver = false;
        thread.refused.launch.result = 0;
        return;
    }
    if (thread.has_reached_driver ? !thread.refused.launch.result : !*data->result)
        return;
    struct call call = {.is_from_runtime = true};
    if (thread.has_reached_driver)
        call = thread.refused;
    else if (!read_call(watched, data, &call))
        return;
    else
        call.handle = NULL; /* it is the host's stub, which the driver does not know */
    call.symbol = watched.layout < FIRST_NODE ? data->symbol : NULL;
    call.is_from_runtime = true;
    call.launch.result = *data->result;
    record_safely(&call);
}

/* Libraries set the same attribute before every launch. */
static bool is_a_change(struct watched_call watched, const struct callback_data *data)
{
    static _Atomic uint64_t settings[1024];
    static _Atomic uint64_t unloads;
    uint64_t words[2]; /* the handle; the attribute and its value */
    if (watched.layout == UNLOADS || *data->result)
        return ++unloads;
    memcpy(words, data->parameters, sizeof words);
    uint64_t setting = words[watched.layout == SETS_FUNCTION];
    uint64_t subject =
        hash_word(hash_word((uintptr_t)data->context, words[watched.layout == SETS_KERNEL]),
                  (uint32_t)setting);
    uint64_t now = hash_word(hash_word(subject, setting), unloads);
    return atomic_exchange(&settings[subject % COUNT_OF(settings)], now) != now;
}

void calls_notice(void *unused, int domain, uint32_t id, const struct callback_data *data)
{
    (void)unused;
    if (thread.is_recording)
        return;
    if (domain == DOMAIN_RUNTIME && id < COUNT_OF(runtime_calls) && runtime_calls[id].layout)
        notice_runtime(runtime_calls[id], data);
    if (domain != DOMAIN_DRIVER || data->site != SITE_EXIT || id >= COUNT_OF(driver_calls))
        return;
    struct call call = {.context = data->context};
    if (driver_calls[id].layout && driver_calls[id].layout < PLAIN &&
        is_a_change(driver_calls[id], data))
        forget_kernels();
    if (driver_calls[id].layout < PLAIN || !read_call(driver_calls[id], data, &call))
        return;
    call.launch.result = *data->result;
    call.is_from_runtime = thread.has_reached_driver = thread.is_in_runtime;
    thread.refused.launch.result = 0;
    if (thread.is_in_runtime && call.launch.result)
        thread.refused = call;
    else
        record_safely(&call);
}
