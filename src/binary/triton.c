/* Triton's launcher takes shared memory and the cluster from a .json beside the cubin. */
#include "binary/reader.h"
#include "device/profile.h"

#include <jansson.h>
#include <unistd.h>

static struct shape cluster_of(const json_t *metadata)
{
    const json_t *dimensions = json_object_get(metadata, "cluster_dims");
    struct shape cluster;
    for (size_t axis = X; axis < AXES; axis++)
        cluster.axis[axis] = (uint32_t)json_integer_value(json_array_get(dimensions, axis));
    if (shape_volume(cluster) <= 1)
        cluster = SHAPE((uint32_t)json_integer_value(json_object_get(metadata, "num_ctas")), 1, 1);
    return shape_volume(cluster) > 1 ? cluster : NO_SHAPE;
}

static bool apply(struct binary *binary, const json_t *metadata, struct error *error)
{
    const json_t *shared = json_object_get(metadata, "shared");
    if (!shared) /* some other tool's file */
        return true;
    if (!json_is_integer(shared) || json_integer_value(shared) < 0)
        return bad_input(error, "\"shared\" must be a number of bytes");
    for (size_t i = 0; i < binary->kernels.count; i++) {
        struct kernel *kernel = &binary->kernels.all[i].resources;
        kernel->dynamic_smem = (uint64_t)json_integer_value(shared);
        if (!shape_given(kernel->required_cluster))
            kernel->required_cluster = cluster_of(metadata);
    }
    return true;
}

bool read_triton_metadata(struct binary *binary, struct error *error)
{
    const char *ending = strrchr(binary->path, '.');
    if (!ending || (strcmp(ending, ".cubin") != 0 && strcmp(ending, ".ptx") != 0))
        return true;
    char *path = xasprintf("%.*s.json", (int)(ending - binary->path), binary->path);
    bool read = access(path, F_OK) != 0;
    if (!read) {
        struct text_file file;
        json_t *metadata =
            text_file_open(&file, path, error) ? small_json_read(&file, error) : NULL;
        read = (metadata && apply(binary, metadata, error)) ||
               failed_at(error, "%s beside it: ", quoted(path).s);
        json_decref(metadata);
        text_file_close(&file);
    }
    free(path);
    return read;
}
