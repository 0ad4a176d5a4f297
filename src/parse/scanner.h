/* The reading position that literal.c, expression.c and parse.c share. */
#ifndef PARSE_SCANNER_H
#define PARSE_SCANNER_H

#include "parse/number.h"

#include <ctype.h>
#include <string.h>

enum { MOST_HELPER_PARAMETERS = 8 };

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
    int *calls;       /* of helpers so far; null outside one */
    bool in_shape;    /* x separates, so there is no hexadecimal */
    bool in_rounding; /* inside ceil() and floor(), 1e3 is floating point as in C */
};

bool scan_literal(struct scanner *scanner, struct number *number);
bool scan_expression(struct scanner *scanner, struct number *number);
/* Spaces do not count, and -> is a point. `names` may be null. */
const struct name *names_find(const struct names *names, const char *text, size_t length);
/* The length of what may be one name: p.len, p->len, Cfg::rows, ne[0], x.size(0) or sizeof(T). */
size_t compound_name_length(const char *text);
bool call_helper(const struct name *helper, const struct number *arguments, size_t count,
                 const struct scanner *caller, struct number *result);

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
