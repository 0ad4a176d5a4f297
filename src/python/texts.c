#include "python/texts.h"

#include "python/containers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "source/characters.h"

enum { LONGEST_STRING = 1 << 22 };

/* Zero is empty. */
struct builder {
    struct buffer text;
    VECTOR(struct string_run) runs;
    bool has_failed;
};

static const struct object *finish(struct python *p, struct builder *builder)
{
    struct object *value = builder->has_failed ? NULL : new_value(p, PY_STRING);
    if (value) {
        struct string string = {
            python_copy(p, buffer_text(&builder->text), builder->text.length + 1),
            builder->runs.count
                ? python_copy(p, builder->runs.all, builder->runs.count * sizeof *builder->runs.all)
                : NULL,
            builder->text.length, builder->runs.count};
        value->string = python_copy(p, &string, sizeof string);
    }
    p->flow.scopes.steps += (long)(builder->text.length / 64 + builder->runs.count / 8);
    free(builder->text.text);
    free(builder->runs.all);
    return value;
}

const struct object *string_value(struct python *p, const char *text)
{
    struct builder builder = {0};
    buffer_add(&builder.text, text);
    return finish(p, &builder);
}

static void add_part(struct builder *builder, const struct string *string, size_t start, size_t end)
{
    size_t first = 0;
    if ((builder->has_failed |= builder->text.length + (end - start) > LONGEST_STRING))
        return;
    for (size_t leap = string->run_count; leap; leap /= 2)
        while (first + leap < string->run_count && string->runs[first + leap].offset <= start)
            first += leap;
    for (size_t i = first; i < string->run_count && string->runs[i].offset < end; i++) {
        struct string_run run = string->runs[i];
        size_t from = (size_t)larger(run.offset, start);
        run.column += (uint32_t)(from - run.offset);
        run.offset = (uint32_t)(builder->text.length + from - start);
        PUSH(builder->runs, run);
    }
    buffer_add_bytes(&builder->text, string->text + start, end - start);
}

static void add_value(struct builder *builder, const struct object *value)
{
    if (value && value->kind == PY_STRING)
        add_part(builder, value->string, 0, value->string->length);
    else if (value && is_whole_value(value) && value->number->type != VALUE_BOOL)
        buffer_add(&builder->text, signed_decimal(value->number->outcome.host.whole).s);
    else
        builder->has_failed = true;
}

/* Returns how many bytes of the source it has read. */
static size_t add_escape(struct builder *builder, const char *at)
{
    static const char letters[] = "ntr\\'\"";
    const char *letter = strchr(letters, at[1]);
    if (line_break_length(at + 1))
        return 1 + line_break_length(at + 1);
    buffer_add_char(&builder->text, *(letter ? &"\n\t\r\\'\""[letter - letters] : at));
    return letter ? 2 : 1;
}

static size_t add_field(struct python *p, struct builder *builder, const char *at)
{
    size_t length = name_length(at + 1);
    if (at[1] == *at) {
        buffer_add_char(&builder->text, *at);
        return 2;
    }
    bool is_name = length && at[1 + length] == '}' && !is_digit(at[1]);
    add_value(builder, is_name
                           ? find_name(p, symbol_of(p->flow.symbols, at + 1, length, TOKEN_NAME))
                           : NULL);
    return length + 2;
}

static void add_literal(struct python *p, struct builder *builder, const struct token *token)
{
    const char *start = module_at(p->modules, token)->text + token->offset;
    struct string_literal literal = read_string_literal(start);
    const char *line_start = start - (token->column - 1);
    uint32_t line = token->line;
    const char *stops = literal.is_formatted ? "\r\n\\{}" : "\r\n\\";
    for (const char *at = literal.content; at < literal.content_end && !builder->has_failed;) {
        size_t plain = 0;
        while (at + plain < literal.content_end && !strchr(stops, at[plain]))
            plain++;
        PUSH(builder->runs, (struct string_run){(uint32_t)builder->text.length, token->file, line,
                                                (uint32_t)(at - line_start) + 1});
        buffer_add_bytes(&builder->text, at, plain);
        if ((at += plain) == literal.content_end)
            break;
        if (*at == '{' || *at == '}') {
            at += add_field(p, builder, at);
        } else if (*at == '\\' && !literal.is_raw) {
            at += add_escape(builder, at);
        } else {
            buffer_add_char(&builder->text, (char)(*at == '\\' ? '\\' : '\n'));
            at += larger(line_break_length(at), 1);
        }
        if (line_break_length(at - 1)) {
            line++;
            line_start = at;
        }
    }
}

