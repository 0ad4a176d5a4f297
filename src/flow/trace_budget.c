#include "flow/trace_budget.h"

#include "flow/alike_launches.h"
#include "flow/kernel_arguments.h"
#include "flow/tracing.h"
#include "formula/program.h"

enum {
    TRACE_STEPS = 30000,
    LEAST_STEPS = 100,    /* that a trace counts for */
    LAUNCH_STEPS = 80000, /* for all instances of one launch */
    FILE_STEPS = 200000,  /* for all but the first of each, with a share of the host's steps */
    HOST_SHARE = 8,
    CALLER_STEPS = 6000,       /* for one launch as its callers give it */
    FILE_CALLER_STEPS = 12000, /* for all of those with open sizes */
    INCOMPLETE_WEIGHT = 20,    /* once indices are unchecked, other instances add less */
};

static bool is_open_size(const struct input *input)
{
    return !input->is_given && !input->property;
}

static bool has_open_grid(const struct visit *visit)
{
    bool has = false;
    for (int axis = X; axis < AXES; axis++)
        has |= has_input_where(visit->grid[axis], is_open_size);
    return has;
}

static bool is_whole(const struct trace *trace)
{
    bool is = trace->is_complete;
    for (size_t i = 0; i < trace->access_count && is; i++)
        is = !has_lost_index(trace->accesses[i].offset);
    return is;
}

/* Returns the steps that it took. */
static long trace_within(struct flow *f, struct visit *visit, const struct call *call, long steps)
{
    long start = f->scopes.steps;
    long soft_limit = f->now.soft_limit;
    long most_steps = f->scopes.most_steps;
    size_t formulas = f->pool->count;
    size_t unread = f->unread_passages;
    int gathering = f->now.gathering;
    f->now.soft_limit = f->scopes.steps + steps;
    f->scopes.most_steps = f->now.soft_limit + steps / 4;
    f->now.gathering = 0;
    visit->trace = run_traced(f, visit, call);
    long taken = LEAST_STEPS + f->scopes.steps - start;
    f->scopes.steps = start;
    f->now.soft_limit = soft_limit;
    f->scopes.most_steps = most_steps;
    f->now.gathering = gathering;
    f->unread_passages = unread;
    f->traced_formulas += f->pool->count - formulas;
    return taken;
}

static void describe_arguments(struct visit *visit, const struct call *call)
{
    for (int axis = X; axis < AXES && visit->is_repeated; axis++)
        visit->wide_sizes |= has_wide_size(visit->grid[axis]) ? grid_carrier(axis) : 0;
    for (size_t i = 0, integers = 0; i < call->count; i++) {
        const struct datum *value = call->arguments[i].datum;
        if (visit->is_repeated && value->kind == DATUM_NUMBER && has_wide_size(value->number))
            visit->wide_sizes |= argument_carrier(integers);
        integers += is_integer(call->arguments[i].type);
        visit->has_allocation |= (value->kind == DATUM_OPEN && value->open->bytes) ||
                                 (value->kind == DATUM_ADDRESS && value->cell->root->bytes);
    }
}

void trace_kernel(struct flow *f, struct visit *visit, const struct call *call,
                  const struct operand *addresses)
{
    const struct entity *kernel = visit->instance->definition;
    if (!kernel || !kernel->node->d || visit->lost)
        return;
    bool is_for_sizes = visit->is_repeated && has_open_grid(visit);
    const uint64_t launch[] = {(uintptr_t)launch_identity(f, visit),
                               visit->is_repeated + is_for_sizes, visit->is_open};
    long *spent = map_add(&f->traced, launch, sizeof launch, sizeof *spent);
    long *by_file = &f->traced_steps[is_for_sizes];
    bool has_steps = is_for_sizes
                         ? *spent < CALLER_STEPS && *by_file < FILE_CALLER_STEPS
                         : !*spent || (*spent < LAUNCH_STEPS &&
                                       *by_file < FILE_STEPS + f->scopes.steps / HOST_SHARE);
    long steps = f->scopes.steps;
    struct call arguments =
        call ? listed_arguments(f, call) : addressed_arguments(f, visit->instance, *addresses);
    describe_arguments(visit, &arguments);
    struct trace **alike =
        has_steps || !visit->is_repeated ? trace_of_alike(f, visit, &arguments) : NULL;
    f->scopes.steps = steps;
    visit->trace = alike ? trace_hold(*alike) : NULL;
    if (!alike || *alike || !has_steps)
        return;
    steps = trace_within(f, visit, &arguments, visit->is_repeated ? CALLER_STEPS : TRACE_STEPS);
    *alike = trace_hold(visit->trace);
    *by_file += *spent || is_for_sizes ? steps : 0;
    *spent += steps * (is_whole(visit->trace) ? 1 : INCOMPLETE_WEIGHT);
}
