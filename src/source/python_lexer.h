/*
 * Python's tokens. Only the first of a logical line has STARTS_LINE, and its column is the
 * indentation. A string's value is read from the text, by its token's offset.
 */
#ifndef SOURCE_PYTHON_LEXER_H
#define SOURCE_PYTHON_LEXER_H

#include "source/token.h"

/* With a null `why` there is none. */
struct syntax_fault {
    const char *why;
    const struct token *place;
};

/* Pads the tokens at both ends, and links their brackets. They stop at a fault. */
struct syntax_fault tokenize_python(const char *text, unsigned file, struct symbols *symbols,
                                    struct tokens *tokens, struct waivers *waivers);

struct string_literal {
    const char *content, *content_end;
    const char *end; /* null if it is not closed */
    bool is_raw, is_formatted;
};

/* `at` is its prefix, or its quote. */
struct string_literal read_string_literal(const char *at);

static inline bool is_python_string(const struct token *token)
{
    return token->symbol->kind == TOKEN_STRING || token->symbol->kind == TOKEN_CHARACTER;
}

#endif
