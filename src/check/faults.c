#include "check/faults.h"

#include <stdlib.h>

#include "check/witness.h"
#include "formula/program.h"
#include "util/buffer.h"

enum { SIZES_BUDGET = 80, MOST_SIZE_TESTS = 12 };

static enum answer ask_for_point(struct kernel_check *kernel, const struct formula *hazard,
                                 bool takes_any, struct question *question)
{
    *question = (struct question){
        .form = {.hazards = {hazard},
                 .hazard_count = 1,
                 .axis = NO_AXIS,
                 .takes_any = takes_any,
                 .is_brief = true,
                 .hint = kernel->trace->dialect == DIALECT_CUDA ? NULL : hazard},
        .budget = kernel->check->visit->is_repeated ? SIZES_BUDGET / 4 : SIZES_BUDGET,
        .guards = NEAR_GUARDS,
        .is_of_kernel = true};
    if (formula_equals(hazard, false))
        return NEVER;
    for (size_t i = 0; i < kernel->accepted_count; i++)
        question->form.guards[question->form.guard_count++] = kernel->accepted[i];
    enum answer answer = ask(kernel->check, 0, question);
    return answer == IF_CHOSEN ? ALWAYS : answer;
}

enum answer ask_of_sizes(struct kernel_check *kernel, const struct formula *hazard,
                         struct question *question)
{
    return ask_for_point(kernel, hazard, false, question);
}

static bool is_not_loaded(const struct input *input)
{
    return !input->is_loaded;
}

static bool is_open_size(const struct input *input)
{
    return !input->is_of_thread && !input->is_given && !input->property && !input->lost;
}

/* A suspicion with its ceilings, and with what its way says. */
struct bounded {
    struct kernel_check *kernel;
    const struct suspicion *suspicion;
    const struct formula *value, *excess; /* as meant; the second is true above the limit */
    struct ceilings ceilings;             /* of the value less the limit */
    const struct formula *sizes;
    const struct formula *may_pass; /* the limit, in the sizes alone; null without a ceiling */
    bool turns_on_data, is_in_doubt;
    bool has_hidden_sizes; /* the value or a test has some, in a way that no fact tells */
};

/* A flag that is read from memory, and has no part in the value, is as any other data. */
static enum clause_kind kind_for(const struct bounded *bounded, const struct clause *clause)
{
    bool is_flag = clause->kind == OF_SIZES && !clause->meant->is_constant &&
                   !has_input_where(clause->meant, is_not_loaded) &&
                   !share_thread(clause->meant, bounded->value);
    return is_flag ? OF_DATA : clause->kind;
}

/* As (i + rank) % 8 has, whose ceiling is 7 for every rank. */
static bool hides_sizes(struct algebra *algebra, const struct polynomial *value)
{
    for (size_t i = 0; i < value->count; i++) {
        for (int j = 0; j < value->terms[i].degree; j++) {
            const struct atom *atom = &algebra->atoms.all[value->terms[i].atoms[j]];
            if (atom->varies && has_input_where(atom->formula, is_open_size))
                return true;
        }
    }
    return false;
}

static void read_way(struct bounded *bounded)
{
    const struct suspicion *suspicion = bounded->suspicion;
    struct algebra *algebra = &bounded->kernel->algebra;
    int tests = 0;
    bounded->has_hidden_sizes = hides_sizes(algebra, meant_value(algebra, suspicion->value));
    for (const struct clause *clause = suspicion->way; clause; clause = clause->before) {
        enum clause_kind kind = kind_for(bounded, clause);
        if (kind == OF_SIZES && (tests++ < MOST_SIZE_TESTS || clause->meant->is_constant))
            bounded->sizes = conjoined(bounded->sizes, clause->meant);
        else if (kind == OF_SIZES ||
                 (kind == OF_THREADS && clause->facts == facts_of(clause->before)))
            bounded->has_hidden_sizes |= has_input_where(clause->meant, is_open_size);
        bounded->turns_on_data |= kind >= OF_DATA;
        /* A value that wraps does so on any way, unless the way bounds it. */
        bounded->is_in_doubt |=
            kind == IN_DOUBT_CLAUSE &&
            (!suspicion->spoiled || share_thread(clause->meant, bounded->value));
    }
}

