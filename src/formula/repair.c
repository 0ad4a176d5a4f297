#include "formula/repair.h"

#include "util/hash.h"

enum { STARTS = 6, MOVES = 20, STEPS_OF_A_MOVE = 100 };

struct repair {
    struct program *program;
    const struct bound *of;
    signed_wide *point;
    uint64_t dice;
    int steps_left;
};

static unsigned roll(struct repair *repair, unsigned sides)
{
    repair->dice = hash_word(repair->dice, sides);
    return (unsigned)(repair->dice >> 40) % sides;
}

static signed_wide value_of(const struct repair *repair, size_t step)
{
    return repair->program->outcomes[step].exact.whole;
}

static struct interval just(signed_wide value)
{
    return (struct interval){value, value};
}

static struct interval for_comparison(const struct step *step, int side, signed_wide own,
                                      signed_wide other, bool holds)
{
    if (step->formula->operation == OP_EQUAL)
        return holds ? just(other) : at_least(own + 1);
    return holds == (side == 0) ? at_most(other - holds) : at_least(other + holds);
}

static struct interval for_factor(struct interval wanted, signed_wide other)
{
    if (other <= 0)
        return other ? interval_factor(interval_negated(wanted), just(-other)) : EVERYTHING;
    struct interval range = interval_factor(wanted, just(other));
    return range.low > range.high ? just(range.low) : range;
}

static struct interval for_quotient(struct interval wanted, int side, signed_wide other)
{
    if (side == 0)
        return interval_sum(interval_product(wanted, just(other)), (struct interval){0, other - 1});
    return (struct interval){wanted.high >= 0 ? other / (wanted.high + 1) + 1 : 1,
                             wanted.low > 0 ? other / wanted.low : HUGE_WHOLE};
}

static struct interval for_remainder(signed_wide rest, signed_wide wanted, int side,
                                     signed_wide own, signed_wide other)
{
    if (side == 0)
        return wanted < other ? just(own + wanted - rest + (wanted < rest ? other : 0))
                              : EVERYTHING;
    return wanted ? at_least(wanted < own ? own + 1 : wanted + 1) : just(1);
}

/* What one operand would have to be, with the other as it is. Everything, if it cannot help. */
static struct interval for_operand(const struct repair *repair, size_t index, int side,
                                   struct interval wanted)
{
    const struct step *step = &repair->program->steps.all[index];
    signed_wide now = value_of(repair, index);
    signed_wide own = value_of(repair, step->operand[side]);
    signed_wide other = step->operand[1] == NO_STEP ? 0 : value_of(repair, step->operand[!side]);
    switch (step->formula->operation) {
    case OP_NOT:
        return just(!wanted.low);
    case OP_LESS:
    case OP_EQUAL:
        return for_comparison(step, side, own, other, wanted.low);
    case OP_ADD:
        return interval_sum(wanted, just(-other));
    case OP_SUBTRACT:
        return interval_sum(side ? interval_negated(wanted) : wanted, just(other));
    case OP_MULTIPLY:
        return own ? for_factor(wanted, other) : for_factor(wanted, other ? other : 1);
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE:
        return other > 0 ? for_quotient(wanted, side, other) : EVERYTHING;
    case OP_REMAINDER:
        return for_remainder(now, clamped(now, wanted.low, wanted.high), side, own, other);
    case OP_NEXT_POWER:
        return now < wanted.low ? at_least(power_below(wanted.low - 1) + 1)
                                : at_most(power_below(wanted.high));
    case OP_CAST:
    case OP_PITFALL:
    case OP_AND:
    case OP_OR:
    case OP_MIN:
    case OP_MAX:
        return wanted;
    default:
        return (now < wanted.low) != (side && step->formula->operation == OP_SHIFT_RIGHT)
                   ? at_least(2 * own + 1)
                   : at_most(own / 2);
    }
}

/* Moves one input, so that the step comes nearer to `wanted`. False if it found none to move. */
static bool push(struct repair *repair, size_t index, struct interval wanted)
{
    const struct step *step = &repair->program->steps.all[index];
    struct interval possible = repair->of[index].range;
    signed_wide now = value_of(repair, index);
    if (is_real_type(step->formula->type) || wanted.low > wanted.high || --repair->steps_left < 0)
        return false;
    wanted = (struct interval){clamped(wanted.low, possible.low, possible.high),
                               clamped(wanted.high, possible.low, possible.high)};
    if (now >= wanted.low && now <= wanted.high)
        return false;
    if (step->input != NO_STEP)
        repair->point[step->input] = clamped(now, wanted.low, wanted.high);
    if (step->operand[0] == NO_STEP || is_real_type(step->formula->operand[0]->type))
        return step->input != NO_STEP;
    bool is_choice = step->formula->operation == OP_SELECT;
    int first = step->operand[1] != NO_STEP && roll(repair, is_choice ? 4 : 2);
    for (int turn = 0; turn <= (step->operand[1] != NO_STEP); turn++) {
        int side = first ^ turn;
        bool is_true = value_of(repair, step->operand[0]);
        if (!is_choice ? push(repair, step->operand[side], for_operand(repair, index, side, wanted))
            : side     ? push(repair, step->operand[is_true ? 1 : 2], wanted)
                       : push(repair, step->operand[0], just(!is_true)))
            return true;
    }
    return false;
}

/* NO_STEP if all hold. */
static size_t failing_goal(struct repair *repair, const size_t *goals, size_t count)
{
    size_t chosen = NO_STEP;
    unsigned failing = 0;
    program_run(repair->program, repair->point);
    for (size_t i = 0; i < count; i++)
        if (!value_of(repair, goals[i]) && !roll(repair, ++failing))
            chosen = goals[i];
    return chosen;
}

bool repair_point(struct program *program, struct bounds *bounds, const size_t *goals, size_t count,
                  signed_wide *point)
{
    struct repair repair = {program, bounds_of(bounds, 0), point, .dice = HASH_START};
    for (int start = 0; start < STARTS; start++) {
        for (size_t i = 0; i < program->steps.count; i++)
            if (program->steps.all[i].input != NO_STEP)
                point[program->steps.all[i].input] = repair.of[i].range.low;
        for (int move = 0; move < MOVES; move++) {
            size_t goal = failing_goal(&repair, goals, count);
            repair.steps_left = STEPS_OF_A_MOVE;
            if (goal == NO_STEP)
                return true;
            push(&repair, goal, just(1));
        }
    }
    return false;
}
