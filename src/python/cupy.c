/* CuPy's RawKernel and RawModule, whose source the C++ reader reads. */
#include "flow/conversions.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/reading.h"
#include "flow/trace_budget.h"
#include "flow/unit.h"
#include "names/deduction.h"
#include "python/containers.h"
#include "python/launches.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/truths.h"

enum { LAUNCH_STEPS = 100000 };

static const struct object *raw_code(struct python *p, const struct python_call *call,
                                     const char *name)
{
    struct python_kernel kernel = {DIALECT_CUPY, .options = python_copy(p, call, sizeof *call)};
    if (strcmp(name, "RawKernel") == 0) {
        kernel.name = or_else(p, argument_of(call, 1, "name"), &none_value);
        kernel.settings = open_result(p, NULL)->open;
    }
    return kernel_value(p, kernel);
}

const struct native cupy_natives[] = {{"RawKernel RawModule", raw_code}, {0}};

static void move_to_run(const struct string *code, size_t offset, unsigned *line, unsigned *column,
                        size_t *run)
{
    while (*run + 1 < code->run_count && code->runs[*run + 1].offset <= offset)
        ++*run;
    *line = code->runs[*run].line;
    *column = (unsigned)smaller(
        code->runs[*run].column + offset - smaller(code->runs[*run].offset, offset), LAST_COLUMN);
}

/* Gives each token and waiver its place in the Python file. */
static void place_in_python(struct source_file *file, const struct string *code,
                            const struct source_file *outer)
{
    size_t run = 0;
    size_t waiver = 0;
    unsigned line_in_code = 0;
    unsigned line = code->runs->line;
    for (struct token *token = file->tokens.all; token < file->tokens.all + file->tokens.count;
         token++) {
        unsigned earlier = line;
        unsigned column;
        move_to_run(code, token->offset, &line, &column, &run);
        for (; waiver < file->waivers.count && file->waivers.all[waiver].line < token->line;
             waiver++) {
            struct waiver *own = &file->waivers.all[waiver];
            own->line = own->line == line_in_code ? earlier : line - 1;
            own->next_line = line;
        }
        line_in_code = token->line;
        token->line = line & 0xffffff;
        token->column = column & LAST_COLUMN;
        token->file =
            (code->runs[run].file == outer->number ? file->number : code->runs[run].file) &
            (MOST_FILES - 1);
    }
}

/* False if one may be a -D that is not in sight. */
static bool define_options(struct python *p, const struct object *options, struct buffer *prelude)
{
    const struct object *all = options ? listed_items(p, options, MOST_ITEMS) : NULL;
    for (uint32_t i = 0; all && i < all->count; i++) {
        const char *option = text_of_value(all->items[i]);
        if (!option)
            return false;
        if (!starts_with(option, "-D"))
            continue;
        const char *name = option + strlen("-D");
        size_t length = strcspn(name, "=");
        buffer_add(prelude, "#define ");
        buffer_add_bytes(prelude, name, length);
        buffer_add(prelude, " ");
        buffer_add(prelude, name[length] ? name + length + 1 : "1");
        buffer_add(prelude, "\n");
    }
    return all || !options;
}

static struct unit *open_unit(struct python *p, const struct string *code, const char *prelude,
                              const char *name)
{
    struct source_files *files = p->modules->files;
    const struct source_file *outer = files->all.all[code->runs->file];
    bool is_new;
    char *text = xasprintf("%s\n;%s", code->text, name);
    struct source_file *file = source_file_within(files, outer, code->runs->line, text, &is_new);
    struct unit *unit = xcalloc(1, sizeof *unit);
    struct error unread;
    free(text);
    if (is_new)
        place_in_python(file, code, outer);
    unit->source = (struct unit_source){p->library,
                                        files,
                                        source_file_of_text(files, prelude),
                                        file,
                                        p->flow.pool,
                                        p->flow.given,
                                        .lets_sizes_be_empty = p->flow.lets_sizes_be_empty};
    PUSH(p->cxx_units, unit);
    if (!unit_open(unit, &unread))
        return NULL;
    unit_declare(unit);
    return unit;
}

/* Null if its source is out of sight, or cannot be read. */
static struct unit *unit_of(struct python *p, const struct python_kernel *kernel)
{
    const struct python_call *made = kernel->options;
    const struct object *code =
        made && p->library && text_of_value(kernel->name) ? argument_of(made, 0, "code") : NULL;
    if (!text_of_value(code) || !code->string->run_count)
        return NULL;
    struct buffer key = {0};
    bool is_known = define_options(p, argument_of(made, 2, "options"), &key);
    buffer_text(&key);
    key.length++;
    buffer_add_bytes(&key, code->string->runs, sizeof *code->string->runs);
    buffer_add(&key, code->string->text);
    buffer_add(&key, text_of_value(kernel->name));
    size_t known = p->cxx_sources.count;
    struct unit **unit = map_add(&p->cxx_sources, key.text, key.length, sizeof(struct unit *));
    if (p->cxx_sources.count > known && is_known)
        *unit = open_unit(p, code->string, key.text, text_of_value(kernel->name));
    free(key.text);
    return is_known ? *unit : NULL;
}

