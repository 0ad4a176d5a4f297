/*
 * A dispatch on types launches many instances that index alike. Of those that differ only in
 * floating-point types, one is traced for each size of each such argument.
 */
#ifndef FLOW_ALIKE_LAUNCHES_H
#define FLOW_ALIKE_LAUNCHES_H

#include "flow/flow.h"

/* A macro that dispatches copies the launch, and the copies stand at one place. 0 for a null. */
static inline uint64_t place_key(const struct token *token)
{
    return token ? (uint64_t)token->file << 36 | (uint64_t)token->line << 12 | token->column : 0;
}

/* Whether visits that are still listed stand for this one. Else it must be the next to be listed.
 */
bool is_like_earlier_visits(struct flow *f, struct visit *visit, const struct call *call);

#endif
