/* Statements, but for loops. */
#include "source/interpreter.h"

const struct token *statement_end(const struct token *at, const struct token *end)
{
    /* A chain of heads is walked, not recursed into: else-if chains are long. */
    for (size_t open_ifs = 0, open_dos = 0; at < end;) {
        const struct token *head = at + 1 + is(at + 1, "constexpr");
        if (is(head, "(") && is_any(at, "if for while switch")) {
            open_ifs += is(at, "if");
            at = after(head);
            continue;
        }
        if (is(at, "do") || is(at, "try")) {
            open_dos += is(at++, "do");
            continue;
        }
        at = is(at, "{")                                            ? after(at)
             : is_name(at) && is(head, "(") && is(after(head), "{") ? after(after(head))
                                                                    : find_sign(at, end, ";") + 1;
        while (at < end && is(at, "catch") && is(at + 1, "("))
            at = after(after(at + 1));
        for (; open_dos && at < end && is(at, "while"); open_dos--)
            at = find_sign(at, end, ";") + 1;
        if (!open_ifs || at >= end || !is(at, "else"))
            break;
        open_ifs--;
        at++;
    }
    return at < end ? at : end;
}

void give_up_on(struct interpreter *in, const struct token *first, const struct token *end)
{
    for (const struct token *at = first; at < end; at++) {
        struct variable *variable = is_name(at) ? find_variable(in, at) : NULL;
        if (variable && looks_written(at, true))
            forget_variable(in, variable, "may be changed by code that could not be read", at);
    }
    /* Outside any braces, a launch among them sees the variables that are known here. */
    for (const struct token *at = first; at < end && in->depth < DEEPEST_CODE; at = after(at)) {
        if (is(at, "<<<") && launch_begin(at, first) < at) {
            struct cursor outer = enter(in, launch_begin(at, first), end);
            evaluate_unary(in);
            leave(in, outer);
        }
    }
}

static void add_shared(struct interpreter *in, const struct token *name, struct code_type type,
                       const struct formula *elements)
{
    struct kernel_facts *facts = in->kernel;
    const struct token *end = after(facts->declaration->body);
    const struct token *use = name + 1;
    while (use < end && use->symbol != name->symbol)
        use++;
    uint64_t bytes = size_of_type(in, elements ? element_type(type) : type);
    if (in->is_dead || use == end || name->flags & BY_ARCHITECTURE)
        return;
    if (type.flags & TYPE_EXTERN) {
        facts->extern_element_bytes = bytes ? bytes : UNKNOWN;
        facts->extern_use = use;
        return;
    }
    const struct formula *size = formula_whole(in->pool, VALUE_EXACT, bytes);
    size = elements ? formula_binary(OP_MULTIPLY, size, elements) : size;
    if (!bytes || !formula_is_whole(size) || in->guard != in->frame->entry_guard)
        facts->has_unsized_smem = true;
    else
        facts->static_smem = formula_binary(OP_ADD, facts->static_smem, size);
}

static const struct formula *read_initialiser(struct interpreter *in, struct code_type *type,
                                              struct variable **target)
{
    if (!takes(in, "="))
        return is_opener(peek(in)) ? evaluate_construction(in, *type) : NULL;
    if (is(peek(in), "{"))
        return evaluate_construction(in, *type);
    struct operand source = evaluate_assignment(in);
    bool refers = type->flags & TYPE_REFERENCE && source.variable;
    if (refers && !source.depth && !source.is_within &&
        (!is_scalar(*type) || type->value == source.type.value))
        *target = source.variable;
    else if (refers && !(type->flags & TYPE_CONST))
        escape(in, source.variable);
    source.is_address |= source.type.flags & TYPE_ARRAY && source.variable &&
                         !(type->flags & (TYPE_CONST | TYPE_REFERENCE));
    const struct formula *value = value_of(in, &source);
    if (type->flags & TYPE_AUTO) {
        unsigned own = type->flags & ~(unsigned)(TYPE_CONST - 1);
        *type = source.type.flags & TYPE_UNKNOWN ? type_of_value(value) : source.type;
        type->flags =
            (type->flags & (TYPE_CONST - 1)) | own | (type->flags & TYPE_UNKNOWN ? TYPE_AUTO : 0);
        type->first = type->end = NULL;
        return value;
    }
    note_place(in, (struct place){is_scalar(*type) ? PLACE_DECLARATION : PLACE_CONVERSION,
                                  source.first, in->at, type->first, type->end});
    return convert_value(in, value, *type);
}

