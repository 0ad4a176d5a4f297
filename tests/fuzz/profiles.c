/* A profile that is accepted must save and load again, and be safe to judge launches on. */
#include "device/profile.h"
#include "fuzz/judge.h"
#include "support/near_limits.h"

static void check_round_trip(const struct device *device)
{
    json_t *saved = profile_to_json(device);
    char *text = json_dumps(saved, 0);
    struct device loaded;
    struct error error;
    REQUIRE(text && profile_parse(text, strlen(text), &loaded, &error));
    json_t *again = profile_to_json(&loaded);
    REQUIRE(json_equal(saved, again));
    json_decref(again);
    json_decref(saved);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *bytes = copy_of(data, size, 0);
    struct device device;
    struct error error;
    if (profile_parse(bytes, size, &device, &error)) {
        check_round_trip(&device);
        struct random random = {size};
        struct kernel kernel = kernel_unknown();
        kernel.regs = below(&random, 300);
        struct launch launch = launch_near_limits(&random, &kernel, &device);
        judge(&launch, &(struct subject){.device = &device});
    }
    free(bytes);
    return 0;
}
