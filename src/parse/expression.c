/* Arithmetic with C's precedence, by recursive descent. */
#include "parse/scanner.h"

enum { DEEPEST = 32 };

static bool scan_unary(struct scanner *scanner, struct number *number);

static bool nested(struct scanner *scanner, bool (*scan)(struct scanner *, struct number *),
                   struct number *number)
{
    if (scanner->depth == DEEPEST)
        return bad_input(scanner->error, "nested more than %d deep", DEEPEST);
    scanner->depth++;
    bool scanned = scan(scanner, number);
    scanner->depth--;
    return scanned;
}

static bool expect(struct scanner *scanner, const char *token)
{
    return scanner_takes(scanner, token) || scanner_expected(scanner, quoted(token).s);
}

static char next_significant(const char **at, const char *end)
{
    while (*at < end && **at == ' ')
        ++*at;
    if (end - *at >= 2 && memcmp(*at, "->", 2) == 0) {
        *at += 2;
        return '.';
    }
    return (char)(*at < end ? *(*at)++ : '\0');
}

static bool is_called(const struct name *name, const char *text, size_t length)
{
    const char *own = name->text;
    const char *end = text + length;
    for (char c;
         (c = next_significant(&own, name->text + name->length)) == next_significant(&text, end);)
        if (!c)
            return true;
    return false;
}

const struct name *names_find(const struct names *names, const char *text, size_t length)
{
    for (size_t i = names ? names->count : 0; i--;)
        if (names->all[i].text && is_called(&names->all[i], text, length))
            return &names->all[i];
    return names && names->outer ? names_find(names->outer, text, length) : NULL;
}

size_t compound_name_length(const char *text)
{
    const char *at = text + name_length(text);
    for (;;) {
        size_t joint =
            *at == '.' ? 1 : 2 * (size_t)(strncmp(at, "->", 2) == 0 || strncmp(at, "::", 2) == 0);
        const char *closer = *at && strchr("([<", *at) ? at : NULL;
        for (int depth = 0; closer && *closer &&
                            (depth += (strchr("([<", *closer) != NULL) -
                                      (strchr(")]>", *closer) && closer[-1] != '-'));)
            closer++;
        if (joint && is_name_character(at[joint]) && !is_digit(at[joint]))
            at += joint + name_length(at + joint);
        else if (closer && *closer)
            at = closer + 1;
        else
            return (size_t)(at - text);
    }
}

bool call_helper(const struct name *helper, const struct number *arguments, size_t count,
                 const struct scanner *caller, struct number *result)
{
    enum { MOST_CALLS = 10000 };
    struct name parameters[MOST_HELPER_PARAMETERS];
    struct names inside = {parameters, 0, caller->names, NULL};
    int calls = 0;
    struct scanner body = {helper->body,    &inside,       caller->error,
                           COMMAS_SEPARATE, caller->depth, caller->calls ? caller->calls : &calls,
                           false,           false};
    const char *at = after_spaces(helper->parameters);
    for (; *at != ')' && inside.count < count; inside.count++) {
        parameters[inside.count] = (struct name){
            .axis = {arguments[inside.count]}, .text = at, .length = name_length(at), .axes = 1};
        at += name_length(at);
        at += strspn(at, " ,");
    }
    if (*at != ')' || inside.count < count)
        return bad_input(caller->error, "%.*s takes another number of arguments",
                         (int)helper->length, helper->text);
    if (++*body.calls > MOST_CALLS)
        return bad_input(caller->error, "helpers are called over %d times", MOST_CALLS);
    return nested(&body, scan_expression, result) &&
           (!*after_spaces(body.at) || scanner_expected(&body, "an operator"));
}

static bool scan_helper(struct scanner *scanner, const struct name *helper, struct number *number)
{
    struct number arguments[MOST_HELPER_PARAMETERS];
    size_t count = 0;
    enum commas commas = scanner->commas;
    scanner->commas = COMMAS_SEPARATE;
    bool scanned = expect(scanner, "(");
    do
        scanned = scanned && nested(scanner, scan_expression, &arguments[count++]);
    while (scanned && count < COUNT_OF(arguments) && scanner_takes(scanner, ","));
    scanner->commas = commas;
    return scanned && expect(scanner, ")") &&
           call_helper(helper, arguments, count, scanner, number);
}

