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
/* The kernel of a call that launches, without its cast. It may be empty. */
const struct token *launched_argument(const struct token *mark, const struct token **end);

/* A name before a bracket, or after an &. A token must precede it. */
static inline bool may_be_called(const struct token *name)
{
    return is_word(name + 1, W_LEFT_PAREN) || is_word(name + 1, W_LESS) ||
           is_word(name - 1, W_AMPERSAND);
}

static inline bool takes_config(const struct token *mark)
{
    return is_between(mark, W_LAUNCH_EX, W_LAUNCH_EX_C) || is_word(mark, W_CU_LAUNCH_EX);
}

#endif