/* A grid that goes by the size of a type fits a kernel that does, whatever that size is. */
static bool can_have_witness(const struct bounded *bounded)
{
    const struct launch_formula *launch = &bounded->kernel->check->launch;
    return !bounded->is_in_doubt && !(bounded->excess->input_bits & LOST_BIT) &&
           !has_input_where(bounded->excess, is_unseen_constant) &&
           (bounded->suspicion->spoiled || bounded->suspicion->limit->is_constant ||
            !has_input_where(volume_of(launch, PART_GRID), is_unseen_constant));
}

/* False if the ceilings alone show that the value keeps its limit. */
static bool bound_suspicion(struct bounded *bounded, struct kernel_check *kernel,
                            const struct suspicion *suspicion, bool needs_witness)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *excess = meant_difference(algebra, suspicion->value, suspicion->limit);
    if (polynomial_range(algebra, excess).high <= 0)
        return false;
    *bounded =
        (struct bounded){kernel, suspicion, .value = meant_formula(algebra, suspicion->value)};
    bounded->excess =
        formula_binary(OP_LESS, meant_formula(algebra, suspicion->limit), bounded->value);
    read_way(bounded);
    /* It could be shown safe at best, which would change nothing. */
    if ((bounded->sizes && formula_equals(bounded->sizes, false)) ||
        (needs_witness && is_given_up(kernel) && !can_have_witness(bounded)))
        return false;
    bounded->ceilings = ceilings_of(algebra, facts_of(suspicion->way), excess, 0);
    for (size_t i = 0; i < bounded->ceilings.count; i++)
        if (stays_at_most_zero(kernel, suspicion->way, bounded->ceilings.all[i]))
            return false;
    return true;
}

/* "0 < a - b" as "b < a", which the search narrows better. */
static const struct formula *is_positive(struct algebra *algebra, const struct polynomial *a)
{
    const struct polynomial *losses = polynomial_losses(algebra, a);
    struct interval range = polynomial_range(algebra, a);
    if (range.low > 0 || range.high <= 0)
        return formula_whole(algebra->pool, VALUE_BOOL, range.low > 0);
    return formula_binary(OP_LESS, polynomial_formula(algebra, losses),
                          polynomial_formula(algebra, polynomial_sum(algebra, a, 1, losses)));
}

/* Each ceiling is above the limit, and each test on the way lets some thread through. */
static const struct formula *threads_may_pass(const struct bounded *bounded)
{
    struct algebra *algebra = &bounded->kernel->algebra;
    const struct fact *launch = facts_of(bounded->kernel->launch);
    const struct formula *hazard = NULL;
    int tests = 0;
    if (!bounded->ceilings.count)
        return NULL;
    for (size_t i = 0; i < bounded->ceilings.count; i++)
        hazard = conjoined(hazard, is_positive(algebra, bounded->ceilings.all[i]));
    for (const struct fact *fact = facts_of(bounded->suspicion->way);
         fact != launch && tests++ < MOST_SIZE_TESTS; fact = fact->before) {
        if (!polynomial_varies(algebra, fact->margin))
            continue;
        struct ceilings room = ceilings_of(algebra, launch, fact->margin, -HUGE_WHOLE);
        const struct polynomial *count = room.count ? polynomial_plus(algebra, *room.all, 1) : NULL;
        if (count && !(polynomial_formula(algebra, fact->margin)->input_bits & LOST_BIT))
            hazard = conjoined(hazard, is_positive(algebra, count));
    }
    return hazard;
}

static const struct formula *hazard_of(const struct bounded *bounded)
{
    return bounded->may_pass && bounded->sizes ? conjoined(bounded->may_pass, bounded->sizes)
                                               : bounded->may_pass;
}

