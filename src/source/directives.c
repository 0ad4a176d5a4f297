/* The preprocessor's way through the files, and its directives other than the conditionals. */
#include "source/preprocessor.h"

static void fail_in(struct preprocessor *pp, const char *path, unsigned line, const char *why)
{
    if (!pp->failed)
        error_set(pp->error, STATUS_BAD_INPUT, "%s%s%u: %s", path, *path ? ":" : "line ", line,
                  why);
    pp->failed = true;
}

void preprocessor_fail(struct preprocessor *pp, const struct token *at, const char *why)
{
    fail_in(pp, pp->files->all.all[at->file]->path, at->line, why);
}

bool has_room(struct preprocessor *pp, const struct token *at, size_t tokens)
{
    if (tokens > MOST_MADE_TOKENS + pp->source_tokens)
        preprocessor_fail(pp, at, "macros and repeated includes make over 4 million tokens");
    return !pp->failed;
}

bool count_work(struct preprocessor *pp, const struct token *at, size_t tokens)
{
    pp->work += tokens;
    return has_room(pp, at, pp->work / WORK_FOR_EACH_TOKEN);
}

/* Empty if the tokens name no header. */
static struct word header_name(const struct token *first, const struct token *end)
{
    struct text name;
    text_clear(&name);
    if (first < end && (first->symbol->kind == TOKEN_STRING || is_word(first, W_LESS)))
        spell_tokens(first, is_word(first, W_LESS) ? end : first + 1, &name);
    return word_printf("%.*s", name.length ? (int)strcspn(name.s + 1, "\">") : 0, name.s + 1);
}

static bool is_library_header(const struct preprocessor *pp, const char *name)
{
    size_t length = strcspn(name, "/");
    return map_find(pp->library_headers, name, length + (name[length] == '/'));
}

struct header named_header(struct preprocessor *pp, const struct source_file *includer,
                           const struct token *first, const struct token *end)
{
    struct word name = header_name(first, end);
    struct header found = {0};
    if (*name.s)
        found = find_header(pp->files, name.s, is_word(first, W_LESS) ? NULL : includer);
    /* A <header> may be the project's own too, unless a build has told where those are. */
    if (*name.s && !found.file && *name.s != '/' &&
        (!is_word(first, W_LESS) || (!pp->files->flags && !is_library_header(pp, name.s))))
        found.file = find_offered(pp->files, name.s, includer);
    /* A build names PyTorch's folders too, for which the tables stand as well. */
    found.is_of_toolkit |= found.file && found.is_by_flags && !found.file->offer &&
                           strchr(name.s, '/') && is_library_header(pp, name.s);
    return found;
}

bool has_include(struct preprocessor *pp, const struct token *first, const struct token *end)
{
    bool has = named_header(pp, LAST(pp->open).file, first, end).file ||
               is_library_header(pp, header_name(first, end).s);
    /* The compiler has folders of its own. */
    pp->missed_header |= !has && is_word(first, W_LESS);
    return has;
}

static void open_file(struct preprocessor *pp, struct source_file *file)
{
    if (!source_file_load(pp->files, file, pp->error)) {
        error_prefix(pp->error, "%s: ", file->path);
        pp->failed = true;
    } else if (file->fault) {
        fail_in(pp, file->path, file->fault_line, file->fault);
    } else {
        if (file->read_in != pp->files->units) {
            pp->source_tokens += file->tokens.count;
            PUSH(pp->omissions->read_files, file);
        }
        file->read_in = pp->files->units;
        PUSH(pp->open, (struct open_file){file, file->tokens.all});
    }
}

