#include "check/faults.h"

#include <string.h>

#include "formula/program.h"

enum { SIZES_BUDGET = 300, WITNESS_BUDGET = 160, MOST_SIZE_TESTS = 8, FURTHER = 4096 };

enum answer ask_of_sizes(struct kernel_check *kernel, const struct formula *hazard,
                         struct question *question)
{
    *question = (struct question){.form = {.hazards = {hazard}, .hazard_count = 1, .axis = NO_AXIS},
                                  .budget = SIZES_BUDGET,
                                  .is_of_kernel = true};
    if (formula_equals(hazard, false))
        return NEVER;
    for (size_t i = 0; i < kernel->accepted_count; i++)
        question->form.guards[question->form.guard_count++] = kernel->accepted[i];
    enum answer answer = ask(kernel->check, 0, question);
    return answer == IF_CHOSEN ? ALWAYS : answer;
}

static bool is_not_loaded(const struct input *input)
{
    return !input->is_loaded;
}

static bool is_fixed(const struct input *input)
{
    return input->is_fixed;
}

static bool is_open_size(const struct input *input)
{
    return !input->is_of_thread && !input->is_given && !input->property && !input->lost;
}

/* What a suspicion's way says, by kind. */
struct inquiry {
    struct kernel_check *kernel;
    const struct suspicion *suspicion;
    const struct formula *value, *excess; /* as meant; the second is true above the limit */
    struct ceilings ceilings;             /* of the value less the limit */
    const struct formula *sizes;
    bool turns_on_data, is_in_doubt;
    bool has_hidden_sizes; /* a test of the threads has some, in a way that no fact tells */
};

/* A flag that is read from memory, and has no part in the value, is as any other data. */
static enum clause_kind kind_for(const struct inquiry *inquiry, const struct clause *clause)
{
    bool is_flag = clause->kind == OF_SIZES && !clause->meant->is_constant &&
                   !has_input_where(clause->meant, is_not_loaded) &&
                   !share_thread(clause->meant, inquiry->value);
    return is_flag ? OF_DATA : clause->kind;
}

static const struct formula *both(const struct formula *a, const struct formula *b)
{
    return a ? formula_binary(OP_AND, a, b) : b;
}

static void read_way(struct inquiry *inquiry)
{
    const struct suspicion *suspicion = inquiry->suspicion;
    int tests = 0;
    inquiry->is_in_doubt = suspicion->is_unsure;
    for (const struct clause *clause = suspicion->way; clause; clause = clause->before) {
        enum clause_kind kind = kind_for(inquiry, clause);
        if (kind == OF_SIZES && (tests++ < MOST_SIZE_TESTS || clause->meant->is_constant))
            inquiry->sizes = both(inquiry->sizes, clause->meant);
        else if (kind == OF_SIZES ||
                 (kind == OF_THREADS && clause->facts == facts_of(clause->before)))
            inquiry->has_hidden_sizes |= has_input_where(clause->meant, is_open_size);
        inquiry->turns_on_data |= kind >= OF_DATA;
        /* A value that wraps does so on any way, unless the way bounds it. */
        inquiry->is_in_doubt |=
            kind == IN_DOUBT_CLAUSE &&
            (!suspicion->spoiled || share_thread(clause->meant, inquiry->value));
    }
}

/* False if the ceilings alone show that the value keeps its limit. */
static bool open_inquiry(struct inquiry *inquiry, struct kernel_check *kernel,
                         const struct suspicion *suspicion)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *excess =
        meant_operation(algebra, OP_SUBTRACT, meant_value(algebra, suspicion->value),
                        meant_value(algebra, suspicion->limit));
    if (polynomial_range(algebra, excess).high <= 0)
        return false;
    *inquiry =
        (struct inquiry){kernel, suspicion, meant_formula(algebra, suspicion->value),
                         .ceilings = ceilings_of(algebra, facts_of(suspicion->way), excess, 0)};
    if (inquiry->ceilings.count && polynomial_range(algebra, *inquiry->ceilings.all).high <= 0)
        return false;
    inquiry->excess =
        formula_binary(OP_LESS, meant_formula(algebra, suspicion->limit), inquiry->value);
    read_way(inquiry);
    return !inquiry->sizes || !formula_equals(inquiry->sizes, false);
}

