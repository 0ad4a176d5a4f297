#include "binary/match.h"

#include "parse/scanner.h"
#include "util/suggest.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* Returns the rest of `text` if it begins with `pattern`, else null. */
static const char *after_pattern(const char *text, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern == ' ')
            continue;
        while (*text == ' ')
            text++;
        if (*text++ != *pattern)
            return NULL;
    }
    return text;
}

static bool text_matches(const char *text, const char *pattern, enum match match)
{
    if (match == MATCH_WILDCARDS)
        return fnmatch(pattern, text, 0) == 0;
    if (match == MATCH_EXACT) {
        const char *rest = after_pattern(text, pattern);
        return rest && !*rest;
    }
    pattern += strspn(pattern, " ");
    /* The first word has no space in it, so the C library can find where to look. */
    size_t first = (size_t)larger(name_length(pattern), *pattern != '\0');
    for (const char *end = text + strlen(text);
         (text = memmem(text, (size_t)(end - text), pattern, first)); text++)
        if (after_pattern(text, pattern))
            return true;
    return false;
}

/* The demangler writes 32u and (short)32 where code writes 32. */
static const char *past_decoration(const char *text, char before)
{
    text += strspn(text, " ");
    if (*text == '(' && (before == '<' || before == ',') && strchr(text, ')'))
        return strchr(text, ')') + 1;
    size_t suffix = isdigit((unsigned char)before) ? strspn(text, "uUlL") : 0;
    return name_length(text) == suffix ? text + suffix : text;
}

/* Code may leave out the last template arguments. */
static bool same_arguments(const char *name, const char *code)
{
    for (char before = '\0';; before = *code++, name++) {
        name = past_decoration(name, before);
        code = past_decoration(code, before);
        if (*name != *code || !*code)
            return !*code || (strcmp(code, ">") == 0 && *name == ',');
    }
}

/* Code may leave out namespaces, too. */
static bool matches_code(const char *name, const char *code, bool any_arguments)
{
    code += strspn(code, ":& ");
    size_t name_stem = strcspn(name, "<");
    size_t code_stem = strcspn(code, "< ");
    if (code_stem > name_stem)
        return false;
    const char *start = name + name_stem - code_stem;
    return strncmp(start, code, code_stem) == 0 && (start == name || start[-1] == ':') &&
           (any_arguments || same_arguments(name + name_stem, code + code_stem));
}

static bool kernel_matches(const struct binary_kernel *kernel, const struct kernel_filter *filter)
{
    const char *pattern = filter->pattern;
    if (pattern && filter->match >= MATCH_AS_CODE)
        return strcmp(kernel->symbol, pattern) == 0 ||
               matches_code(kernel->name, pattern, filter->match == MATCH_TEMPLATE);
    return !pattern || text_matches(kernel->name, pattern, filter->match) ||
           text_matches(kernel->symbol, pattern, filter->match);
}

bool next_matching_kernel(const struct binary *binary, const struct kernel_filter *filter,
                          struct copies *copies)
{
    while (binary_next_kernel(binary, copies))
        if (kernel_matches(copies->all, filter))
            return true;
    return false;
}

static const char *without_namespaces(const char *name)
{
    const char *rest = name;
    for (; *name && *name != '<'; name++)
        if (name[0] == ':' && name[1] == ':')
            rest = name + 2;
    return rest;
}

static bool refuse(const struct binary *binary, const char *pattern, struct error *error)
{
    enum { EXAMPLES = 5 };
    struct suggestions suggestions = {.typed = pattern};
    struct text examples = {0};
    size_t names = 0;
    for (struct copies copies = {0}; binary_next_kernel(binary, &copies);) {
        const char *name = copies.all->name;
        suggestions_offer(&suggestions, strstr(pattern, "::") ? name : without_namespaces(name));
        if (names++ < EXAMPLES)
            text_list(&examples, word_printf("%s", name).s);
    }
    error_set(error, STATUS_BAD_INPUT, "no kernel matches %s", quoted(pattern).s);
    if (!suggestions_add(&suggestions, "", &error->message) && names)
        text_add(&error->message, "; the file has %s%s", examples.s,
                 names > EXAMPLES ? word_printf(" and %zu more", names - EXAMPLES).s : "");
    return false;
}

bool binary_find_match(const struct binary *binary, struct kernel_filter *filter,
                       struct error *error)
{
    enum match loosest = filter->match >= MATCH_AS_CODE ? MATCH_TEMPLATE : MATCH_WILDCARDS;
    for (; filter->pattern && filter->match <= loosest; filter->match++)
        if (next_matching_kernel(binary, filter, &(struct copies){0}))
            return true;
    return !filter->pattern || refuse(binary, filter->pattern, error);
}
