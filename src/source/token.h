/* Tokens of C++ and Python. Each knows its place, which for a macro's is the macro's use. */
#ifndef SOURCE_TOKEN_H
#define SOURCE_TOKEN_H

#include "util/map.h"

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_CHARACTER, TOKEN_SIGN };

/* A spelling, and what it means in the translation unit that is being read. */
struct symbol {
    const char *text;
    enum token_kind kind;
    bool names_wrapper; /* of a function whose launch depends on its caller */
    bool is_written;    /* some variable of this name is */
    unsigned keyword;   /* for the reader of types */
    struct macro *macro;
    struct declaration *declarations;
    struct variable *variable;
};

enum token_flag {
    STARTS_LINE = 1,
    AFTER_SPACE = 2,
    STAYS_UNEXPANDED = 4,
    FROM_MACRO = 8,
    BY_ARCHITECTURE = 16, /* it depends on __CUDA_ARCH__, so device code may differ */
};

enum { MOST_FILES = 1 << 20, LAST_COLUMN = 4095, DEEPEST_BRACKETS = 256, END_PADDING = 4 };

struct token {
    struct symbol *symbol;
    uint32_t offset; /* of its own spelling in its text */
    uint32_t span;   /* from an opening bracket to its closer, or a conditional to its next part */
    unsigned line : 24, flags : 8;
    unsigned file : 20, column : 12;
};

struct tokens {
    struct token *all;
    size_t count, room;
};

enum language { LANGUAGE_CXX, LANGUAGE_PYTHON };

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

struct symbol *symbol_of(struct map *symbols, const char *text, size_t length,
                         enum token_kind kind);
/* Adds the text's tokens, and a TOKEN_END that is not counted. `waivers` may be null. */
void tokenize(const char *text, enum language language, unsigned file, struct map *symbols,
              struct tokens *tokens, struct waivers *waivers);
/* Sets each opener's span. Returns the one that is nested too deep, or null. */
const struct token *link_brackets(struct tokens *tokens);
/* Adds the tokens as they were spaced. */
void spell_tokens(const struct token *first, const struct token *end, struct text *text);

/* `words` are separated by spaces. */
bool is_word_in(const char *text, const char *words);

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
    char c = *token->symbol->text;
    return c == '(' || c == '[' || c == '{';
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
