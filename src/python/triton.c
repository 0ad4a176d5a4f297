/* Triton's launches: through its tuner and heuristics, to a visit for each config. */
#include "flow/arithmetic_calls.h"
#include "formula/triton_limits.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/functions.h"
#include "python/launches.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/survival.h"
#include "python/texts.h"
#include "python/tiles.h"
#include "python/truths.h"
#include <ctype.h>

enum { MOST_WARPS = 32, MOST_TRACES = 16 };

struct triton_launch {
    const struct launcher *launcher;
    const struct python_call *call;
    struct survival *survival;
    struct map *traced_values;
    struct map *traces;        /* by the arguments */
    const struct object *meta; /* the entries that the layers so far have made */
    bool is_open;              /* one of them is out of sight, and may have set any other */
    bool has_other_config, is_for_other_maker;
    const char *given_twice; /* a parameter that is passed by its place, and set by a layer too */
    const char *odd_keyword; /* that is no parameter, and no option that is known */
};

static const struct node *parameters_of(const struct triton_launch *launch)
{
    const struct object *function = launch->launcher->kernel->function;
    return function ? function->function->node->a->b : NULL;
}

static const struct object *unseen_setting(struct python *p, const char *name, signed_wide most)
{
    const struct object **setting =
        remembered(p, p->root_name, python_symbol(p, name), sizeof(const struct object *));
    if (!*setting)
        *setting = open_value(
            p, (struct open){name, .traits = {.low = 1, .high = most, .role = ROLE_CONFIG}});
    return *setting;
}

/* As BLOCK_M does. */
static bool looks_like_setting(const struct node *parameter)
{
    return is_constexpr(parameter) && isupper((unsigned char)*parameter->c->symbol->text);
}

/* With every parameter, as the grid and the kernel get them. */
static const struct object *completed(struct python *p, const struct triton_launch *launch,
                                      bool takes_defaults)
{
    const struct object *meta = launch->meta;
    EACH_NODE (parameter, parameters_of(launch)) {
        const char *name = parameter->c->symbol->text;
        const struct object *value = entry_named(meta, name);
        if ((value && value->kind != PY_CHOICE) || (!takes_defaults && parameter->b))
            continue;
        const struct object *usual =
            parameter->b && !(launch->is_open && is_constexpr(parameter))
                ? default_of(p, launch->launcher->kernel->function->function, parameter)
            : launch->call->has_more_arguments && !looks_like_setting(parameter)
                ? lost_value(p, launch->call->node, "it is passed by a * that was not followed")
                : unseen_setting(p, name, LARGEST_TILE);
        meta = with_entry(p, meta, string_value(p, name), or_else(p, value, usual));
    }
    return meta;
}

static const struct formula *setting_of(struct python *p, const struct triton_launch *launch,
                                        const char *name, int usual)
{
    bool is_unseen = launch->is_open && strcmp(name, "num_warps") == 0;
    return python_whole(
        p,
        or_else(p, entry_named(launch->meta, name),
                is_unseen ? unseen_setting(p, name, MOST_WARPS) : whole_value(p, usual)),
        launch->call->node);
}

static void take_options(struct python *p, const struct triton_launch *launch, struct visit *visit)
{
    const struct formula *ctas = setting_of(p, launch, "num_ctas", 1);
    const struct object *cooperates = entry_named(launch->meta, "launch_cooperative_grid");
    struct triton_settings settings = {setting_of(p, launch, "num_warps", USUAL_WARPS),
                                       {visit->grid[X], visit->grid[Y], visit->grid[Z]},
                                       launch->is_for_other_maker,
                                       launch->odd_keyword != NULL};
    visit->triton = python_copy(p, &settings, sizeof settings);
    visit->block[X] = formula_binary(OP_MULTIPLY, visit->triton->warps, exact_whole(p, WARP_SIZE));
    visit->attributes = 1U << ALLOWS_LARGE_SMEM | 1U << ALLOWS_LARGE_CLUSTER;
    const struct formula *truth =
        cooperates ? python_truth(p, cooperates) : truth_constant(p, false);
    visit->attributes |= (unsigned)!formula_equals(truth, false) << IS_COOPERATIVE;
    visit->is_cooperation_unsure = !truth->is_constant;

    if (formula_equals(ctas, 1))
        return;
    /* Each program becomes a cluster along x. */
    visit->cluster[X] = ctas;
    visit->cluster[Y] = visit->cluster[Z] = exact_whole(p, 1);
    visit->grid[X] = formula_binary(OP_MULTIPLY, visit->grid[X], ctas);
}

