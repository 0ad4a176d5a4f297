/* The launches of Numba, CuPy, PyCUDA and Triton. */
#include "parse/scanner.h"
#include "pasted/python.h"

enum { TRITON_WARPS = 4 };

/* Whether the bracket here holds a comma of its own. */
static bool holds_comma(const char *opener)
{
    for (long depth = 0; *opener; opener++) {
        depth += (*opener == '(' || *opener == '[') - (*opener == ')' || *opener == ']');
        if (depth == 0 || (depth == 1 && *opener == ','))
            return depth;
    }
    return false;
}

bool is_python_launch(const char *text)
{
    const char *name = after_spaces(text);
    if (is_digit(*name) || (!name_length(name) && *name != '#'))
        return false;
    const char *bracket = name + strcspn(name, "([");
    if (strchr(text, '=') || (*bracket == '[' && holds_comma(bracket)) ||
        (*bracket == '(' && *after_spaces(bracket + 1) == '(' &&
         holds_comma(after_spaces(bracket + 1))))
        return strncmp(name, "dim3", strlen("dim3")) != 0 && *bracket;
    for (const char *at = strchr(text, ']'); at; at = strchr(at + 1, ']'))
        if (*after_spaces(at + 1) == '(')
            return true;
    return false;
}

static const struct formula *as_count(const struct python *python, const struct formula *value,
                                      const struct token *place)
{
    if (is_real_type(value->type))
        return python_lost(python, "this is a float, where an int is needed; use math.ceil or //",
                           place);
    return value->type == VALUE_OBJECT && !(value->input_bits & LOST_BIT)
               ? python_lost(python, "this is a tuple, where a number is needed", place)
               : formula_unary(OP_COUNT, value);
}

static void set_shape(const struct python *python, int part, const struct formula *value,
                      const struct token *place)
{
    const struct formula *one = formula_whole(value->pool, VALUE_EXACT, 1);
    for (int axis = X; axis < AXES; axis++)
        python->pasted->launch.part[part + axis] =
            as_count(python,
                     value->operation == OP_DIM3 ? value->operand[axis]
                     : axis                      ? one
                                                 : value,
                     place);
}

/* The item at this place in the bracket; null if it is not there, or has a keyword. */
static const struct formula *positional(struct python *python, const struct token *opener,
                                        int place)
{
    const struct token *end = opener + opener->span;
    const struct token *at = opener + 1;
    for (; place && at < end; place--)
        at = find_sign(at, end, ",") + 1;
    return at < end && !is(at + 1, "=") ? python_evaluate(python, at, find_sign(at, end, ","))
                                        : NULL;
}

static const struct formula *triton_grid(struct python *python, const struct token *subscript)
{
    const struct token *first = subscript + 1;
    const struct token *end = subscript + subscript->span;
    const struct python_binding *binding =
        map_find(&python->bindings, first->symbol->text, strlen(first->symbol->text));
    if (end == first + 1 && binding && binding->lambda) {
        first = binding->lambda;
        end = binding->end;
    }
    if (is(first, "lambda") && is(first + 2, ":")) {
        python->meta = first[1].symbol;
        first += 3;
    }
    return python_evaluate(python, first, end);
}

static void read_triton(struct python *python, const struct token *subscript)
{
    struct pasted *pasted = python->pasted;
    const struct formula *warps = python_keyword(python, python->call, "num_warps");
    text_add(&pasted->assumptions, "%sit is read as Triton%s",
             pasted->assumptions.length ? "; " : "", warps ? "" : ", with its default of 4 warps");
    warps = warps ? as_count(python, warps, python->call)
                  : formula_whole(pasted->pool, VALUE_EXACT, TRITON_WARPS);
    set_shape(python, PART_GRID, triton_grid(python, subscript), subscript + 1);
    set_shape(
        python, PART_BLOCK,
        formula_binary(OP_MULTIPLY, warps, formula_whole(pasted->pool, VALUE_EXACT, WARP_SIZE)),
        python->call);
    pasted->opts_in = true;
    const struct formula *ctas = python_keyword(python, python->call, "num_ctas");
    if (!ctas || formula_equals(ctas, 1))
        return;
    /* Each program becomes a cluster along x. */
    const struct formula **blocks = &pasted->launch.part[PART_GRID];
    set_shape(python, PART_CLUSTER, ctas, python->call);
    *blocks = formula_binary(OP_MULTIPLY, *blocks, pasted->launch.part[PART_CLUSTER]);
}

static const struct formula *either(const struct formula *first, const struct formula *second)
{
    return first ? first : second;
}