/* "0 < a - b" as "b < a", which the search narrows better. */
static const struct formula *is_positive(struct algebra *algebra, const struct polynomial *a)
{
    const struct polynomial *losses = constant_polynomial(algebra, 0);
    struct interval range = polynomial_range(algebra, a);
    if (range.low > 0 || range.high <= 0)
        return formula_whole(algebra->pool, VALUE_BOOL, range.low > 0);
    for (size_t i = 0; i < a->count; i++)
        if (a->terms[i].factor < 0)
            losses = polynomial_sum(algebra, losses, -1, monomial_polynomial(algebra, a->terms[i]));
    return formula_binary(OP_LESS, polynomial_formula(algebra, losses),
                          polynomial_formula(algebra, polynomial_sum(algebra, a, 1, losses)));
}

/* Each ceiling is above the limit, and each test on the way lets some thread through. */
static const struct formula *hazard_of(const struct inquiry *inquiry)
{
    struct algebra *algebra = &inquiry->kernel->algebra;
    const struct fact *launch = facts_of(inquiry->kernel->launch);
    const struct formula *hazard = NULL;
    int tests = 0;
    for (size_t i = 0; i < inquiry->ceilings.count; i++)
        hazard = both(hazard, is_positive(algebra, inquiry->ceilings.all[i]));
    for (const struct fact *fact = facts_of(inquiry->suspicion->way);
         fact != launch && tests++ < MOST_SIZE_TESTS; fact = fact->before) {
        struct ceilings room = ceilings_of(algebra, launch, fact->margin, -HUGE_WHOLE);
        const struct polynomial *count = room.count ? polynomial_plus(algebra, *room.all, 1) : NULL;
        if (count && !(polynomial_formula(algebra, fact->margin)->input_bits & LOST_BIT))
            hazard = both(hazard, is_positive(algebra, count));
    }
    return inquiry->sizes ? both(hazard, inquiry->sizes) : hazard;
}

static enum answer search_sizes(const struct inquiry *inquiry, struct question *question)
{
    struct kernel_check *kernel = inquiry->kernel;
    const struct formula *hazard = inquiry->ceilings.count ? hazard_of(inquiry) : NULL;
    *question = (struct question){0};
    if (!hazard || (!formula_equals(hazard, false) && kernel->searches_left-- <= 0))
        return UNSURE;
    return ask_of_sizes(kernel, hazard, question);
}

