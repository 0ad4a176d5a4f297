/* Launches as tokens show them, whether or not the code around them can be parsed. */
#ifndef SOURCE_LAUNCH_MARKS_H
#define SOURCE_LAUNCH_MARKS_H

#include "source/token.h"

/* <<<, or the name of a function that launches, where it is called. A token must precede it. */
static inline bool is_launch_mark(const struct token *token)
{
    /* After a type, the name is declared and not called. */
    return is_word(token, W_LAUNCH) ||
           (word_of(token) >= W_LAUNCH_KERNEL &&
            (is_word(token + 1, W_LEFT_PAREN) || is_word(token + 1, W_LESS)) &&
            !is_identifier(token - 1) && !is_between(token - 1, W_VOID, W_AUTO));
}

/* The first token of the launch whose mark this is, not before `limit`. */
const struct token *launch_begin(const struct token *mark, const struct token *limit);

#endif
