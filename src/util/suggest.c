#include "util/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST = 48 };

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned char)(i + j);
                continue;
            }
            wide best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                (wide)cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = smaller(best, (wide)cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestions_offer(struct suggestions *suggestions, const char *candidate)
{
    const char *typed = suggestions->typed;
    size_t length = strnlen(typed, LONGEST);
    size_t candidate_length = strnlen(candidate, LONGEST);
    /* Template arguments count only when some were typed. */
    const char *arguments = strchr(typed, '<') ? NULL : memchr(candidate, '<', candidate_length);
    if (arguments)
        candidate_length = (size_t)(arguments - candidate);

    size_t distance = edit_distance(typed, length, candidate, candidate_length);
    if (length >= 3 && distance > 1 && strncmp(typed, candidate, length) == 0)
        distance = 1;
    if (distance > 1 + length / 4 || (suggestions->count && distance > suggestions->distance))
        return;
    if (distance < suggestions->distance)
        suggestions->count = 0;
    suggestions->distance = distance;
    for (size_t i = 0; i < suggestions->count; i++)
        if (strcmp(suggestions->nearest[i], candidate) == 0)
            return;
    if (suggestions->count < COUNT_OF(suggestions->nearest))
        suggestions->nearest[suggestions->count++] = candidate;
}

bool suggestions_add(const struct suggestions *suggestions, const char *prefix, struct text *text)
{
    size_t count = suggestions->count;
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        text_add(text, "%s%s%.150s%s", i ? joint : "; did you mean ", prefix,
                 suggestions->nearest[i], i + 1 < count ? "" : "?");
    }
    return count > 0;
}
