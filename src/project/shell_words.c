#include "project/shell_words.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t\r\n\f\v";

static bool is_escape(const char *at, char quote)
{
    return *at == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`\n", at[1]));
}

static bool check_typed(const char *at, bool starts_word, char quote, struct error *error)
{
    if (*at == '\\' && !quote && (!at[1] || at[1] == '_' || isalnum((unsigned char)at[1])))
        return bad_input(error, "a backslash has nothing to escape here; write paths with /");
    if ((*at == '$' && quote != '\'') || (*at == '~' && starts_word && !quote))
        return bad_input(error, "%c is not expanded here; to mean the sign, write '%c'", *at, *at);
    return true;
}

/* Moves `*text` past the word, and `*out` past its copy. */
static bool take_word(const char **text, enum writer writer, char **out, struct error *error)
{
    const char *at = *text;
    char quote = '\0';
    for (; *at && (quote || !strchr(blanks, *at)); at++) {
        if (writer == BY_HAND && !check_typed(at, at == *text, quote, error))
            return false;
        if (*at == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", *at))
            quote = *at;
        else if (!is_escape(at, quote) || *++at != '\n')
            *(*out)++ = *at;
    }
    *(*out)++ = '\0';
    *text = at;
    return !quote || bad_input(error, "a quote (%c) is not closed", quote);
}

bool shell_words_split(const char *text, enum writer writer, struct arena *arena,
                       struct shell_words *words, struct error *error)
{
    char *out = arena_alloc(arena, strlen(text) + 1);
    while (*(text += strspn(text, blanks)) && !(writer == BY_HAND && *text == '#')) {
        PUSH(*words, out);
        if (!take_word(&text, writer, &out, error))
            return false;
    }
    return true;
}
