#include "parse/parse.h"

#include "parse/scanner.h"

#include <stdlib.h>

/* Tables hold millions of plain 256s and 16x16s. Returns the axes, or 0 for anything else. */
static int read_plain(const char *text, struct shape *shape)
{
    *shape = SHAPE(1, 1, 1);
    for (int axis = X; axis < AXES; axis++) {
        const char *start = text;
        uint64_t value = 0;
        for (; is_digit(*text) && text - start < 18; text++)
            value = value * 10 + (uint64_t)(*text - '0');
        if (text == start)
            return 0;
        shape->axis[axis] = value;
        if (*text == '\0')
            return axis + 1;
        if (*text++ != 'x')
            return 0;
    }
    return 0;
}

static bool scan_end(struct scanner *scanner)
{
    const char *rest = after_spaces(scanner->at);
    return !*rest || bad_input(scanner->error, "unexpected %s", quoted(rest).s);
}

static bool refuse_bytes(struct error *error)
{
    return bad_input(error, "this is a count, not a size in bytes");
}

static bool parse_scalar(const char *text, const struct names *names, bool allow_bytes,
                         uint64_t *value, struct error *error)
{
    struct shape plain;
    if (read_plain(text, &plain) == 1) {
        *value = plain.axis[X];
        return true;
    }
    struct scanner scanner = {.at = text, .names = names, .error = error, .commas = COMMAS_GROUP};
    struct number number;
    if (scan_expression(&scanner, &number) && scan_end(&scanner) &&
        (allow_bytes || !number.in_bytes || refuse_bytes(error)) &&
        scanner_accepts(&scanner, number_to_count(number, value)))
        return true;
    return failed_at(error, "%s: ", quoted(text).s);
}

bool parse_count(const char *text, const struct names *names, uint64_t *count, struct error *error)
{
    return parse_scalar(text, names, false, count, error);
}

bool parse_bytes(const char *text, const struct names *names, uint64_t *bytes, struct error *error)
{
    return parse_scalar(text, names, true, bytes, error);
}

/* The first of `stops` that is outside all brackets, or the end. */
static const char *find_outside_brackets(const char *text, const char *stops)
{
    for (long depth = 0; *text && (depth > 0 || !strchr(stops, *text)); text++)
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    return text;
}

/* Takes a bracket that encloses the whole shape, and returns the one that must close it. */
static const char *take_opener(struct scanner *scanner)
{
    static const char pairs[][2][2] = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
    struct scanner ahead = *scanner;
    bool is_dim3 = scanner_takes(&ahead, "dim3");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!scanner_takes(&ahead, pairs[i][0]))
            continue;
        const char *closer = find_outside_brackets(ahead.at, ")]}");
        if (i == 0 && !is_dim3 && *closer && *after_spaces(closer + 1))
            return NULL; /* (n + 255) / 256 */
        scanner->at = ahead.at;
        scanner->commas = COMMAS_SEPARATE;
        scanner->depth++;
        return pairs[i][1];
    }
    return NULL;
}

static bool take_separator(struct scanner *scanner, const char *closer, bool *more)
{
    *more = true;
    if (scanner_takes(scanner, "x") || scanner_takes(scanner, "X") || scanner_takes(scanner, "×"))
        return true;
    *more = scanner_takes(scanner, ",");
    if (!*more)
        return true;
    scanner->commas = COMMAS_SEPARATE;
    if (closer)
        *more = *after_spaces(scanner->at) != *closer; /* (128,) */
    else if (scanner->at[0] == '0' && is_digit(scanner->at[1]))
        return bad_input(scanner->error, "an axis has no leading zero; thousands have 3 digits");
    return true;
}

static bool takes_whole_name(struct scanner *scanner, struct name *value)
{
    const char *start = after_spaces(scanner->at);
    size_t length = name_length(start);
    const struct name *name = scanner_find_name(scanner, start, length);
    if (!name || *after_spaces(start + length))
        return false;
    *value = *name;
    return true;
}

static bool scan_axes(struct scanner *scanner, struct name *value)
{
    if (takes_whole_name(scanner, value))
        return true;
    *value = (struct name){.axis = {number_whole(1), number_whole(1), number_whole(1)}};
    const char *closer = take_opener(scanner);
    for (bool more = true; more;) {
        if (value->axes == AXES)
            return bad_input(scanner->error, "a shape has at most three axes");
        if (!scan_expression(scanner, &value->axis[value->axes++]) ||
            !take_separator(scanner, closer, &more))
            return false;
    }
    if (closer && !scanner_takes(scanner, closer))
        return scanner_expected(scanner, quoted(closer).s);
    return scan_end(scanner);
}

static struct scanner shape_scanner(const char *text, const struct names *names,
                                    struct error *error)
{
    return (struct scanner){
        .at = text, .names = names, .error = error, .commas = COMMAS_EITHER, .in_shape = true};
}

