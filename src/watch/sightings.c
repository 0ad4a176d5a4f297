#include "watch/sightings.h"

#include "core/occupancy.h"
#include "device/target.h"

enum { NO_KERNEL_IMAGE = 209, OUT_OF_RESOURCES = 701, FIRST_FAULT = 700, LAST_FAULT = 719 };

static const char *kept(struct sightings *sightings, const char *text)
{
    return map_key_of(map_add_text(&sightings->texts, text, sizeof(void *)));
}

static const char *next_text(const char **at, const char *end)
{
    const char *text = *at < end ? *at : "";
    *at += *at < end ? strlen(text) + 1 : 0;
    return text;
}

/* The runtime shares the driver's numbers. */
static struct word result_name(const struct message *message, const char *drivers)
{
    static const struct {
        int number;
        char name[40];
    } runtime[] = {
        {0, "cudaSuccess"},
        {1, "cudaErrorInvalidValue"},
        {2, "cudaErrorMemoryAllocation"},
        {9, "cudaErrorInvalidConfiguration"},
        {98, "cudaErrorInvalidDeviceFunction"},
        {209, "cudaErrorNoKernelImageForDevice"},
        {222, "cudaErrorUnsupportedPtxVersion"},
        {400, "cudaErrorInvalidResourceHandle"},
        {700, "cudaErrorIllegalAddress"},
        {701, "cudaErrorLaunchOutOfResources"},
        {710, "cudaErrorAssert"},
        {716, "cudaErrorMisalignedAddress"},
        {719, "cudaErrorLaunchFailure"},
        {720, "cudaErrorCooperativeLaunchTooLarge"},
        {912, "cudaErrorInvalidClusterSize"},
    };
    for (size_t i = 0; i < COUNT_OF(runtime); i++)
        if (runtime[i].number == message->launch.result && (message->is_from_runtime || !*drivers))
            return word_printf("%s", runtime[i].name);
    return *drivers ? word_printf("%s", drivers) : word_printf("error %d", message->launch.result);
}

static const struct device *device_of(struct sightings *sightings, const struct message *message)
{
    struct live_gpu gpu = message->gpu;
    gpu.name[sizeof gpu.name - 1] = '\0';
    struct text key = {0};
    text_add(&key, "%d %s", message->kernel.device, gpu.name);
    struct device *device = map_add_text(&sightings->devices, key.s, sizeof *device);
    if (!*device->name) {
        *device = device_of_gpu(&gpu, message->kernel.device);
        device->source = SOURCE_LIVE;
    }
    return device;
}

static uint64_t reported(int32_t value)
{
    return value < 0 ? UNKNOWN : (uint64_t)value;
}

/* The driver gives one figure for __launch_bounds__ and for what the registers allow. */
static uint64_t launch_bounds_of(const struct message *message, const struct device *device)
{
    const struct kernel_attributes *kernel = &message->kernel;
    if (kernel->most_threads <= 0 || kernel->regs < 0)
        return UNKNOWN;
    uint64_t most = (uint64_t)kernel->most_threads;
    uint64_t by_registers = threads_for_registers((uint64_t)kernel->regs, device);
    return most < device->limits.max_threads_per_block && most < by_registers ? most : 0;
}

