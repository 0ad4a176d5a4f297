#include "input/typed_launch.h"

#include "formula/block_smem.h"
#include "input/definitions.h"
#include "pasted/pasted.h"

bool is_whole_launch(const char *text)
{
    return is_launch_line(text) || is_pasted_code(text);
}

static void add_remarks(struct typed_launch *typed, const struct remark *remarks, size_t count)
{
    if (count)
        typed->options.launch.remarks =
            arena_copy(&typed->pool->arena, remarks, count * sizeof *remarks);
    typed->options.launch.remark_count = count;
}

static bool read_bare_line(const char *text, struct typed_launch *typed, struct error *error)
{
    struct launch *launch = &typed->options.launch;
    struct launch_line line;
    if (!parse_launch_line(text, &typed->names, &line, error))
        return false;
    launch->grid = line.grid;
    launch->block = line.block;
    launch->smem = line.smem;
    memcpy(typed->formulas.part, line.formulas, (size_t)2 * AXES * sizeof(const struct formula *));
    typed->formulas.part[PART_SMEM] = line.formulas[COUNT_OF(line.formulas) - 1];
    struct remark remark = {RULE_COMMA_OPERATOR, SEVERITY_WARNING, {0}};
    text_add(&remark.message,
             "C++ would keep only the last number between plain brackets; write <<<%s, %s>>>",
             shape_code(line.grid).s, shape_code(line.block).s);
    add_remarks(typed, &remark, line.has_comma_operator[0] || line.has_comma_operator[1]);
    return true;
}

static void take_code(const struct pasted *pasted, struct typed_launch *typed)
{
    struct launch *launch = &typed->options.launch;
    bool is_constant = true;
    typed->formulas = pasted->launch;
    for (int part = 0; part < PARTS; part++) {
        const struct formula *value = pasted->launch.part[part];
        is_constant &= !value || value->is_constant;
        if (value)
            launch_set_part(launch, part, value->is_constant ? value->outcome.host.whole : 1);
    }
    launch->cooperative = pasted->is_cooperative;
    launch->smem_opt_in = pasted->opts_in;
    launch->non_portable_cluster = pasted->dialect == DIALECT_TRITON;
    launch->dialect = pasted->dialect;
    launch->takes_empty_grid = pasted->takes_empty_grid;
    typed->triton = pasted->triton;
    typed->kernel = pasted->kernel ? arena_text(&typed->pool->arena, pasted->kernel) : NULL;
    typed->uses_device = pasted->uses_device;
    if (pasted->assumptions.length)
        typed->assumptions = arena_text(&typed->pool->arena, pasted->assumptions.s);
    struct remark remarks[MOST_REMARKS];
    struct launch corrected = launch_empty();
    add_remarks(typed, remarks, is_constant ? pasted_remarks(pasted, remarks, &corrected) : 0);
    if (shape_given(corrected.block))
        typed->corrected = arena_copy(&typed->pool->arena, &corrected, sizeof corrected);
}

static bool read_code(const struct launch_texts *texts, struct typed_launch *typed,
                      struct error *error)
{
    struct pasted pasted = {.pool = typed->pool, .names = &typed->names, .device = texts->device};
    bool is_read = pasted_read(&pasted, texts->line, error);
    if (is_read)
        take_code(&pasted, typed);
    pasted_close(&pasted);
    return is_read;
}

static bool read_line(const struct launch_texts *texts, struct typed_launch *typed,
                      struct error *error)
{
    struct launch *launch = &typed->options.launch;
    if (!(is_pasted_code(texts->line) ? read_code(texts, typed, error)
                                      : read_bare_line(texts->line, typed, error)))
        return false;
    for (size_t i = 0; i < texts->options.count; i++) {
        enum option_id option = texts->options.all[i].option;
        if (option == OPTION_GRID || option == OPTION_BLOCK ||
            (option == OPTION_SMEM && known(launch->smem)))
            return bad_input(error, "%s already gives what --grid, --block or --smem would",
                             quoted(texts->line).s);
    }
    launch->smem_omitted = !known(launch->smem);
    launch->smem = known_or(launch->smem, 0);
    PUSH(typed->blocks, launch->block);
    return true;
}

