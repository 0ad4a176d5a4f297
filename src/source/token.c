#include "source/token.h"

static const struct symbol end_symbol = {.text = ""};
const struct token end_token = {.symbol = &end_symbol};

static struct symbol *intern(struct symbols *symbols, const char *text, size_t length,
                             enum token_kind kind)
{
    struct symbol *symbol = map_add(&symbols->by_text, text, length, sizeof *symbol);
    if (!symbol->text)
        *symbol = (struct symbol){map_key_of(symbol), (uint32_t)symbols->by_text.count,
                                  (uint8_t)kind, W_NONE};
    return symbol;
}

const struct symbol *symbol_of(struct symbols *symbols, const char *text, size_t length,
                               enum token_kind kind)
{
    return intern(symbols, text, length, kind);
}

void symbols_open(struct symbols *symbols)
{
#define WORD_SPELLING(name, spelling) spelling,
    static const char spellings[WORD_IDS][28] = {"", WORDS(WORD_SPELLING)};
    *symbols = (struct symbols){0};
    for (unsigned word = W_NONE + 1; word < WORD_IDS; word++) {
        const char *text = spellings[word];
        struct symbol *symbol = intern(symbols, text, strlen(text),
                                       word < W_VOID                     ? TOKEN_SIGN
                                       : word == W_SOME_STRING           ? TOKEN_STRING
                                       : word == W_ZERO || word == W_ONE ? TOKEN_NUMBER
                                                                         : TOKEN_NAME);
        symbol->word = (uint8_t)word;
        symbols->words[word] = symbol;
    }
}

void side_table_grow(struct side_table *table, size_t number, size_t item_size)
{
    size_t room = number + number / 2 + 256;
    char *items = xcalloc(room, item_size);
    if (table->items)
        memcpy(items, table->items, table->room * item_size);
    free(table->items);
    *table = (struct side_table){items, room};
}

struct side_table side_table_copy(const struct side_table *table, size_t item_size)
{
    size_t size = table->room * item_size;
    return size ? (struct side_table){memcpy(xmalloc(size), table->items, size), table->room}
                : (struct side_table){0};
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
        token->span = 0;
        if (!is_between(token, W_LEFT_PAREN, W_RIGHT_BRACE))
            continue;
        if (is_opener(token) && depth == DEEPEST_BRACKETS)
            return token;
        if (is_opener(token))
            open[depth++] = token;
        while (is_word(token, W_RIGHT_BRACE) && depth && !is_word(open[depth - 1], W_LEFT_BRACE)) {
            depth--;
            open[depth]->span = (uint32_t)(token - open[depth] - 1);
        }
        if (depth && word_of(token) == word_of(open[depth - 1]) + (W_RIGHT_PAREN - W_LEFT_PAREN)) {
            depth--;
            open[depth]->span = (uint32_t)(token - open[depth]);
        }
    }
    while (depth--)
        open[depth]->span = (uint32_t)(end - open[depth] - !is_word(open[depth], W_LEFT_BRACE));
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

void pad_tokens(struct tokens *tokens)
{
    size_t count = tokens->count;
    for (int i = 0; i < END_PADDING; i++)
        PUSH(*tokens, end_token);
    tokens->count = count ? count : END_PADDING;
}
