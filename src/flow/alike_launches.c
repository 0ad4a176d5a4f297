#include "flow/alike_launches.h"

#include <stdlib.h>

#include "flow/conversions.h"
#include "flow/tracing.h"
#include "util/buffer.h"

enum { DEEPEST_PART = 4, NEAREST_GUARDS = 64 };

struct likeness_key {
    struct flow *f;
    struct buffer bytes;
    uint64_t inputs;
};

static void add_word(struct likeness_key *key, const void *word)
{
    buffer_add_bytes(&key->bytes, (const void *)&word, sizeof word);
}

/* Nothing is asked about what is lost, so all of that is alike. */
static void add_number(struct likeness_key *key, const struct formula *number)
{
    key->inputs |= inputs_of(number);
    add_word(key, number && !(number->input_bits & LOST_BIT) ? number : NULL);
}

/* The library's classes with no arguments are such as __half. */
static bool is_floating(const struct code_type *type)
{
    return is_real(type) || (is_record(type) && is_in_library(type->entity) && !type->arguments);
}

static void add_arguments(struct likeness_key *key, const struct arguments *arguments, int depth);

static void add_type(struct likeness_key *key, const struct code_type *type, int depth)
{
    if (is_floating(type)) {
        uint64_t size = size_of(&key->f->scopes, type->plain);
        buffer_add_bytes(&key->bytes, &size, sizeof size);
    } else if (depth && type->kind == TY_POINTER) {
        add_word(key, &key->f->pool);
        add_type(key, type->inner, depth - 1);
    } else if (depth && is_record(type) && type->arguments) {
        add_word(key, type->entity);
        add_arguments(key, type->arguments, depth - 1);
    } else {
        add_word(key, type);
    }
}

static void add_arguments(struct likeness_key *key, const struct arguments *arguments, int depth)
{
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct meaning *each = &arguments->all[i];
        if (each->kind == MEANS_TYPE)
            add_type(key, each->type, depth);
        else if (each->kind == MEANS_PACK)
            add_arguments(key, each->items, depth);
        else if (each->number)
            add_number(key, each->number);
        else
            add_word(key, each->datum->kind == DATUM_FUNCTIONS
                              ? (const void *)each->datum->overloads->latest
                              : each->datum);
    }
}

static void add_value(struct likeness_key *key, const struct datum *value, int depth)
{
    if (value->kind == DATUM_NUMBER) {
        add_number(key, value->number);
    } else if (value->kind == DATUM_PARTS && depth) {
        for (size_t i = 0; i < value->count; i++) {
            add_word(key, value->parts[i].key.which);
            add_value(key, value->parts[i].datum, depth - 1);
        }
        add_value(key, value->base, depth - 1);
    } else if (value->kind == DATUM_CHOICE && depth) {
        add_number(key, value->condition);
        add_value(key, value->arms[0], depth - 1);
        add_value(key, value->arms[1], depth - 1);
    } else if (value->kind == DATUM_OPEN &&
               (value->open->doubt.why || value->open->type->kind == TY_POINTER)) {
        add_number(key, value->open->bytes);
    } else if (value->kind == DATUM_ADDRESS && !value->cell->root->bytes) {
        add_word(key, NULL);
    } else {
        key->inputs |= value->kind == DATUM_OPEN ? inputs_of(value->open->number) : 0;
        add_word(key, value);
    }
}

static uint64_t place_key(const struct token *token)
{
    return token ? (uint64_t)token->file << 36 | (uint64_t)token->line << 12 | token->column : 0;
}

static void add_tokens(struct buffer *key, const struct token *at, const struct token *end)
{
    for (; at < end; at++)
        buffer_add_bytes(key, (const void *)&at->symbol, sizeof(const struct symbol *));
}

const void *launch_identity(struct flow *f, const struct visit *visit)
{
    const uint64_t place[] = {place_key(visit->mark), visit->mark->offset};
    struct buffer key = {0};
    buffer_add_bytes(&key, place, sizeof place);
    if (visit->mark->flags & FROM_MACRO) {
        add_tokens(&key, visit->kernel, visit->kernel_end);
        add_tokens(&key, visit->mark, visit->end);
    }
    const void *identity = map_add(&f->launch_identities, key.text, key.length, 0);
    free(key.text);
    return identity;
}

static void describe_visit(struct likeness_key *key, const struct visit *visit,
                           const struct call *call)
{
    const uint64_t places[] = {(uintptr_t)launch_identity(key->f, visit), place_key(visit->call),
                               (uintptr_t)visit->instance->definition,
                               (uintptr_t)visit->instance->outer};
    buffer_add_bytes(&key->bytes, places, sizeof places);
    add_arguments(key, visit->instance->arguments, DEEPEST_PART);
    add_number(key, visit->smem);
    for (int axis = X; axis < AXES; axis++) {
        add_number(key, visit->grid[axis]);
        add_number(key, visit->block[axis]);
    }
    for (size_t i = 0; i < call->count; i++)
        if (!is_real(call->arguments[i].type))
            add_value(key, value_of(key->f, call->arguments[i]), DEEPEST_PART);
}

static void add_guards(struct likeness_key *key, const struct guard *guard)
{
    for (int i = 0; guard && i < NEAREST_GUARDS; i++, guard = guard->before)
        if (inputs_of(guard->condition) & key->inputs && !(guard->condition->input_bits & LOST_BIT))
            add_word(key, guard->condition);
}

struct trace **trace_of_alike(struct flow *f, const struct visit *visit, const struct call *call)
{
    struct likeness_key key = {.f = f};
    describe_visit(&key, visit, call);
    add_guards(&key, visit->guard);
    struct trace **trace =
        map_add(&f->now.likenesses, key.bytes.text, key.bytes.length, sizeof(struct trace *));
    free(key.bytes.text);
    return trace;
}
