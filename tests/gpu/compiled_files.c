/* compiled-files FILE...: what the reader says of each file, against the driver that loads it. */
#include "binary/choice.h"
#include "core/occupancy.h"
#include "gpu/trials.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAUNCHES_EACH = 400, BUFFER_BYTES = 1 << 30 };

static unsigned differs(const char *what, uint64_t read, uint64_t actual)
{
    if (known(read) && read != actual)
        printf("%s: read %s, the driver says %s\n", what, decimal(read).s, decimal(actual).s);
    return known(read) && read != actual;
}

static unsigned compare(const struct binary_kernel *kernel, const struct cudaFuncAttributes *actual,
                        const struct device *device)
{
    const struct kernel *read = &kernel->resources;
    struct shape cluster =
        shape_given(read->required_cluster) ? read->required_cluster : SHAPE(0, 0, 0);
    /* The driver's largest block ignores a required one. */
    return differs("registers", read->regs, (uint64_t)actual->numRegs) +
           differs("static shared memory", read->static_smem, actual->sharedSizeBytes) +
           differs("local memory", kernel->resources.local_memory, actual->localSizeBytes) +
           differs("largest block", known(read->regs) ? kernel_max_threads(read, device) : UNKNOWN,
                   (uint64_t)actual->maxThreadsPerBlock) +
           differs("cluster.x", cluster.axis[X], (uint64_t)actual->requiredClusterWidth) +
           differs("cluster.y", cluster.axis[Y], (uint64_t)actual->requiredClusterHeight);
}

static cudaError_t load(const char *path, const char *symbol, const void **function,
                        struct cudaFuncAttributes *attributes)
{
    cudaLibrary_t library;
    cudaKernel_t kernel = NULL;
    cudaError_t status = cudaLibraryLoadFromFile(&library, path, NULL, NULL, 0, NULL, NULL, 0);
    if (status == cudaSuccess)
        status = cudaLibraryGetKernel(&kernel, library, symbol);
    if (status == cudaSuccess)
        status = cudaFuncGetAttributes(attributes, kernel);
    *function = kernel;
    cudaGetLastError();
    return status;
}

static void check_kernel(struct trials *trials, const char *path, const struct binary *binary,
                         const struct binary_kernel *kernel)
{
    const void *copies[2];
    struct cudaFuncAttributes actual = {0};
    unsigned before = trials->disagreements;
    cudaError_t status = load(path, kernel->symbol, &copies[0], &actual);
    if (!binary_image_chosen(binary, kernel->image, trials->device->cc)) {
        trials->disagreements += status != cudaErrorNoKernelImageForDevice;
    } else {
        CHECK(status);
        CHECK(load(path, kernel->symbol, &copies[1], &actual));
        trials->disagreements += compare(kernel, &actual, trials->device);
        /* PTX tells no resources; a user would give them as options. */
        if (known(kernel->resources.regs))
            trials_run(trials, copies, &kernel->resources, LAUNCHES_EACH);
    }
    if (trials->disagreements > before)
        printf("  in %s, which loads with %s\n", kernel->name, cudaGetErrorName(status));
}

int main(int argc, char **argv)
{
    struct device device = require_gpu();
    void *buffer;
    CHECK(cudaMalloc(&buffer, BUFFER_BYTES));
    CHECK(cudaMemset(buffer, 0, BUFFER_BYTES));
    struct trials trials = {
        .random = {1}, .device = &device, .arguments = (void *[]){&buffer, &buffer, &buffer}};
    struct binary_request request = {.ccs = &device.cc, .cc_count = 1, .name_kernels = true};
    for (int i = 1; i < argc; i++) {
        struct binary binary;
        struct error error;
        if (!binary_open(argv[i], &binary, &error) || !binary_read(&binary, &request, &error)) {
            puts(error.message.s);
            return EXIT_FAILURE;
        }
        size_t image = binary.kernels.all[0].image;
        printf("%s: %s, %s\n", argv[i], counted(binary.kernels.count, "kernel").s,
               binary_image_chosen(&binary, image, device.cc)
                   ? arch_name(binary.images.all[image].arch).s
                   : "no image");
        for (size_t k = 0; k < binary.kernels.count; k++)
            check_kernel(&trials, argv[i], &binary, &binary.kernels.all[k]);
        binary_free(&binary);
    }
    return trials_finish(&trials);
}