static uint64_t count_items(const struct formula *list)
{
    uint64_t count = 0;
    for (; list->operation == OP_WITH; list = list->operand[0])
        count++;
    return count;
}

static const struct formula *first_value(struct interpreter *in, const struct token *name,
                                         struct code_type type, const struct formula *value)
{
    const char *text = name->symbol->text;
    const struct input *input = value ? input_of(formula_bare(value)) : NULL;
    bool is_open = !value || (input && !input->lost);
    note_place(in, (struct place){PLACE_DECLARATION, name, name + 1, type.first, type.end});
    const struct formula *given =
        is_open || (in->is_pasted && !in->frame->call) ? given_value(in, type, text) : NULL;
    if (given)
        return given;
    if (value && type.flags & TYPE_STATIC && !(type.flags & TYPE_CONST) && in->frame->scope &&
        in->frame->scope->kind == DECLARES_FUNCTION)
        return lost_value(in, type,
                          keep_text(in, "%s is static, so earlier calls may have changed it", text),
                          name);
    /* A new object goes by its variable's name. */
    if (value && !(input && input->is_volatile && value->type == VALUE_OBJECT && !input->lost &&
                   !is_name(in->at - 1)))
        return value;
    if (!value && (type.flags & (TYPE_DIM3 | TYPE_POINTER | TYPE_ARRAY)) == TYPE_DIM3)
        return as_dim3(in, int_value(in, 1));
    if (!is_scalar(type) || in->is_pasted || type.flags & TYPE_EXTERN)
        return open_value(in, type, (struct input){.name = text});
    value = lost_value(in, type, keep_text(in, "%s may have no value", text), name);
    input_of(value)->is_blank = true;
    return value;
}

static void run_declarator(struct interpreter *in, struct code_type type)
{
    const struct token *name = in->at++;
    const struct formula *elements = read_array_bounds(in, &type);
    struct variable *target = NULL;
    in->at = in->at < in->end ? skip_attributes(in->at) : in->at;
    if (in->kernel && type.flags & TYPE_SHARED)
        add_shared(in, name, type, elements);
    const struct formula *value = read_initialiser(in, &type, &target);
    value = first_value(in, name, type, value);
    if (type.flags & TYPE_ARRAY && !type.elements)
        type.elements = count_items(value);
    struct variable *variable = declare_variable(in, name, type, value);
    variable->target = target;
    if (in->is_pasted)
        variable->value = named_value(value, variable);
}

/* auto [a, b] = ... */
static bool run_binding(struct interpreter *in)
{
    const struct token *opener = in->at;
    in->at = find_sign(opener, in->end, ";");
    give_up_on(in, after(opener), in->at);
    for (const struct token *name = opener + 1; name < opener + opener->span; name++)
        if (is_name(name))
            declare_variable(
                in, name, unknown_type,
                open_value(in, unknown_type,
                           (struct input){.name = name->symbol->text, .is_volatile = true}));
    return true;
}

