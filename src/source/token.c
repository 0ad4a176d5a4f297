#include "source/token.h"

static struct symbol end_symbol = {.text = ""};
const struct token end_token = {.symbol = &end_symbol};

struct symbol *symbol_of(struct map *symbols, const char *text, size_t length, enum token_kind kind)
{
    struct symbol *symbol = map_add(symbols, text, length, sizeof *symbol);
    if (!symbol->text)
        *symbol = (struct symbol){.text = map_key_of(symbol), .kind = kind};
    return symbol;
}

bool is_word_in(const char *text, const char *words)
{
    for (const char *at = words; *text && (at = strchr(at, *text)); at++) {
        size_t length = 1;
        while (text[length] && text[length] == at[length])
            length++;
        if (!text[length] && (at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

/* Brackets may not match, as macros that are out of sight can hold half a pair. */
const struct token *link_brackets(struct tokens *tokens)
{
    struct token *open[DEEPEST_BRACKETS];
    size_t depth = 0;
    struct token *end = tokens->all + tokens->count;
    for (struct token *token = tokens->all; token < end; token++) {
        char c = *token->symbol->text;
        token->span = 0;
        if (is_opener(token) && depth == DEEPEST_BRACKETS)
            return token;
        if (is_opener(token))
            open[depth++] = token;
        while (c == '}' && depth && !is(open[depth - 1], "{")) {
            depth--;
            open[depth]->span = (uint32_t)(token - open[depth] - 1);
        }
        if (depth && (c == '}' || (c == ')' && is(open[depth - 1], "(")) ||
                      (c == ']' && is(open[depth - 1], "[")))) {
            depth--;
            open[depth]->span = (uint32_t)(token - open[depth]);
        }
    }
    while (depth--)
        open[depth]->span = (uint32_t)(end - open[depth] - !is(open[depth], "{"));
    return NULL;
}

void spell_tokens(const struct token *first, const struct token *end, struct text *text)
{
    enum { MOST_SPELLED = 200 };
    for (const struct token *token = first; token < end && token < first + MOST_SPELLED; token++) {
        const char *spelling = token->symbol->text;
        bool joins_words = token > first && token[-1].symbol->kind <= TOKEN_NUMBER &&
                           token->symbol->kind <= TOKEN_NUMBER;
        bool is_spaced = token > first && token->flags & AFTER_SPACE && !is_opener(token - 1) &&
                         !strchr(")],", *spelling);
        size_t length = strlen(spelling);
        if (text->length + length + 2 > sizeof text->s)
            return;
        if (joins_words || is_spaced)
            text->s[text->length++] = ' ';
        memcpy(text->s + text->length, spelling, length + 1);
        text->length += length;
    }
}