bool may_pass(struct kernel_check *kernel, const struct suspicion *suspicion)
{
    struct inquiry inquiry;
    struct question question;
    if (!open_inquiry(&inquiry, kernel, suspicion))
        return false;
    kernel->searches_left++;
    enum answer answer = search_sizes(&inquiry, &question);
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
static bool open_witness(const struct inquiry *inquiry, struct question *question)
{
    const struct kernel_check *kernel = inquiry->kernel;
    const struct launch_check *check = kernel->check;
    const struct suspicion *suspicion = inquiry->suspicion;
    struct range_question *form = &question->form;
    bool fits = true;
    *form = (struct range_question){check->record, .subject = check->subject, .axis = NO_AXIS,
                                    .memory = check->memory};
    if (suspicion->spoiled) {
        form->launch.part[PART_SMEM] = suspicion->spoiled;
        form->risks = MAY_WRAP;
        add_guard(form, inquiry->excess);
    } else {
        form->hazards[form->hazard_count++] = inquiry->excess;
    }
    for (const struct clause *clause = suspicion->way; clause; clause = clause->before) {
        if (kind_for(inquiry, clause) >= OF_DATA)
            continue;
        fits &= add_guard(form, clause->meant);
        if (!suspicion->spoiled && clause->written != clause->meant)
            fits &= add_guard(form, clause->written);
    }
    for (size_t i = 0; i < kernel->accepted_count; i++)
        fits &= add_guard(form, kernel->accepted[i]);
    path_add_guards(check, RELATED_GUARDS, form);
    return range_open(&question->range, form) && fits;
}

/* The witness's box, with the first of the sizes as they were found, or from there on. */
static struct box around(const struct range *witness, const struct range *sizes, size_t count,
                         bool goes_further)
{
    struct box box = witness->box;
    for (size_t i = 0; i < witness->program.inputs.count; i++)
        for (size_t j = 0; j < count; j++)
            if (witness->program.inputs.all[i] == sizes->program.inputs.all[j]) {
                signed_wide value = sizes->search.point[j];
                signed_wide end = goes_further ? 2 * value + FURTHER : value;
                box.of[i] = (struct interval){value, end < box.of[i].high ? end : box.of[i].high};
                box.of[i].high = box.of[i].high < value ? value : box.of[i].high;
            }
    return box;
}

/* A lower size may have another witness, which lowering one input at a time does not find. */
static void lower_sizes(struct range *range, struct box box)
{
    size_t count = range->program.inputs.count;
    signed_wide point[MOST_INPUTS];
    memcpy(point, range->search.point, sizeof point);
    for (size_t i = 0; i < count; i++) {
        if (input_of(range->program.inputs.all[i])->is_of_thread)
            continue;
        for (int tries = 0; box.of[i].low < point[i]; tries++) {
            struct box part = box;
            part.of[i].high = tries ? (box.of[i].low + point[i] - 1) / 2 : point[i] - 1;
            if (range_search(range, &part, WITNESS_BUDGET))
                memcpy(point, range->search.point, sizeof point);
            else
                box.of[i].low = part.of[i].high + 1;
        }
        box.of[i] = (struct interval){point[i], point[i]};
    }
    memcpy(range->search.point, point, sizeof point);
}

static bool find_witness(const struct range *sizes, struct range *range)
{
    struct box box = around(range, sizes, sizes->program.inputs.count, false);
    if (range_search(range, &box, WITNESS_BUDGET))
        return true;
    /* No thread may reach the ceiling, so that it breaks a little later. */
    box = around(range, sizes, sizes->own_inputs, true);
    if (!range_search(range, &box, WITNESS_BUDGET))
        return false;
    lower_sizes(range, box);
    return true;
}

static const struct polynomial *lowest_ceiling(const struct inquiry *inquiry,
                                               const struct question *question)
{
    struct algebra *algebra = &inquiry->kernel->algebra;
    const struct polynomial *lowest = NULL;
    signed_wide least = HUGE_WHOLE;
    for (size_t i = 0; i < inquiry->ceilings.count; i++) {
        const struct polynomial *each = inquiry->ceilings.all[i];
        signed_wide value = outcome_at(question, polynomial_formula(algebra, each)).exact.whole;
        /* A constant says nothing of when it holds. */
        if (!lowest || is_constant_polynomial(lowest) ||
            (value < least && !is_constant_polynomial(each))) {
            lowest = each;
            least = value;
        }
    }
    return meant_operation(algebra, OP_ADD, lowest,
                           meant_value(algebra, inquiry->suspicion->limit));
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

void find_fault(struct kernel_check *kernel, const struct suspicion *suspicion, struct fault *fault)
{
    struct inquiry inquiry;
    struct question sizes;
    *fault = (struct fault){.answer = NEVER};
    if (!open_inquiry(&inquiry, kernel, suspicion))
        return;
    fault->answer = search_sizes(&inquiry, &sizes);
    bool is_known = !inquiry.is_in_doubt && !(inquiry.excess->input_bits & LOST_BIT) &&
                    !has_input_where(inquiry.excess, is_fixed);
    if (can_break(fault->answer) && is_known && open_witness(&inquiry, &fault->question) &&
        find_witness(&sizes.range, &fault->question.range)) {
        if (inquiry.has_hidden_sizes || has_moved(&sizes.range, &fault->question))
            fault->answer = SOMETIMES;
        fault->ceiling = lowest_ceiling(&inquiry, &fault->question);
        fault->sizes = inquiry.sizes;
        fault->turns_on_data = inquiry.turns_on_data;
    } else if (fault->answer != NEVER) {
        fault->answer = UNSURE;
    }
    range_close(&sizes.range);
}

void fault_close(struct fault *fault)
{
    range_close(&fault->question.range);
}
