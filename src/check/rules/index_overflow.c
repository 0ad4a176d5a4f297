/* A value that reaches an address, or the guard of one, and wraps on its way. */
#include <stdlib.h>

#include "check/by_value.h"
#include "check/entries.h"
#include "check/harmless_wraps.h"
#include "check/kernel_entries.h"
#include "check/large_sizes.h"
#include "check/rules/rules.h"
#include "check/vain_checks.h"
#include "check/widening.h"
#include "flow/pitfalls.h"

enum { MOST_STEPS = 1500 };

/* Over all accesses of a launch. */
struct walk {
    struct map found; /* the expressions that have a condition */
    struct map tried; /* with their ways */
    struct map risks;
    VECTOR(struct suspicion) undecided;
    VECTOR(const struct polynomial *) stated; /* excesses, which the conditions keep at most 0 */
    int steps;
};

/* One formula of an access, on the way down to its narrow parts. */
struct descent {
    struct kernel_check *kernel;
    const struct access *access;
    const struct formula *whole; /* the offset, or a guard */
    struct walk *walk;
    bool is_widened; /* a result of the step gets 64 bits, too late */
};

/* As -row * cols does. A difference of sizes is taken to be as large as they are. */
static bool only_falls(struct algebra *algebra, const struct formula *part)
{
    const struct polynomial *value = meant_value(algebra, part);
    bool does =
        part->type == VALUE_I32 && polynomial_range(algebra, value).low < type_low(part->type);
    for (size_t i = 0; i < value->count && does; i++)
        does = value->terms[i].factor < 0 ||
               polynomial_range(algebra, monomial_polynomial(algebra, value->terms[i])).high <=
                   UINT16_MAX;
    return does;
}

/* How far from 0 it may go. */
static signed_wide room_of(struct algebra *algebra, const struct formula *part)
{
    return type_high(part->type) + only_falls(algebra, part);
}

/* A small offset says nothing of what it takes to get there. */
static void add_reach(const struct descent *descent, const struct fault *fault,
                      enum value_type type, struct text *text)
{
    const struct access *access = descent->access;
    signed_wide offset = outcome_at(&fault->question, access->offset).exact.whole;
    if (access->kind == ACCESS_STEP || access->indexed.kind != BUFFER_GLOBAL ||
        access->indexed.counts_elements || offset >= HUGE_WHOLE ||
        saturating_product(offset, access->unit, HUGE_WHOLE) < type_high(type) / 2)
        return;
    static const char units[][4] = {"KiB", "MiB", "GiB", "TiB", "PiB"};
    double amount = (double)offset * (double)access->unit / 1024;
    size_t unit = 0;
    for (; amount >= 1023 && unit + 1 < COUNT_OF(units); unit++)
        amount /= 1024;
    text_add(text, "%.*g %s", amount < 100 ? 2 : 4, amount, units[unit]);
    if (access->element) {
        text_add(text, " of ");
        spell_type(access->element, text);
    }
}

static const char *type_name(const struct kernel_check *kernel, enum value_type type)
{
    static const char names[][12] = {"int1", "int8", "uint8", "int16", "uint16", "int32", "uint32"};
    return kernel->trace->dialect == DIALECT_CUDA || type >= COUNT_OF(names) ? type_in_words(type)
                                                                             : names[type];
}

