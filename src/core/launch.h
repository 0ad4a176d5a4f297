/* A launch as the user describes it. What was not given is UNKNOWN or NO_SHAPE. */
#ifndef CORE_LAUNCH_H
#define CORE_LAUNCH_H

#include "core/shape.h"

enum index_type { INDEX_UNSET, INDEX_INT32, INDEX_UINT32, INDEX_INT64 };

/* What a compiled file has for the target. */
enum image_state { IMAGE_COMPLETE, IMAGE_PTX, IMAGE_UNLINKED, IMAGE_MISSING };

struct kernel {
    uint64_t regs, static_smem, barriers, launch_bounds;
    uint64_t max_cluster_blocks; /* the third launch bound; 0: none */
    struct shape required_block, required_cluster;
    enum image_state image;
    bool needs_cluster;        /* of any shape */
    bool grid_counts_clusters; /* __block_size__ */
};

struct launch {
    struct shape grid, block, size, per_thread, cluster;
    uint64_t element_bytes, smem;
    struct kernel kernel;
    enum index_type index_type;
    bool grid_stride, smem_opt_in, non_portable_cluster, cooperative, strict;
};

struct kernel kernel_unknown(void);
/* Nothing given. */
struct launch launch_empty(void);

/* `found`, but for the resources that `given` has. */
struct kernel kernel_overridden(struct kernel found, const struct kernel *given);

/* The block and cluster that run, which the kernel may dictate. */
struct shape launch_block(const struct launch *launch);
struct shape launch_cluster(const struct launch *launch);

/* Static and dynamic, as far as they are known. */
uint64_t launch_smem(const struct launch *launch);

const char *index_type_name(enum index_type type);
/* With no type set, that of int. */
uint64_t index_type_max(enum index_type type);

#endif
