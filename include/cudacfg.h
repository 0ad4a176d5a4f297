/*
 * libcudacfg: computes and checks CUDA launch configurations. See libcudacfg(3).
 *
 * The library never prints or exits, and has no global state. Any number of threads may call it,
 * and may share a target or a verdict.
 *
 * Structs that begin with struct_size grow only at their end, and a new member's zero means "as
 * before". Set struct_size to the struct's sizeof, and a program works with every later release.
 * The other structs never change.
 */
#ifndef CUDACFG_H
#define CUDACFG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A number that is not known, or does not fit 64 bits. */
#define CUDACFG_UNKNOWN UINT64_MAX

/* An invalid launch is no failure: it is CUDACFG_OK, with a verdict that says so. */
typedef enum cudacfg_status {
    CUDACFG_OK = 0,
    CUDACFG_BAD_INPUT = 2, /* or a question that the target cannot answer */
    CUDACFG_FAILURE = 3    /* of the GPU or the driver, or no memory */
} cudacfg_status;

/* Filled on failure. Every function that takes one also takes null. */
typedef struct cudacfg_error {
    char message[512];
} cudacfg_error;

/* All three zero: not given. */
typedef struct cudacfg_shape {
    uint64_t x, y, z;
} cudacfg_shape;

enum {
    CUDACFG_GRID_STRIDE = 1 << 0,
    CUDACFG_SMEM_OPT_IN = 1 << 1,
    CUDACFG_NON_PORTABLE_CLUSTER = 1 << 2,
    CUDACFG_COOPERATIVE = 1 << 3,
    CUDACFG_STRICT = 1 << 4,
    CUDACFG_INDEX_INT32 = 1 << 5, /* at most one of these three */
    CUDACFG_INDEX_UINT32 = 1 << 6,
    CUDACFG_INDEX_INT64 = 1 << 7,
    CUDACFG_CARVEOUT = 1 << 8
};

/* The members are the options of cudacfg(1). Zero means not given. */
typedef struct cudacfg_launch {
    size_t struct_size;
    cudacfg_shape grid, block, size, per_thread, cluster;
    uint64_t element_bytes, smem, static_smem, regs, barriers, launch_bounds;
    uint64_t flags;
    cudacfg_shape per_block;
    uint64_t local_memory, smem_limit, sms;
    uint64_t carveout;  /* counts only with CUDACFG_CARVEOUT, as 0 is a choice too */
    uint64_t size_axes; /* 2 for an image one row high; by default trailing 1s are no axes */
    const char *ignore; /* names of rules, joined by commas */
} cudacfg_launch;

typedef enum cudacfg_severity { CUDACFG_ERROR, CUDACFG_WARNING, CUDACFG_NOTE } cudacfg_severity;

/* Only the library makes these, so they too may grow at their end. */
typedef struct cudacfg_finding {
    const char *rule, *message;
    cudacfg_severity severity;
    uint64_t value, limit;
} cudacfg_finding;

/* The nearest launch that is valid. It too may grow at its end. */
typedef struct cudacfg_fix {
    const cudacfg_launch *launch;
    const char *steps; /* what to change in the code, a step on each line */
} cudacfg_fix;

typedef struct cudacfg_occupancy {
    size_t struct_size;
    uint64_t blocks_per_sm, warps_per_sm;
    double occupancy;    /* 0 to 1 */
    uint64_t limited_by; /* of the bits below */
} cudacfg_occupancy;

enum {
    CUDACFG_BY_WARPS = 1 << 0,
    CUDACFG_BY_BLOCKS = 1 << 1,
    CUDACFG_BY_REGISTERS = 1 << 2,
    CUDACFG_BY_SHARED_MEMORY = 1 << 3,
    CUDACFG_BY_BARRIERS = 1 << 4,
    CUDACFG_BY_TENSOR_MEMORY = 1 << 5
};

typedef struct cudacfg_target cudacfg_target;
typedef struct cudacfg_verdict cudacfg_verdict;

const char *cudacfg_version(void);

/* "1e6", "4 * 48KiB", "dim3(16, 16)": the spellings of cudacfg(1). */
cudacfg_status cudacfg_parse_count(const char *text, uint64_t *count, cudacfg_error *error);
cudacfg_status cudacfg_parse_bytes(const char *text, uint64_t *bytes, cudacfg_error *error);
cudacfg_status cudacfg_parse_shape(const char *text, cudacfg_shape *shape, cudacfg_error *error);

/* "0", "sm_86", "h100", "gpu.json" or "portable"; null for the default of cudacfg(1). */
cudacfg_status cudacfg_target_open(const char *name, cudacfg_target **target, cudacfg_error *error);
void cudacfg_target_close(cudacfg_target *target);
const char *cudacfg_target_name(const cudacfg_target *target);
/* A limit by its key in `cudacfg device --json`, such as "sm_count"; else CUDACFG_UNKNOWN. */
uint64_t cudacfg_target_limit(const cudacfg_target *target, const char *key);

/* Sets the grid that covers launch->size, after picking a block if there is none. Judges nothing.
 */
cudacfg_status cudacfg_grid(const cudacfg_target *target, cudacfg_launch *launch,
                            cudacfg_error *error);

cudacfg_status cudacfg_validate(const cudacfg_target *target, const cudacfg_launch *launch,
                                cudacfg_verdict **verdict, cudacfg_error *error);
void cudacfg_verdict_free(cudacfg_verdict *verdict);
int cudacfg_verdict_valid(const cudacfg_verdict *verdict);
/* These live as long as the verdict. Each is null where there is none. */
const cudacfg_finding *cudacfg_verdict_finding(const cudacfg_verdict *verdict, size_t index);
const char *cudacfg_verdict_runtime_error(const cudacfg_verdict *verdict);
const char *cudacfg_verdict_runtime_error_cuda12(const cudacfg_verdict *verdict);
const cudacfg_fix *cudacfg_verdict_fix(const cudacfg_verdict *verdict);
/* The rules that were skipped for want of an input. */
const char *cudacfg_verdict_unchecked(const cudacfg_verdict *verdict, size_t index);

cudacfg_status cudacfg_occupancy_of(const cudacfg_target *target, const cudacfg_launch *launch,
                                    cudacfg_occupancy *occupancy, cudacfg_error *error);

#ifdef __cplusplus
}
#endif

#endif
