/* Functions whose meaning is known without their source: arithmetic, checks, and CUDA's queries. */
#include "device/profile.h"
#include "parse/scanner.h"
#include "source/arithmetic_calls.h"
#include "source/interpreter.h"

static const struct formula *call_of_one(struct interpreter *in, const struct call *call,
                                         const struct formula *a)
{
    static const struct {
        char names[24];
        enum operation operation;
    } functions[] = {{"ceil ceilf", OP_CEIL},
                     {"floor floorf", OP_FLOOR},
                     {"round roundf lround", OP_ROUND},
                     {"sqrt sqrtf", OP_SQRT},
                     {"log2 log2f", OP_LOG2}};
    const struct token *name = call->path.name;
    const char *text = name->symbol->text;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!is_any(name, functions[i].names))
            continue;
        a = text[strlen(text) - 1] == 'f' ? formula_cast(a, VALUE_FLOAT) : a;
        if (functions[i].operation == OP_CEIL)
            return ceiling(a, (struct place){PLACE_SLIP, call->path.first, call->end, NULL, NULL});
        return is(name, "lround") ? formula_cast(formula_unary(OP_ROUND, a), VALUE_I64)
                                  : formula_unary(functions[i].operation, a);
    }
    if (is_any(name, "abs labs llabs fabs"))
        return formula_binary(OP_MAX, a, formula_binary(OP_SUBTRACT, int_value(in, 0), a));
    return is_any(name, "move forward likely unlikely LIKELY UNLIKELY C10_LIKELY C10_UNLIKELY")
               ? a
               : NULL;
}

static const struct formula *call_of_two(struct interpreter *in, const struct token *name,
                                         const struct formula *a, const struct formula *b)
{
    const char *text = name->symbol->text;
    bool is_min = is_any(name, "min MIN umin fmin fminf");
    if (is_min || is_any(name, "max MAX umax fmax fmaxf")) {
        if (*text == 'M')
            note_assumption(&in->assumptions, text,
                            is_min ? "the smaller of two" : "the larger of two");
        if (*text == 'f')
            a = formula_cast(a, text[4] || (a->type == VALUE_FLOAT && b->type == VALUE_FLOAT)
                                    ? VALUE_FLOAT
                                    : VALUE_DOUBLE);
        return formula_binary(is_min ? OP_MIN : OP_MAX, a, b);
    }
    if (is_any(name, "pow powf"))
        return formula_binary(OP_POWER, formula_cast(a, text[3] ? VALUE_FLOAT : VALUE_DOUBLE), b);
    if (is_any(name, "__mul24 __umul24"))
        return formula_binary(OP_MULTIPLY, a, b);
    if (is(name, "__builtin_expect"))
        return a;
    if (!names_rounded_up_division(text))
        return NULL;
    /* How it is written is not known, so it is not blamed for an overflow. */
    note_assumption(&in->assumptions, text, "a rounded-up division");
    const struct formula *typed = formula_binary(OP_MIN, a, b);
    enum value_type type = typed->type < VALUE_EXACT ? typed->type : VALUE_I32;
    return typed->is_assumed ? formula_assumed(rounded_up_division(a, b), type)
                             : formula_cast(rounded_up_division(a, b), type);
}

/* assert, TORCH_CHECK, GGML_ASSERT, CHECK_LE and their kind. False if it is none. */
static bool honour_check(struct interpreter *in, const struct call *call)
{
    static const char comparisons[] = "_LT _GT _GE _LE _EQ _NE";
    const char *text = call->path.name->symbol->text;
    size_t length = strlen(text);
    bool is_check = strcasestr(text, "assert") || strstr(text, "CHECK") ||
                    strstr(text, "ENFORCE") || strstr(text, "REQUIRE");
    if (!is_check || call->count == 0 || strstr(text, "FALSE") || strstr(text, "NOT") ||
        strstr(text, "WARN"))
        return false;
    const struct formula *first =
        call->arguments[strcmp(text, "OP_REQUIRES") == 0 && call->count > 1].value;
    if (call->count > 1 && length > 3 && is_word_in(text + length - 3, comparisons)) {
        long kind = (strstr(comparisons, text + length - 3) - comparisons) / 4;
        const struct formula *second = call->arguments[1].value;
        first = kind >= 4  ? formula_binary(OP_EQUAL, first, second)
                : kind % 2 ? formula_binary(OP_LESS, second, first)
                           : formula_binary(OP_LESS, first, second);
        first = kind == 2 || kind == 3 || kind == 5 ? negation(first) : first;
    }
    /* CUDA_CHECK(status) wants 0, so only a truth value is a condition. */
    bool is_assert = strcmp(text, "assert") == 0;
    if (is_assert && names_find(in->names, "NDEBUG", strlen("NDEBUG")))
        return true;
    if ((first->type == VALUE_BOOL || is_assert) && !in->is_pasted)
        require(in, first);
    return first->type == VALUE_BOOL || is_assert;
}

