#include "device/catalog.h"
#include "fuzz/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct device device = device_of_cc(90);
    struct binary_request request = {
        .ccs = &device.cc, .cc_count = 1, .all = size % 16 != 1, .name_kernels = true};
    struct binary binary;
    struct error error;
    if (binary_open(file_with(data, size), &binary, &error) &&
        binary_read(&binary, &request, &error)) {
        struct launch launch = launch_empty();
        launch.size = SHAPE(1000, 1000, 1);
        for (size_t i = 0; i < binary.kernels.count && i < 32; i++) {
            const struct binary_kernel *kernel = &binary.kernels.all[i];
            judge(&launch, &(struct subject){.device = &device,
                                             .kernel = kernel,
                                             .arch = &binary.images.all[kernel->image].arch,
                                             .path = "file"});
        }
    } else {
        REQUIRE(error.status == STATUS_BAD_INPUT);
    }
    binary_free(&binary);
    return 0;
}
