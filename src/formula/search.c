#include "formula/search.h"

#include <string.h>

enum { MOST_SWEEPS = 48, LINE_BUDGET = 160, NO_INPUT = -1 };

/* No one order of splitting suits every question, so several get a share of the budget. */
enum order {
    LOWEST_FIRST, /* with one open input, the first point that is found is the lowest */
    BY_HALVES,
    FROM_THE_TOP, /* what hides in a thin band from below may be plain from above */
    BY_CHOICES,   /* and then by the inputs that still matter */
    OTHERS_LOW,   /* all inputs but one are set as low as the conditions let them be */
};

enum progress { RULED_OUT, FOUND, OUT_OF_BUDGET };

struct attempt {
    struct search *search;
    enum order order;
    long budget;
    int spared; /* by OTHERS_LOW */
    struct choice choices[MOST_CHOICES];
    size_t choice_count;
};

static int bits_in(signed_wide value)
{
    return value >> 64 ? 128 - __builtin_clzll((uint64_t)(value >> 64))
           : value     ? 64 - __builtin_clzll((uint64_t)value)
                       : 0;
}

/* The last value of the lower part. Sizes are split by their digits first, and then in halves. */
static signed_wide middle(struct interval range)
{
    if (range.low < 0 && range.high >= 0)
        return -1;
    if (range.low >= 0 && bits_in(range.high) - bits_in(range.low) > 2)
        return (signed_wide)1 << (bits_in(range.low) + bits_in(range.high)) / 2;
    return range.low + (range.high - range.low) / 2;
}

/* The input that is least settled, beside its own size; NO_INPUT at a point. */
static int widest(const struct search *search, const struct interval *box, uint32_t first)
{
    int chosen = NO_INPUT;
    int best = 0;
    for (size_t i = 0; i < search->inputs; i++) {
        struct interval range = box[i];
        int width = 200 + bits_in(range.high - range.low) -
                    bits_in(range.low < 0 ? -range.low : range.low) + (first >> i & 1 ? 1000 : 0);
        if (range.low < range.high && width > best) {
            best = width;
            chosen = (int)i;
        }
    }
    return chosen;
}

/* Takes the point if it holds there. */
static bool try_point(struct search *search, const signed_wide *point)
{
    if (!search->holds(search->context, point))
        return false;
    memcpy(search->point, point, search->inputs * sizeof *point);
    return true;
}

/* `high` has a bit for each input that is at its top. */
static bool try_corner(struct search *search, const struct interval *box, uint32_t high)
{
    signed_wide point[MOST_INPUTS];
    for (size_t i = 0; i < search->inputs; i++)
        point[i] = high >> i & 1 ? box[i].high : box[i].low;
    return try_point(search, point);
}

static enum progress find(struct attempt *attempt, const struct interval *box);

static enum progress split_choice(struct attempt *attempt, const struct interval *box, size_t step)
{
    struct choice *choice = &attempt->choices[attempt->choice_count++];
    *choice = (struct choice){step, false};
    enum progress progress = find(attempt, box);
    choice->is_first = true;
    progress = progress == RULED_OUT ? find(attempt, box) : progress;
    attempt->choice_count--;
    return progress;
}

static enum progress split_input(struct attempt *attempt, struct interval *box, int input,
                                 signed_wide last_of_lower)
{
    const struct interval halves[] = {{box[input].low, last_of_lower},
                                      {last_of_lower + 1, box[input].high}};
    box[input] = halves[attempt->order == FROM_THE_TOP];
    enum progress progress = find(attempt, box);
    box[input] = halves[attempt->order != FROM_THE_TOP];
    return progress == RULED_OUT ? find(attempt, box) : progress;
}

static enum progress split(struct attempt *attempt, struct region *region)
{
    struct search *search = attempt->search;
    struct interval *box = region->box;
    uint32_t high = UINT32_MAX;
    for (int i = 0; attempt->order == OTHERS_LOW && i < (int)search->inputs; i++)
        if (i != attempt->spared && !interval_is_point(box[i]))
            return split_input(attempt, box, i, box[i].low);
    struct focus focus = {0, NO_STEP};
    if (attempt->order == BY_CHOICES) {
        focus = search->focus(search->context);
        high = focus.inputs;
    }
    int input = widest(search, box, region->split_first ? region->split_first : focus.inputs);
    if (input == NO_INPUT)
        return try_corner(search, box, 0) ? FOUND : RULED_OUT;
    if (try_corner(search, box, attempt->order == LOWEST_FIRST ? 0 : high))
        return FOUND;
    if (focus.choice != NO_STEP && attempt->choice_count < MOST_CHOICES)
        return split_choice(attempt, box, focus.choice);
    return split_input(attempt, box, input, middle(box[input]));
}

