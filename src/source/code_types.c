/* C++'s types, as far as they decide a number. */
#include "parse/scanner.h"
#include "source/interpreter.h"

const struct code_type unknown_type = {.value = VALUE_OBJECT, .flags = TYPE_UNKNOWN};
const struct code_type dim3_type = {.value = VALUE_OBJECT, .flags = TYPE_DIM3, .bytes = 12};

enum keyword {
    NO_KEYWORD = 1, /* 0: not looked up yet */
    KEYWORD_IGNORED,
    KEYWORD_CONST,
    KEYWORD_STATIC,
    KEYWORD_EXTERN,
    KEYWORD_SHARED,
    KEYWORD_RESERVED,
    /* From here on they make up a type. */
    KEYWORD_UNSIGNED,
    KEYWORD_SIGNED,
    KEYWORD_LONG,
    KEYWORD_SHORT,
    KEYWORD_CHAR,
    KEYWORD_INT,
    KEYWORD_BOOL,
    KEYWORD_FLOAT,
    KEYWORD_DOUBLE,
    KEYWORD_VOID,
    KEYWORD_AUTO,
    KEYWORDS
};

static enum keyword keyword_of(const struct token *token)
{
    static const char *const words[KEYWORDS] = {
        [KEYWORD_IGNORED] =
            ("inline volatile register mutable typename struct class enum union __restrict__ "
             "__restrict restrict __device__ __host__ __global__ __constant__ __managed__ "
             "__forceinline__ __inline__ __noinline__ __grid_constant__ virtual explicit friend"),
        "const constexpr",
        "static thread_local",
        "extern",
        "__shared__",
        ("return else new delete throw goto case default sizeof if for while do switch break "
         "continue operator template using namespace co_return this true false nullptr"),
        "unsigned",
        "signed",
        "long",
        "short",
        "char",
        "int",
        "bool",
        "float",
        "double",
        "void",
        "auto",
    };
    struct symbol *symbol = token->symbol;
    if (!is_name(token))
        return NO_KEYWORD;
    for (unsigned i = KEYWORD_IGNORED; !symbol->keyword; i++)
        symbol->keyword = i == KEYWORDS ? NO_KEYWORD : is_any(token, words[i]) ? i : 0;
    return (enum keyword)symbol->keyword;
}

struct code_type scalar_type(enum value_type value)
{
    static const unsigned char bytes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 8, 4, 8, 0};
    return (struct code_type){.value = value, .bytes = bytes[value]};
}

struct code_type type_of_value(const struct formula *value)
{
    if (value->operation == OP_DIM3)
        return dim3_type;
    return value->is_assumed || value->type == VALUE_OBJECT || value->type == VALUE_EXACT
               ? unknown_type
               : scalar_type(value->type);
}

/* `seen` has a bit for each keyword. */
static struct code_type built_in_type(unsigned seen)
{
    bool is_unsigned = seen >> KEYWORD_UNSIGNED & 1;
    if (seen >> KEYWORD_AUTO & 1 || seen >> KEYWORD_VOID & 1)
        return (struct code_type){.value = VALUE_OBJECT,
                                  .flags = seen >> KEYWORD_AUTO & 1 ? TYPE_AUTO | TYPE_UNKNOWN
                                                                    : TYPE_VOID};
    if (seen >> KEYWORD_DOUBLE & 1 || seen >> KEYWORD_FLOAT & 1)
        return scalar_type(seen >> KEYWORD_FLOAT & 1 ? VALUE_FLOAT : VALUE_DOUBLE);
    if (seen >> KEYWORD_BOOL & 1)
        return scalar_type(VALUE_BOOL);
    unsigned value = seen >> KEYWORD_CHAR & 1    ? VALUE_I8
                     : seen >> KEYWORD_SHORT & 1 ? VALUE_I16
                     : seen >> KEYWORD_LONG & 1  ? VALUE_I64
                                                 : VALUE_I32;
    return scalar_type((enum value_type)(value + is_unsigned));
}

static bool find_library_type(const struct token *name, struct code_type *type)
{
    static const char *const integers[] = {
        [VALUE_I8] = "int8_t",
        "uint8_t uchar",
        "int16_t",
        "uint16_t ushort",
        "int32_t cudaError_t",
        "uint32_t uint",
        "int64_t ssize_t ptrdiff_t intptr_t off_t",
        "size_t uint64_t ulong uintptr_t",
    };
    const char *text = name->symbol->text;
    struct type element;
    for (unsigned value = VALUE_I8; value <= VALUE_U64; value++) {
        if (is_word_in(text, integers[value])) {
            *type = scalar_type((enum value_type)value);
            return true;
        }
    }
    if (is_any(name, "dim3 uint3"))
        *type = dim3_type;
    else if (is(name, "cudaLaunchConfig_t"))
        *type = (struct code_type){.value = VALUE_OBJECT, .flags = TYPE_LAUNCH_CONFIG};
    else if ((is_digit(text[strlen(text) - 1]) || strstr(text, "alf") || strstr(text, "Complex") ||
              strstr(text, "fp8")) &&
             type_find(text, strlen(text), &element) && element.kind == TYPE_OTHER)
        *type = (struct code_type){.value = VALUE_OBJECT, .bytes = element.bytes};
    else
        return false;
    return true;
}

