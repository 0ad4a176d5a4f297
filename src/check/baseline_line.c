#include "check/baseline_line.h"

#include "check/fingerprints.h"
#include "util/escape.h"

enum field { PATH, KERNEL, KIND, RULE, TEXT, MEASURE, FINGERPRINT, FIELDS };

static const char kind_names[ENTRY_KINDS][10] = {"error", "warning", "condition",
                                                 "quiet", "unknown", "skipped"};
static const char measure_names[MEASURES][11] = {"-", "breaks at ", "at least ", "off by "};
static const char hex_digits[] = "0123456789abcdef";

/* A first space is escaped too, as blanks around a line do not count. */
static void add_field(struct buffer *line, const char *text)
{
    const char *unprintable = text = text && *text ? text : "-";
    for (const char *at = text; *at; at++) {
        if (unprintable <= at)
            unprintable = at + printable_length(at);
        if (at == unprintable || *at == '\\' || (at == text && *at == ' '))
            buffer_add(line, word_printf("\\x%02x", (unsigned char)*at).s);
        else
            buffer_add_char(line, *at);
    }
    buffer_add_char(line, '\t');
}

void add_baseline_line(struct buffer *line, const char *path, const struct listed_entry *entry)
{
    const char *fields[] = {path, entry->kernel, kind_names[entry->kind], entry->rule, entry->text};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        add_field(line, fields[i]);
    buffer_add(line, measure_names[entry->measure]);
    buffer_add(line, entry->measure == NO_MEASURE ? "" : decimal(entry->amount).s);
    buffer_add_char(line, '\t');
    buffer_add(line, fingerprint_text(entry->fingerprint).s);
}

static bool unescape_path(char *path, struct error *error)
{
    if (!*path || path[printable_length(path)])
        return bad_input(error, "its path is %s", *path ? "not printable UTF-8" : "empty");
    char *to = path;
    for (const char *at = path; *at; to++) {
        if (*at != '\\') {
            *to = *at++;
            continue;
        }
        if (at[1] != 'x' || strspn(at + 2, hex_digits) < 2 || strncmp(at + 2, "00", 2) == 0)
            return bad_input(error, "its path has a \\ that starts no \\xNN; part folders with /");
        *to = (char)strtoul((char[]){at[2], at[3], '\0'}, NULL, 16);
        at += strlen("\\xNN");
    }
    *to = '\0';
    return true;
}

static bool parse_kind(const char *text, struct listed_entry *entry, struct error *error)
{
    for (entry->kind = 0; entry->kind < ENTRY_KINDS; entry->kind++)
        if (strcmp(text, kind_names[entry->kind]) == 0)
            return true;
    return bad_input(error, "%s is no kind of entry", quoted(text).s);
}

static bool parse_measure(const char *text, struct listed_entry *entry, struct error *error)
{
    for (entry->measure = 0; entry->measure < MEASURES; entry->measure++) {
        size_t length = strlen(measure_names[entry->measure]);
        if (strncmp(text, measure_names[entry->measure], length) != 0)
            continue;
        const char *end = entry->measure == NO_MEASURE
                              ? text + length
                              : read_decimal(text + length, &entry->amount);
        if (end && !*end)
            return true;
    }
    return bad_input(error, "%s is not 'breaks at N', 'at least N', 'off by N' or '-'",
                     quoted(text).s);
}

static bool parse_fingerprint(const char *text, struct listed_entry *entry, struct error *error)
{
    entry->fingerprint = strtoull(text, NULL, 16);
    return strcmp(text, fingerprint_text(entry->fingerprint).s) == 0 ||
           bad_input(error, "%s is no fingerprint, which has 16 hexadecimal digits",
                     quoted(text).s);
}

bool parse_baseline_line(char *line, struct listed_entry *entry, struct error *error)
{
    char *fields[FIELDS];
    size_t count = 0;
    for (char *field; (field = strsep(&line, "\t")); count++)
        if (count < FIELDS)
            fields[count] = field;
    if (count != FIELDS)
        return bad_input(error, "an entry has %d fields with tabs between them, not %zu", FIELDS,
                         count);
    *entry = (struct listed_entry){.file = fields[PATH]};
    return unescape_path(fields[PATH], error) && parse_kind(fields[KIND], entry, error) &&
           parse_measure(fields[MEASURE], entry, error) &&
           parse_fingerprint(fields[FINGERPRINT], entry, error);
}