static enum progress find(struct attempt *attempt, const struct interval *box)
{
    struct search *search = attempt->search;
    if (attempt->budget <= 0)
        return OUT_OF_BUDGET;
    attempt->budget--;
    if (widest(search, box, 0) == NO_INPUT)
        return try_corner(search, box, 0) ? FOUND : RULED_OUT;
    size_t size = search->inputs * sizeof *box;
    struct region region = {memcpy(xmalloc(size), box, size), attempt->choices,
                            attempt->choice_count, 0};
    enum progress progress =
        search->may_hold(search->context, &region) ? split(attempt, &region) : RULED_OUT;
    free(region.box);
    return progress;
}

/* Spends at most `share` of the search's budget. */
static enum progress find_by(struct search *search, const struct interval *box, enum order order,
                             int spared, long share)
{
    struct attempt attempt;
    attempt.search = search;
    attempt.order = order;
    attempt.budget = share = share < search->budget ? share : search->budget;
    attempt.spared = spared;
    attempt.choice_count = 0;
    enum progress progress = find(&attempt, box);
    search->budget -= share - attempt.budget;
    return progress;
}

/* Most launches break when one size alone grows. Takes the one that needs to grow least. */
static bool find_on_edges(struct search *search, const struct interval *box, long share)
{
    struct box edge;
    signed_wide most = HUGE_WHOLE;
    long end = search->budget - share;
    for (size_t i = 0; i < search->inputs; i++)
        edge.of[i] = (struct interval){box[i].low, box[i].low};
    for (size_t i = search->inputs; i--;) {
        edge.of[i].high = box[i].high < most ? box[i].high : most;
        long left = search->budget - end;
        if (edge.of[i].low < edge.of[i].high &&
            find_by(search, edge.of, BY_HALVES, NO_INPUT,
                    left < LINE_BUDGET ? left : LINE_BUDGET) == FOUND)
            most = search->point[i] / 4;
        edge.of[i].high = edge.of[i].low;
    }
    return most != HUGE_WHOLE;
}

static bool find_by_guess(struct search *search, struct interval *box)
{
    signed_wide point[MOST_INPUTS];
    return search->guess && search->may_hold(search->context, &(struct region){.box = box}) &&
           search->guess(search->context, point) && try_point(search, point);
}

static enum progress find_any(struct search *search, const struct box *whole, long budget)
{
    struct box narrowed;
    struct interval *box = memcpy(narrowed.of, whole->of, search->inputs * sizeof *box);
    if (!search->may_hold(search->context, &(struct region){.box = box}))
        return RULED_OUT;
    uint32_t matter = search->focus(search->context).inputs;
    long open = 0;
    for (size_t i = 0; i < search->inputs; i++) {
        open += !interval_is_point(box[i]);
        matter &= ~((uint32_t)interval_is_point(box[i]) << i);
    }
    if (try_corner(search, box, 0) || try_corner(search, box, UINT32_MAX) ||
        (open > 1 && (find_on_edges(search, box, budget / 4) || find_by_guess(search, box))))
        return FOUND;
    enum progress progress = find_by(search, box, BY_CHOICES, NO_INPUT, budget / 4);
    if (search->is_brief && open > 1)
        return progress;
    for (int i = (int)search->inputs; open > 1 && progress == OUT_OF_BUDGET && i--;)
        if (matter >> i & 1)
            progress = find_by(search, box, OTHERS_LOW, i, budget / 4 / __builtin_popcount(matter));
    if (progress == OUT_OF_BUDGET)
        progress = find_by(search, box, BY_HALVES, NO_INPUT, budget);
    if (progress == OUT_OF_BUDGET)
        progress = find_by(search, box, FROM_THE_TOP, NO_INPUT, budget / 4);
    return progress;
}

/* Trying points is cheaper than bounding boxes, and mostly leaves a single box to rule out. */
static void lower_by_points(struct search *search, const struct box *box, size_t input)
{
    signed_wide *value = &search->point[input];
    struct interval rest = {box->of[input].low, *value};
    for (int tries = 0; rest.low < rest.high; tries++) {
        *value = tries == 0 ? rest.low : tries == 1 ? rest.high - 1 : middle(rest);
        if (search->holds(search->context, search->point))
            rest.high = *value;
        else
            rest.low = *value + 1;
    }
    *value = rest.high;
}

/* True if the input was lowered. */
static bool lower(struct search *search, const struct box *box, size_t input, bool *is_lowest)
{
    signed_wide before = search->point[input];
    lower_by_points(search, box, input);
    struct box line;
    for (size_t i = 0; i < search->inputs; i++)
        line.of[i] = (struct interval){search->point[i], search->point[i]};
    line.of[input] = (struct interval){box->of[input].low, search->point[input] - 1};
    *is_lowest = line.of[input].low > line.of[input].high ||
                 find_by(search, line.of, LOWEST_FIRST, NO_INPUT,
                         search->budget - search->budget / 4) != OUT_OF_BUDGET;
    return search->point[input] < before;
}