/* In (size) + 1 the word is a name; only C's own types are cast before a sign. */
static bool is_cast(const char *word, const char *closer)
{
    static const char c_words[][9] = {"char",  "short",  "int",  "long", "unsigned", "signed",
                                      "float", "double", "bool", "uint", "const",    "std"};
    word = after_spaces(word);
    size_t length = name_length(word);
    for (size_t i = 0; i < COUNT_OF(c_words); i++)
        if (strlen(c_words[i]) == length && strncmp(word, c_words[i], length) == 0)
            return true;
    char next = *after_spaces(closer + 1);
    return (length > 2 && strncmp(word + length - 2, "_t", 2) == 0) || is_name_character(next) ||
           next == '(' || next == '.';
}

/* Takes a type's name and the bracket that closes it. */
static bool takes_type(struct scanner *scanner, char closer, struct type *type)
{
    const char *end = strchr(scanner->at, closer);
    if (!end)
        return false;
    size_t length = (size_t)(end - scanner->at);
    if (names_find(scanner->names, scanner->at, length) || !type_find(scanner->at, length, type))
        return false;
    scanner->at = end + 1;
    return true;
}

static bool cast(struct scanner *scanner, struct number *number, struct type type)
{
    if (type.kind == TYPE_OTHER)
        return bad_input(scanner->error, "a cast must be to an integer type, float or double");
    return scanner_accepts(scanner, number_cast(number, type.kind));
}

static bool scan_arguments(struct scanner *scanner, struct number *first, struct number *second)
{
    enum commas commas = scanner->commas;
    scanner->commas = COMMAS_SEPARATE;
    bool scanned =
        expect(scanner, "(") && nested(scanner, scan_expression, first) &&
        (!second || (expect(scanner, ",") && nested(scanner, scan_expression, second))) &&
        expect(scanner, ")");
    scanner->commas = commas;
    return scanned;
}

static bool scan_rounding(struct scanner *scanner, enum rounding rounding, bool as_float,
                          struct number *number)
{
    bool was_in_rounding = scanner->in_rounding;
    scanner->in_rounding = true;
    bool scanned = scan_arguments(scanner, number, NULL);
    scanner->in_rounding = was_in_rounding;
    return scanned && (!as_float || scanner_accepts(scanner, number_cast(number, TYPE_FLOAT))) &&
           scanner_accepts(scanner, number_round(number, rounding));
}

static bool scan_extreme(struct scanner *scanner, bool largest, struct number *number)
{
    struct number other;
    return scan_arguments(scanner, number, &other) &&
           scanner_accepts(scanner, number_extreme(number, largest, other));
}

static bool scan_sizeof(struct scanner *scanner, struct number *number)
{
    struct type type;
    if (!expect(scanner, "("))
        return false;
    if (!takes_type(scanner, ')', &type))
        return scanner_expected(scanner, "a known type");
    *number = number_whole(type.bytes);
    return true;
}

static bool scan_call(struct scanner *scanner, const char *function, struct number *number)
{
    struct type type;
    if (strcmp(function, "ceil") == 0 || strcmp(function, "ceilf") == 0)
        return scan_rounding(scanner, ROUND_UP, function[4] == 'f', number);
    if (strcmp(function, "floor") == 0 || strcmp(function, "floorf") == 0)
        return scan_rounding(scanner, ROUND_DOWN, function[5] == 'f', number);
    if (strcmp(function, "min") == 0 || strcmp(function, "max") == 0)
        return scan_extreme(scanner, function[1] == 'a', number);
    if (strcmp(function, "sizeof") == 0)
        return scan_sizeof(scanner, number);
    if (type_find(function, strlen(function), &type))
        return scan_arguments(scanner, number, NULL) && cast(scanner, number, type);
    return bad_input(scanner->error, "unknown function %s; known are ceil, floor, min, max, sizeof",
                     quoted(function).s);
}