static enum answer search_sizes(const struct bounded *bounded, bool takes_any,
                                struct question *question)
{
    struct kernel_check *kernel = bounded->kernel;
    const struct formula *hazard = hazard_of(bounded);
    *question = (struct question){0};
    if (!hazard || (!formula_equals(hazard, false) && kernel->searches_left-- <= 0))
        return UNSURE;
    return ask_for_point(kernel, hazard, takes_any, question);
}

bool may_exceed(struct kernel_check *kernel, const struct suspicion *suspicion)
{
    struct bounded bounded;
    struct question question;
    if (!bound_suspicion(&bounded, kernel, suspicion, false))
        return false;
    bounded.may_pass = threads_may_pass(&bounded);
    kernel->searches_left++;
    enum answer answer = search_sizes(&bounded, true, &question);
    range_close(&question.range);
    return answer != NEVER;
}

static bool add_guard(struct range_question *form, const struct formula *guard)
{
    if (formula_equals(guard, true))
        return true;
    if (form->guard_count < MOST_GUARDS)
        form->guards[form->guard_count++] = guard;
    return form->guard_count < MOST_GUARDS;
}

/* False if it has too many guards or inputs. */
static bool open_witness(const struct bounded *bounded, struct question *question)
{
    const struct kernel_check *kernel = bounded->kernel;
    const struct launch_check *check = kernel->check;
    const struct suspicion *suspicion = bounded->suspicion;
    struct range_question *form = &question->form;
    bool fits = true;
    *form = (struct range_question){check->record, .subject = check->subject, .axis = NO_AXIS,
                                    .memory = check->memory};
    if (suspicion->spoiled) {
        form->launch.part[PART_SMEM] = suspicion->spoiled;
        form->risks = MAY_WRAP;
        add_guard(form, bounded->excess);
    } else {
        form->hazards[form->hazard_count++] = bounded->excess;
        form->hint = kernel->trace->dialect == DIALECT_CUDA ? NULL : bounded->excess;
    }
    for (const struct clause *clause = suspicion->way; clause; clause = clause->before) {
        if (kind_for(bounded, clause) >= OF_DATA)
            continue;
        fits &= add_guard(form, clause->meant);
        if (!suspicion->spoiled && clause->written != clause->meant)
            fits &= add_guard(form, clause->written);
    }
    for (size_t i = 0; i < kernel->accepted_count; i++)
        fits &= add_guard(form, kernel->accepted[i]);
    path_add_guards(check, NEAR_GUARDS, form);
    return range_open(&question->range, form) && fits;
}

/* A ceiling that is above the limit for all sizes gives no condition. */
static bool says_when(const struct bounded *bounded, const struct polynomial *ceiling)
{
    struct algebra *algebra = &bounded->kernel->algebra;
    return !is_constant_polynomial(ceiling) &&
           (bounded->ceilings.count == 1 || bounded->suspicion->spoiled ||
            !stays_at_most_zero(
                bounded->kernel, NULL,
                polynomial_sum(algebra, constant_polynomial(algebra, 1), -1, ceiling)));
}

static const struct polynomial *lowest_ceiling(const struct bounded *bounded,
                                               const struct question *question)
{
    struct algebra *algebra = &bounded->kernel->algebra;
    const struct polynomial *lowest = NULL;
    signed_wide least = HUGE_WHOLE;
    for (size_t i = 0; i < bounded->ceilings.count; i++) {
        const struct polynomial *each = bounded->ceilings.all[i];
        signed_wide value = outcome_at(question, polynomial_formula(algebra, each)).exact.whole;
        if (!says_when(bounded, each))
            value += HUGE_WHOLE / 2;
        if (!lowest || value < least) {
            lowest = each;
            least = value;
        }
    }
    return lowest;
}

