/* The reading position that literal.c, expression.c and parse.c share. */
#ifndef PARSE_SCANNER_H
#define PARSE_SCANNER_H

#include "parse/number.h"

#include <ctype.h>
#include <string.h>

enum commas {
    COMMAS_GROUP,    /* thousands only */
    COMMAS_SEPARATE, /* axes or arguments only */
    COMMAS_EITHER,   /* the digits decide */
};

struct scanner {
    const char *at;
    const struct names *names;
    struct error *error;
    enum commas commas;
    int depth;
    bool in_shape;    /* x separates, so there is no hexadecimal */
    bool in_rounding; /* inside ceil() and floor(), 1e3 is floating point as in C */
};

bool scan_literal(struct scanner *scanner, struct number *number);
bool scan_expression(struct scanner *scanner, struct number *number);
const struct name *scanner_find_name(const struct scanner *scanner, const char *text,
                                     size_t length);

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_name_character(char c)
{
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline size_t name_length(const char *text)
{
    size_t length = 0;
    while (is_name_character(text[length]))
        length++;
    return length;
}

static inline const char *after_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static inline bool scanner_takes(struct scanner *scanner, const char *token)
{
    scanner->at = after_spaces(scanner->at);
    size_t length = strlen(token);
    if (strncmp(scanner->at, token, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

/* Turns the answer of a number_* function into an error. */
static inline bool scanner_accepts(struct scanner *scanner, const char *problem)
{
    return !problem || bad_input(scanner->error, "%s", problem);
}

static inline bool scanner_expected(struct scanner *scanner, const char *what)
{
    const char *rest = after_spaces(scanner->at);
    return bad_input(scanner->error, "expected %s at %s", what, *rest ? quoted(rest).s : "the end");
}

#endif
