#include "input/definitions.h"

#include "parse/parse.h"
#include "parse/scanner.h"
#include "util/xalloc.h"

#include <string.h>

static void give_formulas(struct name *name, struct formulas *pool, const uint64_t *value)
{
    if (name->is_range && value)
        name->axis[X] = number_whole(*value);
    if (name->is_range && !value) {
        char *own = arena_alloc(&pool->arena, name->length + 1);
        name->axis[X] = number_of_formula(
            formula_input(pool, VALUE_EXACT,
                          (struct input){.name = memcpy(own, name->text, name->length),
                                         .low = name->low,
                                         .high = name->high,
                                         .is_given = true}));
    }
    for (int axis = X; axis < name->axes && !name->body; axis++) {
        const struct formula *formula = number_formula(name->axis[axis], pool);
        if (formula->is_constant)
            name->axis[axis].formula =
                formula_wrap(OP_NAMED, name->text + axis, formula, NULL, NULL);
    }
}

static bool refuse_repeated(const struct name *all, size_t count, struct error *error)
{
    for (size_t i = 1; i < count; i++)
        if (names_find(&(struct names){.all = all, .count = i}, all[i].text, all[i].length))
            return bad_input(error,
                             "-D gives %.*s twice, so the order counts; define each name before "
                             "its use",
                             (int)smaller(all[i].length, sizeof(struct word)), all[i].text);
    return true;
}

bool definitions_read(const char *const *texts, size_t count, struct formulas *pool,
                      const uint64_t *point, struct name *all, struct error *error)
{
    enum { LONGEST_CHAIN = 64 };
    struct names names = {.all = all};
    bool *is_read = xcalloc(count, sizeof *is_read);
    int rounds = 0;
    for (size_t before = SIZE_MAX;
         names.count < count && names.count != before && rounds < LONGEST_CHAIN; rounds++) {
        before = names.count;
        for (size_t i = 0; i < count; i++) {
            if (is_read[i] || !parse_definition(texts[i], &names, &all[names.count], error))
                continue;
            is_read[i] = true;
            if (pool)
                give_formulas(&all[names.count], pool, point ? point + i : NULL);
            names.count++;
        }
    }
    free(is_read);
    if (names.count < count)
        return failed_at(error, "-D ");
    return rounds <= 1 || refuse_repeated(all, count, error);
}
