#include "python/opens.h"

#include "formula/program.h"
#include "parse/scanner.h"

const char too_many_steps[] = "its function takes more steps than are followed";

/* An input that has no variable's name yet. */
struct renaming {
    const struct formula **slot;
    bool is_used; /* it has been read again */
};

const struct object *open_value(struct python *p, struct open open)
{
    struct object *value = new_value(p, PY_OPEN);
    value->open = python_copy(p, &open, sizeof open);
    return value;
}

const struct object *lost_value(struct python *p, const struct node *node, const char *why)
{
    return open_value(p, (struct open){"?", {why, node ? node->first : NULL}, .is_nameless = true});
}

const struct object *open_result(struct python *p, const struct node *node)
{
    return open_value(p, (struct open){source_text(p, node), .traits.low = 1, .is_nameless = true});
}

const struct object *open_part(struct python *p, struct open *whole, const void *key,
                               const char *name)
{
    const struct object **part = remembered(p, whole, key, sizeof(const struct object *));
    if (!*part)
        *part = open_value(p, (struct open){keep_text(&p->flow, "%s", name), whole->doubt,
                                            .traits = {.low = 1,
                                                       .is_parameter = whole->traits.is_parameter,
                                                       .is_setting = whole->traits.is_setting,
                                                       .is_fixed = whole->traits.is_fixed,
                                                       .role = whole->traits.role},
                                            .is_nameless = strchr(name, '[')});
    return *part;
}

void set_open_part(struct python *p, struct open *whole, const void *key, const struct object *part)
{
    *(const struct object **)remembered(p, whole, key, sizeof(const struct object *)) = part;
}

static const struct formula *given_axis(struct python *p, const struct name *given, int axis)
{
    struct flow *f = &p->flow;
    if (!given->is_range || f->is_pasted) {
        const struct formula *number = number_formula(given->axis[axis], f->pool);
        return is_real_type(number->type) && !given->axis[axis].is_rounded
                   ? number
                   : formula_cast(number, VALUE_EXACT);
    }
    const struct formula **range = remembered(p, given, NULL, sizeof(const struct formula *));
    if (!*range)
        *range = formula_input(f->pool, VALUE_I64,
                               (struct input){keep_text(f, "%.*s", (int)given->length, given->text),
                                              given->low, given->high, .is_given = true});
    return formula_cast(*range, VALUE_EXACT);
}

const struct object *given_value(struct python *p, const char *name)
{
    const struct name *given = names_find(p->flow.given, name, strlen(name));
    const struct object *axes[AXES];
    int count = 0;
    if (!given || given->body)
        return NULL;
    for (; !count || count < given->axes; count++)
        axes[count] = number_value(p, given_axis(p, given, count));
    return count > 1 ? items_value(p, PY_TUPLE, axes, (size_t)count) : *axes;
}

static const struct formula *given_number(struct python *p, const char *name)
{
    const struct object *given = p->flow.given->count ? given_value(p, name) : NULL;
    return given && given->kind == PY_NUMBER ? given->number : NULL;
}

/* Who goes by a name in this reading. */
struct claim {
    struct input *input;
    const char *spelling; /* that the input had before a variable named it; or null */
    bool has_alias;
};

/* A reading leaves the names of modules' inputs as they are, for the next one. */
static struct claim *claim_of(struct python *p, const char *name)
{
    struct claim *lasting = map_find(&p->lasting_names, name, strlen(name));
    struct claim *claim =
        map_add_text(p->loading ? &p->lasting_names : &p->input_names, name, sizeof *claim);
    if (lasting && lasting != claim && !claim->input)
        *claim =
            (struct claim){lasting->input, .has_alias = claim->has_alias || lasting->has_alias};
    return claim;
}

/*
 * Two inputs of one name would be taken for a variable that has changed. One that has only
 * borrowed the name goes back to its own spelling; else the later one gets a mark.
 */
static void give_name(struct python *p, struct input *input, const char *name)
{
    struct claim *claim = claim_of(p, input->name = name);
    for (size_t count = 2; claim->input && !claim->spelling; count++) {
        input->name = count < 4
                          ? keep_text(&p->flow, "%s'", input->name)
                          : keep_text(&p->flow, "%.300s#%zu", name, p->input_names.count + count);
        claim = claim_of(p, input->name);
    }
    struct claim before = *claim;
    *claim = (struct claim){input, .has_alias = before.has_alias};
    if (before.input)
        give_name(p, before.input, before.spelling);
}

static const struct formula *new_input(struct python *p, enum value_type type, struct input traits)
{
    const struct formula *input = formula_input(p->flow.pool, type, traits);
    /* A loop is tried several times, and two loops mostly name their variables alike. */
    if (!p->flow.is_pasted && traits.role != ROLE_HOST_COUNTER)
        give_name(p, input_of(input), traits.name);
    return input;
}

static struct renaming *renaming_of(struct python *p, const struct formula *number)
{
    const struct input *input = input_of(formula_bare(number));
    return input ? map_find(&p->renamings, &input, sizeof(const struct input *)) : NULL;
}