static void include(struct preprocessor *pp, const struct token *at, const struct token *end)
{
    struct tokens expanded = {0};
    if (is_name(at))
        expand_tokens(pp, at, end, &expanded);
    const struct token *first = expanded.all ? expanded.all : at;
    end = expanded.all ? first + expanded.count : end;
    struct header header = named_header(pp, LAST(pp->open).file, first, end);
    struct source_file *file = header.file;
    if (!file && first->symbol->kind == TOKEN_STRING &&
        !is_library_header(pp, header_name(first, end).s)) {
        PUSH(pp->omissions->headers, first->symbol);
        pp->omissions->last_missing = pp->output->count;
    }
    free(expanded.all);
    /* The library's table stands for the toolkit, whose headers need its compiler. */
    if (!file || header.is_of_toolkit || file->original->once_in == pp->files->units)
        return;
    if (pp->open.count >= DEEPEST_INCLUDE)
        preprocessor_fail(pp, at, "includes are nested more than 200 deep");
    else
        open_file(pp, file);
}

static const struct macro *read_macro(struct preprocessor *pp, const struct token *at,
                                      const struct token *end)
{
    struct macro *macro = arena_alloc(&pp->arena, sizeof *macro);
    if (at < end && is_word(at, W_LEFT_PAREN) && !(at->flags & AFTER_SPACE)) {
        for (macro->parameters = ++at; at < end && !is_word(at, W_RIGHT_PAREN); at++) {
            macro->parameter_count += (at - macro->parameters) % 2 == 0;
            macro->is_variadic |= is_word(at, W_ELLIPSIS);
        }
        at += at < end;
    }
    macro->body = at;
    macro->end = end;
    return macro;
}

/* A null macro undefines. */
static void set_macro(struct preprocessor *pp, const struct token *name, const struct macro *macro)
{
    struct macro_state *state = state_of(pp, name->symbol);
    bool is_nvcc_own = is_between(name, W_GLOBAL, W_MANAGED);
    if ((pp->given_names_win && state->is_given) || is_nvcc_own)
        return;
    state->macro = macro;
    state->is_settled = true;
    state->is_unsure = false;
    state->marks = (uint8_t)((state->marks & BY_ARCHITECTURE) | current_marks(pp));
}

const struct token *directive_end(const struct token *at)
{
    do
        at++;
    while (!(at->flags & STARTS_LINE));
    return at;
}

static void run_directive(struct preprocessor *pp)
{
    struct open_file *file = &LAST(pp->open);
    const struct token *hash = file->at;
    const struct token *name = hash + 1;
    const struct token *end = file->at = directive_end(hash);
    if (name == end || !count_work(pp, hash, (size_t)(end - hash)))
        return;
    if (is_word(name, W_IF) || is_between(name, W_IFDEF, W_IFNDEF))
        file->at = enter_conditional(pp, hash);
    else if (is_word(name, W_ELSE) || is_between(name, W_ELIF, W_ENDIF))
        file->at = leave_conditional(pp, hash);
    else if (name + 1 == end)
        return;
    else if (is_between(name, W_DEFINE, W_UNDEF) && is_name(name + 1))
        set_macro(pp, name + 1, is_word(name, W_DEFINE) ? read_macro(pp, name + 2, end) : NULL);
    else if (is_word(name, W_INCLUDE) && *file->file->path)
        include(pp, name + 1, end);
    else if (is_word(name, W_PRAGMA))
        run_pragma(pp, name + 1, end);
}

struct token next_in_file(struct preprocessor *pp)
{
    while (pp->open.count && !pp->failed) {
        struct open_file *file = &LAST(pp->open);
        struct token token = *file->at;
        if (token.symbol->kind == TOKEN_END) {
            pp->open.count--;
        } else if (token.flags & STARTS_LINE && is_word(&token, W_HASH)) {
            run_directive(pp);
        } else {
            file->at++;
            bool is_packed = pp->packing & 1 && is_between(&token, W_STRUCT, W_UNION);
            token.flags = (token.flags | current_marks(pp) | (is_packed ? IN_DOUBT : 0)) & 0xff;
            return token;
        }
    }
    return end_token;
}

/* Most of a file needs none of the steps that next_expanded takes for a token. */
static void copy_plain_text(struct preprocessor *pp)
{
    if (pp->expansions.count || !pp->open.count || pp->packing & 1 || pp->failed)
        return;
    struct open_file *file = &LAST(pp->open);
    unsigned marks = current_marks(pp);
    for (; !is_word(file->at, W_HASH) && is_plain_token(pp, file->at); file->at++) {
        PUSH(*pp->output, *file->at);
        LAST(*pp->output).flags |= marks & 0xff;
    }
}