/* -D may give a range, but the sizes must not matter. */
static bool has_moved(const struct range *sizes, const struct question *witness)
{
    bool has = false;
    for (size_t i = 0; i < sizes->own_inputs; i++) {
        const struct formula *input = sizes->program.inputs.all[i];
        has |= is_open_size(input_of(input)) &&
               outcome_at(witness, input).host.whole != sizes->search.point[i];
    }
    return has;
}

/* The address of a scratch formula will be another's. */
static void add_lasting_key(struct buffer *key, const struct formula *formula)
{
    struct program program = {0};
    program_add(&program, formula);
    for (const struct step *step = program.steps.all;
         step < program.steps.all + program.steps.count; step++) {
        const struct formula *own = step->formula;
        const uint64_t words[] = {own->operation,
                                  own->type,
                                  step->operand[0],
                                  step->operand[1],
                                  step->operand[2],
                                  own->is_constant  ? (uint64_t)own->outcome.host.whole
                                  : own->is_scratch ? 0
                                                    : (uintptr_t)own->detail};
        buffer_add_bytes(key, words, sizeof words);
    }
    program_free(&program);
}

/* The instances of a template mostly index alike. Null where one of them may yet be an error. */
static bool *said_before(const struct bounded *bounded)
{
    const struct launch_check *check = bounded->kernel->check;
    if (!bounded->ceilings.count || is_constant_polynomial(*bounded->ceilings.all))
        return NULL;
    const struct formula *hazard = hazard_of(bounded);
    const uintptr_t place[] = {(uintptr_t)check->site,
                               check->site->edition,
                               (uintptr_t)bounded->suspicion->node,
                               check->visit->call ? check->visit->call->line : 0,
                               (uintptr_t)check->subject->device,
                               check->tally->in_hand};
    struct buffer key = {0};
    buffer_add_bytes(&key, place, sizeof place);
    add_lasting_key(&key, hazard);
    for (size_t i = 0; i < check->guards->count; i++)
        if (inputs_of(check->guards->all[i]) & inputs_of(hazard))
            buffer_add_bytes(&key, (const void *)&check->guards->all[i],
                             sizeof(const struct formula *));
    bool *is_said = hazard->input_bits & GIVEN_BIT
                        ? NULL
                        : map_add(check->said, key.text, key.length, sizeof(bool));
    free(key.text);
    return is_said;
}

/* The configs of a tuner mostly share a ceiling, and one condition on it serves them all. */
static bool *ceiling_said(const struct bounded *bounded, const struct polynomial *ceiling)
{
    const struct launch_check *check = bounded->kernel->check;
    if (check->visit->dialect != DIALECT_TRITON)
        return NULL;
    const struct formula *formula = polynomial_formula(&bounded->kernel->algebra, ceiling);
    const uintptr_t place[] = {(uintptr_t)check->site,
                               (uintptr_t)bounded->suspicion->node,
                               (uintptr_t)check->visit->call,
                               check->visit->is_repeated,
                               (uintptr_t)check->subject->device,
                               check->tally->in_hand};
    struct buffer key = {0};
    if (formula->is_constant || formula->input_bits & GIVEN_BIT)
        return NULL;
    buffer_add_bytes(&key, place, sizeof place);
    add_lasting_key(&key, formula);
    bool *is_said = map_add(check->said, key.text, key.length, sizeof(bool));
    free(key.text);
    return is_said;
}

static bool has_said_ceiling(const struct bounded *bounded)
{
    for (size_t i = 0; i < bounded->ceilings.count; i++) {
        const bool *is_said = ceiling_said(bounded, bounded->ceilings.all[i]);
        if (is_said && *is_said)
            return true;
    }
    return false;
}

/* A size that wraps does no harm while an index of 0 is all that it is multiplied by. */
static const struct formula *has_second_indices(const struct bounded *bounded)
{
    struct kernel_check *kernel = bounded->kernel;
    const struct visit *visit = kernel->check->visit;
    const struct formula *one = exact_number(kernel, 1);
    const struct formula *all = NULL;
    for (int axis = X; axis < AXES && bounded->suspicion->spoiled; axis++) {
        const struct formula *index = kernel->trace->block_index[axis];
        if (has_input(bounded->suspicion->spoiled, index) && !has_input(bounded->value, index) &&
            !visit->grid[axis]->is_constant)
            all =
                conjoined(all, formula_binary(OP_LESS, one,
                                              meant_formula(&kernel->algebra, visit->grid[axis])));
    }
    return all;
}

