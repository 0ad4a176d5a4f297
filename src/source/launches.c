/* Launches, in each of their forms, and the calls that set a kernel's attributes. */
#include "parse/parse.h"
#include "source/interpreter.h"

static const char launching_calls[] =
    "cudaLaunchKernel cudaLaunchCooperativeKernel cudaLaunchKernelEx cudaLaunchKernelExC";

bool is_launch_mark(const struct token *token)
{
    const char *text = token->symbol->text;
    if (*text == '<')
        return is(token, "<<<");
    /* After a type, the name is declared and not called. */
    return *text == 'c' && is(token + 1, "(") && is_any(token, launching_calls) &&
           !(is_name(token - 1) && !is_any(token - 1, "return else do"));
}

bool holds_launch(const struct declaration *function)
{
    for (const struct token *at = function->body;
         function->kind == DECLARES_FUNCTION && at && at < after(function->body); at++)
        if (is_launch_mark(at))
            return true;
    return false;
}

const struct token *launch_begin(const struct token *mark, const struct token *limit)
{
    const struct token *at = mark;
    while (is(mark, "<<<") && at > limit) {
        const struct token *before = at - 1;
        for (int depth = 0; before > limit && mark - before < 600 &&
                            (depth += is_any(before, "> ) ]") - is_any(before, "< ( [")) > 0;)
            before--;
        if (is(before, "("))
            return before;
        before -= before > limit && !is_name(before);
        if (!is_name(before))
            break;
        at = before;
        if (at == limit || !is_any(at - 1, ":: . ->"))
            break;
        at--;
    }
    return at;
}

/* The variable in which the reader keeps the kernel's opt-in. */
static struct variable *opt_in_of(struct interpreter *in, const char *instance)
{
    struct code_type type = scalar_type(VALUE_I64);
    type.flags = TYPE_UNKNOWN | TYPE_STATIC;
    return outer_variable(in, word_printf("the opt-in of %s", instance).s, type,
                          formula_whole(in->pool, VALUE_I64, -1));
}

/* Sets the call's path and template arguments. Returns the kernel's name, or null. */
static const char *identify(struct interpreter *in, const struct operand *kernel, struct call *call)
{
    const struct referent *referent = referent_of(in, kernel->value);
    const struct input *input = input_of(formula_bare(kernel->value));
    if (referent && referent->path.name) {
        call->path = referent->path;
        call->template_arguments = referent->arguments;
        return instance_name(in, referent->path.name->symbol->text, referent->arguments);
    }
    if (!input || !kernel->variable || !kernel->variable->is_outer)
        return NULL;
    /* A kernel that is out of sight. */
    const char *name = input->name;
    for (const char *at = name; *at && *at != '<'; at++)
        name = *at == ':' ? at + 1 : name;
    return keep_text(in, "%.*s%s", (int)strcspn(name, "<"), name, strchr(name, '<') ? "<?>" : "");
}

static void set_shape(struct interpreter *in, struct visit *visit, int part,
                      const struct formula *value)
{
    value = as_dim3(in, value);
    for (int axis = X; axis < AXES; axis++)
        visit->launch.part[part + axis] =
            value->operation == OP_DIM3 ? value->operand[axis] : formula_cast(value, VALUE_U32);
}

static void set_part(struct interpreter *in, struct visit *visit, int part,
                     const struct formula *value, const struct token *first,
                     const struct token *end)
{
    note_place(in, (struct place){PLACE_CONVERSION, first, end, NULL, NULL});
    if (part == PART_SMEM)
        visit->launch.part[part] = formula_cast(
            value->operation == OP_LITERAL && value->type == VALUE_OBJECT ? int_value(in, 0)
                                                                          : value,
            VALUE_U64);
    else
        set_shape(in, visit, part, value);
}

