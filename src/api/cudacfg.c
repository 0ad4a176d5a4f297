/* The public API: it checks and translates, and the core does the work. */
#include "cudacfg.h"

#include "config.h"
#include "core/explain.h"
#include "core/occupancy.h"
#include "core/pick.h"
#include "device/profile.h"
#include "device/target.h"
#include "parse/parse.h"

#include <stdio.h>
#include <stdlib.h>

struct cudacfg_target {
    struct device device;
};

struct cudacfg_verdict {
    struct verdict verdict;
    struct {
        cudacfg_finding finding;
        struct text message;
    } explained[];
};

static cudacfg_status outcome(bool succeeded, const struct error *cause, cudacfg_error *error)
{
    if (succeeded)
        return CUDACFG_OK;
    if (error)
        snprintf(error->message, sizeof error->message, "%.511s", cause->message.s);
    return cause->status == STATUS_BAD_INPUT ? CUDACFG_BAD_INPUT : CUDACFG_FAILURE;
}

static bool present(const void *first, const void *second, struct error *error)
{
    return (first && second) || bad_input(error, "a required argument is null");
}

static cudacfg_shape public_shape(struct shape shape)
{
    return (cudacfg_shape){shape.axis[X], shape.axis[Y], shape.axis[Z]};
}

const char *cudacfg_version(void)
{
    return VERSION;
}

cudacfg_status cudacfg_parse_count(const char *text, uint64_t *count, cudacfg_error *error)
{
    struct error cause;
    return outcome(present(text, count, &cause) && parse_count(text, NULL, count, &cause), &cause,
                   error);
}

cudacfg_status cudacfg_parse_bytes(const char *text, uint64_t *bytes, cudacfg_error *error)
{
    struct error cause;
    return outcome(present(text, bytes, &cause) && parse_bytes(text, NULL, bytes, &cause), &cause,
                   error);
}

cudacfg_status cudacfg_parse_shape(const char *text, cudacfg_shape *shape, cudacfg_error *error)
{
    struct error cause;
    struct shape parsed;
    if (!present(text, shape, &cause) || !parse_shape(text, NULL, &parsed, &cause))
        return outcome(false, &cause, error);
    *shape = public_shape(parsed);
    return CUDACFG_OK;
}

static bool open_target(const char *name, cudacfg_target **target, struct error *error)
{
    /* A library should not write files; and a program that launches has started CUDA anyway. */
    static const struct target_options uncached = {.use_cache = false, .root = ""};
    struct device device;
    *target = NULL;
    if (!target_find(name, &uncached, &device, error))
        return false;
    *target = malloc(sizeof **target);
    if (!*target)
        return out_of_memory(error);
    (*target)->device = device;
    return true;
}

cudacfg_status cudacfg_target_open(const char *name, cudacfg_target **target, cudacfg_error *error)
{
    struct error cause;
    return outcome(present(target, target, &cause) && open_target(name, target, &cause), &cause,
                   error);
}

void cudacfg_target_close(cudacfg_target *target)
{
    free(target);
}

const char *cudacfg_target_name(const cudacfg_target *target)
{
    return target->device.name;
}

uint64_t cudacfg_target_limit(const cudacfg_target *target, const char *key)
{
    uint64_t value;
    return key && device_limit(&target->device, key, &value) ? value : CUDACFG_UNKNOWN;
}

static uint64_t number_of(uint64_t value, uint64_t *all_bits)
{
    *all_bits |= value;
    return value ? value : UNKNOWN;
}

static struct shape shape_of(cudacfg_shape shape, struct shape fallback, uint64_t *all_bits)
{
    *all_bits |= shape.x | shape.y | shape.z;
    return shape.x || shape.y || shape.z ? SHAPE(shape.x, shape.y, shape.z) : fallback;
}

static bool read_flags(uint64_t flags, struct launch *launch, struct error *error)
{
    uint64_t types = flags / CUDACFG_INDEX_INT32;
    if (types > 4 || types == 3)
        return bad_input(error, "flags has an unknown bit, or two index types");
    launch->index_type = types == 4 ? INDEX_INT64 : (enum index_type)types;
    launch->grid_stride = flags & CUDACFG_GRID_STRIDE;
    launch->smem_opt_in = flags & CUDACFG_SMEM_OPT_IN;
    launch->non_portable_cluster = flags & CUDACFG_NON_PORTABLE_CLUSTER;
    launch->cooperative = flags & CUDACFG_COOPERATIVE;
    launch->strict = flags & CUDACFG_STRICT;
    return true;
}

/* A program built with a later header works here as long as it sets none of the new members. */
static bool check_size(const cudacfg_launch *given, struct error *error)
{
    if (given->struct_size < sizeof *given)
        return bad_input(error, "struct_size must be sizeof(cudacfg_launch)");
    for (size_t i = sizeof *given; i < given->struct_size; i++)
        if (((const char *)given)[i])
            return bad_input(error, "the launch sets a member that needs a later libcudacfg");
    return true;
}

