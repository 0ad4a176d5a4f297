/* Macro expansion. */
#include "source/preprocessor.h"

struct arguments {
    struct tokens raw;
    VECTOR(size_t) ends; /* in `raw` */
    struct tokens *expanded;
};

static void pop_expansion(struct preprocessor *pp)
{
    struct expansion *done = &pp->expansions.all[--pp->expansions.count];
    if (done->name)
        state_of(pp, done->name)->is_active = false;
    free(done->tokens.all);
}

/* Null where the file comes next. */
static struct expansion *current(struct preprocessor *pp)
{
    while (pp->expansions.count && LAST(pp->expansions).next == LAST(pp->expansions).tokens.count &&
           !LAST(pp->expansions).is_closed)
        pop_expansion(pp);
    return pp->expansions.count ? &LAST(pp->expansions) : NULL;
}

static struct token next_raw(struct preprocessor *pp)
{
    struct expansion *expansion = current(pp);
    if (pp->failed || (expansion && expansion->next == expansion->tokens.count))
        return end_token;
    struct token token = expansion ? expansion->tokens.all[expansion->next++] : next_in_file(pp);
    if (is_name(&token) && state_of(pp, token.symbol)->is_active)
        token.flags |= STAYS_UNEXPANDED;
    return token;
}

static bool comes_bracket(struct preprocessor *pp)
{
    const struct expansion *expansion = current(pp);
    if (!expansion)
        return pp->open.count && is_word(LAST(pp->open).at, W_LEFT_PAREN);
    return expansion->next < expansion->tokens.count &&
           is_word(&expansion->tokens.all[expansion->next], W_LEFT_PAREN);
}

/* After its `most` arguments, the last takes the commas too. */
static void read_arguments(struct preprocessor *pp, size_t most, struct arguments *arguments)
{
    next_raw(pp);
    for (long depth = 0;;) {
        struct token token = next_raw(pp);
        depth += is_word(&token, W_LEFT_PAREN) - is_word(&token, W_RIGHT_PAREN);
        bool ends = depth < 0 || token.symbol->kind == TOKEN_END;
        if (ends || (depth == 0 && is_word(&token, W_COMMA) && arguments->ends.count + 1 < most))
            PUSH(arguments->ends, arguments->raw.count);
        else
            PUSH(arguments->raw, token);
        if (ends)
            break;
    }
    while (arguments->ends.count < most)
        PUSH(arguments->ends, arguments->raw.count);
    PUSH(arguments->raw, end_token);
    arguments->expanded = xcalloc(arguments->ends.count, sizeof *arguments->expanded);
}

static void arguments_free(struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->ends.count; i++)
        free(arguments->expanded[i].all);
    free(arguments->expanded);
    free(arguments->ends.all);
    free(arguments->raw.all);
}

static size_t parameter_number(const struct macro *macro, const struct token *token)
{
    for (size_t i = 0; i < macro->parameter_count && is_name(token); i++) {
        const struct token *parameter = macro->parameters + 2 * i;
        if (parameter->symbol == token->symbol ||
            (is_word(parameter, W_ELLIPSIS) && is_word(token, W_VA_ARGS)))
            return i;
    }
    return SIZE_MAX;
}

struct substitution {
    struct preprocessor *pp;
    const struct macro *macro;
    const struct token *use;
    struct arguments arguments;
    struct tokens result;
    unsigned inherited; /* flags */
    bool pastes;        /* the next token joins the last */
};

static void add_token(struct substitution *s, struct token token)
{
    if (!s->pastes) {
        PUSH(s->result, token);
        return;
    }
    struct token *last = &LAST(s->result);
    struct word joined = word_printf("%s%s", last->symbol->text, token.symbol->text);
    last->symbol = symbol_of(s->pp->files->symbols, joined.s, strlen(joined.s), last->symbol->kind);
    last->flags = last->flags & (0xff - STAYS_UNEXPANDED);
    s->pastes = false;
}

static void add_own_token(struct substitution *s, struct token token)
{
    token.line = s->use->line;
    token.column = s->use->column;
    token.file = s->use->file;
    token.flags = (token.flags | FROM_MACRO | s->inherited) & 0xff;
    add_token(s, token);
}

