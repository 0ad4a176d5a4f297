/* The public API: it checks and translates, and the judge does the work. */
#include "cudacfg.h"

#include "config.h"
#include "core/explain.h"
#include "core/occupancy.h"
#include "device/profile.h"
#include "device/target.h"
#include "judge/judge.h"
#include "parse/launch_options.h"
#include "parse/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct cudacfg_target {
    struct device device;
};

struct cudacfg_verdict {
    struct verdict verdict;
    cudacfg_fix fix; /* with no launch, there is none */
    cudacfg_launch fixed;
    struct text steps, ignored;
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
    uint64_t types = (flags & ~(uint64_t)CUDACFG_CARVEOUT) / CUDACFG_INDEX_INT32;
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
static bool copy_known_members(const cudacfg_launch *given, cudacfg_launch *copy,
                               struct error *error)
{
    if (given->struct_size < offsetof(cudacfg_launch, per_block))
        return bad_input(error, "struct_size must be sizeof(cudacfg_launch)");
    for (size_t i = sizeof *given; i < given->struct_size; i++)
        if (((const char *)given)[i])
            return bad_input(error, "the launch sets a member that needs a later libcudacfg");
    *copy = (cudacfg_launch){0};
    memcpy(copy, given, (size_t)smaller(given->struct_size, sizeof *copy));
    return true;
}

/* A launch as the judge takes it. */
struct question {
    cudacfg_launch given;
    struct launch_record record;
    struct device device;
    struct result result;
};

static bool read_later_members(struct question *question, uint64_t *bits, struct error *error)
{
    const cudacfg_launch *given = &question->given;
    struct launch *launch = &question->record.launch;
    launch->per_block = shape_of(given->per_block, NO_SHAPE, bits);
    launch->kernel.local_memory = number_of(given->local_memory, bits);
    launch->smem_limit = number_of(given->smem_limit, bits);
    if (given->carveout > 100 || given->size_axes > AXES || given->sms > MOST_SMS)
        return bad_input(error, "carveout ends at 100, size_axes at 3 and sms at %d", MOST_SMS);
    if (given->flags & CUDACFG_CARVEOUT)
        launch->carveout = given->carveout;
    launch->size_axes = (int)larger(given->size_axes, (wide)shape_axes(launch->size));
    if (given->sms)
        question->device.limits.sm_count = given->sms;
    if (shape_volume(launch->per_block) == 0 ||
        (shape_given(launch->per_block) && shape_volume(launch->per_thread) > 1))
        return bad_input(error, "per_block has an axis of 0, or comes with per_thread");
    return !given->ignore || parse_ignored(given->ignore, false, &launch->ignored, error);
}

static bool read_launch(const cudacfg_target *target, const cudacfg_launch *theirs,
                        struct question *question, struct error *error)
{
    if (!present(target, theirs, error) || !copy_known_members(theirs, &question->given, error))
        return false;
    const cudacfg_launch *given = &question->given;
    struct launch *launch = &question->record.launch;
    uint64_t bits = 0;
    question->device = target->device;
    question->record = (struct launch_record){.launch = launch_empty()};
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
    if (!read_later_members(question, &bits, error))
        return false;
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

static bool ask(struct question *question, struct error *error)
{
    return judge_launch(&question->record, &(struct subject){.device = &question->device},
                        &question->result, error);
}

static bool find_grid(const cudacfg_target *target, cudacfg_launch *given, struct error *error)
{
    struct question question;
    struct launch *launch = &question.record.launch;
    if (!read_launch(target, given, &question, error))
        return false;
    if (!shape_given(launch->size))
        return bad_input(error, "the launch has no size");
    if (shape_volume(launch->block) == 0)
        return bad_input(error, "block %s has no threads; an unused axis is 1",
                         shape_text(launch->block).s);
    launch->grid = NO_SHAPE;
    /* These change no grid, and could ask what the target cannot answer. */
    launch->cooperative = launch->non_portable_cluster = false;
    if (!ask(&question, error))
        return false;
    given->grid = public_shape(question.result.verdict.geometry.grid);
    given->block = public_shape(question.result.launch.block);
    return true;
}

cudacfg_status cudacfg_grid(const cudacfg_target *target, cudacfg_launch *launch,
                            cudacfg_error *error)
{
    struct error cause;
    return outcome(find_grid(target, launch, &cause), &cause, error);
}

static void add_fix(cudacfg_verdict *out, const struct question *question)
{
    static const uint64_t index_flags[] = {0, CUDACFG_INDEX_INT32, CUDACFG_INDEX_UINT32,
                                           CUDACFG_INDEX_INT64};
    struct advice advice;
    result_advise(&question->result, &advice);
    out->fix = (cudacfg_fix){advice.has_fix ? &out->fixed : NULL, out->steps.s};
    if (!advice.has_fix)
        return;
    const struct launch *launch = &advice.fix.launch;
    cudacfg_launch *fixed = &out->fixed;
    out->steps = advice.steps;
    *fixed = question->given;
    fixed->struct_size = (size_t)smaller(fixed->struct_size, sizeof *fixed);
    fixed->grid = public_shape(launch->grid);
    fixed->block = public_shape(launch->block);
    fixed->cluster = public_shape(shape_given(launch->cluster) ? launch->cluster : SHAPE(0, 0, 0));
    fixed->smem_limit = known_or(launch->smem_limit, 0);
    fixed->flags &= ~index_flags[question->record.launch.index_type];
    fixed->flags |= index_flags[launch->index_type] |
                    (launch->smem_opt_in ? CUDACFG_SMEM_OPT_IN : 0) |
                    (launch->non_portable_cluster ? CUDACFG_NON_PORTABLE_CLUSTER : 0);
    if (fixed->ignore) { /* the caller's text may not live as long */
        text_clear(&out->ignored);
        text_add(&out->ignored, "%s", fixed->ignore);
        fixed->ignore = out->ignored.s;
    }
}

static bool validate(const cudacfg_target *target, const cudacfg_launch *given,
                     cudacfg_verdict **out, struct error *error)
{
    struct question question;
    const struct verdict *verdict = &question.result.verdict;
    *out = NULL;
    if (!read_launch(target, given, &question, error) ||
        !has_block(&question.record.launch, error) || !ask(&question, error))
        return false;
    *out = malloc(sizeof **out + verdict->count * sizeof(*out)->explained[0]);
    if (!*out)
        return out_of_memory(error);
    (*out)->verdict = *verdict;
    for (size_t i = 0; i < verdict->count; i++) {
        const struct finding *finding = &verdict->findings[i];
        struct text *message = &(*out)->explained[i].message;
        finding_explain(finding, &question.result.launch, &question.device, &verdict->geometry,
                        message);
        (*out)->explained[i].finding = (cudacfg_finding){
            rule_name(finding->rule), message->s, (cudacfg_severity)finding->severity,
            (uint64_t)smaller(finding->value, CUDACFG_UNKNOWN),
            (uint64_t)smaller(finding->limit, CUDACFG_UNKNOWN)};
    }
    add_fix(*out, &question);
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

const char *cudacfg_verdict_runtime_error_cuda12(const cudacfg_verdict *verdict)
{
    return verdict->verdict.runtime_error_cuda12;
}

const cudacfg_fix *cudacfg_verdict_fix(const cudacfg_verdict *verdict)
{
    return verdict->fix.launch ? &verdict->fix : NULL;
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
    struct question question;
    const struct launch *launch = &question.record.launch;
    if (!present(out, out, error) || !read_launch(target, given, &question, error) ||
        !has_block(launch, error))
        return false;
    if (out->struct_size < sizeof *out)
        return bad_input(error, "struct_size must be sizeof(cudacfg_occupancy)");
    struct occupancy occupancy = occupancy_of(launch, shape_volume(launch->block), &target->device);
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
