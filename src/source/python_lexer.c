#include "source/python_lexer.h"

#include "source/characters.h"

enum { DEEPEST_STRING = 150 };

struct lexer {
    const char *at, *line_start;
    unsigned line, flags;
    struct tokens *tokens;
    struct waivers *waivers;
    size_t open[DEEPEST_BRACKETS], depth;
    bool has_code; /* on this line */
};

static bool is_quote(char character)
{
    return character == '"' || character == '\'';
}

static bool starts_string(const char *at)
{
    size_t prefix = 0;
    while (prefix < 2 && at[prefix] && strchr("rbuft", at[prefix] | 0x20))
        prefix++;
    return is_quote(at[prefix]);
}

static struct string_literal read_nested(const char *at, int depth);

/* After the } of an f-string's field; null if it has none. */
static const char *field_end(const char *at, int depth)
{
    int brackets = 0;
    bool in_format = false;
    while (at && *at && (*at != '}' || brackets) && depth < DEEPEST_STRING) {
        if (in_format) {
            at = *at == '{' ? field_end(at + 1, depth + 1) : at + 1;
        } else if (starts_string(at)) {
            at = read_nested(at, depth + 1).end;
        } else if (*at == '#') {
            at += strcspn(at, "\r\n");
        } else {
            brackets += !!strchr("([{", *at) - !!strchr(")]}", *at);
            in_format = *at == ':' && !brackets;
            at += larger(name_length(at), 1);
        }
    }
    return at && *at == '}' ? at + 1 : NULL;
}

/* After one character, escape or field. */
static const char *piece_end(const char *at, const struct string_literal *literal, int depth)
{
    if (literal->is_formatted && *at == '{')
        return at[1] == '{' ? at + 2 : field_end(at + 1, depth);
    if (*at != '\\' || !at[1] || (literal->is_formatted && at[1] == '{'))
        return at + 1;
    if (literal->is_formatted && !literal->is_raw && at[1] == 'N' && at[2] == '{')
        return at + strcspn(at, "}\r\n");
    return at + 1 + larger(line_break_length(at + 1), 1);
}

static struct string_literal read_nested(const char *at, int depth)
{
    struct string_literal literal = {0};
    for (; !is_quote(*at); at++) {
        literal.is_raw |= (*at | 0x20) == 'r';
        literal.is_formatted |= (*at | 0x20) == 'f' || (*at | 0x20) == 't';
    }
    const char *quotes = at;
    size_t width = at[1] == *at && at[2] == *at ? 3 : 1;
    const char stops[] = {*at, '\\', '{', '\r', '\n', '\0'};
    literal.content = at += width;
    while (at && *(at += strcspn(at, stops)) && (width > 1 || !line_break_length(at))) {
        if (strncmp(at, quotes, width) == 0) {
            literal.content_end = at;
            literal.end = at + width;
            break;
        }
        at = piece_end(at, &literal, depth);
    }
    return literal;
}

struct string_literal read_string_literal(const char *at)
{
    return read_nested(at, 0);
}

static void start_line(struct lexer *lexer, size_t length)
{
    lexer->line_start = lexer->at += length;
    lexer->line++;
    lexer->has_code = false;
}

static void skip_space(struct lexer *lexer)
{
    for (;; lexer->flags |= AFTER_SPACE) {
        const char *at = lexer->at;
        if (blank_length(at)) {
            lexer->at += blank_length(at);
            /* A form feed starts the indentation anew. */
            lexer->line_start = *at == '\f' && !lexer->has_code ? lexer->at : lexer->line_start;
        } else if (line_break_length(at)) {
            start_line(lexer, line_break_length(at));
            lexer->flags |= lexer->depth ? 0 : STARTS_LINE;
        } else if (*at == '\\' && line_break_length(at + 1)) {
            start_line(lexer, 1 + line_break_length(at + 1));
        } else if (*at == '#') {
            lexer->at += strcspn(at, "\r\n");
            note_waiver(lexer->waivers, at, lexer->at,
                        (struct waiver){lexer->line, .stands_alone = !lexer->has_code});
        } else {
            return;
        }
    }
}