static struct code_type declared_type(struct interpreter *in, struct declaration *declaration,
                                      const struct template_arguments *own, struct code_type owner)
{
    struct code_type type = unknown_type;
    struct activation activation;
    if (declaration->is_active || in->depth >= DEEPEST_CODE || --in->effort < 0)
        return type;
    declaration->is_active = true;
    activate(in, &activation, declaration->scope);
    if (owner.record)
        bind_template(in, owner.record->template_parameters, owner.arguments);
    bind_template(in, declaration->template_parameters, own);
    bool is_using = is(declaration->start, "using");
    struct cursor outer = enter(in,
                                is_using ? declaration->name + 2
                                         : declaration->start + is(declaration->start, "typedef"),
                                declaration->end);
    if (read_type(in, true, &type)) {
        const struct token *stars = declaration->name;
        while (!is_using && stars > in->at &&
               (is_any(stars - 1, "* & const") || keyword_of(stars - 1) == KEYWORD_IGNORED))
            stars--;
        in->at = is_using ? in->at : stars;
        read_pointers(in, &type);
        in->at += !is_using;
        read_array_bounds(in, &type);
    }
    leave(in, outer);
    deactivate(in, &activation);
    declaration->is_active = false;
    return type;
}

static bool read_named_type(struct interpreter *in, bool guess, struct code_type *type)
{
    struct path path;
    if (is(peek(in), "decltype") && is(in->at + 1, "(")) {
        in->at = after(in->at + 1);
        return true;
    }
    if (keyword_of(peek(in)) != NO_KEYWORD || !read_path(in, &path))
        return false;
    const struct variable *variable = path.qualifier ? NULL : find_variable(in, path.name);
    if (variable) {
        *type = variable->type;
        return variable->is_type;
    }
    struct declaration *found[2];
    struct code_type owner;
    size_t count = find_declarations(in, &path, DECLARES_ALIAS | DECLARES_RECORD | DECLARES_ENUM,
                                     found, COUNT_OF(found), &owner);
    if (count == 0)
        return !names_find(in->names, path.name->symbol->text, strlen(path.name->symbol->text)) &&
               (find_library_type(path.name, type) || guess);
    if (count > 1) {
        find_library_type(path.name, type);
        return true;
    }
    const struct template_arguments *arguments = read_template_arguments(in, path.arguments);
    if ((*found)->kind == DECLARES_ALIAS)
        *type = declared_type(in, *found, arguments, owner);
    else if ((*found)->kind == DECLARES_ENUM)
        *type = (*found)->is_irregular ? unknown_type : scalar_type(VALUE_I32);
    else if (!find_library_type(path.name, type))
        *type = (struct code_type){.value = VALUE_OBJECT, .record = *found, .arguments = arguments};
    return true;
}

/* Returns the flags among them, and adds the keywords that make up a type to `seen`. */
static unsigned read_specifiers(struct interpreter *in, unsigned *seen, struct code_type *type)
{
    static const unsigned flags[KEYWORD_RESERVED] = {
        [KEYWORD_CONST] = TYPE_CONST, TYPE_STATIC, TYPE_EXTERN, TYPE_SHARED};
    for (unsigned all = 0;; in->at++) {
        in->at = in->at < in->end ? skip_attributes(in->at) : in->at;
        enum keyword keyword = keyword_of(peek(in));
        if (keyword == NO_KEYWORD || keyword == KEYWORD_RESERVED)
            return all;
        if (keyword < KEYWORD_RESERVED) {
            all |= flags[keyword];
            continue;
        }
        type->first = *seen ? type->first : in->at;
        type->end = in->at + 1;
        *seen |= 1U << keyword;
    }
}

bool read_type(struct interpreter *in, bool guess, struct code_type *type)
{
    const struct token *start = in->at;
    struct code_type named = unknown_type;
    struct code_type place = unknown_type;
    unsigned seen = 0;
    unsigned flags = read_specifiers(in, &seen, &place);
    if (seen) {
        named = built_in_type(seen);
    } else {
        place.first = in->at;
        if (!read_named_type(in, guess || in->at > start, &named)) {
            in->at = start;
            return false;
        }
        place.end = in->at;
        flags |= read_specifiers(in, &seen, &place);
        /* A macro that is out of sight stood before the real type. */
        if (seen)
            named = built_in_type(seen);
    }
    *type = named;
    type->flags |= flags;
    type->first = place.first;
    type->end = place.end;
    return true;
}

