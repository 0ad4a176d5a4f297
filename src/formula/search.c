#include "formula/search.h"

#include <string.h>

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

/* The input that is least settled, beside its own size; -1 at a point. */
static int widest(const struct search *search, const struct box *box, uint32_t first)
{
    int chosen = -1;
    int best = 0;
    for (size_t i = 0; i < search->inputs; i++) {
        struct interval range = box->of[i];
        int width = 200 + bits_in(range.high - range.low) -
                    bits_in(range.low < 0 ? -range.low : range.low) + (first >> i & 1 ? 1000 : 0);
        if (range.low < range.high && width > best) {
            best = width;
            chosen = (int)i;
        }
    }
    return chosen;
}

static bool holds_at_corner(struct search *search, const struct box *box, bool high)
{
    signed_wide point[MOST_INPUTS];
    for (size_t i = 0; i < search->inputs; i++)
        point[i] = high ? box->of[i].high : box->of[i].low;
    if (!search->holds(search->context, point))
        return false;
    memcpy(search->point, point, search->inputs * sizeof *point);
    return true;
}

/* Lower parts come first, so with one open input and no `any` the first point is the lowest. */
static bool find(struct search *search, struct box *box, bool any)
{
    uint32_t first = 0;

    if (search->budget-- <= 0) {
        search->gave_up = true;
        return false;
    }
    if (widest(search, box, 0) < 0)
        return holds_at_corner(search, box, false);
    if (!search->may_hold(search->context, box, &first))
        return false;
    if (any && holds_at_corner(search, box, true))
        return true;
    struct interval *range = &box->of[widest(search, box, first)];
    struct interval whole = *range;
    struct interval halves[] = {{whole.low, middle(whole)}, {middle(whole) + 1, whole.high}};
    *range = halves[any && search->tries_top];
    bool found = find(search, box, any);
    *range = halves[!(any && search->tries_top)];
    found = found || find(search, box, any);
    *range = whole;
    return found;
}

/* Trying points is cheaper than bounding boxes, and mostly leaves a single box to rule out. */
static bool lower(struct search *search, const struct box *box, size_t input)
{
    signed_wide before = search->point[input];
    signed_wide *value = &search->point[input];
    struct interval rest = {box->of[input].low, before};
    for (int tries = 0; rest.low < rest.high; tries++) {
        *value = tries == 0 ? rest.low : tries == 1 ? rest.high - 1 : middle(rest);
        if (search->holds(search->context, search->point))
            rest.high = *value;
        else
            rest.low = *value + 1;
    }
    *value = rest.high;
    struct box line;
    for (size_t i = 0; i < search->inputs; i++)
        line.of[i] = (struct interval){search->point[i], search->point[i]};
    line.of[input] = (struct interval){box->of[input].low, *value - 1};
    if (line.of[input].low <= line.of[input].high)
        find(search, &line, false);
    return *value < before;
}

bool search_lowest(struct search *search, const struct box *box)
{
    struct box whole = *box;
    if (holds_at_corner(search, box, false))
        return true;
    long budget = search->budget;
    bool is_found = find(search, &whole, true);
    /* What hides in a thin band from below may be plain from above. */
    if (!is_found && search->gave_up) {
        search->budget = budget / 4;
        search->gave_up = false;
        search->tries_top = true;
        is_found = find(search, &whole, true);
    }
    if (!is_found)
        return false;
    search->budget = budget;
    for (size_t input = 0, settled = 0; settled < search->inputs;
         input = (input + 1) % search->inputs)
        settled = lower(search, box, input) ? 1 : settled + 1;
    return true;
}
