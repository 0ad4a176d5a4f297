#include "util/escape.h"

#include "util/arithmetic.h"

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

unsigned utf8_code(const char *text, size_t length)
{
    unsigned code = (unsigned char)*text & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    return code;
}

/* Controls, what reorders or breaks a line or hides in it, and what XML forbids. */
static bool is_unprintable(unsigned code)
{
    static const unsigned ranges[][2] = {{0x80, 0x9f},     {0x61c, 0x61c},   {0x200b, 0x200b},
                                         {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069},
                                         {0xfeff, 0xfeff}, {0xfffe, 0xffff}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code >= ranges[i][0] && code <= ranges[i][1])
            return true;
    return false;
}

size_t printable_length(const char *text)
{
    for (const char *at = text;;) {
        while (*at >= ' ' && *at <= '~')
            at++;
        size_t length = utf8_length(at);
        if (length < 2 || is_unprintable(utf8_code(at, length)))
            return (size_t)(at - text);
        at += length;
    }
}