void read_pointers(struct interpreter *in, struct code_type *type)
{
    for (;; in->at++) {
        const struct token *token = peek(in);
        if (is(token, "*")) {
            if (type->flags & (TYPE_POINTER | TYPE_ARRAY))
                *type = (struct code_type){
                    VALUE_OBJECT, type->flags & ~(unsigned)(TYPE_ARRAY | TYPE_DIM3),
                    sizeof(uint64_t), .first = type->first, .end = type->end};
            type->flags |= TYPE_POINTER;
        } else if (is(token, "&") || is(token, "&&")) {
            type->flags |= TYPE_REFERENCE;
        } else if (keyword_of(token) != KEYWORD_CONST && keyword_of(token) != KEYWORD_IGNORED &&
                   !is(token, "...")) {
            return;
        }
    }
}

const struct formula *read_array_bounds(struct interpreter *in, struct code_type *type)
{
    const struct formula *count = NULL;
    int axes = 0;
    for (; is(peek(in), "["); in->at = after(in->at), axes++) {
        const struct formula *bound =
            in->at->span > 1
                ? formula_cast(evaluate_tokens(in, in->at + 1, in->at + in->at->span).value,
                               VALUE_EXACT)
                : formula_whole(in->pool, VALUE_EXACT, 0);
        count = count ? formula_binary(OP_MULTIPLY, count, bound) : bound;
    }
    if (!count)
        return NULL;
    if (type->flags & (TYPE_POINTER | TYPE_ARRAY) || axes > 1) {
        type->bytes = size_of_type(in, *type);
        type->value = VALUE_OBJECT;
        type->record = NULL;
        type->flags =
            (type->flags & ~(unsigned)(TYPE_POINTER | TYPE_DIM3)) | (axes > 1 ? TYPE_UNKNOWN : 0);
    }
    type->flags |= TYPE_ARRAY;
    type->elements =
        formula_is_whole(count) ? (uint64_t)clamped(count->outcome.host.whole, 0, INT32_MAX) : 0;
    return count;
}

/* Of fields that are numbers, pointers or arrays of those; anything else may be aligned otherwise.
 */
static uint64_t size_of_record(struct interpreter *in, struct code_type type)
{
    uint64_t sizes[MOST_ARGUMENTS][2];
    size_t count = 0;
    for (struct declaration *field = type.record->fields; field; field = field->next_field) {
        struct code_type own = declared_type(in, field, NULL, type);
        uint64_t alignment = own.flags & TYPE_POINTER    ? sizeof(uint64_t)
                             : own.value == VALUE_OBJECT ? 0
                                                         : own.bytes;
        if (own.flags & TYPE_STATIC)
            continue;
        if (!alignment || !size_of_type(in, own) || count == COUNT_OF(sizes) ||
            skip_attributes(field->start) != field->start)
            return 0;
        sizes[count][0] = size_of_type(in, own);
        sizes[count++][1] = alignment;
    }
    wide bytes = 0;
    wide widest = 1;
    while (count--) {
        bytes = round_up(bytes, sizes[count][1]) + sizes[count][0];
        widest = larger(widest, sizes[count][1]);
    }
    return narrow(round_up(bytes, widest));
}

uint64_t size_of_type(struct interpreter *in, struct code_type type)
{
    if (type.flags & TYPE_POINTER)
        return sizeof(uint64_t);
    uint64_t bytes =
        type.record && !type.record->is_irregular ? size_of_record(in, type) : type.bytes;
    return type.flags & TYPE_ARRAY ? narrow(times(bytes, type.elements)) : bytes;
}

struct code_type element_type(struct code_type type)
{
    if (!(type.flags & (TYPE_POINTER | TYPE_ARRAY)))
        return unknown_type;
    type.flags &= TYPE_UNKNOWN | TYPE_DIM3 | TYPE_CONST | TYPE_LAUNCH_CONFIG;
    return type;
}

struct code_type member_type(struct interpreter *in, struct code_type object,
                             const struct token *name)
{
    if (object.flags & TYPE_DIM3)
        return scalar_type(VALUE_U32);
    for (struct declaration *field = name->symbol->declarations; field && object.record;
         field = field->next)
        if (field->scope == object.record && field->kind == DECLARES_VARIABLE)
            return declared_type(in, field, NULL, object);
    if (is_any(name, "gridDim blockDim clusterDim"))
        return dim3_type;
    return is(name, "dynamicSmemBytes") ? scalar_type(VALUE_U64) : unknown_type;
}

struct code_type type_of_declaration(struct interpreter *in, struct declaration *variable,
                                     struct code_type owner)
{
    return declared_type(in, variable, NULL, owner);
}
