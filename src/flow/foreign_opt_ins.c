#include "flow/foreign_opt_ins.h"

#include "flow/linking.h"
#include "flow/roots.h"
#include "flow/trace.h"

/* Null if it cannot be read by itself. */
static const struct entity *function_at(struct flow *f, struct link_place place,
                                        const struct symbol *mentioned)
{
    struct translation *other = link_file(f, place.file);
    const struct mention *each = other ? mentions_of(&other->reach, mentioned) : NULL;
    while (each && !(has_body(each->entity) && code_id_of(each->entity) == place.code))
        each = each->next;
    return each && !is_templated(each->entity) ? each->entity : NULL;
}

static void read_user(struct flow *f, struct link_place user, const struct instance *kernel,
                      struct map *done)
{
    const struct entity *function = function_at(f, user, kernel->name);
    size_t visits = f->visits.count;
    if (function && add_to_set(done, function))
        read_function(f, function);
    while (f->visits.count > visits)
        trace_release(f->visits.all[--f->visits.count].trace);
    for (enum attribute_kind kind = SETS_SMEM; !function && kind <= SETS_LARGE_CLUSTER; kind++)
        PUSH(f->attribute_calls,
             (struct attribute_call){
                 kernel, kind,
                 .value = formula_lost(f->pool, VALUE_I64, "another file may set it", NULL)});
}

/* A file that defines a kernel of the same name too is another program. */
static bool has_its_own(const struct link_name *kernel, size_t file)
{
    for (size_t i = 0; kernel->definitions.count > 1 && i < kernel->definitions.count; i++)
        if (kernel->definitions.all[i].file == file && !kernel->definitions.all[i].is_included)
            return true;
    return false;
}

static bool may_need_opt_in(const struct visit *visit)
{
    return !visit->lost && visit->instance && visit->instance->declaration &&
           (visit->cluster[X] ||
            (!formula_equals(visit->smem, 0) && formula_equals(visit->opt_in, -1)));
}

void read_foreign_opt_ins(struct flow *f)
{
    struct map done = {0};
    for (size_t i = 0; i < f->visits.count; i++) {
        const struct instance *kernel = f->visits.all[i].instance;
        const struct link_name *name =
            may_need_opt_in(&f->visits.all[i]) && add_to_set(&done, kernel)
                ? link_name_of(f, kernel->declaration)
                : NULL;
        for (size_t j = 0; name && j < name->users.count; j++) {
            struct link_place user = name->users.all[j];
            if (user.file != f->home->number && !has_its_own(name, user.file))
                read_user(f, user, kernel, &done);
        }
    }
    map_free(&done);
}