static const struct formula *numeric_limit(struct interpreter *in, const struct call *call,
                                           const struct token *name)
{
    const struct template_arguments *of =
        read_template_arguments(in, call->path.qualifier_arguments);
    enum value_type value =
        of && of->count && is_scalar(of->all->type) ? of->all->type.value : VALUE_OBJECT;
    return value < VALUE_EXACT ? formula_whole(in->pool, value,
                                               is(name, "max") ? type_high(value) : type_low(value))
                               : NULL;
}

static const struct name *helper_of(struct interpreter *in, const struct call *call,
                                    const struct token *name)
{
    const char *whole =
        in->names && in->names->count ? spelling(in, call->path.first, name + 1) : "";
    const struct name *helper = names_find(in->names, whole, strlen(whole));
    return helper ? helper : names_find(in->names, name->symbol->text, strlen(name->symbol->text));
}

const struct formula *call_builtin(struct interpreter *in, const struct call *call)
{
    const struct token *name = call->path.name;
    const struct formula *values[MOST_HELPER_PARAMETERS + 1] = {int_value(in, 0)};
    const struct template_argument *type =
        call->template_arguments && call->template_arguments->count ? call->template_arguments->all
                                                                    : NULL;
    for (size_t i = 0; i < call->count && i < COUNT_OF(values); i++)
        values[i] = type && is_scalar(type->type)
                        ? formula_cast(call->arguments[i].value, type->type.value)
                        : call->arguments[i].value;
    const struct name *helper = helper_of(in, call, name);
    if (helper && helper->body && call->count) {
        const struct formula *value =
            call_given_helper(in->names, helper, values, call->count, name);
        return value->type == VALUE_EXACT ? formula_assumed(value, VALUE_I32) : value;
    }
    if (is_any(name, "exit abort _exit _Exit quick_exit terminate __builtin_unreachable "
                     "__builtin_trap AT_ERROR GGML_ABORT")) {
        end_path(in);
        return int_value(in, 0);
    }
    if (call->count == 0 && call->path.qualifier && is(call->path.qualifier, "numeric_limits") &&
        is_any(name, "max min lowest")) {
        return numeric_limit(in, call, name);
    }
    if (call->count == 3 && is(name, "clamp"))
        return formula_binary(OP_MIN, formula_binary(OP_MAX, values[0], values[1]), values[2]);
    if (call->count == 3 && is(name, "make_uint3"))
        return make_dim3(values, AXES);
    const struct formula *value = call->count == 1   ? call_of_one(in, call, *values)
                                  : call->count == 2 ? call_of_two(in, name, values[0], values[1])
                                                     : NULL;
    return value ? value : honour_check(in, call) ? int_value(in, 0) : NULL;
}

static void fill(struct interpreter *in, const struct call *call, size_t i, struct input input)
{
    const struct operand *target = &call->arguments[i];
    input.name = input.name ? input.name : target->variable ? target->variable->name : "";
    if (target->is_address)
        store(in, target,
              convert_value(
                  in, open_value(in, input.high ? scalar_type(VALUE_I32) : unknown_type, input),
                  input.high ? target->type : unknown_type));
}

bool call_cuda(struct interpreter *in, const struct call *call)
{
    enum { MOST_BLOCKS_PER_SM = 32, MOST_THREADS = 1024 };
    static const char most_blocks[] = "cudaOccupancyMaxActiveBlocksPerMultiprocessor";
    static const char best_block[] = "cudaOccupancyMaxPotentialBlockSize";
    const char *text = call->path.name->symbol->text;
    const struct input *attribute = call->count > 1 ? input_of(call->arguments[1].value) : NULL;
    if (call->count < 2)
        return false;
    if (strcmp(text, "cudaDeviceGetAttribute") == 0 && attribute &&
        property_of_attribute(attribute->name)) {
        fill(in, call, 0,
             (struct input){.name =
                                keep_text(in, "prop.%s", property_of_attribute(attribute->name))});
    } else if (strncmp(text, most_blocks, strlen(most_blocks)) == 0) {
        fill(in, call, 0, (struct input){.low = 1, .high = MOST_BLOCKS_PER_SM, .is_tuned = true});
    } else if (strncmp(text, best_block, strlen(best_block)) == 0) {
        fill(in, call, 0,
             (struct input){
                 .low = 1, .high = (signed_wide)MOST_BLOCKS_PER_SM * MOST_SMS, .is_tuned = true});
        fill(in, call, 1, (struct input){.low = WARP_SIZE, .high = MOST_THREADS, .is_tuned = true});
    } else {
        return false;
    }
    return true;
}