const struct formula *input_in(struct python *p, const struct formula **slot, struct input traits)
{
    struct renaming *renaming = *slot ? renaming_of(p, *slot) : NULL;
    if (renaming)
        renaming->is_used = true;
    if (*slot || (*slot = given_number(p, traits.name)))
        return *slot;
    traits.name = keep_text(&p->flow, "%s", traits.name);
    traits.high = traits.high ? traits.high : INT64_MAX;
    traits.low -= traits.low == 1 && p->flow.lets_sizes_be_empty && traits.role != ROLE_CONFIG;
    const struct formula *input = new_input(p, VALUE_I64, traits);
    const void *key = input->detail;
    *(struct renaming *)map_add(&p->renamings, &key, sizeof key, sizeof *renaming) =
        (struct renaming){.slot = slot};
    return *slot = formula_cast(input, VALUE_EXACT);
}

const struct formula *open_as_number(struct python *p, struct open *open)
{
    struct input traits = open->traits;
    struct doubt doubt = open->doubt;
    if (open->number || (*open->name != '?' && (open->number = given_number(p, open->name))))
        return open->number;
    if (open->is_float && !doubt.why)
        doubt.why = keep_text(&p->flow, "%s is a floating-point input", open->name);
    if (doubt.why)
        return open->number = formula_cast(lost_number(&p->flow, VALUE_I64, doubt), VALUE_EXACT);
    traits.name = open->name;
    input_in(p, &open->number, traits);
    struct renaming *renaming = renaming_of(p, open->number);
    if (renaming && !open->is_nameless)
        renaming->slot = NULL;
    return open->number;
}

const struct formula *open_flag(struct python *p, const struct open *open, const void *key,
                                const char *name)
{
    const struct formula **flag = remembered(p, &open->truth, key, sizeof(const struct formula *));
    if (!*flag && open->doubt.why)
        *flag = doubtful_flag(&p->flow, open->doubt, 0);
    if (!*flag)
        *flag =
            new_input(p, VALUE_BOOL,
                      (struct input){keep_text(&p->flow, "%.100s", name), 0, 1,
                                     .is_parameter = open->traits.is_parameter,
                                     .is_fixed = open->traits.is_fixed, .role = open->traits.role});
    return *flag;
}

static void borrow_name(struct python *p, struct input *input, const char *name)
{
    struct claim *claim = claim_of(p, name);
    struct claim *own = claim_of(p, input->name);
    if (claim->input)
        return;
    if (own->input == input)
        own->input = NULL;
    *claim = (struct claim){input, input->name, claim->has_alias};
    input->name = name;
}

static const struct object *named_number(struct python *p, const struct object *value,
                                         const char *name)
{
    struct formula *bare = (struct formula *)formula_bare(value->number);
    struct renaming *renaming = renaming_of(p, bare);
    if (!bare->is_constant && !input_of(bare) && !bare->alias && !(bare->input_bits & LOST_BIT)) {
        struct claim *claim = claim_of(p, name);
        bare->alias = claim->input || claim->has_alias ? NULL : name;
        claim->has_alias = true;
    }
    if (!renaming || !renaming->slot)
        return value;
    const struct formula *given = given_number(p, name);
    if (given) {
        if (renaming->is_used)
            require(&p->flow, formula_binary(OP_EQUAL, value->number, given));
        *renaming->slot = given;
        value = number_value(p, given);
    } else {
        borrow_name(p, input_of(bare), name);
    }
    renaming->slot = NULL;
    return value;
}

const struct object *named_by(struct python *p, const struct object *value, const char *name)
{
    if (strcmp(name, "_") == 0)
        return value;
    if (value->kind == PY_NUMBER)
        return named_number(p, value, name);
    if (value->kind != PY_OPEN || !value->open->is_nameless)
        return value;
    struct open *open = value->open;
    open->is_nameless = false;
    /* The old name may be the one that -D has. */
    if (*open->name == '?' || !given_number(p, open->name))
        open->name = name;
    if (open->number)
        open->number = named_number(p, number_value(p, open->number), name)->number;
    return value;
}

static void forget_within(struct python *p, const struct object *value, const struct node *node,
                          int depth)
{
    static const char why[] = "code that is out of sight may have changed it";
    if (!value || !depth || p->flow.scopes.steps++ > p->last_step)
        return;
    for (uint32_t i = 0; (value->kind == PY_TUPLE || value->kind == PY_ENTRIES) && i < value->count;
         i++)
        forget_within(p, value->items[i], node, depth - 1);
    for (int arm = 0; value->kind == PY_CHOICE && arm < 2; arm++)
        forget_within(p, value->arms[arm], node, depth - 1);
    bool holds = value->kind == PY_LIST || value->kind == PY_DICT;
    struct cell *cell = holds ? value->cell : value->kind == PY_OPEN ? value->open->fields : NULL;
    for (; cell; cell = cell->next_alias) {
        const struct object *before = cell_value(cell);
        /* Open items stay so, but they need not be those that were read or stored. */
        if (before && before->kind == PY_OPEN && holds)
            write_value(p, cell,
                        open_value(p, (struct open){before->open->name, before->open->doubt,
                                                    .traits = before->open->traits}));
        if (!before || before->kind == PY_OPEN || before->kind >= PY_FUNCTION)
            continue;
        write_value(p, cell, lost_value(p, node, why));
        forget_within(p, before, node, depth - 1);
    }
}

void forget_contents(struct python *p, const struct object *value, const struct node *node)
{
    enum { DEEPEST_CONTENTS = 30 };
    forget_within(p, value, node, DEEPEST_CONTENTS);
}

bool turns_on_config(const struct formula *formula)
{
    return has_input_where(formula, is_config);
}