static void add_visit(struct interpreter *in, struct visit *visit, const struct operand *kernel,
                      const struct token *kernel_end, struct call *call)
{
    in->launches_passed++;
    if (in->is_dry || in->kernel)
        return;
    const char *instance = identify(in, kernel, call);
    const struct token *name = kernel->first;
    while (name + 1 < kernel_end && (is(name, "&") || (is(name, "(") && after(name) < kernel_end)))
        name = after(name);
    visit->kernel = call->path.name ? spelling(in, call->path.first, call->path.end)
                                    : spelling(in, name, kernel_end);
    visit->instance = instance ? instance : visit->kernel;
    visit->opt_in = opt_in_of(in, visit->instance)->value;
    visit->call = in->frame->call;
    visit->guard = in->guard;
    visit->root = in->root;
    visit->is_generic = in->is_generic;
    visit->is_dead = in->is_dead;
    visit->facts.required_cluster = NO_SHAPE;
    if (call->path.name && (!in->is_dead || in->is_pasted))
        read_kernel(in, call, &visit->launch, &visit->facts);
    PUSH(in->visits, *visit);
}

/* The first of the three > that close the launch, or null. */
static const struct token *closing_mark(const struct token *at, const struct token *end)
{
    for (; at + 2 < end && !is(at, ";"); at = after(at))
        if (is(at, ">") && is(at + 1, ">") && is(at + 2, ">") &&
            (at + 3 == end || !is(at + 3, ">")))
            return at;
    return NULL;
}

/* In pasted code, what is no C++ at all may still be the calculator's. */
static const struct formula *as_calculated(struct interpreter *in, const struct formula *value,
                                           const struct token *first, const struct token *end,
                                           bool is_bytes)
{
    const struct formula *traced[AXES] = {0};
    struct names names = {.outer = in->names, .trace = traced};
    struct typed_shape size = {.axes = 1};
    struct error ignored;
    bool is_read = !value->outcome.problem && !(value->input_bits & LOST_BIT);
    /* WxH is one name to C++, which -D does not give. */
    if (!in->is_pasted ||
        (is_read && (value->is_constant || end > first + 1 || !input_of(formula_bare(value)) ||
                     input_of(formula_bare(value))->is_given)))
        return value;
    const char *text = spelling(in, first, end);
    if (is_bytes ? !parse_bytes(text, &names, size.shape.axis, &ignored)
                 : !parse_size(text, &names, &size, &ignored) || size.in_bytes)
        return value;
    for (int axis = X; axis < size.axes; axis++)
        traced[axis] = formula_assumed(
            traced[axis] ? traced[axis]
                         : formula_whole(in->pool, VALUE_EXACT, size.shape.axis[axis]),
            VALUE_I32);
    return is_bytes ? *traced : make_dim3(traced, (size_t)size.axes);
}

void read_launch(struct interpreter *in, const struct operand *kernel)
{
    static const int parts[] = {PART_GRID, PART_BLOCK, PART_SMEM};
    const struct token *mark = in->at++;
    const struct token *closer = closing_mark(in->at, in->end);
    struct visit visit = {.mark = mark, .begin = mark->flags & FROM_MACRO ? mark : kernel->first};
    struct call call = {0};
    size_t count = 0;
    if (!closer)
        return;
    for (const struct token *at = in->at, *end; at <= closer; at = end + 1, count++) {
        end = item_end(at, closer);
        const struct formula *value = evaluate_tokens(in, at, end).value;
        if (count < COUNT_OF(parts))
            set_part(in, &visit, parts[count],
                     as_calculated(in, value, at, end, parts[count] == PART_SMEM), at, end);
    }
    if (count < 2 || count > 4)
        set_shape(in, &visit, PART_BLOCK,
                  lost_value(in, dim3_type,
                             count < 2
                                 ? "a launch needs a grid and a block"
                                 : "a launch has at most grid, block, shared memory and stream",
                             mark));
    in->at = closer + 3;
    visit.end = in->at;
    if (is(peek(in), "("))
        read_arguments(in, &call);
    add_visit(in, &visit, kernel, mark, &call);
}

static const struct formula *field(struct interpreter *in, const struct formula *object,
                                   const char *name, struct code_type type)
{
    return member_of(in, object, member_key(in, ".", name), type);
}