/* The longest defined name here. In a shape it may end at an x, as in WxH. */
static const struct name *take_name(struct scanner *scanner)
{
    const char *at = scanner->at;
    for (size_t length = scanner->names ? compound_name_length(at) : 0; length; length--) {
        if (is_name_character(at[length]) && !(scanner->in_shape && (at[length] | 0x20) == 'x'))
            continue;
        const struct name *name = names_find(scanner->names, at, length);
        if (name) {
            scanner->at += length;
            return name;
        }
    }
    return NULL;
}

static bool scan_name(struct scanner *scanner, struct number *number)
{
    struct word word = word_printf("%.*s", (int)name_length(scanner->at), scanner->at);
    const char *after = scanner->at + name_length(scanner->at);
    const struct name *name = take_name(scanner);
    if (!name && *after_spaces(after) == '(') {
        scanner->at = after;
        return scan_call(scanner, word.s, number);
    }
    if (name && name->body)
        return scan_helper(scanner, name, number);
    if (!name)
        word = word_printf("%.*s", (int)compound_name_length(scanner->at), scanner->at);
    if (!name)
        return bad_input(scanner->error, "%s is not defined; give -D %s=VALUE", quoted(word.s).s,
                         word.s);

    const char *at = scanner->at;
    if (at[0] == '.' && at[1] >= 'x' && at[1] <= 'z') {
        scanner->at += 2;
        *number = name->axis[at[1] - 'x'];
        return true;
    }
    *number = name->axis[X];
    return name->axes == 1 ||
           bad_input(scanner->error, "%s is a shape; use %s.x", quoted(word.s).s, word.s);
}

static bool scan_primary(struct scanner *scanner, struct number *number)
{
    struct type type;
    if (scanner_takes(scanner, "(")) {
        const char *closer = strchr(scanner->at, ')');
        if (closer && is_cast(scanner->at, closer) && takes_type(scanner, ')', &type))
            return nested(scanner, scan_unary, number) && cast(scanner, number, type);
        return nested(scanner, scan_expression, number) && expect(scanner, ")");
    }
    if (scanner_takes(scanner, "static_cast<")) {
        if (!takes_type(scanner, '>', &type))
            return scanner_expected(scanner, "a known type");
        return scan_arguments(scanner, number, NULL) && cast(scanner, number, type);
    }
    scanner_takes(scanner, "std::");
    const char *at = scanner->at;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1])))
        return scan_literal(scanner, number);
    if (is_name_character(*at))
        return scan_name(scanner, number);
    return scanner_expected(scanner, "a number");
}

static bool scan_unary(struct scanner *scanner, struct number *number)
{
    if (scanner_takes(scanner, "+"))
        return nested(scanner, scan_unary, number);
    if (scanner_takes(scanner, "-"))
        return nested(scanner, scan_unary, number) &&
               scanner_accepts(scanner, number_apply(number, '*', number_whole(-1)));
    if (!scan_primary(scanner, number))
        return false;
    if (!scanner_takes(scanner, "^") && !scanner_takes(scanner, "**"))
        return true;
    struct number exponent;
    return nested(scanner, scan_unary, &exponent) &&
           scanner_accepts(scanner, number_apply(number, '^', exponent));
}

/* From the loosest binding to the tightest. */
static const char levels[][4][3] = {{"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};

static char take_operator(struct scanner *scanner, size_t level)
{
    for (size_t i = 0; *levels[level][i]; i++)
        if (scanner_takes(scanner, levels[level][i]))
            return *levels[level][i];
    return '\0';
}

static bool scan_level(struct scanner *scanner, size_t level, struct number *number)
{
    if (level == COUNT_OF(levels))
        return scan_unary(scanner, number);
    if (!scan_level(scanner, level + 1, number))
        return false;
    for (char operation; (operation = take_operator(scanner, level));) {
        struct number right;
        if (!scan_level(scanner, level + 1, &right) ||
            !scanner_accepts(scanner, number_apply(number, operation, right)))
            return false;
    }
    return true;
}

bool scan_expression(struct scanner *scanner, struct number *number)
{
    return scan_level(scanner, 0, number);
}
