/* Corrects pasted code by small edits, and reads it again to be sure of each. */
#include "flow/pitfalls.h"
#include "parse/scanner.h"
#include "pasted/pasted.h"
#include "util/buffer.h"

enum { MOST_EDITS = 8, MOST_PITFALLS = 8 };

struct edit {
    const char *at; /* null: there is none */
    size_t removed;
    const char *added;
};

struct faults {
    const struct formula *overflow;
    const struct pitfall *pitfalls[MOST_PITFALLS];
    size_t pitfall_count;
    bool is_certain; /* that it overflows */
};

static struct faults faults_of(const struct launch_formula *launch)
{
    struct faults faults = {0};
    const struct formula *suspect = NULL;
    for (int part = PARTS; part--;) {
        const struct formula *value = launch->part[part];
        faults.overflow =
            value && value->outcome.culprit ? value->outcome.culprit : faults.overflow;
        suspect = value && value->outcome.suspect ? value->outcome.suspect : suspect;
    }
    faults.is_certain = faults.overflow != NULL;
    faults.overflow = faults.overflow ? faults.overflow : suspect;
    faults.pitfall_count = launch_formula_pitfalls(launch, faults.pitfalls, MOST_PITFALLS);
    return faults;
}

static struct edit make_real(const struct pasted *pasted, const struct place *call)
{
    const struct token *sign = NULL;
    for (const struct token *at = call->first; at < call->end && !sign;)
        if (is(at++, "("))
            for (const struct token *inner = at; inner < after(at - 1); inner = after(inner))
                sign = is_any(inner, "/ //") ? inner : sign;
    if (!sign || pasted->dialect != DIALECT_CUDA)
        return (struct edit){sign ? pasted_spelling(pasted, sign) : NULL, 1, ""};
    const char *divisor = pasted_spelling(pasted, sign + 1);
    if (sign[1].flags & FROM_MACRO && pasted_spelling(pasted, sign))
        divisor = after_spaces(pasted_spelling(pasted, sign) + 1);
    size_t digits = divisor ? strspn(divisor, "0123456789") : 0;
    return digits && *divisor != '0' && digits == name_length(divisor)
               ? (struct edit){divisor + digits, 0, ".0"}
               : (struct edit){divisor, 0, "(double)"};
}

/* A macro that stands first in an expression is widened where it is used. */
static const char *use_of(const struct pasted *pasted, const struct token *token)
{
    const char *at = pasted->text;
    for (unsigned line = 1; at && line < token->line; line++)
        at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL;
    return at && token->column && strnlen(at, token->column) == token->column
               ? at + token->column - 1
               : NULL;
}

static struct edit widen(const struct pasted *pasted, const struct place *place)
{
    if (place && place->kind == PLACE_OPERATION) {
        const char *own = pasted_spelling(pasted, place->first);
        return (struct edit){own ? own : use_of(pasted, place->first), 0, "(int64_t)"};
    }
    if (!place || place->kind == PLACE_CONVERSION || !place->part || place->part >= place->part_end)
        return (struct edit){0};
    const struct token *last = place->part_end - 1;
    const char *start = pasted_spelling(pasted, place->part);
    const char *end = pasted_spelling(pasted, last);
    return start && end && end >= start
               ? (struct edit){start, (size_t)(end - start) + strlen(last->symbol->text), "int64_t"}
               : (struct edit){0};
}

static struct edit next_edit(const struct pasted *pasted, const struct faults *faults)
{
    if (!faults->pitfall_count)
        return widen(pasted, faults->overflow->place);
    const struct place *place = (*faults->pitfalls)->place;
    return (*faults->pitfalls)->rule == RULE_INTEGER_CEIL
               ? make_real(pasted, place)
               : (struct edit){pasted_spelling(pasted, place->first), 0, "dim3"};
}