/* PARTS for an option that has none. */
static int part_of(enum option_id option)
{
    static const enum option_id by_part[PARTS] = {
        [PART_GRID] = OPTION_GRID,
        [PART_BLOCK] = OPTION_BLOCK,
        [PART_CLUSTER] = OPTION_CLUSTER,
        [PART_SIZE] = OPTION_SIZE,
        [PART_PER_THREAD] = OPTION_PER_THREAD,
        [PART_PER_BLOCK] = OPTION_PER_BLOCK,
        [PART_SMEM] = OPTION_SMEM,
        [PART_STATIC_SMEM] = OPTION_STATIC_SMEM,
        [PART_REGS] = OPTION_REGS,
        [PART_BARRIERS] = OPTION_BARRIERS,
        [PART_LOCAL_MEMORY] = OPTION_LOCAL_MEMORY,
        [PART_ELEMENT_BYTES] = OPTION_TYPE,
        [PART_LAUNCH_BOUNDS] = OPTION_LAUNCH_BOUNDS,
        [PART_SMEM_LIMIT] = OPTION_SMEM_LIMIT,
        [PART_CARVEOUT] = OPTION_CARVEOUT,
    };
    int part = 0;
    while (part < PARTS && by_part[part] != option)
        part += part < PART_SMEM ? AXES : 1;
    return part;
}

static bool read_option(const struct launch_texts *texts, const struct option_text *given,
                        struct typed_launch *typed, struct error *error)
{
    const struct formula *traced[AXES] = {0};
    struct names names = {.outer = &typed->names, .trace = traced};
    if (!launch_options_set(&typed->options, given->option, given->text, &names, error))
        return false;
    int part = part_of(given->option);
    if (*traced && !(*traced)->is_constant &&
        (part == PARTS || (part == PART_SIZE && typed->options.size.in_bytes)))
        return bad_input(error, "%s: this cannot be a range", quoted(given->text).s);
    if (part < PARTS && (part != PART_BLOCK || typed->blocks.count == texts->block))
        memcpy(typed->formulas.part + part, traced,
               (part < PART_SMEM ? AXES : 1) * sizeof(const struct formula *));
    if (part == PART_BLOCK)
        PUSH(typed->blocks, typed->options.launch.block);
    return true;
}

/* A program takes a tile, which the grid's own division tells. */
static void take_triton_tile(struct typed_launch *typed)
{
    struct launch *launch = &typed->options.launch;
    const struct formula *share = typed->triton.share;
    if (share && formula_is_whole(share) && share->outcome.host.whole > 0 &&
        typed->options.size.axes == 1 && !shape_given(launch->per_block) &&
        shape_volume(launch->per_thread) == 1)
        launch->per_block = SHAPE((uint64_t)share->outcome.host.whole, 1, 1);
}

static void finish_formulas(struct typed_launch *typed)
{
    take_triton_tile(typed);
    const struct formula **size = typed->formulas.part + PART_SIZE;
    if (typed->options.reversed && typed->options.size.axes) {
        const struct formula *first = *size;
        *size = size[typed->options.size.axes - 1];
        size[typed->options.size.axes - 1] = first;
    }
    if (typed->options.size.in_bytes)
        *size = NULL;
    if (!typed->has_range && typed->blocks.count == 1)
        typed->options.launch.smem_formula = smem_in_terms_of_block(&typed->formulas);
}

bool typed_launch_read(const struct launch_texts *texts, struct typed_launch *typed,
                       struct error *error)
{
    size_t count = texts->definitions.count;
    *typed = (struct typed_launch){.options.launch = launch_empty()};
    if (count || texts->line)
        typed->pool = xcalloc(1, sizeof *typed->pool);
    typed->names.all = typed->definitions = xcalloc(count, sizeof *typed->definitions);
    if (!definitions_read(texts->definitions.all, count, typed->pool, texts->point,
                          typed->definitions, error))
        return false;
    for (; typed->names.count < count; typed->names.count++)
        typed->has_range |= typed->definitions[typed->names.count].is_range && !texts->point;
    if (texts->line && !read_line(texts, typed, error))
        return false;
    for (size_t i = 0; i < texts->options.count; i++) {
        const struct option_text *given = &texts->options.all[i];
        if (!read_option(texts, given, typed, error))
            return failed_at(error, "%s%s ", given->dashes, options[given->option].name);
    }
    finish_formulas(typed);
    return true;
}

void typed_launch_describe(const struct typed_launch *typed, struct launch_record *record,
                           struct launch *intended)
{
    record->assumptions = typed->assumptions;
    record->origin.kernel = record->origin.kernel ? record->origin.kernel : typed->kernel;
    if (!typed->corrected)
        return;
    *intended = record->launch;
    intended->grid = typed->corrected->grid;
    intended->block = typed->corrected->block;
    intended->smem = known_or(typed->corrected->smem, intended->smem);
    intended->remark_count = 0;
    intended->smem_formula = NULL;
    record->intended = intended;
}

void typed_launch_free(struct typed_launch *typed)
{
    if (typed->pool)
        formulas_free(typed->pool);
    free(typed->pool);
    free(typed->blocks.all);
    free(typed->definitions);
}
