/* The preprocessor's directives, and its way through the files. */
#include "parse/scanner.h"
#include "source/preprocessor.h"

void preprocessor_fail(struct preprocessor *pp, const struct token *at, const char *why)
{
    const char *path = pp->files->all.all[at->file]->path;
    if (!pp->failed)
        error_set(pp->error, STATUS_BAD_INPUT, "%s%s%u: %s", path, *path ? ":" : "line ", at->line,
                  why);
    pp->failed = true;
}

bool count_made(struct preprocessor *pp, const struct token *at, size_t tokens)
{
    pp->made += tokens;
    if (pp->made > MOST_MADE_TOKENS + pp->allowance)
        preprocessor_fail(pp, at,
                          "macros and repeated includes make over a million tokens, and over 16 "
                          "for each of the source's");
    return !pp->failed;
}

bool is_defined(const struct preprocessor *pp, const struct token *name)
{
    return name->symbol->macro || is(name, "__has_include") ||
           names_find(pp->names, name->symbol->text, strlen(name->symbol->text));
}

static struct source_file *find_included(struct preprocessor *pp, const struct token *first,
                                         const struct token *end)
{
    struct text name = {0};
    bool is_quoted = first < end && *first->symbol->text == '"';
    if (!is_quoted && !is(first, "<"))
        return NULL;
    spell_tokens(first, is_quoted ? first + 1 : end, &name);
    name.s[1 + strcspn(name.s + 1, "\">")] = '\0';
    return source_file_included(pp->files, name.s + 1, is_quoted ? LAST(pp->open).file : NULL);
}

bool has_include(struct preprocessor *pp, const struct token *first, const struct token *end)
{
    return find_included(pp, first, end) ||
           (is(first, "<") && strncmp(first[1].symbol->text, "cuda", 4) == 0);
}

static void open_file(struct preprocessor *pp, struct source_file *file)
{
    if (!source_file_load(pp->files, file, pp->error)) {
        error_prefix(pp->error, "%s: ", file->path);
        pp->failed = true;
        return;
    }
    /* A file earns its allowance once. */
    if (file->read_in != pp->files->units)
        pp->allowance += (MADE_FOR_EACH_TOKEN + 1) * file->tokens.count;
    file->read_in = pp->files->units;
    PUSH(pp->open, (struct open_file){file, file->tokens.all, pp->conditionals.count});
}

static void include(struct preprocessor *pp, const struct token *first, const struct token *end)
{
    struct tokens expanded = {0};
    if (is_name(first))
        expand_tokens(pp, first, end, &expanded);
    struct source_file *file = expanded.all
                                   ? find_included(pp, expanded.all, expanded.all + expanded.count)
                                   : find_included(pp, first, end);
    free(expanded.all);
    if (file && pp->open.count >= DEEPEST_INCLUDE)
        preprocessor_fail(pp, first, "includes are nested more than 200 deep");
    else if (file && file->once_in != pp->files->units)
        open_file(pp, file);
}

static void define(struct preprocessor *pp, const struct token *name, const struct token *end)
{
    if (pp->names_win && names_find(pp->names, name->symbol->text, strlen(name->symbol->text)))
        return;
    struct macro *macro = arena_alloc(&pp->arena, sizeof *macro);
    const struct token *at = name + 1;
    if (at < end && is(at, "(") && !(at->flags & AFTER_SPACE)) {
        for (macro->parameters = ++at; at < end && !is(at, ")"); at++) {
            macro->parameter_count += (at - macro->parameters) % 2 == 0;
            macro->is_variadic |= is(at, "...");
        }
        at += at < end;
    }
    macro->body = at;
    macro->end = end;
    macro->by_architecture = pp->by_architecture;
    name->symbol->macro = macro;
    PUSH(pp->defined, name->symbol);
}

static const struct token *line_end(const struct token *at)
{
    do
        at++;
    while (!(at->flags & STARTS_LINE));
    return at;
}

static bool is_taken(struct preprocessor *pp, const struct token *name, const struct token *end)
{
    if (is(name, "else"))
        return true;
    if (is_any(name, "ifdef elifdef ifndef elifndef"))
        return name + 1 < end && is_defined(pp, name + 1) == is_any(name, "ifdef elifdef");
    struct tokens condition = {0};
    pp->in_condition = true;
    expand_tokens(pp, name + 1, end, &condition);
    pp->in_condition = false;
    bool holds = !link_brackets(&condition) && pp->holds(pp->context, &condition);
    free(condition.all);
    return holds;
}

static bool is_endif(const struct token *hash)
{
    return hash->symbol->kind == TOKEN_END || is(hash + 1, "endif");
}

