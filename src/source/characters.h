/* What the lexers of C++ and Python read alike. */
#ifndef SOURCE_CHARACTERS_H
#define SOURCE_CHARACTERS_H

#include "parse/scanner.h"

static inline size_t line_break_length(const char *at)
{
    return *at == '\r' ? 1 + (size_t)(at[1] == '\n') : *at == '\n';
}

/* Text that is pasted from a page may hold no-break spaces. */
static inline size_t blank_length(const char *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v')
        return 1;
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

static inline bool continues_name(const char *at)
{
    return is_name_character(*at) || *at == '$' ||
           ((unsigned char)*at >= 0x80 && !blank_length(at));
}

#endif
