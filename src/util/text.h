/* Short texts that need no allocation, and errors made of them. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include "util/arithmetic.h"

#include <stddef.h>
#include <string.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Returned by value, so that `decimal(n).s` can be an argument of printf. */
struct word {
    char s[136];
};

/* What does not fit is cut off. */
struct text {
    size_t length;
    char s[1024];
};

/* These are also the exit statuses. */
enum status { STATUS_OK, STATUS_INVALID, STATUS_BAD_INPUT, STATUS_FAILURE };

struct error {
    enum status status;
    struct text message;
};

struct word word_printf(const char *format, ...) PRINTF_LIKE(1);
struct word decimal(wide value);
struct word signed_decimal(signed_wide value);
/* Writes at most 40 bytes, and returns the place of the null byte. */
char *put_decimal(char *place, wide value);
/* Returns the end of the digits; null if there is none. The value stops at WIDE_MAX. */
const char *read_decimal(const char *digits, wide *value);
/* "1 block", "12 blocks" */
struct word counted(wide count, const char *noun);
/* "49152 bytes (48 KiB)" */
struct word byte_size(wide bytes);
/* In single quotes; a long text loses its middle. */
struct word quoted(const char *text);

/* The length of a function's signature up to its parameters. */
size_t without_parameters(const char *text, size_t length);

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether it is a later byte of a character in UTF-8. */
static inline bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Ends the line at *rest, by LF, CR or both, and moves *rest to the next. Returns that line. */
char *cut_line(char **rest);
/* For qsort over an array of strings. */
int compare_strings(const void *left, const void *right);

void text_clear(struct text *text);
void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2);
/* Adds `item`, after a comma unless it is the first. */
void text_list(struct text *text, const char *item);

void error_set(struct error *error, enum status status, const char *format, ...) PRINTF_LIKE(3);
/* Puts the place of an error before its cause. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Each is false, for `return bad_input(...)`. */
#define bad_input(error, ...) (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), false)
#define failure(error, ...) (error_set(error, STATUS_FAILURE, __VA_ARGS__), false)
#define failed_at(error, ...) (error_prefix(error, __VA_ARGS__), false)
#define out_of_memory(error) failure(error, "out of memory")

#endif
