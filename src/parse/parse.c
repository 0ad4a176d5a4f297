#include "parse/parse.h"

#include "parse/scanner.h"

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

static bool take_count(struct scanner *scanner, struct number number, int axis, uint64_t *count)
{
    const struct formula *formula = number.formula;
    if (formula && scanner->names->trace)
        scanner->names->trace[axis] = formula_unary(
            OP_COUNT, number.is_rounded ? formula_cast(formula, VALUE_EXACT) : formula);
    return scanner_accepts(scanner, number_to_count(number, count));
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
        take_count(&scanner, number, X, value))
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
    size_t length = compound_name_length(start);
    const struct name *name = names_find(scanner->names, start, length);
    if (!name || name->body || *after_spaces(start + length))
        return false;
    *value = *name;
    value->is_range = false;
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
        if (!take_count(scanner, value.axis[axis], axis, &size->shape.axis[axis]))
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

static bool parse_range(const char *text, const char *dots, const struct names *names,
                        struct name *name, struct error *error)
{
    char *low = xstrndup(text, (size_t)(dots - text));
    const char *high = after_spaces(dots + 2);
    *name = (struct name){.axes = 1, .is_range = true, .high = INT64_MAX};
    bool parsed = parse_bytes(low, names, &name->low, error) &&
                  (!*high || parse_bytes(high, names, &name->high, error));
    free(low);
    name->axis[X] = number_whole(name->high);
    name->axis[Y] = name->axis[Z] = number_whole(1);
    return parsed && (name->low <= name->high || bad_input(error, "the range is empty"));
}

/* "a, b)", where x.size(0) and sizeof(T) are names. */
static bool is_parameter_list(const char *name, const char *list)
{
    size_t count = 0;
    for (const char *at = list; *at == '(' || *at == ','; count++) {
        at = after_spaces(at + 1);
        if (!name_length(at) || is_digit(*at))
            return false;
        at = after_spaces(at + name_length(at));
        if (*at == ')')
            return count < MOST_HELPER_PARAMETERS && *after_spaces(at + 1) == '=' &&
                   strncmp(name, "sizeof(", strlen("sizeof(")) != 0;
    }
    return false;
}

bool parse_definition(const char *text, const struct names *names, struct name *name,
                      struct error *error)
{
    size_t length = compound_name_length(text);
    const char *equals = after_spaces(text + length);
    if (name_length(text) == 0 || is_digit(*text) || *equals != '=')
        return bad_input(error, "%s: expected NAME=VALUE", quoted(text).s);
    const char *value = after_spaces(equals + 1);
    const char *list = text + strcspn(text, "(.[<-=");
    struct scanner scanner = shape_scanner(value, names, error);
    struct name parsed = {.axes = 1, .parameters = list + 1, .body = value};
    scanner.in_shape = strncasecmp(value, "0x", 2) != 0;
    if (is_parameter_list(text, list))
        length = (size_t)(list - text);
    else if (strstr(value, "..") ? !parse_range(value, strstr(value, ".."), names, &parsed, error)
                                 : !scan_axes(&scanner, &parsed))
        return failed_at(error, "%s: ", quoted(text).s);
    *name = parsed;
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
    struct names traced = {.outer = names, .trace = line->formulas};
    memset(line->formulas, 0, sizeof line->formulas);
    if (!parse_shape(arguments[0], &traced, &line->grid, error))
        return failed_at(error, "grid ");
    traced.trace += AXES;
    if (!parse_shape(arguments[1], &traced, &line->block, error))
        return failed_at(error, "block ");
    traced.trace += AXES;
    if (count > 2 && !parse_bytes(arguments[2], &traced, &line->smem, error))
        return failed_at(error, "shared memory ");
    for (size_t i = 0; i < COUNT_OF(line->has_comma_operator); i++)
        line->has_comma_operator[i] =
            *arguments[i] == '(' && *find_outside_brackets(arguments[i] + 1, ",)") == ',';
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
    char *list = xstrndup(start + 3, (size_t)(end - start - 3));
    bool parsed = parse_launch_arguments(list, names, line, error);
    free(list);
    return parsed || failed_at(error, "%s: ", quoted(text).s);
}