static void report(const struct descent *descent, const struct clause *way,
                   const struct formula *part, const struct fault *fault)
{
    struct kernel_check *kernel = descent->kernel;
    struct algebra *algebra = &kernel->algebra;
    struct outcome outcome = outcome_at(&fault->question, part);
    const struct node *node = expression_of(kernel->trace, descent->access, part);
    struct in_kernel place = place_in_kernel(kernel, node, &fault->question);
    struct text fix = {0};
    struct text reach = {0};
    struct text note = {0};
    describe_widening(kernel, descent->access, way, part, &fix);
    add_reach(descent, fault, part->type, &reach);
    place.fix = fix.s;
    place.reach = reach.s;
    if (fault->answer == ALWAYS) {
        text_add(&note, "in %s, ", witness_name(kernel, &place).s);
        describe_overflow(type_name(kernel, part->type), &outcome, code_of(node).s, &note);
        report_finding(kernel->check, &fault->question,
                       (struct site_finding){
                           RULE_INDEX_OVERFLOW,
                           fault->turns_on_data ? SEVERITY_WARNING : SEVERITY_ERROR, note.s, fix.s,
                           outcome.exact.whole < 0 ? NO_FIGURE : (wide)outcome.exact.whole,
                           (wide)type_high(part->type), .in_kernel = place});
        return;
    }
    text_add(&note, "%s, which wraps in %s", type_name(kernel, part->type),
             witness_name(kernel, &place).s);
    if (has_wide_constexpr(kernel, &fault->question))
        text_add(&note, ", unless Triton refuses so large a constexpr");
    place.note = note.s;
    const struct formula *ceiling = polynomial_formula(algebra, fault->ceiling);
    report_kernel_condition(
        kernel, fault,
        (struct condition){RULE_INDEX_OVERFLOW, .in_kernel = place,
                           .carriers = carriers_of(kernel, ceiling),
                           .is_meant_large = descent->is_widened || has_wide_size(ceiling)},
        polynomial_plus(algebra, fault->ceiling, -room_of(&kernel->algebra, part)),
        word_printf("%.70s fits %s", code_of(node).s, type_name(kernel, part->type)).s);
}

/* "i * n fits an int" holds for every instance, but those with constants may be errors. */
static bool is_said_in_words(const struct kernel_check *kernel, const struct node *node)
{
    const struct launch_check *check = kernel->check;
    uint64_t bits = volume_of(&check->launch, PART_GRID)->input_bits;
    if (check->visit->is_repeated || !(bits & ~(uint64_t)MARK_BITS) || bits & GIVEN_BIT)
        return false;
    struct source_place at = place_in_kernel(kernel, node, NULL).at;
    /* A product starts where the sum around it does. */
    struct word words = word_printf("%.70s fits ", code_of(node).s);
    for (size_t i = 0; i < check->site->conditions.count; i++) {
        const struct condition *each = &check->site->conditions.all[i];
        if (each->is_in_words && each->rule == RULE_INDEX_OVERFLOW && !each->is_from_call &&
            each->in_kernel.at.line == at.line && each->in_kernel.at.column == at.column &&
            starts_with(each->text, words.s) &&
            condition_has_root(check->sites, each, check->tally->root)) {
            leave_unmet(check);
            return true;
        }
    }
    return false;
}

/* A size that wraps to a huge size_t spoils its guard, though no thread may be there to pass it. */
static void find_wrap(struct kernel_check *kernel, const struct suspicion *suspicion,
                      struct fault *fault)
{
    const struct formula *test = suspicion->spoiled;
    test = test->operation == OP_NOT ? test->operand[0] : test;
    struct suspicion own = *suspicion;
    if (test->operation == OP_LESS && test->operand[0]->type == VALUE_U64 &&
        own.value->type == VALUE_I32 && !has_input_where(own.value, is_of_thread))
        own.spoiled = own.value;
    find_fault(kernel, &own, fault);
}

/* Sums and products wrap alike, so only the last of a run of them can tell whether it ends wrong.
 */