/* Returns how many tokens it added. */
static size_t add_argument(struct substitution *s, size_t number, bool as_written,
                           const struct token *parameter)
{
    struct arguments *arguments = &s->arguments;
    const struct token *first = arguments->raw.all + (number ? arguments->ends.all[number - 1] : 0);
    size_t count = (size_t)(arguments->raw.all + arguments->ends.all[number] - first);
    if (!as_written) {
        if (!arguments->expanded[number].all)
            expand_tokens(s->pp, first, first + count, &arguments->expanded[number]);
        first = arguments->expanded[number].all;
        count = arguments->expanded[number].count;
    }
    if (!count_work(s->pp, s->use, count) || !has_room(s->pp, s->use, s->result.count + count))
        return 0;
    for (size_t i = 0; i < count; i++) {
        struct token token = first[i];
        if (i == 0)
            token.flags =
                ((token.flags & (0xff - AFTER_SPACE)) | (parameter->flags & AFTER_SPACE)) & 0xff;
        add_token(s, token);
    }
    return count;
}

static bool has_variable_arguments(const struct substitution *s)
{
    size_t count = s->arguments.ends.count;
    return s->macro->is_variadic &&
           s->arguments.ends.all[count - 1] > (count > 1 ? s->arguments.ends.all[count - 2] : 0);
}

static const struct token *closing_bracket(const struct token *at, const struct token *end)
{
    for (long depth = 0;
         at < end && (depth += is_word(at, W_LEFT_PAREN) - is_word(at, W_RIGHT_PAREN)) > 0;)
        at++;
    return at;
}

static void substitute(struct substitution *s, const struct token *at, const struct token *end)
{
    const struct token *optional_end = NULL;
    for (bool was_empty = true; at && at < end && !s->pp->failed; at++) {
        size_t number = parameter_number(s->macro, at);
        bool after_paste = at > s->macro->body && is_word(at - 1, W_PASTE);
        if (is_word(at, W_PASTE)) {
            s->pastes = !was_empty && s->result.count;
        } else if (is_word(at, W_HASH) && at + 1 < end &&
                   parameter_number(s->macro, at + 1) != SIZE_MAX) {
            struct token string = *at++;
            string.symbol = s->pp->files->symbols->words[W_SOME_STRING];
            add_own_token(s, string);
        } else if (is_word(at, W_VA_OPT) && s->macro->is_variadic && at + 1 < end) {
            optional_end = closing_bracket(at + 1, end);
            at = has_variable_arguments(s) ? at + 1 : optional_end;
        } else if (number != SIZE_MAX) {
            /* GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma before no arguments. */
            bool after_comma = s->pastes && is_word(&LAST(s->result), W_COMMA);
            s->pastes &= !after_comma;
            size_t added = add_argument(
                s, number, after_paste || (at + 1 < end && is_word(at + 1, W_PASTE)), at);
            s->result.count -= after_comma && !added;
            was_empty = !added && (was_empty || !after_paste);
            s->pastes = false;
        } else if (at != optional_end) {
            add_own_token(s, *at);
            was_empty = false;
        }
    }
}

static void expand(struct preprocessor *pp, const struct macro *macro, const struct token *use)
{
    struct substitution s = {.pp = pp, .macro = macro, .use = use};
    s.inherited = (use->flags & (BY_ARCHITECTURE | IN_DOUBT)) | state_of(pp, use->symbol)->marks;
    if (macro->parameters)
        read_arguments(pp, macro->parameter_count, &s.arguments);
    if (count_work(pp, use,
                   (size_t)(macro->end - macro->body) + s.arguments.raw.count +
                       WORK_OF_AN_EXPANSION))
        substitute(&s, macro->body, macro->end);
    arguments_free(&s.arguments);
    if (s.result.count)
        s.result.all->flags = ((s.result.all->flags & (0xff - AFTER_SPACE)) |
                               (use->flags & (AFTER_SPACE | STARTS_LINE))) &
                              0xff;
    pp->gap |= s.inherited & BY_ARCHITECTURE;
    state_of(pp, use->symbol)->is_active = true;
    PUSH(pp->expansions, (struct expansion){s.result, 0, use->symbol, false});
}