static bool read_call(struct python *python, const struct token *bracket, struct error *error)
{
    struct pasted *pasted = python->pasted;
    bool is_subscript = is(bracket, "[");
    python->call = !is_subscript ? bracket : is(after(bracket), "(") ? after(bracket) : NULL;
    const struct token *closer = bracket + bracket->span;
    if (is_subscript && (find_sign(bracket + 1, closer, ",") + 1 >= closer ||
                         strstr(pasted->text, "triton") || strstr(pasted->text, "num_warps"))) {
        read_triton(python, bracket);
        return true;
    }
    const struct formula *block = python_keyword(python, bracket, "block");
    const struct formula *grid = python_keyword(python, bracket, "grid");
    const struct formula *smem = is_subscript
                                     ? positional(python, bracket, 3)
                                     : either(python_keyword(python, bracket, "shared_mem"),
                                              python_keyword(python, bracket, "shared"));
    /* PyCUDA's arguments come first, and its grid is one block by default. */
    if (block && !grid && !is(bracket + 1, "("))
        grid = formula_whole(pasted->pool, VALUE_EXACT, 1);
    grid = grid ? grid : positional(python, bracket, 0);
    block = block ? block : positional(python, bracket, 1);
    if (!grid || !block)
        return pasted_refuse(pasted, bracket, "a launch needs a grid and a block", error);
    if (is_subscript)
        text_add(&pasted->assumptions, "%sit is read as Numba's [grid, block, stream, smem]",
                 pasted->assumptions.length ? "; " : "");
    set_shape(python, PART_GRID, grid, bracket + 1);
    set_shape(python, PART_BLOCK, block, bracket + 1);
    pasted->launch.part[PART_SMEM] = smem ? as_count(python, smem, bracket + 1) : NULL;
    return true;
}

/* NAME = VALUE, or NAME, NAME = VALUES. False if the statement is neither. */
static bool read_assignment(struct python *python, const struct token *first,
                            const struct token *end)
{
    const struct token *equals = first + 1;
    while (is_name(equals - 1) && is(equals, ",") && equals + 2 < end)
        equals += 2;
    if (!is_name(equals - 1) || !is(equals, "=") || equals - first > (ptrdiff_t)2 * AXES)
        return false;
    bool is_lambda = is(equals + 1, "lambda");
    const struct formula *all = python_evaluate(python, equals + 1, end);
    for (const struct token *name = first; name < equals; name += 2) {
        const struct formula *value = all;
        if (equals > first + 1)
            value = all->operation == OP_DIM3
                        ? all->operand[(name - first) / 2]
                        : formula_input(all->pool, VALUE_EXACT,
                                        (struct input){.name = name->symbol->text});
        if (formula_is_whole(value))
            value = formula_wrap(OP_NAMED, name, value, NULL, NULL);
        *(struct python_binding *)map_add_text(&python->bindings, name->symbol->text,
                                               sizeof(struct python_binding)) =
            (struct python_binding){value, is_lambda ? equals + 1 : NULL, end};
    }
    return true;
}

static const struct token *end_of_statement(const struct token *at)
{
    do
        at = after(at);
    while (at->symbol->kind != TOKEN_END && !is(at, ";") && !(at->flags & STARTS_LINE));
    return at;
}

static bool read_statements(struct python *python, const struct token *at, struct error *error)
{
    struct pasted *pasted = python->pasted;
    for (const struct token *end; at->symbol->kind != TOKEN_END; at = end + is(end, ";")) {
        end = end_of_statement(at);
        if (pasted->kernel)
            return pasted_refuse(pasted, at, "unexpected text after the launch", error);
        if (is_any(at, "import from") || read_assignment(python, at, end))
            continue;
        const struct token *name = at;
        while (is_name(name) && is(name + 1, "."))
            name += 2;
        if (!is_name(name) || !is_any(name + 1, "( [") ||
            (after(name + 1) < end && !is(after(name + 1), "(")))
            return pasted_refuse(pasted, at, "expected NAME = VALUE, or the launch", error);
        pasted->kernel = arena_text(&pasted->pool->arena, name->symbol->text);
        if (!read_call(python, name + 1, error))
            return false;
    }
    return pasted->kernel ||
           pasted_refuse(pasted, NULL, "expected a launch, such as kernel[grid, block](...)",
                         error);
}

bool read_python_launch(struct pasted *pasted, struct error *error)
{
    struct python python = {.pasted = pasted};
    struct tokens *tokens = &pasted->unit.translation.tokens;
    pad_tokens(tokens);
    symbols_open(&pasted->python_symbols);
    tokenize(pasted->text, LANGUAGE_PYTHON, 0, &pasted->python_symbols, tokens, NULL);
    pad_tokens(tokens);
    const struct token *fault = link_brackets(tokens);
    if (fault)
        return pasted_refuse(pasted, fault, "brackets are nested over 256 deep", error);
    for (size_t i = 0; i < tokens->count; i++)
        if (is_opener(&tokens->all[i]) && !is_any(&tokens->all[i + tokens->all[i].span], ") ] }"))
            return pasted_refuse(pasted, &tokens->all[i], "this bracket is not closed", error);
    bool is_read = read_statements(&python, first_token(&pasted->unit.translation), error);
    map_free(&python.bindings);
    return is_read;
}