bool run_declaration(struct interpreter *in)
{
    const struct token *start = in->at;
    struct code_type base;
    if (!read_type(in, true, &base))
        return false;
    /* A macro that is out of sight may stand before a type's name. */
    while (is_name(peek(in)) && is_name(in->at + 1) && in->at + 1 < in->end &&
           !(in->at[1].flags & STARTS_LINE) && skip_attributes(in->at + 1) == in->at + 1) {
        unsigned flags = base.flags & ~(unsigned)(TYPE_CONST - 1);
        if (!read_type(in, true, &base))
            break;
        base.flags |= flags;
    }
    for (bool is_first = true;; is_first = false) {
        struct code_type type = base;
        read_pointers(in, &type);
        if (is_first && type.flags & TYPE_AUTO && is(peek(in), "["))
            return run_binding(in);
        bool is_declarator =
            is_name(peek(in)) &&
            (in->at + 1 >= in->end || is_any(in->at + 1, "= ; , ( { [ : __attribute__"));
        /* Two lines, of which the first is a macro with no semicolon. */
        bool is_split = is_first && type.flags == TYPE_UNKNOWN && in->at < in->end &&
                        in->at->flags & STARTS_LINE && !is(in->at + 1, ";");
        if (!is_declarator || is_split) {
            in->at = is_first ? start : in->at;
            return !is_first;
        }
        run_declarator(in, type);
        if (!takes(in, ","))
            return true;
    }
}

const struct formula *evaluate_condition(struct interpreter *in)
{
    struct cursor outer = enter_group(in);
    if (find_sign(in->at, in->end, ";") < in->end)
        run_statement(in);
    const struct formula *value;
    if (find_sign(in->at, in->end, "=") < in->end && run_declaration(in))
        value = in->variables->value;
    else
        value = evaluate_tokens(in, in->at, in->end).value;
    leave(in, outer);
    return value;
}

static void run_scoped(struct interpreter *in)
{
    struct variable *below = in->variables;
    run_statement(in);
    close_scope(in, below);
}

static void run_if(struct interpreter *in)
{
    struct variable *below = in->variables;
    const struct formula *condition = formula_cast(evaluate_condition(in), VALUE_BOOL);
    struct junction junction = junction_open(in);
    follow(in, condition);
    run_scoped(in);
    junction_reach(in, &junction);
    junction_restart(in, &junction);
    follow(in, negation(condition));
    if (takes(in, "else"))
        run_scoped(in);
    junction_reach(in, &junction);
    junction_join(in, &junction, condition);
    close_scope(in, below);
}

static const struct formula *matches_label(struct interpreter *in, const struct formula *value,
                                           const struct token *label)
{
    return formula_binary(OP_EQUAL, value,
                          evaluate_tokens(in, label + 1, find_sign(label, in->end, ":")).value);
}

static void run_cases(struct interpreter *in, const struct formula *value, struct junction *breaks)
{
    const struct formula *unmatched = formula_whole(in->pool, VALUE_BOOL, true);
    bool has_default = false;
    for (const struct token *at = in->at; at < in->end; at = after(at)) {
        has_default |= is(at, "default");
        if (is(at, "case"))
            unmatched = formula_binary(OP_AND, unmatched, negation(matches_label(in, value, at)));
    }
    struct junction label = junction_open(in);
    in->is_dead = true;
    while (in->at < in->end) {
        if (!is_any(in->at, "case default")) {
            run_statement(in);
            continue;
        }
        junction_reach(in, &label);
        junction_restart(in, &label);
        follow(in, is(in->at, "case") ? matches_label(in, value, in->at) : unmatched);
        junction_reach(in, &label);
        in->losses++; /* the other cases part here */
        junction_join(in, &label, NULL);
        in->losses--;
        in->at = find_sign(in->at, in->end, ":") + 1;
    }
    junction_reach(in, breaks);
    junction_restart(in, breaks);
    follow(in, has_default ? formula_whole(in->pool, VALUE_BOOL, false) : unmatched);
    junction_reach(in, breaks);
}

static void run_switch(struct interpreter *in)
{
    struct variable *below = in->variables;
    const struct formula *value = evaluate_condition(in);
    if (is(peek(in), "{")) {
        struct junction breaks = junction_open(in);
        struct junction *outer_breaks = in->frame->breaks;
        struct cursor outer = enter_group(in);
        in->frame->breaks = &breaks;
        run_cases(in, value, &breaks);
        in->frame->breaks = outer_breaks;
        leave(in, outer);
        junction_join(in, &breaks, NULL);
    }
    close_scope(in, below);
}

