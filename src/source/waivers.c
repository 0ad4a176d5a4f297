#include "parse/scanner.h"
#include "source/token.h"

void note_waiver(struct waivers *waivers, const char *comment, const char *end, struct waiver place)
{
    static const char mark[] = "cudacfg:";
    const char *at = waivers ? memmem(comment, (size_t)(end - comment), mark, strlen(mark)) : NULL;
    if (!at || !starts_with(at = after_spaces(at + strlen(mark)), "ignore"))
        return;
    at += strlen("ignore");
    /* The rules end at the first word that no comma announces; a reason may follow. */
    const char *last = at;
    do {
        last += strspn(last, ", \t");
        last += strspn(last, "abcdefghijklmnopqrstuvwxyz-_");
    } while (last[strspn(last, " \t")] == ',');
    place.rules = xstrndup(at, (size_t)(last - at));
    PUSH(*waivers, place);
}

void waivers_free(struct waivers *waivers)
{
    for (size_t i = 0; i < waivers->count; i++)
        free(waivers->all[i].rules);
    free(waivers->all);
    *waivers = (struct waivers){0};
}