/* `defined X` or __has_include(...), as 1 or 0; or as X itself, if nothing is known of that. */
static struct token answer_question(struct preprocessor *pp, struct token token)
{
    struct arguments arguments = {0};
    bool has_brackets = comes_bracket(pp);
    if (has_brackets)
        read_arguments(pp, 1, &arguments);
    struct token name = has_brackets ? *arguments.raw.all : next_raw(pp);
    bool asks_for_file = is_word(&token, W_HAS_INCLUDE) && has_brackets;
    bool truth = asks_for_file ? has_include(pp, arguments.raw.all, &LAST(arguments.raw))
                               : is_defined(pp, name.symbol);
    arguments_free(&arguments);
    token.symbol = pp->files->symbols->words[truth ? W_ONE : W_ZERO];
    token.flags = (token.flags | state_of(pp, name.symbol)->marks) & 0xff;
    if (is_word(&token, W_ZERO) && pp->in_condition && is_name(&name) && !is_known(pp, name.symbol))
        token.symbol = name.symbol;
    return token;
}

static bool asks_question(const struct preprocessor *pp, const struct token *token)
{
    return is_word(token, W_IS_DEFINED) ||
           (pp->in_condition && is_between(token, W_DEFINED, W_HAS_INCLUDE));
}

static struct token line_or_counter(struct preprocessor *pp, struct token token)
{
    struct word digits = decimal(is_word(&token, W_LINE) ? token.line : pp->counter++);
    token.symbol = symbol_of(pp->files->symbols, digits.s, strlen(digits.s), TOKEN_NUMBER);
    return token;
}

struct token next_expanded(struct preprocessor *pp)
{
    for (;;) {
        struct token token = next_raw(pp);
        if (!is_name(&token))
            return token;
        if (asks_question(pp, &token))
            return answer_question(pp, token);
        if (is_between(&token, W_LINE, W_COUNTER))
            return line_or_counter(pp, token);
        const struct macro_state *state = state_of(pp, token.symbol);
        const struct macro *macro = state->macro;
        token.flags = (token.flags | (state->marks & BY_ARCHITECTURE)) & 0xff;
        if (!macro || token.flags & STAYS_UNEXPANDED || (macro->parameters && !comes_bracket(pp)))
            return token;
        if (pp->expansions.count >= DEEPEST_MACRO)
            preprocessor_fail(pp, &token, "macros are nested more than 200 deep");
        else
            expand(pp, macro, &token);
    }
}

bool is_plain_token(struct preprocessor *pp, const struct token *token)
{
    if (!is_name(token))
        return !is_word(token, W_LESS) && !is_word(token, W_SHIFT_LEFT) &&
               !is_word(token, W_LAUNCH) && token->symbol->kind != TOKEN_END;
    const struct macro_state *state = state_of(pp, token->symbol);
    return !state->macro && !state->marks && !asks_question(pp, token) &&
           !is_between(token, W_LINE, W_COUNTER);
}

void copy_plain_tokens(struct preprocessor *pp, struct tokens *output)
{
    struct expansion *top = pp->expansions.count ? &LAST(pp->expansions) : NULL;
    for (; top && top->next < top->tokens.count && is_plain_token(pp, &top->tokens.all[top->next]);
         top->next++)
        PUSH(*output, top->tokens.all[top->next]);
}

void expand_tokens(struct preprocessor *pp, const struct token *first, const struct token *end,
                   struct tokens *output)
{
    struct expansion whole = {.is_closed = true};
    size_t before = pp->expansions.count;
    for (; first < end; first++)
        PUSH(whole.tokens, *first);
    PUSH(pp->expansions, whole);
    do {
        copy_plain_tokens(pp, output);
        PUSH(*output, next_expanded(pp));
    } while (LAST(*output).symbol->kind != TOKEN_END &&
             has_room(pp, &LAST(*output), output->count));
    output->count--;
    while (pp->expansions.count > before)
        pop_expansion(pp);
}