static void run_return(struct interpreter *in)
{
    const struct token *first = in->at;
    const struct token *end = find_sign(first, in->end, ";");
    struct variable *result = in->frame->result;
    if (end > first) {
        struct operand operand = evaluate_tokens(in, first, end);
        const struct formula *value = value_of(in, &operand);
        if (result) {
            note_place(in, (struct place){PLACE_DECLARATION, first, end, result->type.first,
                                          result->type.end});
            assign(in, result, convert_value(in, value, result->type));
        }
    }
    in->at = end + 1;
    junction_reach(in, in->frame->returns);
}

/* Control may arrive from anywhere in the function, with any value that it ever stores. */
static void arrive_from_anywhere(struct interpreter *in, const struct token *label)
{
    const struct declaration *function = in->frame->scope;
    const struct token *first = function && function->body ? function->body : label;
    const struct token *end = function && function->body ? after(first) : in->end;
    for (const struct token *at = first + 1; at < end; at++) {
        struct variable *variable = is_name(at) ? find_variable(in, at) : NULL;
        if (variable && looks_written(at, true) &&
            (!is_name(at - 1) || is_any(at - 1, "else do return")))
            forget_variable(in, variable, "may have any value after a jump", label);
    }
    forget_outers(in, label);
    in->guard = in->frame->entry_guard;
    in->is_dead = false;
    follow(in, formula_lost(in->pool, VALUE_BOOL, "it follows a jump", label));
}

static void run_try(struct interpreter *in)
{
    const struct token *first = in->at;
    struct junction junction = junction_open(in);
    const struct formula *succeeds =
        open_value(in, scalar_type(VALUE_BOOL),
                   (struct input){.name = "try", .is_status = true, .is_volatile = true});
    size_t writes = in->writes.count;
    follow(in, succeeds);
    run_scoped(in);
    for (size_t written = in->writes.count; is(peek(in), "catch") && is(in->at + 1, "(");) {
        junction_reach(in, &junction);
        junction_restart(in, &junction);
        for (size_t i = writes; i < written; i++)
            if (in->writes.all[i]->serial <= junction.serial)
                forget_variable(in, in->writes.all[i], "may have any value after an exception",
                                first);
        follow(in, formula_lost(in->pool, VALUE_BOOL, "it follows an exception", in->at));
        in->at = after(in->at + 1);
        run_scoped(in);
    }
    junction_reach(in, &junction);
    junction_join(in, &junction, NULL);
}

static void run_alias(struct interpreter *in, const struct token *keyword)
{
    const struct token *end = find_sign(keyword, in->end, ";");
    const struct token *name = is(keyword, "using") ? keyword + 1 : end - 1;
    struct code_type type = unknown_type;
    if (is_name(name) &&
        (name == end - 1 ? name > keyword + 1 && is(keyword, "typedef") : is(name + 1, "="))) {
        struct cursor outer =
            is(keyword, "using") ? enter(in, name + 2, end) : enter(in, keyword + 1, name);
        if (read_type(in, true, &type))
            read_pointers(in, &type);
        leave(in, outer);
        declare_variable(in, name, type, NULL)->is_type = true;
    }
    in->at = end + 1;
}

static bool defines_something(const struct interpreter *in)
{
    const struct token *at = in->at;
    if (is_any(at, "struct class enum union") ||
        (is(at, "typedef") && is_any(at + 1, "struct enum union")))
        return find_sign(at, find_sign(at, in->end, ";"), "{") < find_sign(at, in->end, ";") &&
               find_sign(at, in->end, "{") < find_sign(at, in->end, "=");
    if (!in->is_pasted || in->frame->depth)
        return false;
    const struct token *opener = find_sign(at, in->end, "{");
    return is_any(at, "template namespace") ||
           (is_name(at) && !is(at + 1, "(") && opener < find_sign(at, in->end, ";") &&
            opener < find_sign(at, in->end, "=") && is(opener - 1, ")") &&
            !is_any(at, "else do if"));
}