/* CuPy passes a Python int in 64 bits. */
static struct operand cxx_argument(struct python *p, struct flow *cxx, const struct object *value,
                                   const struct code_type *type)
{
    if (is_arithmetic(type) && !is_real_type(type->value) && is_numeric(value))
        return number_operand(
            cxx, formula_cast(truncated_whole(python_number(p, value, NULL)), VALUE_I64));
    struct open *open = value->kind == PY_OPEN ? value->open : NULL;
    const struct dtype *dtype = open && open->tensor ? dtype_named(open->tensor->dtype) : NULL;
    struct opening opening = {type, open ? open->name : "?", .is_parameter = true};
    if (type->kind != TY_POINTER)
        opening.doubt.why = is_arithmetic(type) && is_real_type(type->value)
                                ? device_data
                                : "this argument was not followed";
    const struct formula *count = dtype ? allocated_count(p, open) : NULL;
    if (count)
        opening.bytes = formula_binary(OP_MULTIPLY, count, exact_whole(p, dtype->bytes));
    return rvalue(type, open_datum(cxx, opening));
}

static void trace_in_cxx(struct python *p, struct flow *cxx, const struct object *arguments,
                         struct visit *visit)
{
    struct function function = function_of_instance(cxx, visit->instance);
    const struct arguments *types =
        parameter_types(&cxx->scopes, function.declaration, function.declaration_scope);
    const struct object *values = arguments ? listed_items(p, arguments, MOST_ARGUMENTS) : NULL;
    if (!types || !values || values->count != types->count)
        return;
    struct call call = {.arguments = scratch(cxx, (types->count + 1) * sizeof(struct operand)),
                        .count = types->count};
    for (size_t i = 0; i < types->count; i++)
        call.arguments[i] =
            cxx_argument(p, cxx, values->items[i], without_reference(types->all[i].type));
    trace_kernel(cxx, visit, &call, NULL);
}

/* Its name, which may have a template's arguments, stands after the last semicolon. */
static void find_in_unit(struct python *p, struct unit *unit, const struct object *arguments,
                         struct visit *visit)
{
    struct flow *cxx = &unit->flow;
    const struct token *end = end_of_tokens(&unit->translation);
    const struct token *name = end;
    const struct instance *instances[MOST_RIVALS];
    struct frame frame;
    while (name > first_token(&unit->translation) && !is_word(name - 1, W_SEMICOLON))
        name--;
    reading_open(cxx, &frame, NULL, LAUNCH_STEPS);
    const struct node *node = parse_whole_expression(&unit->translation.parser, name, end);
    struct operand kernel = evaluate(cxx, node);
    const struct datum *value = kernel.type ? value_of(cxx, kernel) : &zero_datum;
    if (value->kind == DATUM_FUNCTIONS && instances_named(cxx, value, NULL, instances) == 1 &&
        (*instances)->definition) {
        visit->instance = *instances;
        visit->facts = NULL;
        visit->unit = unit;
        trace_in_cxx(p, cxx, arguments, visit);
    }
    reading_close(cxx);
}

static void take_settings(struct python *p, const struct python_kernel *kernel, struct visit *visit)
{
    const struct symbol *name = python_symbol(p, "max_dynamic_shared_size_bytes");
    const struct object *cooperates =
        kernel->options ? keyword_of(kernel->options, "enable_cooperative_groups") : NULL;
    const struct formula *truth =
        cooperates ? python_truth(p, cooperates) : truth_constant(p, false);
    const struct object *own = kernel->settings ? written_field(p, kernel->settings, name) : NULL;
    const struct object *otherwise =
        facts_of_name(&p->now->scope->module->outline, name)->is_stored_as_field && !own &&
                !visit->omits_smem
            ? lost_value(p, NULL, "its kernel's opt-in to shared memory could not be followed")
            : whole_value(p, -1);
    visit->opt_in = python_whole(p, or_else(p, own, otherwise), NULL);
    visit->attributes |= (unsigned)!formula_equals(truth, false) << IS_COOPERATIVE;
    visit->is_cooperation_unsure = !truth->is_constant;
}

void launch_cupy(struct python *p, const struct python_kernel *kernel,
                 const struct python_call *call)
{
    const struct node *node = call->node;
    struct visit visit = begin_visit(p, DIALECT_CUPY, node->a ? node->a : node, node);
    struct junction before = junction_open(&p->flow);
    const struct object *grid = keyword_of(call, "grid");
    const struct object *block = keyword_of(call, "block");
    const struct object *smem =
        or_else(p, keyword_of(call, "shared_mem"), keyword_of(call, "shared"));
    /* PyCUDA's arguments come first, and its grid is one block by default. */
    bool is_pycuda =
        block && (grid ? call->count : !call->count || (*call->arguments)->kind != PY_TUPLE);
    grid = grid ? grid : is_pycuda ? whole_value(p, 1) : argument_of(call, 0, "grid");
    block = block ? block : argument_of(call, 1, "block");
    if (!grid || !block)
        grid = block =
            lost_value(p, node,
                       call->has_more_arguments ? "its grid is passed by a * that was not followed"
                                                : "a launch needs a grid and a block");
    read_axes(p, grid, node->b ? node->b : node, visit.grid);
    read_axes(p, block, node->b ? node->b : node, visit.block);
    if (smem)
        visit.smem = python_whole(p, smem, node);
    visit.omits_smem = !smem;
    if (!is_pycuda)
        fill_empty_axes(p, &visit);
    take_settings(p, kernel, &visit);
    visit.guard = p->flow.now.guard;
    struct unit *unit = p->flow.now.is_dead ? NULL : unit_of(p, kernel);
    if (unit)
        find_in_unit(p, unit, argument_of(call, 2, "args"), &visit);
    add_python_visit(p, visit);
    junction_restart(&p->flow, &before);
}
