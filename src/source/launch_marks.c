#include "source/launch_marks.h"

static int nesting_change(const struct token *token)
{
    switch (word_of(token)) {
    case W_GREATER:
    case W_RIGHT_PAREN:
    case W_RIGHT_BRACKET:
        return 1;
    case W_LESS:
    case W_LEFT_PAREN:
    case W_LEFT_BRACKET:
        return -1;
    default:
        return 0;
    }
}

/* The opener of the group that ends at this token; the token itself if it closes none. */
static const struct token *group_begin(const struct token *last, const struct token *limit)
{
    enum { LONGEST_GROUP = 2000 };
    const struct token *at = last;
    for (int depth = 0; at > limit && last - at < LONGEST_GROUP; at--)
        if ((depth += nesting_change(at)) <= 0)
            break;
    return at;
}

const struct token *launch_begin(const struct token *mark, const struct token *limit)
{
    const struct token *first = mark;
    for (const struct token *at = mark; is_word(mark, W_LAUNCH) && at > limit; at = first - 1) {
        const struct token *before = group_begin(at - 1, limit);
        if (is_word(before, W_LEFT_PAREN))
            return before;
        before -= before > limit && !is_name(before);
        if (!is_name(before))
            break;
        first = before;
        if (first == limit ||
            !(is_word(first - 1, W_SCOPE) || is_between(first - 1, W_DOT, W_ARROW)))
            break;
    }
    return first;
}

static bool is_cast(const struct token *at)
{
    return is_word(at, W_LEFT_PAREN) && !is_any(after(at), ", )");
}

const struct token *launched_argument(const struct token *mark, const struct token **end)
{
    const struct token *opener = mark + 1;
    while (!is_any(opener, "( ;") && opener->symbol->kind != TOKEN_END)
        opener++;
    const struct token *last = after(opener) - 1;
    const struct token *first = opener + (opener < last);
    if (takes_config(mark) && first < last) {
        first = find_sign(first, last, ",");
        first += first < last;
    }
    while (first < last && (is_cast(first) || is_word(first, W_AMPERSAND)))
        first = after(first);
    int angles = 0;
    for (*end = first; *end < last && (angles > 0 || !is_word(*end, W_COMMA)); *end = after(*end))
        angles += is_word(*end, W_LESS) - is_word(*end, W_GREATER);
    return first;
}