static void run_definition(struct interpreter *in)
{
    size_t before = in->index.all.count;
    /* Code may be read many times, but is indexed once. */
    const struct token **end = map_add(&in->instances, &in->at, sizeof(const struct token *),
                                       sizeof(const struct token *));
    if (!*end)
        *end = index_declaration(&in->index, in->at, in->end, in->frame->scope);
    in->at = *end;
    for (size_t i = before; in->is_pasted && i < in->index.all.count; i++)
        if (holds_launch(in->index.all.all[i]))
            run_function(in, in->index.all.all[i], NULL);
}

/* False if the word begins no statement of its own. */
static bool run_keyword(struct interpreter *in)
{
    static const struct {
        char word[8];
        void (*run)(struct interpreter *);
    } headed[] = {{"if", run_if}, {"for", run_for}, {"while", run_while}, {"switch", run_switch}};
    const struct token *word = in->at++;
    takes(in, "constexpr");
    for (size_t i = 0; i < COUNT_OF(headed) && is(peek(in), "("); i++) {
        if (is(word, headed[i].word)) {
            headed[i].run(in);
            return true;
        }
    }
    in->at = word + 1;
    if (is(word, "do")) {
        run_do(in);
    } else if (is(word, "return")) {
        run_return(in);
    } else if (is(word, "try")) {
        run_try(in);
    } else if (is_any(word, "break continue goto")) {
        /* A jump may skip what a helper's result was to be computed by. */
        if (is(word, "goto") && in->frame->result)
            in->frame->result->has_escaped = true;
        junction_reach(in, is(word, "break")      ? in->frame->breaks
                           : is(word, "continue") ? in->frame->continues
                                                  : NULL);
        in->at = find_sign(word, in->end, ";") + 1;
    } else if (is_any(word, "using typedef")) {
        run_alias(in, word);
    } else if (is_any(word, "static_assert asm __asm__")) {
        in->at = find_sign(word, in->end, ";") + 1;
        give_up_on(in, word, in->at - 1);
    } else if (is(word, "case") || (is(peek(in), ":") && !in->is_pasted)) {
        in->at = find_sign(word, in->end, ":") + 1;
        arrive_from_anywhere(in, word);
    } else if (!is(word, "else")) {
        in->at = word;
        return false;
    }
    return true;
}

static void run_simple_statement(struct interpreter *in)
{
    const struct token *first = in->at;
    if (!run_declaration(in))
        evaluate_expression(in);
    if (in->at >= in->end || takes(in, ";"))
        return;
    /* A macro that is out of sight may head a block, or need no semicolon. */
    bool may_be_macro =
        in->at > first && is_name(first) && (in->at == first + 1 || is(in->at - 1, ")"));
    const struct token *rest = in->at;
    if (may_be_macro && is(rest, "{")) {
        in->at = after(rest);
        run_repeatedly(in, rest, in->at);
    } else if (!may_be_macro || !is_name(rest)) {
        const struct token *end = find_sign(rest, in->end, ";");
        /* What was assigned before the reader stopped is only a part of the value. */
        for (const struct token *at = first; at < rest; at++)
            if (is_name(at) && find_variable(in, at) &&
                (is_any(at + 1, "= ( {") || looks_written(at, false)))
                spoil_variable(in, find_variable(in, at), rest);
        give_up_on(in, rest, end);
        in->at = end + 1;
    }
}

void run_statement(struct interpreter *in)
{
    in->at = in->at < in->end ? skip_attributes(in->at) : in->at;
    const struct token *first = in->at;
    if (first >= in->end || takes(in, ";"))
        return;
    if (in->depth >= DEEPEST_CODE) {
        in->at = statement_end(first, in->end);
        give_up_on(in, first, in->at);
        return;
    }
    in->depth++;
    if (is(first, "{")) {
        in->at = after(first);
        run_statements(in, first + 1, first + first->span);
    } else if (is_name(first) && defines_something(in)) {
        run_definition(in);
    } else if (!is_name(first) || !run_keyword(in)) {
        run_simple_statement(in);
    }
    in->depth--;
}

void run_statements(struct interpreter *in, const struct token *first, const struct token *end)
{
    struct variable *below = in->variables;
    struct cursor outer = enter(in, first, end);
    while (in->at < end)
        run_statement(in);
    leave(in, outer);
    close_scope(in, below);
}
