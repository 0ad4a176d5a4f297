/* Names from files and users must stay text on a terminal, in JSON and in a table. */
#ifndef UTIL_ESCAPE_H
#define UTIL_ESCAPE_H

#include <stddef.h>

/* The bytes of the UTF-8 character at `text`, or 0 if there is none. */
size_t utf8_length(const char *text);

/* How many bytes at the start of `text` are UTF-8 with no control character. */
size_t printable_length(const char *text);

/* The character whose utf8_length is `length`. */
unsigned utf8_code(const char *text, size_t length);

#endif