/* Returns the first token of the branch that is taken, or the #endif. */
static const struct token *enter_conditional(struct preprocessor *pp, const struct token *hash)
{
    bool by_architecture = false;
    for (; !is_endif(hash); hash += hash->span) {
        const struct token *end = line_end(hash);
        for (const struct token *at = hash; at < end; at++)
            by_architecture |= is(at, "__CUDA_ARCH__");
        if (!count_made(pp, hash, (size_t)(end - hash)) || is_taken(pp, hash + 1, end))
            break;
    }
    PUSH(pp->conditionals, by_architecture);
    pp->by_architecture += by_architecture;
    return is_endif(hash) ? hash : line_end(hash);
}

static void close_conditionals(struct preprocessor *pp, size_t left)
{
    while (pp->conditionals.count > left)
        pp->by_architecture -= pp->conditionals.all[--pp->conditionals.count];
}

static void run_directive(struct preprocessor *pp)
{
    struct open_file *file = &LAST(pp->open);
    const struct token *hash = file->at;
    const struct token *name = hash + 1;
    const struct token *end = file->at = line_end(hash);
    if (name == end || !count_made(pp, hash, (size_t)(end - hash)))
        return;
    if (is_any(name, "if ifdef ifndef")) {
        file->at = enter_conditional(pp, hash);
    } else if (pp->conditionals.count > file->conditionals &&
               is_any(name, "else elif elifdef elifndef endif")) {
        while (!is_endif(hash))
            hash += hash->span;
        file->at = hash->symbol->kind == TOKEN_END ? hash : line_end(hash);
        close_conditionals(pp, pp->conditionals.count - 1);
    } else if (name + 1 == end) {
        return;
    } else if (is(name, "define") && is_name(name + 1)) {
        define(pp, name + 1, end);
    } else if (is(name, "undef") && is_name(name + 1)) {
        name[1].symbol->macro = NULL;
    } else if (is(name, "include") && *file->file->path) {
        include(pp, name + 1, end);
    } else if (is(name, "pragma") && is(name + 1, "once")) {
        file->file->once_in = pp->files->units;
    }
}

struct token next_in_file(struct preprocessor *pp)
{
    while (pp->open.count && !pp->failed) {
        struct open_file *file = &LAST(pp->open);
        struct token token = *file->at;
        if (token.symbol->kind == TOKEN_END) {
            close_conditionals(pp, file->conditionals);
            pp->open.count--;
        } else if (token.flags & STARTS_LINE && is(&token, "#")) {
            run_directive(pp);
        } else {
            file->at++;
            token.flags |= pp->by_architecture ? BY_ARCHITECTURE : 0;
            count_made(pp, &token, 1);
            return token;
        }
    }
    return end_token;
}

/* Formatters write << <, which nvcc takes for <<< too. In operator<<<T> it is none. */
static void add_output(struct preprocessor *pp, struct tokens *output, struct token token)
{
    struct token *last = output->count ? &LAST(*output) : NULL;
    struct map *symbols = &pp->files->symbols;
    if (last && *token.symbol->text == '<' && !(output->count > 1 && is(last - 1, "operator"))) {
        if (is(last, "operator") && is(&token, "<<<")) {
            token.symbol = symbol_of(symbols, "<<", 2, TOKEN_SIGN);
            PUSH(*output, token);
            token.symbol = symbol_of(symbols, "<", 1, TOKEN_SIGN);
        } else if ((is(last, "<<") && is(&token, "<")) ||
                   (is(last, "<") && is_any(&token, "< <<"))) {
            last->symbol =
                symbol_of(symbols, "<<<", strlen(last->symbol->text) + strlen(token.symbol->text),
                          TOKEN_SIGN);
            return;
        }
    }
    PUSH(*output, token);
}

bool preprocess(struct preprocessor *pp, struct source_file *file, struct tokens *output)
{
    open_file(pp, file);
    struct token token;
    while ((token = next_expanded(pp)).symbol->kind != TOKEN_END)
        add_output(pp, output, token);
    /* Readers look a few tokens ahead without asking where the end is. */
    for (int i = 0; i < END_PADDING; i++)
        PUSH(*output, end_token);
    output->count -= END_PADDING;
    const struct token *too_deep = link_brackets(output);
    if (too_deep)
        preprocessor_fail(pp, too_deep, "brackets are nested more than 256 deep");
    return !pp->failed;
}

void preprocessor_free(struct preprocessor *pp)
{
    for (size_t i = 0; i < pp->defined.count; i++)
        pp->defined.all[i]->macro = NULL;
    for (size_t i = 0; i < pp->expansions.count; i++)
        free(pp->expansions.all[i].tokens.all);
    free(pp->defined.all);
    free(pp->expansions.all);
    free(pp->open.all);
    free(pp->conditionals.all);
    arena_free(&pp->arena);
}
