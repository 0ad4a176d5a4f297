#include "util/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct word word_printf(const char *format, ...)
{
    struct word word;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word.s, sizeof word.s, format, arguments);
    va_end(arguments);
    return word;
}

char *put_decimal(char *place, wide value)
{
    char digits[40];
    char *first = digits + sizeof digits;
    for (; value >> 64; value /= 10)
        *--first = (char)('0' + value % 10);
    uint64_t rest = (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    while (first < digits + sizeof digits)
        *place++ = *first++;
    *place = '\0';
    return place;
}

struct word decimal(wide value)
{
    if (value == WIDE_MAX)
        return (struct word){"over 2^127"};
    struct word word;
    put_decimal(word.s, value);
    return word;
}

const char *read_decimal(const char *digits, wide *value)
{
    const char *at = digits;
    for (*value = 0; *at >= '0' && *at <= '9'; at++)
        *value = plus(times(*value, 10), (wide)(*at - '0'));
    return at > digits ? at : NULL;
}

struct word counted(wide count, const char *noun)
{
    return word_printf("%s %s%s", decimal(count).s, noun, count == 1 ? "" : "s");
}

struct word byte_size(wide bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    if (bytes < 1024 || bytes >> 60)
        return counted(bytes, "byte");
    size_t unit = 0;
    double scaled = (double)bytes / 1024;
    for (; scaled >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        scaled /= 1024;
    return word_printf("%s bytes (%.4g %s)", decimal(bytes).s, scaled, units[unit]);
}

struct word quoted(const char *text)
{
    enum { KEPT = 62 };
    size_t length = strlen(text);
    if (length <= 2 * KEPT + 3)
        return word_printf("'%s'", text);
    return word_printf("'%.*s...%s'", KEPT, text, text + length - KEPT);
}

char *cut_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0') + starts_with(end, "\r\n");
    *end = '\0';
    return line;
}

int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void text_clear(struct text *text)
{
    text->length = 0;
    text->s[0] = '\0';
}

__attribute__((format(printf, 2, 0))) static void add(struct text *text, const char *format,
                                                      va_list arguments)
{
    size_t room = sizeof text->s - text->length;
    int wanted = vsnprintf(text->s + text->length, room, format, arguments);
    if (wanted > 0)
        text->length += (size_t)wanted < room ? (size_t)wanted : room - 1;
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(text, format, arguments);
    va_end(arguments);
}

void text_list(struct text *text, const char *item)
{
    text_add(text, "%s%s", text->length ? ", " : "", item);
}

void error_set(struct error *error, enum status status, const char *format, ...)
{
    error->status = status;
    text_clear(&error->message);
    va_list arguments;
    va_start(arguments, format);
    add(&error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct text cause = error->message;
    text_clear(&error->message);
    va_list arguments;
    va_start(arguments, format);
    add(&error->message, format, arguments);
    va_end(arguments);
    text_add(&error->message, "%s", cause.s);
}

size_t without_parameters(const char *text, size_t length)
{
    if (length == 0 || text[length - 1] != ')')
        return length;
    long depth = 0;
    for (size_t i = length; --i;) {
        depth += (text[i] == ')') - (text[i] == '(');
        if (depth == 0)
            return i;
    }
    return length;
}

struct word signed_decimal(signed_wide value)
{
    struct word word = {"-"};
    put_decimal(word.s + (value < 0), (wide)(value < 0 ? -value : value));
    return word;
}
