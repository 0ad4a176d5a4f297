#include "util/escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    unsigned code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    return length;
}

size_t printable_length(const char *text)
{
    for (const char *at = text;;) {
        while (*at >= ' ' && *at <= '~')
            at++;
        const unsigned char *bytes = (const unsigned char *)at;
        size_t length = utf8_length(at);
        /* U+0080 to U+009F are control characters too, and XML forbids U+FFFE and U+FFFF. */
        if (length < 2 || (bytes[0] == 0xc2 && bytes[1] < 0xa0) ||
            (bytes[0] == 0xef && bytes[1] == 0xbf && bytes[2] >= 0xbe))
            return (size_t)(at - text);
        at += length;
    }
}

char *utf8_copy(const char *text)
{
    char *copy = malloc(4 * strlen(text) + 1);
    if (!copy)
        return NULL;
    char *end = copy;
    while (*text) {
        size_t length = utf8_length(text);
        if (length)
            end = mempcpy(end, text, length);
        else
            end += snprintf(end, sizeof "\\xff", "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
    *end = '\0';
    return copy;
}