/* A keyword may follow it without a space, as in `1if`. */
static const char *number_end(const char *at)
{
    bool is_hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    bool has_point = false;
    for (;; at++) {
        struct word rest = {""};
        if (*at >= 'a' && *at <= 'z' && !(is_hexadecimal && *at <= 'f'))
            rest = word_printf("%.*s", (int)smaller(name_length(at), 8), at);
        bool signs_exponent =
            (*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e' && !is_hexadecimal;
        if (is_word_in(rest.s, "if else and or in is not for") ||
            !(is_name_character(*at) || (*at == '.' && !has_point) || signs_exponent))
            return at;
        has_point |= *at == '.';
    }
}

static size_t sign_length(const char *at)
{
    if (*at == '.')
        return at[1] == '.' && at[2] == '.' ? 3 : 1;
    if (at[1] == *at && strchr("*/<>", *at))
        return 2 + (size_t)(at[2] == '=');
    return 1 + (size_t)((at[1] == '=' && strchr("+-*/%&|^<>=!@:", *at)) ||
                        (at[0] == '-' && at[1] == '>'));
}

/* Null for a string that is not closed. */
static const char *token_end(const char *at, enum token_kind *kind)
{
    const char *end = at;
    *kind = TOKEN_NUMBER;
    if (is_digit(*at) || (*at == '.' && is_digit(at[1])))
        return number_end(at);
    while (continues_name(end))
        end++;
    /* A spelling has one kind, whichever language meets it first. */
    *kind = *at == '\'' ? TOKEN_CHARACTER : TOKEN_STRING;
    if (is_quote(*end) && starts_string(at))
        return read_string_literal(at).end;
    *kind = end > at ? TOKEN_NAME : TOKEN_SIGN;
    return end > at ? end : at + sign_length(at);
}

/* Null, or why the latest token cannot stand there. */
static const char *link_bracket(struct lexer *lexer)
{
    size_t place = lexer->tokens->count - 1;
    struct token *token = &lexer->tokens->all[place];
    if (!is_between(token, W_LEFT_PAREN, W_RIGHT_BRACE))
        return NULL;
    if (is_opener(token)) {
        if (lexer->depth == DEEPEST_BRACKETS)
            return "brackets are nested over 256 deep";
        lexer->open[lexer->depth++] = place;
        return NULL;
    }
    struct token *opener = lexer->depth ? &lexer->tokens->all[lexer->open[lexer->depth - 1]] : NULL;
    if (!opener || word_of(token) != word_of(opener) + (W_RIGHT_PAREN - W_LEFT_PAREN))
        return "this bracket closes none of its kind";
    opener->span = (uint32_t)(token - opener);
    lexer->depth--;
    return NULL;
}

static void pass_string(struct lexer *lexer, const char *end)
{
    while (lexer->at < end) {
        if (*lexer->at == '\r' || *lexer->at == '\n')
            start_line(lexer, line_break_length(lexer->at));
        else
            lexer->at++;
    }
}

static const struct symbol *python_symbol(struct symbols *symbols, const char *at, size_t length,
                                          enum token_kind kind)
{
    bool is_string = kind == TOKEN_STRING || kind == TOKEN_CHARACTER;
    if (is_string &&
        (length > LONGEST_KEPT_STRING || !is_quote(*at) || (length > 2 && at[1] == *at)))
        return symbols->words[W_SOME_STRING];
    return symbol_of(symbols, at, length, kind);
}

struct syntax_fault tokenize_python(const char *text, unsigned file, struct symbols *symbols,
                                    struct tokens *tokens, struct waivers *waivers)
{
    struct lexer lexer = {text, text, 1, STARTS_LINE, tokens, .waivers = waivers};
    const struct symbol *signs[128] = {0};
    const char *why = NULL;
    size_t settled_waivers = 0;
    pad_tokens(tokens);
    for (skip_space(&lexer); *lexer.at && !why; skip_space(&lexer)) {
        enum token_kind kind;
        const char *at = lexer.at;
        const char *end = token_end(at, &kind);
        why = end ? NULL : "this string is not closed";
        end = end ? end : at + 1;
        const struct symbol *own = NULL;
        const struct symbol **symbol = end == at + 1 && (unsigned char)*at < COUNT_OF(signs)
                                           ? &signs[(unsigned char)*at]
                                           : &own;
        *symbol = *symbol ? *symbol : python_symbol(symbols, at, (size_t)(end - at), kind);
        PUSH(*tokens,
             (struct token){*symbol, (uint32_t)(at - text), 0, lexer.line & 0xffffff,
                            lexer.flags & 0xff, file & (MOST_FILES - 1),
                            (unsigned)smaller((wide)(at - lexer.line_start) + 1, LAST_COLUMN) &
                                LAST_COLUMN});
        for (; waivers && settled_waivers < waivers->count; settled_waivers++)
            waivers->all[settled_waivers].next_line = lexer.line;
        why = why ? why : link_bracket(&lexer);
        if (is_python_string(&LAST(*tokens)))
            pass_string(&lexer, end);
        lexer.at = end;
        lexer.flags = 0;
        lexer.has_code = true;
    }
    size_t place = why || !lexer.depth ? tokens->count - 1 : lexer.open[lexer.depth - 1];
    why = why || !lexer.depth ? why : "this bracket is not closed";
    pad_tokens(tokens);
    return (struct syntax_fault){why, &tokens->all[place]};
}