/* Whether one of its numbers has been in no config so far. */
static bool has_new_value(struct python *p, const struct triton_launch *launch,
                          const struct object *const *values)
{
    bool has = false;
    EACH_NODE (parameter, parameters_of(launch)) {
        const void *const key[] = {parameter, identity_of(p, *values)};
        has |= is_whole_value(*values++) && map_add_key(launch->traced_values, key, sizeof key);
    }
    return has;
}

/* Configs that differ only in their warps or stages share a trace. False if the tuner drops it. */
static bool trace_config(struct python *p, const struct triton_launch *launch, struct visit *visit)
{
    struct traced {
        struct visit visit;
        bool compiles;
    };
    VECTOR(const void *) key = {0};
    value_list values = {0};
    EACH_NODE (parameter, parameters_of(launch)) {
        const struct object *value = entry_named(launch->meta, parameter->c->symbol->text);
        PUSH(values,
             value ? value_here(p, value) : lost_value(p, parameter, "it was not followed"));
        PUSH(key, identity_of(p, LAST(values)));
    }
    for (int axis = X; axis < AXES; axis++)
        PUSH(key, visit->grid[axis]);
    PUSH(key, p->flow.now.guard);
    size_t known = launch->traces->count;
    struct traced *traced =
        map_add(launch->traces, key.all, key.count * sizeof *key.all, sizeof *traced);
    if (launch->traces->count > known) {
        traced->visit = *visit;
        memcpy(traced->visit.grid, visit->triton->programs, sizeof visit->grid);
        bool is_new = has_new_value(p, launch, values.all) || !known;
        bool is_due = known < (is_new ? 4 * MOST_TRACES : MOST_TRACES);
        traced->compiles =
            !is_due ||
            trace_python_kernel(p, &traced->visit, launch->launcher->kernel->function, values.all);
        if (is_due)
            traced->visit.trace->mixes_earlier_configs = !is_new;
    }
    /* The rules take a block for a program. */
    visit->trace = visit->cluster[X] ? NULL : trace_hold(traced->visit.trace);
    free(key.all);
    free(values.all);
    return traced->compiles;
}

static const struct object *launch_with_grid(struct python *p, const struct object *grid,
                                             const void *context)
{
    const struct triton_launch *launch = context;
    const struct node *node = launch->launcher->node;
    struct visit visit = begin_visit(p, DIALECT_TRITON, node, launch->call->node);
    struct junction before = junction_open(&p->flow);
    /* -D may give a whole grid as one number. */
    if (grid->kind == PY_NUMBER &&
        !(p->flow.is_pasted && node->b && given_value(p, source_text(p, node->b))))
        grid = lost_value(p, node->b ? node->b : node, "Triton's grid is a tuple; write (n,)");
    /* Triton does not look past the third axis. */
    if (grid->kind == PY_TUPLE && grid->count > AXES)
        grid = items_value(p, PY_TUPLE, grid->items, AXES);
    read_axes(p, grid, node->b ? node->b : node, visit.grid);
    skip_empty_grid(p, &visit);
    take_options(p, launch, &visit);

    visit.guard = p->flow.now.guard;
    if (launch->given_twice)
        visit.lost = keep_text(
            &p->flow, "%.60s is passed here and set by a decorator too, which is a TypeError",
            launch->given_twice);
    else if (launch->odd_keyword && !launch->is_for_other_maker)
        visit.lost = keep_text(
            &p->flow,
            "%.60s is no parameter of its kernel and no option of Triton, which is a KeyError",
            launch->odd_keyword);
    else if (launch->launcher->kernel->function && !p->flow.is_pasted && !p->flow.now.is_dead &&
             !trace_config(p, launch, &visit)) {
        visit.lost = "a static_assert in its kernel fails";
        p->flow.now.is_dead = launch->has_other_config;
    }
    if (before.guard == launch->survival->guard)
        note_limits(p, launch->survival, &visit);
    add_python_visit(p, visit);
    junction_restart(&p->flow, &before);
    return &none_value;
}