/* False if it cannot be told what the attribute is. */
static bool read_attribute(struct interpreter *in, const struct formula *attribute,
                           struct visit *visit)
{
    const struct input *id = input_of(field(in, attribute, "id", unknown_type));
    const struct formula *value = field(in, attribute, "val", unknown_type);
    if (!id || strncmp(id->name, "cudaLaunchAttribute", strlen("cudaLaunchAttribute")) != 0 ||
        strchr(id->name, '.'))
        return false;
    if (strcmp(id->name, "cudaLaunchAttributeClusterDimension") == 0)
        set_shape(in, visit, PART_CLUSTER, field(in, value, "clusterDim", dim3_type));
    if (strcmp(id->name, "cudaLaunchAttributeCooperative") != 0)
        return true;
    value = field(in, value, "cooperative", scalar_type(VALUE_I32));
    visit->is_cooperative = !formula_equals(value, 0);
    return value->is_constant;
}

static void read_config(struct interpreter *in, const struct operand *argument,
                        const struct token *end, struct visit *visit)
{
    enum { MOST_ATTRIBUTES = 16 };
    const struct formula *config = argument->value;
    set_part(in, visit, PART_GRID, field(in, config, "gridDim", dim3_type), argument->first, end);
    set_part(in, visit, PART_BLOCK, field(in, config, "blockDim", dim3_type), argument->first, end);
    set_part(in, visit, PART_SMEM, field(in, config, "dynamicSmemBytes", scalar_type(VALUE_U64)),
             argument->first, end);
    const struct formula *count = field(in, config, "numAttrs", scalar_type(VALUE_U32));
    const struct referent *list = referent_of(in, field(in, config, "attrs", unknown_type));
    bool is_read = formula_equals(count, 0);
    if (!is_read && list && list->variable && formula_is_whole(count) &&
        count->outcome.host.whole <= MOST_ATTRIBUTES) {
        const struct formula *all = operand_of(in, list->variable, argument->first).value;
        is_read = true;
        for (int i = 0; i < count->outcome.host.whole; i++)
            is_read &= read_attribute(in,
                                      list->variable->type.flags & TYPE_ARRAY
                                          ? member_of(in, all, element_key(in, i), unknown_type)
                                          : all,
                                      visit);
    }
    if (!is_read)
        visit->lost = "its attributes could not be followed";
}

static void set_attribute(struct interpreter *in, const struct call *call)
{
    const struct input *attribute = input_of(call->arguments[1].value);
    bool is_smem = !attribute || strstr(attribute->name, "MaxDynamicSharedMemorySize");
    struct call unused = {0};
    if (!is_smem && !strstr(attribute->name, "NonPortableClusterSizeAllowed"))
        return;
    struct attribute_call made = {
        identify(in, call->arguments, &unused),
        is_smem ? formula_cast(call->arguments[2].value, VALUE_I64) : NULL, in->root};
    in->launches_passed++;
    if (is_smem)
        assign(in,
               opt_in_of(in, made.instance ? made.instance
                                           : spelling(in, call->arguments->first,
                                                      call->arguments[1].first - 1)),
               made.smem);
    if (!in->is_dry && !in->is_dead)
        PUSH(in->attribute_calls, made);
}

bool read_launching_call(struct interpreter *in, const struct call *call)
{
    const struct token *name = call->path.name;
    const struct operand *given = call->arguments;
    if (is(name, "cudaFuncSetAttribute") && call->count == 3) {
        set_attribute(in, call);
        return true;
    }
    bool has_config = is_any(name, "cudaLaunchKernelEx cudaLaunchKernelExC");
    if (!is_launch_mark(name) || call->count < (has_config ? 2U : 3U))
        return false;
    struct visit visit = {.mark = name,
                          .begin = call->path.first,
                          .end = call->end,
                          .is_cooperative = is(name, "cudaLaunchCooperativeKernel")};
    struct call launched = {0};
    const struct token *ends[5];
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = (i + 1 < call->count ? given[i + 1].first : call->end) - 1;
    if (has_config) {
        read_config(in, given, *ends, &visit);
        if (is(name, "cudaLaunchKernelEx"))
            launched = (struct call){.arguments = call->arguments + 2, .count = call->count - 2};
    } else {
        set_part(in, &visit, PART_GRID, given[1].value, given[1].first, ends[1]);
        set_part(in, &visit, PART_BLOCK, given[2].value, given[2].first, ends[2]);
        if (call->count > 4)
            set_part(in, &visit, PART_SMEM, given[4].value, given[4].first, ends[4]);
    }
    add_visit(in, &visit, &given[has_config], ends[has_config], &launched);
    return true;
}
