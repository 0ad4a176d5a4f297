#include "output/quote.h"

#include "util/escape.h"

#include <stdbool.h>
#include <string.h>

static void put_byte_spelled(FILE *out, char byte)
{
    static const char common[] = "\n\r\t";
    const char *found = strchr(common, byte);
    if (found)
        fprintf(out, "\\%c", "nrt"[found - common]);
    else
        fprintf(out, "\\x%02x", (unsigned char)byte);
}

/* `put_odd` writes each byte that is not printable, and each of `special`. */
static void put_with(FILE *out, const char *text, const char *special,
                     void (*put_odd)(FILE *, const char *at))
{
    const char *unprintable = text;
    const char *next_special = text;
    while (*text) {
        if (unprintable <= text)
            unprintable = text + printable_length(text);
        if (next_special <= text)
            next_special = *special ? text + strcspn(text, special) : unprintable;
        const char *end = unprintable < next_special ? unprintable : next_special;
        fwrite_unlocked(text, 1, (size_t)(end - text), out);
        /* No byte of a character that was refused may pass for legacy text. */
        size_t length = utf8_length(end);
        for (size_t i = 0; length > 1 && i < length; i++)
            put_byte_spelled(out, *end++);
        if (*end && length <= 1)
            put_odd(out, end++);
        text = end;
    }
}

static void put_spelled(FILE *out, const char *at)
{
    put_byte_spelled(out, *at);
}

void put_text(FILE *out, const char *text)
{
    put_with(out, text, "", put_spelled);
}

/* A table in a legacy encoding passes through as it came. */
static void put_in_tsv(FILE *out, const char *at)
{
    if ((unsigned char)*at >= 0xa0 && !utf8_length(at))
        putc(*at, out);
    else
        put_byte_spelled(out, *at);
}

static void put_in_quotes(FILE *out, const char *at)
{
    if (*at == '"')
        fputs("\"\"", out);
    else
        put_in_tsv(out, at);
}

bool misreads_unquoted(const char *text, bool is_first)
{
    return *text == '"' || *text == ' ' || (*text == '#' && is_first) ||
           (*text && text[strlen(text) - 1] == ' ');
}

void put_tsv_cell(FILE *out, const char *text, bool quote)
{
    fputs(quote ? "\"" : "", out);
    put_with(out, text, quote ? "\"" : "", put_in_quotes);
    fputs(quote ? "\"" : "", out);
}

static void put_in_csv(FILE *out, const char *at)
{
    if (strchr("\n\r\t", *at))
        putc(*at, out);
    else
        put_in_quotes(out, at);
}

static bool is_formula(const char *text)
{
    if (*text == '\t' || *text == '\r')
        return true;
    text += strspn(text, " \t\r\n");
    bool is_number = (*text == '-' || *text == '+') && !text[1 + strspn(text + 1, "0123456789.")];
    return *text && strchr("=+-@", *text) && !is_number;
}

void put_csv_cell(FILE *out, const char *text, bool quote)
{
    /* Some spreadsheets split at a semicolon or a tab too. */
    quote |= text[strcspn(text, "\",;\n\r\t")] != '\0';
    if (quote)
        putc('"', out);
    if (is_formula(text))
        putc('\'', out);
    put_with(out, text, quote ? "\"" : "", put_in_csv);
    if (quote)
        putc('"', out);
}

void add_shell_word(struct buffer *out, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (*text && !text[strspn(text, plain)]) {
        buffer_add(out, text);
        return;
    }
    buffer_add_char(out, '\'');
    for (const char *unprintable = text; *text; text++) {
        if (unprintable <= text)
            unprintable = text + printable_length(text);
        if (*text == '\'')
            buffer_add(out, "'\\''");
        else if (text < unprintable || *text == '\n' || *text == '\t')
            buffer_add_char(out, *text);
        else
            buffer_add(out, word_printf("'\"$(printf '\\%03o')\"'", (unsigned char)*text).s);
    }
    buffer_add_char(out, '\'');
}

void add_as_utf8(struct buffer *out, const char *text)
{
    while (*text) {
        size_t length = 0;
        while (text[length] && (unsigned char)text[length] < 0x80)
            length++;
        length += utf8_length(text + length);
        buffer_add_bytes(out, text, length);
        if (!length)
            buffer_add(out, word_printf("\\x%02x", (unsigned char)*text).s);
        text += length ? length : 1;
    }
}

static size_t add_json_escape(struct buffer *out, const char *at)
{
    static const char short_forms[] = "\"\\\n\r\t";
    const char *found = strchr(short_forms, *at);
    size_t length = utf8_length(at);
    unsigned code = utf8_code(at, length);
    if (found)
        buffer_add(out, word_printf("\\%c", "\"\\nrt"[found - short_forms]).s);
    else if (!length)
        buffer_add(out, word_printf("\\\\x%02x", (unsigned char)*at).s);
    else if (code < 0x10000)
        buffer_add(out, word_printf("\\u%04X", code).s);
    else
        buffer_add(out,
                   word_printf("\\u%04X\\u%04X", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff)).s);
    return length ? length : 1;
}

void add_json_content(struct buffer *out, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        char *place = buffer_room(out, (size_t)(end - text));
        while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
            *place++ = *text++;
        out->length = (size_t)(place - out->text);
        if (*text)
            text += add_json_escape(out, text);
    }
}

void add_json_string(struct buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    add_json_content(out, text);
    buffer_add_char(out, '"');
}

size_t printed_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        for (const char *end = text + printable_length(text); text < end; text++)
            width += (*text & 0xc0) != 0x80;
        if (*text)
            width += strchr("\n\r\t", *text++) ? strlen("\\n") : strlen("\\x1b");
    }
    return width;
}

static void put_in_xml(FILE *out, const char *at)
{
    if (strchr("<>&\"'", *at))
        fprintf(out, "&#%d;", *at);
    else
        put_byte_spelled(out, *at);
}

void put_xml(FILE *out, const char *text)
{
    put_with(out, text, "<>&\"'", put_in_xml);
}