static const struct object *launch_with_settings(struct python *p, const struct object *grid,
                                                 const void *context)
{
    const struct triton_launch *launch = context;
    if (grid->kind == PY_FUNCTION || grid->kind == PY_PARTIAL)
        grid = call_with(p, grid, holder_of(p, PY_DICT, launch->meta), launch->launcher->node);
    return for_each_arm(p, grid->kind == PY_LIST ? contents_of(p, grid) : grid, launch_with_grid,
                        launch);
}

static void set_by_layer(struct python *p, struct triton_launch *launch, const struct object *key,
                         const struct object *value)
{
    const char *name = text_of_value(key);
    size_t place = 0;
    EACH_NODE (parameter, name ? parameters_of(launch) : NULL)
        if (place++ < launch->call->count && strcmp(parameter->c->symbol->text, name) == 0)
            launch->given_twice = name;
    launch->meta = with_entry(p, launch->meta, key, value);
}

static void pass_layer(struct python *p, struct triton_launch launch, const struct layer *layer);

/* Null unless it is a config. */
static const struct object *field_of_config(struct python *p, const struct object *config,
                                            const char *name)
{
    return config->kind == PY_OPEN && config->open->is_config
               ? written_field(p, config->open, python_symbol(p, name))
               : NULL;
}

/* The tuner goes on with the others where a config asks for too much. */
static bool has_too_many_warps(struct python *p, const struct object *config)
{
    const struct object *warps = field_of_config(p, config, "num_warps");
    signed_wide count = warps && is_whole_value(warps) ? warps->number->outcome.host.whole : 0;
    return count > MOST_WARPS && !(count & (count - 1));
}

struct tuning {
    struct triton_launch launch;
    const struct layer *layer;
};

static const struct object *with_config(struct python *p, const struct object *config,
                                        const void *context)
{
    static const char *const options[] = {"num_warps", "num_ctas"};
    const struct tuning *tuning = context;
    struct triton_launch launch = tuning->launch;
    const struct object *entries = field_of_config(p, config, "kwargs");
    entries = entries ? with_entries(p, &no_entries, entries) : &none_value;
    launch.is_open |= entries->kind != PY_ENTRIES || entries->rest;
    for (uint32_t i = 0; entries->kind == PY_ENTRIES && i < entries->count; i += 2)
        set_by_layer(p, &launch, entries->items[i], entries->items[i + 1]);
    for (size_t i = 0; i < COUNT_OF(options) && entries->kind == PY_ENTRIES; i++)
        launch.meta = with_entry(p, launch.meta, string_value(p, options[i]),
                                 field_of_config(p, config, options[i]));
    if (launch.is_open)
        launch.meta = completed(p, &launch, false);
    pass_layer(p, launch, tuning->layer->inner);
    return &none_value;
}

static const struct object *with_each_config(struct python *p, const struct object *configs,
                                             const void *context)
{
    struct tuning tuning = *(const struct tuning *)context;
    const struct object *all = contents_of(p, configs);
    if (all->kind == PY_CHOICE)
        return for_each_arm(p, all, with_each_config, context);
    all = listed_items(p, all, MOST_ITEMS);
    size_t fitting = 0;
    if (!all || !all->count)
        return with_config(p, &none_value, &tuning);
    for (uint32_t i = 0; i < all->count; i++)
        fitting += !has_too_many_warps(p, all->items[i]);
    tuning.launch.has_other_config = all->count > 1;
    for (uint32_t i = 0; i < all->count && !is_spent(p); i++) {
        struct junction before = junction_open(&p->flow);
        if (tuning.layer->prunes && all->count > 1)
            follow(&p->flow,
                   lost_truth(p, tuning.launch.call->node, "the tuner may prune this config"));
        if (!fitting || !has_too_many_warps(p, all->items[i]))
            for_each_arm(p, all->items[i], with_config, &tuning);
        junction_restart(&p->flow, &before);
    }
    return &none_value;
}