/* Null if no edits put it right. */
static char *corrected(const struct pasted *pasted, const struct names *plain, int edits,
                       struct launch *intended)
{
    struct faults faults = faults_of(&pasted->launch);
    if (!faults.overflow && !faults.pitfall_count) {
        for (int part = 0; part < PARTS; part++)
            if (pasted->launch.part[part])
                launch_set_part(intended, part, pasted->launch.part[part]->outcome.host.whole);
        return xstrdup(pasted->text);
    }
    struct edit edit = next_edit(pasted, &faults);
    if (!edit.at || edits == MOST_EDITS)
        return NULL;
    struct buffer text = {0};
    buffer_add_bytes(&text, pasted->text, (size_t)(edit.at - pasted->text));
    buffer_add(&text, edit.added);
    buffer_add(&text, edit.at + edit.removed);
    struct formulas pool = {0};
    struct pasted next = {.pool = &pool, .names = plain, .device = pasted->device};
    struct error unreadable_code;
    char *result = pasted_read(&next, buffer_text(&text), &unreadable_code)
                       ? corrected(&next, plain, edits + 1, intended)
                       : NULL;
    pasted_close(&next);
    formulas_free(&pool);
    free(text.text);
    return result;
}

static void add_changed_lines(const char *before, const char *now, struct text *text)
{
    size_t start = 0;
    size_t end = strlen(now);
    for (size_t i = 0; before[i] && before[i] == now[i]; i++)
        start = now[i] == '\n' ? i + 1 : start;
    for (size_t old = strlen(before), i = end; old && i > start && before[--old] == now[--i];)
        end = now[i] == '\n' ? i : end;
    text_add(text, "; write");
    for (const char *line = now + start; line < now + end; line += strcspn(line, "\n")) {
        line = after_spaces(line);
        char *own = xstrndup(line, strcspn(line, "\r\n"));
        text_add(text, " %s", own);
        free(own);
    }
}

/* Each reading has a pool of its own, as a formula remembers only its first place. */
static char *correct(const struct pasted *pasted, struct launch *intended)
{
    struct name *names = xcalloc(pasted->names->count, sizeof *names);
    for (size_t i = 0; i < pasted->names->count; i++) {
        names[i] = pasted->names->all[i];
        for (int axis = X; axis < AXES; axis++)
            names[i].axis[axis].formula = NULL;
    }
    char *text = corrected(pasted, &(struct names){.all = names, .count = pasted->names->count}, 0,
                           intended);
    free(names);
    return text;
}

static size_t add_triton_remarks(const struct triton_parts *triton, struct remark *remarks)
{
    size_t count = 0;
    if (triton->warps && formula_equals(triton->has_bad_warps, true)) {
        remarks[count] = (struct remark){RULE_TRITON_WARPS, SEVERITY_ERROR, {0}};
        describe_warps(triton->warps->outcome.host.whole, &remarks[count++].message);
    }
    if (triton->warps && formula_equals(triton->is_skipped, true)) {
        remarks[count] = (struct remark){RULE_HOST_OVERFLOW, SEVERITY_ERROR, {0}};
        describe_skipped_grid(triton->programs->outcome.host.whole, &remarks[count++].message);
    }
    return count;
}

size_t pasted_remarks(const struct pasted *pasted, struct remark *remarks, struct launch *intended)
{
    struct faults faults = faults_of(&pasted->launch);
    size_t count = 0;
    rule_set seen = 0;
    if (faults.overflow) {
        const struct place *place = faults.overflow->place;
        struct text code = {0};
        if (place)
            spell_tokens(place->first, place->end, &code);
        else
            formula_print(faults.overflow, &code);
        remarks[count] = (struct remark){
            RULE_HOST_OVERFLOW, faults.is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, {0}};
        describe_overflow(type_in_words(faults.overflow->type), &faults.overflow->outcome, code.s,
                          &remarks[count++].message);
    }
    for (size_t i = 0; i < faults.pitfall_count; i++) {
        if (seen & RULE_BIT(faults.pitfalls[i]->rule))
            continue;
        seen |= RULE_BIT(faults.pitfalls[i]->rule);
        remarks[count] = (struct remark){faults.pitfalls[i]->rule, SEVERITY_WARNING, {0}};
        describe_pitfall(faults.pitfalls[i], &remarks[count++].message);
    }
    char *text = count ? correct(pasted, intended) : NULL;
    for (size_t i = 0; text && i < count; i++)
        add_changed_lines(pasted->text, text, &remarks[i].message);
    free(text);
    return count + add_triton_remarks(&pasted->triton, remarks + count);
}
