#include "device/catalog.h"
#include "fuzz/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct device device = device_of_cc(90);
    struct binary_request request = {
        .ccs = &device.cc, .cc_count = 1, .all = size % 16 != 1, .name_kernels = true};
    struct bytes file = {copy_of(data, size, 0), size};
    struct binary binary;
    struct error error;
    if (binary_parse(file, &request, &binary, &error)) {
        struct launch launch = launch_empty();
        launch.size = SHAPE(1000, 1000, 1);
        for (size_t i = 0; i < binary.kernel_count && i < 32; i++) {
            const struct binary_kernel *kernel = &binary.kernels[i];
            judge(&launch,
                  &(struct subject){&device, kernel, &binary.images[kernel->image].arch, "file"});
        }
        binary_free(&binary);
    } else {
        REQUIRE(error.status == STATUS_BAD_INPUT);
    }
    free(file.start);
    return 0;
}
