/* Tokens of C++ and Python. Each knows its place, which for a macro's is the macro's use. */
#ifndef SOURCE_TOKEN_H
#define SOURCE_TOKEN_H

#include "source/words.h"
#include "util/map.h"

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_CHARACTER, TOKEN_SIGN };

/* A spelling. What it means in one translation unit is kept in side tables, by its number. */
struct symbol {
    const char *text;
    uint32_t number;
    uint8_t kind; /* enum token_kind */
    uint8_t word; /* enum word_id */
};

struct symbols {
    struct map by_text;
    const struct symbol *words[WORD_IDS];
};

/* An item for each symbol, which starts as zero. Zero is empty; free `items`. */
struct side_table {
    char *items;
    size_t room;
};

enum token_flag {
    STARTS_LINE = 1,
    AFTER_SPACE = 2,
    STAYS_UNEXPANDED = 4,
    FROM_MACRO = 8,
    BY_ARCHITECTURE = 16, /* here device code may differ, by __CUDA_ARCH__ */
    IN_DOUBT = 32,        /* an #if picked it, which a missing header may have settled otherwise */
    IN_LIBRARY = 64,
};

enum { MOST_FILES = 1 << 20, LAST_COLUMN = 4095, DEEPEST_BRACKETS = 256, END_PADDING = 4 };
enum { LONGEST_KEPT_STRING = 256 };

struct token {
    const struct symbol *symbol;
    uint32_t offset; /* of its own spelling in its text */
    uint32_t span;   /* from an opening bracket to its closer, or a conditional to its next part */
    unsigned line : 24, flags : 8;
    unsigned file : 20, column : 12;
};

struct tokens {
    struct token *all;
    size_t count, room;
};

/* `// cudacfg: ignore RULES` */
struct waiver {
    unsigned line;
    bool stands_alone; /* so it is for the next line of code */
    unsigned next_line;
    char *rules;
};

struct waivers {
    struct waiver *all;
    size_t count, room;
};

extern const struct token end_token;

void symbols_open(struct symbols *symbols);
const struct symbol *symbol_of(struct symbols *symbols, const char *text, size_t length,
                               enum token_kind kind);
void side_table_grow(struct side_table *table, size_t number, size_t item_size);
struct side_table side_table_copy(const struct side_table *table, size_t item_size);

/* Valid until the next call. */
static inline void *side_item(struct side_table *table, const struct symbol *symbol, size_t size)
{
    if (symbol->number >= table->room)
        side_table_grow(table, symbol->number, size);
    return table->items + symbol->number * size;
}

/*
 * Adds the text's tokens, and a TOKEN_END that is not counted. `waivers` may be null. Returns the
 * line of a comment that is not closed, or 0.
 */
unsigned tokenize(const char *text, unsigned file, struct symbols *symbols, struct tokens *tokens,
                  struct waivers *waivers);
/* Adds the comment's waiver, if it has one. `waivers` may be null. */
void note_waiver(struct waivers *waivers, const char *comment, const char *end,
                 struct waiver place);
void waivers_free(struct waivers *waivers);
/* Readers look a few tokens back and ahead. Only the padding at the start is counted. */
void pad_tokens(struct tokens *tokens);
/* Sets each opener's span. Returns the one that is nested too deep, or null. */
const struct token *link_brackets(struct tokens *tokens);
/* Adds the tokens as they were spaced. */
void spell_tokens(const struct token *first, const struct token *end, struct text *text);

/* `words` are separated by spaces. */
bool is_word_in(const char *text, const char *words);

static inline enum word_id word_of(const struct token *token)
{
    return token->symbol->word;
}

static inline bool is_word(const struct token *token, enum word_id word)
{
    return word_of(token) == word;
}

static inline bool is_between(const struct token *token, enum word_id first, enum word_id last)
{
    return word_of(token) >= first && word_of(token) <= last;
}

static inline bool is(const struct token *token, const char *text)
{
    return *token->symbol->text == *text && strcmp(token->symbol->text, text) == 0;
}

static inline bool is_any(const struct token *token, const char *words)
{
    return is_word_in(token->symbol->text, words);
}

static inline bool is_name(const struct token *token)
{
    return token->symbol->kind == TOKEN_NAME;
}

static inline bool is_opener(const struct token *token)
{
    return is_between(token, W_LEFT_PAREN, W_LEFT_BRACE);
}

/* A name that is no keyword. */
static inline bool is_identifier(const struct token *token)
{
    return is_name(token) && !is_between(token, W_VOID, W_GOTO);
}

/* Also of tokens in two units. */
static inline bool is_same_place(const struct token *a, const struct token *b)
{
    return a->file == b->file && a->line == b->line && a->column == b->column &&
           a->offset == b->offset;
}

/* The token after this one, or after the whole group that it opens. */
static inline const struct token *after(const struct token *token)
{
    return token + 1 + (is_opener(token) ? token->span : 0);
}

/* The first such sign outside all brackets, or `end`. */
static inline const struct token *find_sign(const struct token *at, const struct token *end,
                                            const char *sign)
{
    while (at < end && !is(at, sign))
        at = after(at);
    return at < end ? at : end;
}

#endif
