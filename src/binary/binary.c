#include "binary/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void *with_room(void *array, size_t count, size_t *room, size_t item_size)
{
    if (count < *room)
        return array;
    *room = 2 * count + 16;
    return reallocarray(array, *room, item_size);
}

bool reader_add_image(struct reader *reader, struct arch arch, bool new_unit)
{
    struct binary *binary = reader->binary;
    size_t count = binary->image_count;
    struct image *images = with_room(binary->images, count, &reader->image_room, sizeof *images);
    if (!images)
        return out_of_memory(reader->error);
    binary->images = images;
    images[count] = (struct image){arch, new_unit ? count : images[count - 1].unit_start, 0};
    binary->image_count++;
    for (size_t i = images[count].unit_start; i <= count; i++)
        images[i].unit_end = count + 1;
    return true;
}

struct binary_kernel *reader_add_kernel(struct reader *reader, size_t image, const char *symbol,
                                        size_t length)
{
    struct binary *binary = reader->binary;
    struct binary_kernel *kernels =
        with_room(binary->kernels, binary->kernel_count, &reader->kernel_room, sizeof *kernels);
    char *copy = kernels ? strndup(symbol, length) : NULL;
    if (kernels)
        binary->kernels = kernels;
    if (!copy) {
        error_set(reader->error, STATUS_FAILURE, "out of memory");
        return NULL;
    }
    struct binary_kernel *kernel = &kernels[binary->kernel_count++];
    *kernel = (struct binary_kernel){
        .symbol = copy, .image = image, .local_bytes = UNKNOWN, .resources = kernel_unknown()};
    kernel->resources.launch_bounds = 0;
    return kernel;
}

bool reader_add_job(struct reader *reader, struct job job)
{
    struct job *jobs = with_room(reader->jobs, reader->job_count, &reader->job_room, sizeof *jobs);
    if (!jobs)
        return out_of_memory(reader->error);
    reader->jobs = jobs;
    jobs[reader->job_count++] = job;
    return true;
}

bool binary_image_chosen(const struct binary *binary, size_t image, unsigned cc)
{
    const struct image *mine = &binary->images[image];
    unsigned preference = arch_preference(mine->arch, cc);
    for (size_t i = mine->unit_start; preference && i < mine->unit_end; i++) {
        unsigned other = arch_preference(binary->images[i].arch, cc);
        if (other > preference || (other == preference && i < image))
            return false;
    }
    return preference != 0;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int by_symbol(const void *first, const void *second, void *images)
{
    const struct binary_kernel *a = first;
    const struct binary_kernel *b = second;
    const struct image *all = images;
    int order = strcmp(a->symbol, b->symbol);
    if (order == 0)
        order = compare_numbers(all[a->image].arch.cc, all[b->image].arch.cc);
    return order ? order : compare_numbers(a->image, b->image);
}

/* Copies of a kernel share their symbol and name, so that each is demangled once. */
static bool name_kernels(struct binary *binary, struct error *error)
{
    if (binary->kernel_count)
        qsort_r(binary->kernels, binary->kernel_count, sizeof *binary->kernels, by_symbol,
                binary->images);
    for (size_t i = 0; i < binary->kernel_count; i++) {
        struct binary_kernel *kernel = &binary->kernels[i];
        if (i && strcmp(kernel->symbol, kernel[-1].symbol) == 0) {
            free(kernel->symbol);
            kernel->symbol = kernel[-1].symbol;
            kernel->name = kernel[-1].name;
            continue;
        }
        kernel->name = kernel_name(kernel->symbol);
        if (!kernel->name)
            return out_of_memory(error);
    }
    return true;
}

void binary_free(struct binary *binary)
{
    for (size_t i = binary->kernel_count; i--;) {
        if (binary_is_first_copy(binary, i)) {
            free(binary->kernels[i].symbol);
            free(binary->kernels[i].name);
        }
    }
    free(binary->kernels);
    free(binary->images);
    *binary = (struct binary){0};
}

static bool has_kernels(const struct reader *reader)
{
    const struct binary *binary = reader->binary;
    bool read_enough = reader->request->all || reader->request->name_kernels;
    if (binary->kernel_count || (binary->image_count && !read_enough))
        return true;
    if (reader->saw_lto)
        return bad_input(reader->error, "it has no kernels yet, only code for link-time "
                                        "optimisation; name the linked program");
    return bad_input(reader->error, binary->image_count ? "its GPU code has no kernels"
                                                        : "it has no GPU code, so no kernels");
}

bool binary_parse(struct bytes file, const struct binary_request *request, struct binary *binary,
                  struct error *error)
{
    *binary = (struct binary){0};
    struct reader reader = {.binary = binary, .request = request, .error = error};
    bool parsed = read_container(&reader, file) && read_jobs(&reader) && has_kernels(&reader) &&
                  name_kernels(binary, error);
    free(reader.jobs);
    if (!parsed)
        binary_free(binary);
    return parsed;
}

static bool parse_file(int file, const struct binary_request *request, struct binary *binary,
                       struct error *error)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return bad_input(error, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return bad_input(error, S_ISDIR(status.st_mode) ? "it is a directory"
                                                        : "it is not a regular file");
    if (status.st_size == 0)
        return bad_input(error, "it is empty");
    /* Private and writable, because libelf may write to the memory that it is given. */
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file, 0);
    if (bytes == MAP_FAILED)
        return bad_input(error, "%s", strerror(errno));
    bool parsed = binary_parse((struct bytes){bytes, size}, request, binary, error);
    munmap(bytes, size);
    return parsed;
}

bool binary_load(const char *path, const struct binary_request *request, struct binary *binary,
                 struct error *error)
{
    /* Opening a pipe would otherwise wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool loaded = parse_file(file, request, binary, error);
    if (file >= 0)
        close(file);
    return loaded || failed_at(error, "%s: ", quoted(path).s);
}
