/* How many blocks an SM holds at once, and what stops it holding more. */
#ifndef CORE_OCCUPANCY_H
#define CORE_OCCUPANCY_H

#include "core/device.h"
#include "core/launch.h"

enum resource {
    BY_WARPS,
    BY_BLOCKS,
    BY_REGISTERS,
    BY_SHARED_MEMORY,
    BY_BARRIERS,
    BY_TENSOR_MEMORY,
    RESOURCES
};

struct occupancy {
    uint64_t blocks, warps;
    uint64_t allowed_by[RESOURCES]; /* blocks; UNKNOWN where the resource sets no limit */
};

/* The most of each resource that lets one more block in; UNKNOWN where none need go. */
struct occupancy_step {
    uint64_t regs, smem, barriers;
    uint64_t blocks; /* that then fit, which may be several more */
};

const char *resource_name(enum resource resource);

/* Like the runtime's own figure, this ignores launch bounds, axis limits and clusters. */
struct occupancy occupancy_of(const struct launch *launch, wide threads,
                              const struct device *device);
double occupancy_fraction(const struct occupancy *occupancy, const struct device *device);
/* A bit for each enum resource that allows no more blocks. */
uint32_t occupancy_limiters(const struct occupancy *occupancy);
/* False if shedding resources cannot let another block in. */
bool occupancy_next_step(const struct launch *launch, wide threads, const struct device *device,
                         struct occupancy_step *step);

/* Blocks on the whole GPU at once; UNKNOWN without an SM count. With clusters, an upper bound. */
uint64_t resident_blocks(const struct launch *launch, const struct device *device);

/* The largest block that `regs` registers for each thread allow. */
uint64_t threads_for_registers(uint64_t regs, const struct device *device);
/* The most registers for each thread that a block of `threads` may use. */
uint64_t registers_for_threads(wide threads, const struct device *device);
/* The largest block that the kernel's registers and launch bounds allow. */
uint64_t kernel_max_threads(const struct kernel *kernel, const struct device *device);
/* The most static and dynamic shared memory that this launch may use. */
uint64_t smem_allowed(const struct launch *launch, const struct device *device);

uint64_t largest_stack(const struct device *device);
/* The driver keeps a stack for every thread that the GPU can hold. WIDE_MAX without an SM count. */
wide stack_reserve(const struct launch *launch, const struct device *device);

#endif
