#include "source/skipped_code.h"

#include "source/launch_marks.h"

/* Calls `see` for each token that code would give, roughly: macros are only looked into. */
struct skim {
    struct preprocessor *pp;
    void (*see)(struct skim *skim, const struct token *token, const struct token *use);
    const struct source_file *file;
    const struct symbol *unknown; /* with it, #define and #include are looked into as well */
    int includes;                 /* that lead here */
    bool has_launch;
};

static void skim_token(struct skim *skim, const struct token *token, const struct token *use,
                       int depth)
{
    struct preprocessor *pp = skim->pp;
    skim->see(skim, token, use);
    struct macro_state *state = is_name(token) ? state_of(pp, token->symbol) : NULL;
    const struct macro *macro = state ? state->macro : NULL;
    if (!macro || state->skimmed_in == pp->skims || depth == DEEPEST_MACRO ||
        !count_work(pp, use, (size_t)(macro->end - macro->body)))
        return;
    state->skimmed_in = pp->skims;
    for (const struct token *at = macro->body; at < macro->end; at++)
        skim_token(skim, at, use, depth + 1);
}

static void skim_code(struct skim *skim, const struct token *at, const struct token *end);

static void skim_included(const struct skim *outer, const struct token *hash)
{
    struct preprocessor *pp = outer->pp;
    struct header header = named_header(pp, outer->file, hash + 2, directive_end(hash));
    struct source_file *file = header.file;
    struct error unreadable;
    if (!file || header.is_of_toolkit || file->read_in == pp->files->units ||
        file->skimmed_in == pp->files->units || outer->includes == DEEPEST_INCLUDE ||
        !source_file_load(pp->files, file, &unreadable) || file->fault)
        return;
    struct skim skim = *outer;
    skim.file = file;
    skim.includes++;
    file->skimmed_in = pp->files->units;
    pp->source_tokens += file->tokens.count;
    skim_code(&skim, file->tokens.all, file->tokens.all + file->tokens.count);
}

/* Returns where to go on. */
static const struct token *skim_directive(struct skim *skim, const struct token *hash)
{
    if (is_word(hash + 1, W_IF) && is_word(hash + 2, W_ZERO) && hash[3].flags & STARTS_LINE)
        return hash + hash->span;
    const struct token *end = directive_end(hash);
    if (skim->unknown && is_word(hash + 1, W_INCLUDE) && *skim->file->path)
        skim_included(skim, hash);
    /* A header's macros may have been defined, and used, in another unit. */
    if (skim->unknown && is_word(hash + 1, W_DEFINE) && !skim->includes)
        for (const struct token *at = hash + 2; at < end; at++)
            skim->see(skim, at, hash);
    return end;
}

static void skim_code(struct skim *skim, const struct token *at, const struct token *end)
{
    while (at < end && count_work(skim->pp, at, 1)) {
        if (at->flags & STARTS_LINE && is_word(at, W_HASH)) {
            at = skim_directive(skim, at);
        } else {
            skim->pp->skims++;
            skim_token(skim, at, at, 0);
            at++;
        }
    }
}

static bool skim_branch(struct skim skim, const struct token *hash)
{
    skim.file = LAST(skim.pp->open).file;
    skim_code(&skim, directive_end(hash), hash + hash->span);
    return skim.has_launch;
}

/* No launch begins a file, whose first token has none before it. */
static bool shows_launch(const struct skim *skim, const struct token *token)
{
    return token != skim->file->tokens.all &&
           (is_launch_mark(token) ||
            (is_word(token, W_SHIFT_LEFT) && is_word(token + 1, W_LESS))) &&
           !is_word(token - 1, W_OPERATOR);
}

static bool starts_definition(const struct token *name)
{
    enum { LONGEST_HEAD = 400 };
    const struct token *at = name + 1;
    int depth = 0;
    do
        depth += is_word(at, W_LEFT_PAREN) - is_word(at, W_RIGHT_PAREN);
    while (at->symbol->kind != TOKEN_END && ++at - name < LONGEST_HEAD && depth);
    return is_word(name + 1, W_LEFT_PAREN) && is_any(at, "{ const noexcept");
}

static bool may_be_passed(const struct token *name)
{
    return is_word(name + 1, W_RIGHT_PAREN) || is_word(name + 1, W_COMMA) ||
           is_word(name + 1, W_SEMICOLON) || is_word(name + 1, W_RIGHT_BRACE);
}

static void see_skipped(struct skim *skim, const struct token *token, const struct token *use)
{
    if (!skim->includes && is_identifier(token) && (may_be_called(token) || may_be_passed(token)))
        PUSH(skim->pp->omissions->names,
             (struct skipped_name){token->symbol, token == use && starts_definition(token)});
    if (!shows_launch(skim, token))
        return;
    const struct token *first = token == use ? launch_begin(token, skim->file->tokens.all) : use;
    PUSH(skim->pp->omissions->launches,
         (struct skipped_launch){first->file, first->line, skim->unknown, skim->includes > 0});
}

static void see_device_name(struct skim *skim, const struct token *token, const struct token *use)
{
    (void)use;
    if (is_identifier(token) || is_word(token, W_SHARED))
        PUSH(skim->pp->omissions->device_names,
             (struct device_name){skim->pp->output->count, token->symbol,
                                  is_word(token - 1, W_EXTERN)});
}

static void see_launch(struct skim *skim, const struct token *token, const struct token *use)
{
    (void)use;
    skim->has_launch |= shows_launch(skim, token);
}

bool branch_has_launch(struct preprocessor *pp, const struct token *hash)
{
    return skim_branch((struct skim){pp, .see = see_launch}, hash);
}

void skip_branch(struct preprocessor *pp, const struct token *hash, const struct symbol *unknown,
                 unsigned marks)
{
    if (unknown)
        skim_branch((struct skim){pp, see_skipped, .unknown = unknown}, hash);
    if (!(marks & BY_ARCHITECTURE))
        return;
    skim_branch((struct skim){pp, .see = see_device_name}, hash);
    for (const struct token *at = hash; at < hash + hash->span; at++)
        if (is_directive(at, W_DEFINE))
            state_of(pp, at[2].symbol)->marks |= BY_ARCHITECTURE;
    pp->gap |= BY_ARCHITECTURE;
}