/* Inputs that hold each other up come down only together: repeats their last move many times. */
static void slide(struct search *search, const struct box *box, const signed_wide *before)
{
    signed_wide move[MOST_INPUTS];
    signed_wide times = HUGE_WHOLE;
    for (size_t i = 0; i < search->inputs; i++) {
        move[i] = before[i] - search->point[i];
        if (move[i] && (search->point[i] - box->of[i].low) / move[i] < times)
            times = (search->point[i] - box->of[i].low) / move[i];
    }
    for (int bit = bits_in(times); bit--;) {
        signed_wide point[MOST_INPUTS];
        signed_wide leap = (signed_wide)1 << bit;
        for (size_t i = 0; i < search->inputs && leap <= times; i++)
            point[i] = search->point[i] - leap * move[i];
        if (leap <= times && try_point(search, point))
            times -= leap;
    }
}

/* Where they move along a curve, looks for a point with fewer digits instead. */
static void shrink(struct search *search, const struct box *box, const signed_wide *before)
{
    struct box below;
    for (size_t i = 0; i < search->inputs; i++) {
        below.of[i] = (struct interval){box->of[i].low, search->point[i]};
        if (search->point[i] < before[i])
            below.of[i].high = middle(below.of[i]);
    }
    find_by(search, below.of, BY_HALVES, NO_INPUT, search->budget / 8);
}

/* Large inputs that are equal may have to stay so. True if some were lowered together. */
static bool lower_equals(struct search *search, const struct box *box)
{
    enum { LARGE = 1 << 16 };
    bool has_moved = false;
    for (size_t first = 0; first < search->inputs; first++) {
        uint32_t equals = 0;
        for (size_t i = 0; i < search->inputs; i++)
            equals |= (uint32_t)(search->point[i] == search->point[first]) << i;
        if (search->point[first] < LARGE || __builtin_popcount(equals) < 2 ||
            __builtin_ctz(equals) != (int)first)
            continue;
        for (int bit = bits_in(search->point[first]); bit--;) {
            signed_wide point[MOST_INPUTS];
            bool fits = true;
            for (size_t i = 0; i < search->inputs; i++) {
                point[i] = search->point[i] - ((signed_wide)(equals >> i & 1) << bit);
                fits &= point[i] >= box->of[i].low;
            }
            has_moved |= fits && try_point(search, point);
        }
    }
    return has_moved;
}

/* False if some input may go lower still. */
static bool lower_all(struct search *search, const struct box *box)
{
    size_t settled = 0;
    bool are_lowest = true;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        signed_wide before[MOST_INPUTS];
        memcpy(before, search->point, search->inputs * sizeof *before);
        for (size_t input = 0; input < search->inputs; input++) {
            bool is_lowest;
            bool has_moved = lower(search, box, input, &is_lowest);
            settled = has_moved ? 1 : settled + 1;
            are_lowest = is_lowest && (has_moved || are_lowest);
            if (settled == search->inputs && !lower_equals(search, box))
                return are_lowest;
            settled %= search->inputs;
        }
        if (sweep > 0) {
            slide(search, box, before);
            shrink(search, box, before);
            settled = 0;
            are_lowest = true;
        }
    }
    return false;
}

/* Where inputs must divide each other, a point is easier met among small numbers than lowered. */
static bool find_among_small(struct search *search, const struct box *box, long budget)
{
    enum { SMALL = 32 };
    struct box small;
    for (size_t i = 0; i < search->inputs; i++)
        small.of[i] =
            interval_meet(box->of[i], (struct interval){box->of[i].low, box->of[i].low + SMALL});
    search->budget = budget;
    return find_by(search, small.of, BY_HALVES, NO_INPUT, budget / 2) == FOUND;
}

bool search_lowest(struct search *search, const struct box *box)
{
    long budget = search->budget;
    if (try_corner(search, box->of, 0))
        return true;
    if (widest(search, box->of, 0) == NO_INPUT)
        return false;
    search->budget = 2 * budget;
    enum progress progress = find_any(search, box, budget);
    search->budget = budget;
    search->gave_up = progress == OUT_OF_BUDGET ||
                      (progress == FOUND && !search->takes_any && !lower_all(search, box));
    if (!search->gave_up || search->takes_any || search->is_brief ||
        !find_among_small(search, box, budget))
        return progress == FOUND;
    search->gave_up = !lower_all(search, box);
    return true;
}