const struct object *string_literal(struct python *p, const struct node *node)
{
    struct builder builder = {0};
    for (const struct token *token = node->first; token < node->end; token++)
        if (is_python_string(token))
            add_literal(p, &builder, token);
    const struct object *value = finish(p, &builder);
    return value ? value : lost_value(p, node, "this string is made as the program runs");
}

const struct object *joined_strings(struct python *p, const struct object *a,
                                    const struct object *b)
{
    struct builder builder = {.has_failed = b->kind != PY_STRING};
    add_value(&builder, a);
    add_value(&builder, b);
    return finish(p, &builder);
}

const struct object *percent_format(struct python *p, const struct object *format,
                                    const struct object *values)
{
    const char *text = format->string->text;
    const struct object *all = contents_of(p, values);
    struct builder builder = {0};
    size_t start = 0;
    uint32_t used = 0;
    for (const char *at; !builder.has_failed && (at = strchr(text + start, '%'));) {
        size_t key = at[1] == '(' ? name_length(at + 2) + 2 : 0;
        add_part(&builder, format->string, start, (size_t)(at - text) + (at[1] == '%'));
        if ((builder.has_failed |= strnlen(at, key + 2) < key + 2 || !strchr("%dis", at[1 + key])))
            break;
        start = (size_t)(at - text) + key + 2;
        if (key)
            add_value(&builder, entry_named(all, word_printf("%.*s", (int)key - 2, at + 2).s));
        else if (at[1] != '%')
            add_value(&builder, all->kind != PY_TUPLE ? all
                                : used < all->count   ? all->items[used++]
                                                      : NULL);
    }
    add_part(&builder, format->string, start, format->string->length);
    return finish(p, &builder);
}

static const struct object *brace_format(struct python *p, const struct string *format,
                                         const struct python_call *call)
{
    struct builder builder = {0};
    size_t start = 0;
    size_t used = 0;
    for (const char *at; !builder.has_failed && (at = strpbrk(format->text + start, "{}"));) {
        size_t length = at[1] == *at ? 0 : name_length(at + 1);
        add_part(&builder, format, start, (size_t)(at - format->text) + (at[1] == *at));
        if ((builder.has_failed |= at[1] != *at && at[1 + length] != '}'))
            break;
        start = (size_t)(at - format->text) + length + 2;
        size_t place = !length ? used : is_digit(at[1]) ? strtoul(at + 1, NULL, 10) : SIZE_MAX;
        used += !length && at[1] != *at;
        if (at[1] != *at)
            add_value(&builder,
                      argument_of(call, place, word_printf("%.*s", (int)length, at + 1).s));
    }
    add_part(&builder, format, start, format->length);
    return finish(p, &builder);
}

static const struct object *replaced(struct python *p, const struct string *string, const char *old,
                                     const struct object *by)
{
    struct builder builder = {.has_failed = !old || !*old};
    size_t start = 0;
    for (const char *at; !builder.has_failed && (at = strstr(string->text + start, old));) {
        add_part(&builder, string, start, (size_t)(at - string->text));
        add_value(&builder, by);
        start = (size_t)(at - string->text) + strlen(old);
    }
    add_part(&builder, string, start, string->length);
    return finish(p, &builder);
}

const struct object *string_method(struct python *p, const struct object *string, const char *name,
                                   const struct python_call *call)
{
    if (strcmp(name, "format") == 0)
        return brace_format(p, string->string, call);
    if (strcmp(name, "replace") == 0 && call->count == 2)
        return replaced(p, string->string, text_of_value(*call->arguments), call->arguments[1]);
    /* The spaces around a kernel's source do not matter. */
    return strcmp(name, "strip") == 0 && !call->count && strchr(string->string->text, '{') ? string
                                                                                           : NULL;
}