static bool read_launch(const cudacfg_target *target, const cudacfg_launch *given,
                        struct launch *launch, struct error *error)
{
    if (!present(target, given, error) || !check_size(given, error))
        return false;
    uint64_t bits = 0;
    *launch = launch_empty();
    launch->grid = shape_of(given->grid, NO_SHAPE, &bits);
    launch->block = shape_of(given->block, NO_SHAPE, &bits);
    launch->size = shape_of(given->size, NO_SHAPE, &bits);
    launch->per_thread = shape_of(given->per_thread, SHAPE(1, 1, 1), &bits);
    launch->cluster = shape_of(given->cluster, NO_SHAPE, &bits);
    launch->element_bytes = number_of(given->element_bytes, &bits);
    launch->smem = number_of(given->smem, &bits);
    launch->kernel.static_smem = number_of(given->static_smem, &bits);
    launch->kernel.regs = number_of(given->regs, &bits);
    launch->kernel.barriers = number_of(given->barriers, &bits);
    launch->kernel.launch_bounds = number_of(given->launch_bounds, &bits);
    if (bits > INT64_MAX)
        return bad_input(error, "a number in the launch is above 2^63-1");
    if (shape_volume(launch->per_thread) == 0)
        return bad_input(error, "per_thread has an axis of 0");
    if (given->barriers > MAX_BARRIERS)
        return bad_input(error, "a block has at most %d barriers", MAX_BARRIERS);
    return read_flags(given->flags, launch, error);
}

static bool has_block(const struct launch *launch, struct error *error)
{
    return shape_given(launch->block) || bad_input(error, "the launch has no block");
}

static bool find_grid(const cudacfg_target *target, cudacfg_launch *given, struct error *error)
{
    struct launch launch;
    struct text why;
    if (!read_launch(target, given, &launch, error))
        return false;
    if (!shape_given(launch.size))
        return bad_input(error, "the launch has no size");
    if (!shape_given(launch.block))
        launch.block = pick_block(&launch, &target->device, &why);
    if (shape_volume(launch.block) == 0)
        return bad_input(error, "block %s has no threads; an unused axis is 1",
                         shape_text(launch.block).s);
    launch.grid = NO_SHAPE;
    given->grid = public_shape(geometry_of(&launch, &target->device).grid);
    given->block = public_shape(launch.block);
    return true;
}

cudacfg_status cudacfg_grid(const cudacfg_target *target, cudacfg_launch *launch,
                            cudacfg_error *error)
{
    struct error cause;
    return outcome(find_grid(target, launch, &cause), &cause, error);
}

static bool validate(const cudacfg_target *target, const cudacfg_launch *given,
                     cudacfg_verdict **out, struct error *error)
{
    struct launch launch;
    struct verdict verdict;
    *out = NULL;
    if (!read_launch(target, given, &launch, error) || !has_block(&launch, error) ||
        !check_rules(&launch, &target->device, &verdict, error))
        return false;
    *out = malloc(sizeof **out + verdict.count * sizeof(*out)->explained[0]);
    if (!*out)
        return out_of_memory(error);
    (*out)->verdict = verdict;
    for (size_t i = 0; i < verdict.count; i++) {
        const struct finding *finding = &verdict.findings[i];
        struct text *message = &(*out)->explained[i].message;
        finding_explain(finding, &launch, &target->device, &verdict.geometry, message);
        (*out)->explained[i].finding = (cudacfg_finding){
            rule_name(finding->rule), message->s, (cudacfg_severity)finding->severity,
            (uint64_t)smaller(finding->value, CUDACFG_UNKNOWN),
            (uint64_t)smaller(finding->limit, CUDACFG_UNKNOWN)};
    }
    return true;
}

cudacfg_status cudacfg_validate(const cudacfg_target *target, const cudacfg_launch *launch,
                                cudacfg_verdict **verdict, cudacfg_error *error)
{
    struct error cause;
    return outcome(present(verdict, verdict, &cause) && validate(target, launch, verdict, &cause),
                   &cause, error);
}

void cudacfg_verdict_free(cudacfg_verdict *verdict)
{
    free(verdict);
}

int cudacfg_verdict_valid(const cudacfg_verdict *verdict)
{
    return verdict->verdict.valid;
}

const cudacfg_finding *cudacfg_verdict_finding(const cudacfg_verdict *verdict, size_t index)
{
    return index < verdict->verdict.count ? &verdict->explained[index].finding : NULL;
}

const char *cudacfg_verdict_runtime_error(const cudacfg_verdict *verdict)
{
    return verdict->verdict.runtime_error;
}

const char *cudacfg_verdict_unchecked(const cudacfg_verdict *verdict, size_t index)
{
    for (int rule = 0; rule < RULES; rule++)
        if (verdict->verdict.unchecked & RULE_BIT(rule) && index-- == 0)
            return rule_name((enum rule)rule);
    return NULL;
}

static bool find_occupancy(const cudacfg_target *target, const cudacfg_launch *given,
                           cudacfg_occupancy *out, struct error *error)
{
    struct launch launch;
    if (!present(out, out, error) || !read_launch(target, given, &launch, error) ||
        !has_block(&launch, error))
        return false;
    if (out->struct_size < sizeof *out)
        return bad_input(error, "struct_size must be sizeof(cudacfg_occupancy)");
    struct occupancy occupancy = occupancy_of(&launch, shape_volume(launch.block), &target->device);
    *out = (cudacfg_occupancy){out->struct_size, occupancy.blocks, occupancy.warps,
                               occupancy_fraction(&occupancy, &target->device),
                               occupancy_limiters(&occupancy)};
    return true;
}

cudacfg_status cudacfg_occupancy_of(const cudacfg_target *target, const cudacfg_launch *launch,
                                    cudacfg_occupancy *occupancy, cudacfg_error *error)
{
    struct error cause;
    return outcome(find_occupancy(target, launch, occupancy, &cause), &cause, error);
}