/* Formatters write << <, which nvcc takes for <<< too. In operator<<<T> it is none. */
static void add_output(struct preprocessor *pp, struct token token)
{
    struct tokens *output = pp->output;
    struct token *last = &LAST(*output);
    const struct symbol *const *words = pp->files->symbols->words;
    token.flags = (token.flags | pp->gap) & 0xff;
    pp->gap = 0;
    if (is_word(&token, W_LAUNCH) && is_word(last, W_OPERATOR)) {
        token.symbol = words[W_SHIFT_LEFT];
        PUSH(*output, token);
        token.symbol = words[W_LESS];
    } else if (is_word(last, W_LESS) && !is_word(last - 1, W_OPERATOR) &&
               (is_word(&token, W_LESS) || is_word(&token, W_SHIFT_LEFT))) {
        last->symbol = words[is_word(&token, W_LESS) ? W_SHIFT_LEFT : W_LAUNCH];
        return;
    } else if (is_word(last, W_SHIFT_LEFT) && is_word(&token, W_LESS) &&
               !is_word(last - 1, W_OPERATOR)) {
        last->symbol = words[W_LAUNCH];
        return;
    }
    PUSH(*output, token);
}

void preprocessor_open(struct preprocessor *pp, const struct preprocessor *before)
{
    struct symbols *symbols = pp->files->symbols;
    pp->files->units++;
    if (before)
        pp->states = side_table_copy(&before->states, sizeof(struct macro_state));
    state_of(pp, symbols->words[W_CUDA_ARCH])->marks = BY_ARCHITECTURE;
    if (pp->architecture) {
        struct word digits = decimal(pp->architecture);
        struct token number = {.symbol =
                                   symbol_of(symbols, digits.s, strlen(digits.s), TOKEN_NUMBER)};
        const struct token *body = arena_copy(&pp->arena, &number, sizeof number);
        state_of(pp, symbols->words[W_CUDA_ARCH])->macro = arena_copy(
            &pp->arena, &(struct macro){.body = body, .end = body + 1}, sizeof(struct macro));
    }
}

void preprocessor_give(struct preprocessor *pp, const struct names *given)
{
    struct symbols *symbols = pp->files->symbols;
    for (; given; given = given->outer) {
        for (size_t i = 0; i < given->count; i++)
            *state_of(pp, symbol_of(symbols, given->all[i].text, given->all[i].length,
                                    TOKEN_NAME)) = (struct macro_state){.is_given = true};
    }
}

bool preprocess(struct preprocessor *pp, struct source_file *file, struct tokens *output)
{
    pad_tokens(output);
    pp->output = output;
    open_file(pp, file);
    struct token token;
    while ((token = next_expanded(pp)).symbol->kind != TOKEN_END &&
           has_room(pp, &token, output->count)) {
        add_output(pp, token);
        copy_plain_tokens(pp, output);
        copy_plain_text(pp);
    }
    pad_tokens(output);
    const struct token *too_deep = link_brackets(output);
    if (too_deep)
        preprocessor_fail(pp, too_deep, "brackets are nested more than 256 deep");
    return !pp->failed;
}

void preprocessor_free(struct preprocessor *pp)
{
    for (size_t i = 0; i < pp->expansions.count; i++)
        free(pp->expansions.all[i].tokens.all);
    free(pp->states.items);
    free(pp->expansions.all);
    free(pp->open.all);
    free(pp->pushed.all);
    free(pp->conditionals.all);
    arena_free(&pp->arena);
}

void omissions_free(struct omissions *omissions)
{
    free(omissions->read_files.all);
    free(omissions->launches.all);
    free(omissions->names.all);
    free(omissions->headers.all);
    free(omissions->device_names.all);
    free(omissions->architectures.all);
}