static void check_part(const struct descent *descent, const struct clause *way,
                       const struct formula *part)
{
    struct kernel_check *kernel = descent->kernel;
    way = where_arguments_fit(kernel, way, part);
    struct algebra *algebra = &kernel->algebra;
    const struct formula *size =
        only_falls(algebra, part)
            ? formula_binary(OP_SUBTRACT, exact_number(kernel, 0), exact(part))
            : part;
    struct suspicion suspicion = {way, size, exact_number(kernel, room_of(algebra, part)),
                                  descent->whole, .is_unsure = descent->access->is_unsure};
    if (polynomial_range(algebra, meant_value(algebra, size)).high <= room_of(algebra, part) ||
        is_stored_index(kernel, part))
        return;
    /* An array is left long before an int wraps, and one of 256 is a ring for a byte. */
    const struct indexed *indexed = &descent->access->indexed;
    if ((indexed->kind != BUFFER_GLOBAL && part->type >= VALUE_I32) ||
        (indexed->kind == BUFFER_ARRAY && !type_low(part->type) &&
         formula_equals(indexed->size, type_high(part->type) + 1)))
        return;
    suspicion.node = expression_of(kernel->trace, descent->access, part);
    /* A thread that its guard should keep out may wrap sooner than one that has an element. */
    const uintptr_t expression[] = {(uintptr_t)part, (uintptr_t)suspicion.node,
                                    descent->whole->type == VALUE_BOOL};
    if (map_find(&descent->walk->found, expression, sizeof expression) ||
        !map_add_key(&descent->walk->tried, (const void *[]){part, suspicion.node, way},
                     3 * sizeof(void *)))
        return;
    if (is_said_in_words(kernel, suspicion.node))
        return;
    struct fault fault;
    find_wrap(kernel, &suspicion, &fault);
    if (can_break(fault.answer)) {
        map_add_key(&descent->walk->found, expression, sizeof expression);
        report(descent, way, part, &fault);
        PUSH(descent->walk->stated,
             polynomial_plus(&kernel->algebra, fault.ceiling, -room_of(&kernel->algebra, part)));
    } else if (fault.answer == UNSURE) {
        PUSH(descent->walk->undecided, suspicion);
    }
    fault_close(&fault);
}

/* Whether it has a step that may leave its type, as far as the inputs' own ranges tell. */
static bool is_at_risk(const struct descent *descent, const struct formula *step)
{
    enum { SAFE = 1, AT_RISK };
    if (!step->operand[0] || formula_is_whole(step) || step->type > VALUE_EXACT)
        return false;
    struct algebra *algebra = &descent->kernel->algebra;
    char *known = map_add(&descent->walk->risks, &step, sizeof(const struct formula *), 1);
    if (*known)
        return *known == AT_RISK;
    bool is = (is_wrapping_step(step) || (step->is_assumed && step->operation >= OP_ADD)) &&
              (polynomial_range(algebra, meant_value(algebra, step)).high > type_high(step->type) ||
               only_falls(algebra, step));
    for (int i = 0; i < 3 && step->operand[i] && !is; i++)
        is = !drops_bits(descent->kernel, descent->access, step, i) &&
             is_at_risk(descent, step->operand[i]);
    *known = is ? AT_RISK : SAFE;
    return is;
}

/* What wraps on the way to blockDim or gridDim is the host's fault, and has a rule of its own. */
static bool is_launch_shape(const struct visit *visit, const struct formula *step)
{
    bool is = false;
    for (int axis = X; axis < AXES; axis++)
        is |= step == visit->block[axis] || step == visit->grid[axis];
    return is;
}

