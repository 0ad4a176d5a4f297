#include "check/macro_options.h"

#include "parse/parse.h"
#include "parse/scanner.h"

bool is_macro_definition(const char *text)
{
    size_t length = name_length(text);
    return length && !is_digit(*text) && strchr("=(", text[length]) && !strstr(text, "..") &&
           !strchr(text, '\n');
}

bool check_undefined_name(const char *name, struct error *error)
{
    return (*name && !is_digit(*name) && !name[name_length(name)]) ||
           bad_input(error, "-U %s: expected the name of a macro", quoted(name).s);
}

static bool add_macro(const char *text, struct buffer *prelude, struct error *error)
{
    size_t length = strcspn(text, "=");
    if (!is_macro_definition(text))
        return failed_at(error, "-D ");
    buffer_add(prelude, "#define ");
    buffer_add_bytes(prelude, text, length);
    buffer_add_char(prelude, ' ');
    buffer_add(prelude, text + length + 1);
    buffer_add_char(prelude, '\n');
    return true;
}

static bool undefine(struct macro_options macros, struct buffer *prelude, struct error *error)
{
    for (size_t i = 0; i < macros.undefined_count; i++) {
        const char *name = macros.undefined[i];
        if (!check_undefined_name(name, error))
            return false;
        buffer_add(prelude, "#undef ");
        buffer_add(prelude, name);
        buffer_add_char(prelude, '\n');
    }
    return true;
}

static bool is_undefined(struct macro_options macros, const char *definition)
{
    size_t length = strcspn(definition, "=(");
    for (size_t i = 0; i < macros.undefined_count; i++)
        if (strlen(macros.undefined[i]) == length &&
            strncmp(macros.undefined[i], definition, length) == 0)
            return true;
    return false;
}

bool read_macro_options(struct macro_options macros, struct given_macros *given,
                        struct error *error)
{
    struct name *all = xcalloc(macros.defined_count, sizeof *all);
    struct names names = {.all = all};
    bool is_read = undefine(macros, &given->prelude, error);
    for (size_t i = 0; i < macros.defined_count && is_read; i++) {
        const char *typed = macros.defined[i];
        char *text = arena_alloc(&given->texts, strlen(typed) + sizeof "=1");
        stpcpy(stpcpy(text, typed), strchr(typed, '=') ? "" : "=1");
        if (is_undefined(macros, text))
            continue;
        if (parse_definition(text, &names, &all[names.count], error)) {
            names.count++;
            PUSH(given->numbers, text);
        } else {
            is_read = add_macro(text, &given->prelude, error);
        }
    }
    buffer_text(&given->prelude);
    free(all);
    return is_read;
}

void given_macros_free(struct given_macros *given)
{
    free(given->numbers.all);
    free(given->prelude.text);
    arena_free(&given->texts);
}
