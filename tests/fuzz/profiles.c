/* A profile that is accepted must save and load again, and be safe to judge launches on. */
#include "device/profile.h"
#include "fuzz/judge.h"
#include "report/result_record.h"
#include "support/near_limits.h"

static bool loads(const void *data, size_t size, struct device *device)
{
    static struct text_file file;
    struct error error;
    struct pieces pieces = {data, size, SIZE_MAX};
    text_file_from(&file, next_piece, &pieces);
    bool sound = profile_read(&file, device, &error);
    text_file_close(&file);
    return sound;
}

static char *saved(const struct device *device)
{
    struct record record = {0};
    record_profile(&record, device);
    char *text = xasprintf("{\"schema\": 1, %s}", buffer_text(&record.out));
    record_free(&record);
    return text;
}

static void check_round_trip(const struct device *device)
{
    char *text = saved(device);
    struct device loaded;
    REQUIRE(loads(text, strlen(text), &loaded));
    char *again = saved(&loaded);
    REQUIRE(strcmp(text, again) == 0);
    free(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct device device;
    if (loads(data, size, &device)) {
        check_round_trip(&device);
        struct random random = {size};
        struct kernel kernel = kernel_unknown();
        kernel.regs = below(&random, 300);
        struct launch launch = launch_near_limits(&random, &kernel, &device);
        judge(&launch, &(struct subject){.device = &device});
    }
    return 0;
}