static struct launch launch_of(const struct message *message, const struct device *device)
{
    const struct seen_launch *seen = &message->launch;
    const struct kernel_attributes *kernel = &message->kernel;
    struct launch launch = launch_empty();
    launch.grid = SHAPE(seen->grid[X], seen->grid[Y], seen->grid[Z]);
    launch.block = SHAPE(seen->block[X], seen->block[Y], seen->block[Z]);
    launch.smem = (uint64_t)smaller(seen->smem, INT64_MAX);
    launch.cooperative = seen->is_cooperative;
    if (seen->has_cluster)
        launch.cluster = SHAPE(seen->cluster[X], seen->cluster[Y], seen->cluster[Z]);
    if (kernel->cluster[X] > 0)
        launch.kernel.required_cluster =
            SHAPE(reported(kernel->cluster[X]), reported(kernel->cluster[Y]),
                  reported(kernel->cluster[Z]));
    launch.kernel.needs_cluster = kernel->needs_cluster > 0;
    launch.non_portable_cluster = kernel->non_portable_cluster > 0 &&
                                  shape_given(launch_cluster(&launch)) &&
                                  shape_volume(launch_cluster(&launch)) > PORTABLE_CLUSTER_SIZE;
    launch.kernel.regs = reported(kernel->regs);
    launch.kernel.static_smem = reported(kernel->static_smem);
    launch.kernel.local_memory = reported(kernel->local_memory);
    launch.kernel.launch_bounds = launch_bounds_of(message, device);
    launch.kernel.image = seen->result == NO_KERNEL_IMAGE ? IMAGE_MISSING : IMAGE_COMPLETE;
    launch.carveout = kernel->carveout <= 100 ? reported(kernel->carveout) : UNKNOWN;
    if (kernel->most_dynamic_smem < 0)
        launch.smem_opt_in = launch.smem > device->limits.smem_per_block;
    else if ((uint64_t)kernel->most_dynamic_smem + known_or(launch.kernel.static_smem, 0) !=
             device->limits.smem_per_block)
        launch.smem_limit = (uint64_t)kernel->most_dynamic_smem;
    return launch;
}

const struct sighting *sightings_add(struct sightings *sightings, const struct message *message,
                                     const char *end)
{
    const char *at = message->text;
    const struct device *device = device_of(sightings, message);
    int result = message->launch.result;
    struct sighting seen = {{.launch = launch_of(message, device), .count = 1},
                            device,
                            .is_refused = result != 0,
                            .follows_fault = result >= FIRST_FAULT && result <= LAST_FAULT &&
                                             result != OUT_OF_RESOURCES};
    seen.record.launch.ignored = sightings->ignored;
    seen.record.launch.strict = sightings->is_strict;
    seen.symbol = kept(sightings, next_text(&at, end));
    seen.result = kept(sightings, result_name(message, next_text(&at, end)).s);
    char *name = kernel_name(seen.symbol);
    seen.record.origin.kernel = *name ? kept(sightings, name) : NULL;
    free(name);
    struct frame_address frames[MOST_FRAMES];
    for (size_t i = 0; i < message->frame_count; i++) {
        frames[i].module = next_text(&at, end);
        frames[i].exported = next_text(&at, end);
        frames[i].address = message->frames[i];
    }
    struct origin *origin = &seen.record.origin;
    origin_find(&sightings->origins, frames, message->frame_count, origin);

    struct {
        struct seen_launch launch;
        struct kernel_attributes kernel;
        const void *symbol, *device, *file, *function;
        uint64_t line;
    } key = {message->launch,
             message->kernel,
             seen.symbol,
             device,
             kept(sightings, origin->file ? origin->file : ""),
             kept(sightings, origin->function ? origin->function : ""),
             origin->line};
    struct sighting *sighting = map_add(&sightings->by_launch, &key, sizeof key, sizeof seen);
    PUSH(sightings->slots, (struct sighting_slot){sighting, message->slot});
    if (sighting->device)
        return NULL;
    *sighting = seen;
    PUSH(sightings->all, sighting);
    return sighting;
}

void sightings_count(struct sightings *sightings, const struct counters *counters)
{
    for (size_t i = 0; i < sightings->all.count; i++)
        sightings->all.all[i]->record.count = 0;
    for (size_t i = 0; i < sightings->slots.count; i++)
        sightings->slots.all[i].sighting->record.count +=
            counters->slots[sightings->slots.all[i].slot].count;
}

bool sighting_judge(const struct sighting *sighting, struct result *result)
{
    struct error unanswered;
    return judge_launch(&sighting->record, &(struct subject){.device = sighting->device}, result,
                        &unanswered);
}

void sightings_free(struct sightings *sightings)
{
    free(sightings->all.all);
    free(sightings->slots.all);
    map_free(&sightings->by_launch);
    map_free(&sightings->devices);
    map_free(&sightings->texts);
    origins_free(&sightings->origins);
}
