/* #if and its kin: which branch is taken, and how surely. */
#include "source/preprocessor.h"
#include "source/skipped_code.h"

/* Of the branches so far. */
struct decision {
    const struct symbol *unknown; /* a macro that could have turned the latest branch, or null */
    const struct symbol *unsure;  /* one that turned a branch, and may be otherwise */
    unsigned marks;
};

static bool is_endif(const struct token *hash)
{
    return is_word(hash + 1, W_ENDIF);
}

/* An include guard, or a default, defines the macro that it tests. */
static const struct token *defined_next(const struct token *hash, const struct symbol *macro)
{
    const struct token *next = directive_end(hash);
    return is_directive(next, W_DEFINE) && next[2].symbol == macro ? next + 2 : NULL;
}

static bool is_include_guard(const struct token *hash, const struct symbol *macro)
{
    const struct token *name = defined_next(hash, macro);
    const struct token *last = hash + hash->span;
    return name && is_endif(last) &&
           (directive_end(name) == name + 1 || directive_end(name) != last);
}

static void note_architectures(struct preprocessor *pp, const struct tokens *condition)
{
    enum { OLDEST = 100, NEWEST = 10000 };
    for (size_t i = 0; i < condition->count; i++) {
        const struct token *at = &condition->all[i];
        unsigned long number = strtoul(at->symbol->text, NULL, 10);
        if (number < OLDEST || number >= NEWEST)
            continue;
        PUSH(pp->omissions->architectures, (unsigned)number);
        if (!i || !(is_word(at - 1, W_AT_LEAST) || is_word(at - 1, W_LESS)))
            PUSH(pp->omissions->architectures, (unsigned)number + 1);
    }
}

static enum truth evaluate(struct preprocessor *pp, struct tokens *condition)
{
    if (condition->count == 1 && is_between(condition->all, W_ZERO, W_ONE))
        return is_word(condition->all, W_ONE) ? TRUTH_YES : TRUTH_NO;
    struct tokens padded = {0};
    pad_tokens(&padded);
    for (size_t i = 0; i < condition->count; i++)
        PUSH(padded, condition->all[i]);
    pad_tokens(&padded);
    enum truth truth = link_brackets(&padded) ? TRUTH_OPEN
                                              : pp->holds(pp->context, padded.all + END_PADDING,
                                                          padded.all + padded.count);
    free(padded.all);
    return truth;
}

/* Puts 0 for names, but not for unknown ones if those are to stay. Returns the first of them. */
static const struct symbol *zero_names(struct preprocessor *pp, struct tokens *condition,
                                       bool keeps_unknown)
{
    const struct symbol *unknown = NULL;
    for (size_t i = 0; i < condition->count; i++) {
        struct token *token = &condition->all[i];
        if (!is_identifier(token) || state_of(pp, token->symbol)->is_given)
            continue;
        if (keeps_unknown && !is_known(pp, token->symbol))
            unknown = unknown ? unknown : token->symbol;
        else
            token->symbol = pp->files->symbols->words[W_ZERO];
    }
    return unknown;
}

/* What to call a condition that cannot be evaluated. */
static const struct symbol *first_name(const struct token *first, const struct token *end)
{
    const struct token *at = first;
    while (at < end && !is_identifier(at))
        at++;
    return (at < end ? at : first < end ? first : first - 1)->symbol;
}

static bool condition_holds(struct preprocessor *pp, const struct token *first,
                            const struct token *end, struct decision *decision)
{
    struct tokens condition = {0};
    unsigned marks = 0;
    pp->in_condition = true;
    pp->missed_header = false;
    expand_tokens(pp, first, end, &condition);
    pp->in_condition = false;
    for (size_t i = 0; i < condition.count; i++)
        marks |= condition.all[i].flags & (BY_ARCHITECTURE | IN_DOUBT);
    if (marks & BY_ARCHITECTURE)
        note_architectures(pp, &condition);
    const struct symbol *unknown = zero_names(pp, &condition, true);
    enum truth truth = evaluate(pp, &condition);
    if (truth == TRUTH_OPEN) {
        decision->unknown = unknown;
        zero_names(pp, &condition, false);
        truth = evaluate(pp, &condition);
    }
    if (!decision->unknown && truth == TRUTH_OPEN) {
        decision->unknown = first_name(first, end);
        marks |= IN_DOUBT;
    }
    if (!decision->unknown && pp->missed_header)
        decision->unknown = pp->files->symbols->words[W_HAS_INCLUDE];
    decision->marks |= marks;
    free(condition.all);
    return truth == TRUTH_YES;
}

static bool is_taken(struct preprocessor *pp, const struct token *hash, struct decision *decision)
{
    const struct token *name = hash + 1;
    const struct token *end = directive_end(hash);
    decision->unknown = NULL;
    if (is_word(name, W_ELSE) || !count_work(pp, hash, (size_t)(end - hash)))
        return true;
    for (const struct token *at = name + 1; at < end; at++)
        decision->unsure =
            is_name(at) && state_of(pp, at->symbol)->is_unsure ? at->symbol : decision->unsure;
    if (is_word(name, W_IF) || is_word(name, W_ELIF))
        return condition_holds(pp, name + 1, end, decision);
    const struct symbol *macro = name[1].symbol;
    decision->marks |= state_of(pp, macro)->marks & BY_ARCHITECTURE;
    decision->unknown = is_known(pp, macro) ? NULL : macro;
    return is_defined(pp, macro) == (is_word(name, W_IFDEF) || is_word(name, W_ELIFDEF));
}

/* A branch with launches holds whole code, which stands or falls with them; others pick values. */
static bool picks_values(struct preprocessor *pp, const struct token *first,
                         const struct token *taken, const struct symbol *unknown)
{
    if (taken == first && is_endif(taken + taken->span))
        return defined_next(taken, unknown) && !is_include_guard(taken, unknown);
    return !branch_has_launch(pp, taken);
}

const struct token *enter_conditional(struct preprocessor *pp, const struct token *hash)
{
    const struct token *first = hash;
    const struct symbol *any_unknown = NULL;
    struct decision decision = {.marks = current_marks(pp)};
    for (; !is_endif(hash) && !is_taken(pp, hash, &decision); hash += hash->span) {
        skip_branch(pp, hash, decision.unknown ? decision.unknown : decision.unsure,
                    decision.marks);
        any_unknown = any_unknown ? any_unknown : decision.unknown;
    }
    pp->omissions->has_unsure_branch |= decision.unsure != NULL;
    if (is_endif(hash))
        return directive_end(hash);
    for (const struct token *later = hash + hash->span; !is_endif(later); later += later->span)
        skip_branch(pp, later, decision.unknown ? decision.unknown : decision.unsure,
                    decision.marks);
    any_unknown = any_unknown ? any_unknown : decision.unknown;
    if ((any_unknown && pp->omissions->headers.count &&
         picks_values(pp, first, hash, any_unknown)) ||
        (decision.unsure && !branch_has_launch(pp, hash)))
        decision.marks |= IN_DOUBT;
    PUSH(pp->conditionals, decision.marks);
    return directive_end(hash);
}

const struct token *leave_conditional(struct preprocessor *pp, const struct token *hash)
{
    while (!is_endif(hash))
        hash += hash->span;
    pp->conditionals.count--;
    return directive_end(hash);
}
