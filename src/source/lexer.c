#include "source/characters.h"
#include "source/token.h"
#include "util/escape.h"

struct lexer {
    const char *start, *at, *line_start;
    unsigned line, flags;
    struct waivers *waivers;
    size_t settled_waivers;
    unsigned unclosed_comment; /* its line */
};

/* Compilers let spaces stand between the backslash and the line break. */
static size_t splice_length(const char *at)
{
    size_t length = *at == '\\' ? 1 + strspn(at + 1, " \t") : 0;
    return length && line_break_length(at + length) ? length + line_break_length(at + length) : 0;
}

static void start_line(struct lexer *lexer, size_t length)
{
    lexer->line_start = lexer->at += length;
    lexer->line++;
}

static void pass_to(struct lexer *lexer, const char *end)
{
    while ((lexer->at += strcspn(lexer->at, "\r\n")) < end)
        start_line(lexer, line_break_length(lexer->at));
    lexer->at = end;
}

static void note_comment(struct lexer *lexer, const char *end)
{
    note_waiver(lexer->waivers, lexer->at, end,
                (struct waiver){lexer->line, .stands_alone = lexer->flags & STARTS_LINE});
}

static void skip_line_comment(struct lexer *lexer)
{
    for (;;) {
        const char *end = lexer->at + strcspn(lexer->at, "\r\n");
        const char *at = lexer->at;
        note_comment(lexer, end);
        lexer->at = end;
        while (end > at && end[-1] == ' ')
            end--;
        if (end == at || end[-1] != '\\' || !*lexer->at)
            return;
        /* In GBK and Shift JIS a character may end in the byte of a backslash. */
        while (at < end && utf8_length(at))
            at += utf8_length(at);
        if (at < end && (unsigned char)end[-2] >= 0x80)
            return;
        start_line(lexer, line_break_length(lexer->at));
    }
}

static void skip_space(struct lexer *lexer)
{
    for (;; lexer->flags |= AFTER_SPACE) {
        const char *at = lexer->at;
        if (blank_length(at)) {
            lexer->at += blank_length(at);
        } else if (line_break_length(at)) {
            start_line(lexer, line_break_length(at));
            lexer->flags |= STARTS_LINE;
        } else if (splice_length(at)) {
            start_line(lexer, splice_length(at));
        } else if (at[0] == '/' && at[1] == '/') {
            skip_line_comment(lexer);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            lexer->unclosed_comment = end ? 0 : lexer->line;
            end = end ? end + 2 : at + strlen(at);
            note_comment(lexer, end);
            pass_to(lexer, end);
        } else {
            return;
        }
    }
}

/* One that is not closed ends with its line. */
static const char *quoted_end(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && !line_break_length(at))
        at += splice_length(at) ? splice_length(at) : 1 + (size_t)(*at == '\\' && at[1]);
    return at + (*at == quote);
}

static const char *long_string_end(const char *content, const char *closer)
{
    const char *end = strstr(content, closer);
    return end ? end + strlen(closer) : content + strlen(content);
}

static const char *number_end(const char *at)
{
    bool is_hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    for (at++;; at++) {
        bool signs_exponent =
            (*at == '+' || *at == '-') && (at[-1] | 0x20) == (is_hexadecimal ? 'p' : 'e');
        if (!is_name_character(*at) && *at != '.' && !signs_exponent &&
            !(*at == '\'' && is_name_character(at[1])))
            return at;
    }
}

/* > is always alone, but for >=, as it may close a template or a launch. */
static size_t sign_length(const char *at)
{
    if (at[0] == '<' && at[1] == '<')
        return 2 + (size_t)(at[2] == '<' || at[2] == '=');
    if (at[0] == '.')
        return at[1] == '.' && at[2] == '.' ? 3 : 1;
    if (at[1] == at[0] && strchr("+-&|:#", *at))
        return 2;
    return 1 + (size_t)((at[1] == '=' && strchr("+-*/%&|^<>=!", *at)) ||
                        (at[0] == '-' && at[1] == '>'));
}

static const char *token_end(const char *at, enum token_kind *kind)
{
    const char *end = at;
    *kind = TOKEN_NUMBER;
    if (is_digit(*at) || (*at == '.' && is_digit(at[1])))
        return number_end(at);
    while (continues_name(end))
        end++;
    *kind = TOKEN_STRING;
    size_t tag = *end == '"' && end > at && end[-1] == 'R' && end - at <= 3
                     ? strcspn(end + 1, "( \n")
                     : SIZE_MAX;
    if (tag <= 16 && end[1 + tag] == '(')
        return long_string_end(end, word_printf(")%.*s\"", (int)tag, end + 1).s);
    if (end > at) {
        *kind = TOKEN_NAME;
        return end;
    }
    if (*at != '"' && *at != '\'') {
        *kind = TOKEN_SIGN;
        return at + sign_length(at);
    }
    *kind = *at == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return quoted_end(at);
}

unsigned tokenize(const char *text, unsigned file, struct symbols *symbols, struct tokens *tokens,
                  struct waivers *waivers)
{

    struct lexer lexer = {text, text, text, 1, STARTS_LINE, waivers, 0, 0};
    const struct symbol *signs[128] = {0}; /* half of all tokens are one of these */
    for (skip_space(&lexer); *lexer.at; skip_space(&lexer)) {
        enum token_kind kind;
        const char *at = lexer.at;
        const char *end = token_end(at, &kind);
        size_t length = (size_t)(end - at);
        const struct symbol *unused = NULL;
        const struct symbol **symbol = length == 1 && (unsigned char)*at < COUNT_OF(signs)
                                           ? &signs[(unsigned char)*at]
                                           : &unused;
        if (!*symbol)
            *symbol =
                kind == TOKEN_STRING && (length > LONGEST_KEPT_STRING || is_name_character(*at))
                    ? symbols->words[W_SOME_STRING]
                    : symbol_of(symbols, at, length, kind);
        PUSH(*tokens,
             (struct token){*symbol, (uint32_t)(at - text), 0, lexer.line & 0xffffff,
                            lexer.flags & 0xff, file & (MOST_FILES - 1),
                            (unsigned)smaller((wide)(at - lexer.line_start) + 1, LAST_COLUMN) &
                                LAST_COLUMN});
        for (; waivers && lexer.settled_waivers < waivers->count; lexer.settled_waivers++)
            waivers->all[lexer.settled_waivers].next_line = lexer.line;
        lexer.flags = 0;
        if (kind == TOKEN_STRING || kind == TOKEN_CHARACTER)
            pass_to(&lexer, end);
        lexer.at = end;
    }
    PUSH(*tokens, end_token);
    LAST(*tokens).flags = STARTS_LINE;
    LAST(*tokens).offset = (uint32_t)(lexer.at - text);
    tokens->count--;
    return lexer.unclosed_comment;
}