static void descend(const struct descent *outer, const struct clause *way,
                    const struct formula *step, const struct formula *user)
{
    struct descent own = *outer;
    const struct descent *descent = &own;
    struct kernel_check *kernel = descent->kernel;
    if (!is_at_risk(descent, step) || is_launch_shape(kernel->check->visit, step))
        return;
    own.is_widened = own.is_widened || is_widened_too_late(kernel, descent->access, step, user);
    bool is_part = is_wrapping_step(step) && !(user && carries_on(user, step));
    if (is_part &&
        !(step->operation == OP_CAST && drops_bits(descent->kernel, descent->access, step, 0)))
        check_part(descent, way, step);
    const struct clause *widened =
        !is_part && is_wrapping_step(step) ? where_widened_by_value(kernel, way, user, step) : NULL;
    if (widened)
        check_part(&(struct descent){kernel, own.access, step, .walk = own.walk}, widened, step);
    if (!is_new_pair(kernel, step, way))
        return;
    if (++descent->walk->steps > MOST_STEPS) {
        report_unchecked(kernel->check, RULE_INDEX_OVERFLOW);
        return;
    }
    if (step->is_assumed && step->operation >= OP_ADD)
        report_unchecked(kernel->check, RULE_INDEX_OVERFLOW);
    for (int i = 0; i < 3 && step->operand[i]; i++) {
        const struct formula *test = step->operand[0];
        bool is_chosen = i && step->operation >= OP_AND;
        if (is_chosen && (i == 2 || step->operation == OP_OR))
            test = negation(test);
        if (!drops_bits(descent->kernel, descent->access, step, i) &&
            is_at_risk(descent, step->operand[i]))
            descend(descent, is_chosen ? with_clause(kernel, way, test) : way, step->operand[i],
                    step);
    }
}

static bool has_short_step(const struct formula *offset)
{
    while (offset->operation == OP_CAST && offset->type >= VALUE_I32)
        offset = offset->operand[0];
    return offset->operation == OP_CAST;
}

static void check_access(struct kernel_check *kernel, const struct access *access,
                         struct walk *walk)
{
    bool is_global = access->indexed.kind == BUFFER_GLOBAL;
    const struct clause *way = way_to(kernel, access->guard);
    struct descent descent = {kernel, access, access->offset, .walk = walk};
    if (is_global && has_lost_index(access->offset))
        report_unchecked(kernel->check, RULE_INDEX_OVERFLOW);
    if (is_global || has_short_step(access->offset))
        descend(&descent, way, access->offset, NULL);
    for (; is_global && way != kernel->launch && access->kind != ACCESS_STEP; way = way->before) {
        descent.whole = way->written;
        /* In a loop, only what the guard lets through tells how far the passes go. */
        if (way->kind == OF_THREADS && share_thread(way->written, access->offset))
            descend(&descent, has_input_where(way->written, is_pass) ? way : way->before,
                    way->written, NULL);
    }
}

/* What can wrap only past the conditions that were found is no matter. */
static void settle_undecided(struct kernel_check *kernel, const struct walk *walk)
{
    if (!walk->undecided.count || is_given_up(kernel))
        return;
    for (size_t i = 0; i < walk->stated.count; i++)
        take_for_granted(kernel, walk->stated.all[i]);
    for (size_t i = 0; i < walk->undecided.count; i++) {
        if (!walk->stated.count || may_exceed(kernel, &walk->undecided.all[i])) {
            report_unchecked(kernel->check, RULE_INDEX_OVERFLOW);
            return;
        }
    }
}

static void check_accesses(struct kernel_check *kernel)
{
    struct walk walk = {0};
    for (size_t i = 0; i < kernel->trace->access_count; i++)
        check_access(kernel, &kernel->trace->accesses[i], &walk);
    settle_undecided(kernel, &walk);
    if (walk.undecided.count)
        leave_unmet(kernel->check);
    free(walk.undecided.all);
    free(walk.stated.all);
    map_free(&walk.found);
    map_free(&walk.tried);
    map_free(&walk.risks);
}

static void use_guards_of(struct kernel_check *kernel, const struct launch_check *check,
                          const struct formula *vain_checks)
{
    kernel->has_sizes &= kernel->vain_checks == vain_checks;
    kernel->check = check;
    kernel->vain_checks = vain_checks;
}

void check_index_overflow(struct kernel_check *kernel)
{
    const struct launch_check *whole = kernel->check;
    struct launch_check check = *whole;
    struct conjuncts guards;
    copy_conjuncts(&guards, whole->guards);
    check.guards = &guards;
    use_guards_of(kernel, &check, drop_vain_checks(&kernel->algebra, &guards));
    check_accesses(kernel);
    use_guards_of(kernel, whole, NULL);
}