static bool scan_size(struct scanner *scanner, struct typed_shape *size)
{
    struct name value;
    if (!scan_axes(scanner, &value))
        return false;
    size->axes = value.axes;
    for (int axis = X; axis < AXES; axis++) {
        size->in_bytes |= value.axis[axis].in_bytes;
        if (!scanner_accepts(scanner, number_to_count(value.axis[axis], &size->shape.axis[axis])))
            return false;
    }
    return !size->in_bytes || size->axes == 1 ||
           bad_input(scanner->error, "a size in bytes has one axis");
}

bool parse_size(const char *text, const struct names *names, struct typed_shape *size,
                struct error *error)
{
    size->in_bytes = false;
    size->axes = read_plain(text, &size->shape);
    if (size->axes)
        return true;
    struct scanner scanner = shape_scanner(text, names, error);
    /* Bytes have one axis, so 101,376B reads one way. */
    size_t length = strlen(text);
    if (length > 1 && (text[length - 1] | 0x20) == 'b' && is_digit(text[length - 2]))
        scanner.commas = COMMAS_GROUP;
    return scan_size(&scanner, size) || failed_at(error, "%s: ", quoted(text).s);
}

bool parse_shape(const char *text, const struct names *names, struct shape *shape,
                 struct error *error)
{
    struct typed_shape size;
    if (!parse_size(text, names, &size, error))
        return false;
    *shape = size.shape;
    return !size.in_bytes || refuse_bytes(error) || failed_at(error, "%s: ", quoted(text).s);
}

bool parse_type(const char *text, const struct names *names, uint64_t *bytes, struct error *error)
{
    struct type type;
    if (type_find(text, strlen(text), &type)) {
        *bytes = type.bytes;
        return true;
    }
    if (parse_bytes(text, names, bytes, error))
        return *bytes || bad_input(error, "%s: an element has at least one byte", quoted(text).s);
    if (is_digit(*text) || strchr(text, '('))
        return false;
    struct suggestions suggestions = {.typed = text};
    type_suggest(&suggestions);
    error_set(error, STATUS_BAD_INPUT, "%s: unknown type", quoted(text).s);
    if (!suggestions_add(&suggestions, "", &error->message))
        text_add(&error->message, "; give its size in bytes");
    return false;
}

bool parse_definition(const char *text, const struct names *names, struct name *name,
                      struct error *error)
{
    size_t length = name_length(text);
    const char *equals = after_spaces(text + length);
    if (length == 0 || is_digit(*text) || *equals != '=')
        return bad_input(error, "%s: expected NAME=VALUE", quoted(text).s);
    struct scanner scanner = shape_scanner(after_spaces(equals + 1), names, error);
    scanner.in_shape = strncasecmp(scanner.at, "0x", 2) != 0;
    if (!scan_axes(&scanner, name))
        return failed_at(error, "%s: ", quoted(text).s);
    name->text = text;
    name->length = length;
    return true;
}

bool is_launch_line(const char *text)
{
    return strstr(text, "<<<") != NULL;
}

static bool parse_launch_arguments(char *list, const struct names *names, struct launch_line *line,
                                   struct error *error)
{
    const char *arguments[4];
    size_t count = 0;
    for (bool more = true; more; count++) {
        if (count == COUNT_OF(arguments))
            return bad_input(error, "a launch has at most grid, block, shared memory and stream");
        arguments[count] = after_spaces(list);
        list += find_outside_brackets(list, ",") - list;
        more = *list == ',';
        *list++ = '\0';
    }
    if (count < 2)
        return bad_input(error, "a launch needs a grid and a block");
    line->smem = UNKNOWN;
    if (!parse_shape(arguments[0], names, &line->grid, error))
        return failed_at(error, "grid ");
    if (!parse_shape(arguments[1], names, &line->block, error))
        return failed_at(error, "block ");
    if (count > 2 && !parse_bytes(arguments[2], names, &line->smem, error))
        return failed_at(error, "shared memory ");
    return true;
}

bool parse_launch_line(const char *text, const struct names *names, struct launch_line *line,
                       struct error *error)
{
    const char *start = strstr(text, "<<<");
    const char *end = start ? strstr(start, ">>>") : NULL;
    if (!end)
        return bad_input(error, "%s: expected <<<GRID, BLOCK>>>", quoted(text).s);
    const char *rest = after_spaces(end + 3);
    if ((*rest && !strchr("(;/", *rest)) || is_launch_line(rest))
        return bad_input(error, "%s: unexpected %s after the launch", quoted(text).s,
                         quoted(rest).s);
    char *list = strndup(start + 3, (size_t)(end - start - 3));
    if (!list)
        return out_of_memory(error);
    bool parsed = parse_launch_arguments(list, names, line, error);
    free(list);
    return parsed || failed_at(error, "%s: ", quoted(text).s);
}