static void pass_layer(struct python *p, struct triton_launch launch, const struct layer *layer)
{
    for (; layer && layer->kind != TUNES; layer = layer->inner) {
        const struct object *entries = contents_of(p, layer->values);
        if (!has_known_keys(p, entries)) {
            launch.is_open = true;
            launch.meta = completed(p, &launch, false);
        }
        for (uint32_t i = 0; has_known_keys(p, entries) && i < entries->count; i += 2)
            set_by_layer(p, &launch, entries->items[i],
                         call_with(p, entries->items[i + 1], holder_of(p, PY_DICT, launch.meta),
                                   launch.call->node));
    }
    if (layer) {
        for_each_arm(p, layer->values, with_each_config, &(struct tuning){launch, layer});
        return;
    }
    /* What nothing in sight has set, something out of sight has. */
    EACH_NODE (parameter, parameters_of(&launch))
        launch.is_open |= !parameter->b && !launch.call->has_more_arguments &&
                          !entry_named(launch.meta, parameter->c->symbol->text);
    launch.meta = completed(p, &launch, true);
    for_each_arm(p, launch.launcher->settings, launch_with_settings, &launch);
}

/* One that is passed on every path. Null if there is none, or the kernel is out of sight. */
static const char *odd_keyword_of(struct python *p, const struct triton_launch *launch)
{
    /* Those of Triton 3.6 for NVIDIA, and then those that earlier versions took. */
    static const char options[] =
        "num_warps num_ctas num_stages warp_size maxnreg ptx_version ptx_options ir_override "
        "enable_fp_fusion enable_reflect_ftz launch_cooperative_grid launch_pdl extern_libs debug "
        "supported_fp8_dtypes deprecated_fp8_dot_operand_dtypes default_dot_input_precision "
        "allowed_dot_input_precisions max_num_imprecise_acc_default backend_name sanitize_overflow "
        "arch instrumentation_mode "
        "cluster_dims num_buffers_warp_spec num_consumer_groups reg_dec_producer reg_inc_consumer "
        "enable_warp_specialization stream device device_type warmup";
    for (size_t i = 0; i < launch->call->keyword_count && parameters_of(launch); i++) {
        const char *name = launch->call->keywords[i].name;
        bool is_known = is_word_in(name, options);
        EACH_NODE (parameter, parameters_of(launch))
            is_known |= strcmp(parameter->c->symbol->text, name) == 0;
        if (!is_known && formula_equals(is_present(p, launch->call->keywords[i].value), true))
            return name;
    }
    return NULL;
}

/* The file system is asked once for each module. */
static bool is_for_other_maker(struct python *p)
{
    const struct module *module = p->now->scope->module;
    struct {
        bool is_known, is;
    } *answer = remembered(p, module, module->file, sizeof *answer);
    if (!answer->is_known)
        answer->is = is_in_other_makers_package(module);
    answer->is_known = true;
    return answer->is;
}

void launch_triton(struct python *p, const struct launcher *launcher,
                   const struct python_call *call)
{
    struct map traces = {0};
    struct map traced_values = {0};
    struct survival survival = {.guard = p->flow.now.guard};
    struct triton_launch launch = {launcher,
                                   call,
                                   &survival,
                                   &traced_values,
                                   &traces,
                                   &no_entries,
                                   .is_open = call->has_more_keywords};
    struct python_call named = *call;
    size_t place = 0;
    named.has_more_keywords = false;
    launch.is_for_other_maker = !p->flow.is_pasted && is_for_other_maker(p);
    launch.odd_keyword = p->flow.is_pasted ? NULL : odd_keyword_of(p, &launch);
    if (!launcher->kernel->function) {
        const struct object *others = open_value(
            p, (struct open){"", .traits.role = p->flow.is_pasted ? ROLE_SIZE : ROLE_CONFIG});
        launch.meta = with_entries(p, &no_entries, others);
        launch.is_open = !p->flow.is_pasted;
    }
    EACH_NODE (parameter, parameters_of(&launch))
        if (place < call->count)
            launch.meta = with_entry(p, launch.meta, string_value(p, parameter->c->symbol->text),
                                     call->arguments[place++]);
    launch.meta = with_keywords(p, launch.meta, &named);
    if (p->flow.is_pasted)
        note_assumption(&p->flow.assumptions, NULL,
                        entry_named(launch.meta, "num_warps") || launcher->kernel->layers
                            ? "it is read as Triton"
                            : "it is read as Triton, with its default of 4 warps");
    pass_layer(p, launch, launcher->kernel->layers);
    MAP_EACH (entry, &traces)
        trace_release(((struct visit *)map_value(entry))->trace);
    map_free(&traces);
    map_free(&traced_values);
    survive(p, &survival);
}