/* Also by a tuner that is out of sight, which picks only tiles that compile. */
static bool is_stopped_by_host(const struct kernel_check *kernel, const struct question *witness)
{
    bool is = kernel->vain_checks && !outcome_at(witness, kernel->vain_checks).host.whole;
    for (size_t i = 0; i < kernel->trace->lane_count && !is; i++) {
        const struct formula *length = kernel->trace->lanes[i].count;
        signed_wide count =
            has_input_where(length, is_config) ? outcome_at(witness, length).host.whole : 0;
        is = count & (count - 1);
    }
    return is;
}

static enum answer search_for_fault(const struct bounded *bounded, struct fault *fault)
{
    struct question sizes;
    enum answer answer = search_sizes(bounded, false, &sizes);
    bool is_known = can_have_witness(bounded);
    bool is_closed =
        answer != NEVER && sizes.form.hazard_count && (*sizes.form.hazards)->is_constant;
    enum witness witness = MAYBE_A_WITNESS;
    if (((can_break(answer) && is_known) || is_closed) && open_witness(bounded, &fault->question)) {
        /* Only where no size is open does it matter that there surely is none. */
        fault->question.form.is_brief = !is_closed;
        witness = find_witness(bounded->kernel, &sizes, &fault->question, bounded->value,
                               bounded->excess, bounded->suspicion->is_unsure);
    }
    if (answer == NEVER || (is_closed && witness == NO_WITNESS))
        answer = NEVER;
    else if (witness != A_WITNESS || !is_known ||
             is_stopped_by_host(bounded->kernel, &fault->question))
        answer = UNSURE;
    else if (answer == ALWAYS &&
             (bounded->has_hidden_sizes || has_moved(&sizes.range, &fault->question)))
        answer = SOMETIMES;
    fault->question.may_break_sooner = sizes.may_break_sooner;
    range_close(&sizes.range);
    return answer;
}

void find_fault(struct kernel_check *kernel, const struct suspicion *suspicion, struct fault *fault)
{
    struct bounded bounded;
    fault->answer = NEVER;
    fault->question.range.program = (struct program){0};
    fault->question.range.bounds = (struct bounds){0};
    if (!bound_suspicion(&bounded, kernel, suspicion, true) || has_said_ceiling(&bounded))
        return;
    bounded.may_pass = threads_may_pass(&bounded);
    bool *is_said = said_before(&bounded);
    if (is_said && *is_said)
        return;
    *fault = (struct fault){.sizes = bounded.sizes, .turns_on_data = bounded.turns_on_data};
    fault->answer = search_for_fault(&bounded, fault);
    const struct formula *further = fault->answer == UNSURE && fault->question.range.question
                                        ? has_second_indices(&bounded)
                                        : NULL;
    if (further) {
        fault_close(fault);
        fault->question = (struct question){0};
        bounded.sizes = conjoined(bounded.sizes, further);
        fault->answer = can_break(search_for_fault(&bounded, fault)) ? SOMETIMES : UNSURE;
    }
    if (is_said)
        *is_said = fault->answer == SOMETIMES || fault->answer == UNSURE;
    if (!can_break(fault->answer))
        return;
    const struct polynomial *lowest = lowest_ceiling(&bounded, &fault->question);
    fault->ceiling = meant_operation(&kernel->algebra, OP_ADD, lowest,
                                     meant_value(&kernel->algebra, suspicion->limit));
    if (fault->answer == SOMETIMES && suspicion->spoiled &&
        (is_said = ceiling_said(&bounded, lowest)))
        *is_said = true;
}

void fault_close(struct fault *fault)
{
    range_close(&fault->question.range);
}
