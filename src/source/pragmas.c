/* The pragmas that change what code means. */
#include "source/preprocessor.h"

#include <string.h>

static void push_or_pop(struct preprocessor *pp, bool pushes, const char *quoted_name)
{
    const struct symbol *name =
        symbol_of(pp->files->symbols, quoted_name + 1, strcspn(quoted_name + 1, "\""), TOKEN_NAME);
    size_t place = pp->pushed.count;
    if (pushes) {
        PUSH(pp->pushed, (struct pushed_macro){name, *state_of(pp, name)});
        return;
    }
    while (place && pp->pushed.all[place - 1].name != name)
        place--;
    if (!place)
        return;
    *state_of(pp, name) = pp->pushed.all[place - 1].state;
    memmove(&pp->pushed.all[place - 1], &pp->pushed.all[place],
            (pp->pushed.count-- - place) * sizeof *pp->pushed.all);
}

static void pack(struct preprocessor *pp, const struct token *first, const struct token *end)
{
    if (is(first, "pop"))
        pp->packing >>= 1;
    else if (is(first, "push"))
        pp->packing = pp->packing << 1 | (pp->packing & 1) | (end - first > 2);
    else
        pp->packing = (pp->packing & ~(uint64_t)1) | !is_word(first, W_RIGHT_PAREN);
}

void run_pragma(struct preprocessor *pp, const struct token *at, const struct token *end)
{
    bool has_argument = end - at > 2 && is_word(at + 1, W_LEFT_PAREN);
    if (is(at, "once"))
        LAST(pp->open).file->original->once_in = pp->files->units;
    else if (has_argument && is(at, "pack"))
        pack(pp, at + 2, end);
    else if (has_argument && is_any(at, "push_macro pop_macro"))
        push_or_pop(pp, is(at, "push_macro"), at[2].symbol->text);
}
