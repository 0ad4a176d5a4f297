#include "binary/match.h"

#include "util/suggest.h"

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
    for (; *text; text++)
        if (after_pattern(text, pattern))
            return true;
    return false;
}

bool kernel_matches(const struct binary_kernel *kernel, const char *pattern, enum match match)
{
    return !pattern || text_matches(kernel->name, pattern, match) ||
           text_matches(kernel->symbol, pattern, match);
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
    for (size_t i = 0; i < binary->kernel_count; i++) {
        if (!binary_is_first_copy(binary, i))
            continue;
        const char *name = binary->kernels[i].name;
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

bool binary_find_match(const struct binary *binary, const char *pattern, enum match *match,
                       struct error *error)
{
    for (; pattern && *match <= MATCH_WILDCARDS; ++*match)
        for (size_t i = 0; i < binary->kernel_count; i++)
            if (binary_is_first_copy(binary, i) &&
                kernel_matches(&binary->kernels[i], pattern, *match))
                return true;
    return !pattern || refuse(binary, pattern, error);
}
