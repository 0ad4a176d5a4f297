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
        if (*end)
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

void put_tsv_cell(FILE *out, const char *text)
{
    put_with(out, text, "", put_in_tsv);
}

static void put_in_csv(FILE *out, const char *at)
{
    if (*at == '"')
        fputs("\"\"", out);
    else if (strchr("\n\r\t", *at))
        putc(*at, out);
    else
        put_in_tsv(out, at);
}

static bool is_formula(const char *text)
{
    if (*text == '\t' || *text == '\r')
        return true;
    text += strspn(text, " \t\r\n");
    bool is_number = (*text == '-' || *text == '+') && !text[1 + strspn(text + 1, "0123456789.")];
    return *text && strchr("=+-@", *text) && !is_number;
}

void put_csv_cell(FILE *out, const char *text)
{
    /* Some spreadsheets split at a semicolon or a tab too. */
    bool quote = text[strcspn(text, "\",;\n\r\t")] != '\0';
    if (quote)
        putc('"', out);
    if (is_formula(text))
        putc('\'', out);
    put_with(out, text, quote ? "\"" : "", put_in_csv);
    if (quote)
        putc('"', out);
}

static void put_in_shell(FILE *out, const char *at)
{
    if (*at == '\'')
        fputs("'\\''", out);
    else if (*at == '\n' || *at == '\t')
        putc(*at, out);
    else
        fprintf(out, "'\"$(printf '\\%03o')\"'", (unsigned char)*at);
}

void put_shell_word(FILE *out, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (*text && !text[strspn(text, plain)]) {
        fputs(text, out);
        return;
    }
    putc('\'', out);
    put_with(out, text, "'", put_in_shell);
    putc('\'', out);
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
