/* Chooses among functions of one name, as the compiler would where the types are in sight. */
#include "names/deduction.h"

enum { MOST_CANDIDATES = 24 };

/* RANK_UNSURE is neither better nor worse than another. */
enum rank {
    RANK_EXACT,
    RANK_ADDS_CONST,
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_TO_BOOL,
    RANK_USER,
    RANK_ELLIPSIS,
    RANK_UNSURE,
    RANK_NONE
};

struct candidate {
    struct function function;
    const struct arguments *types;
    uint8_t ranks[MOST_ARGUMENTS + 1]; /* the last that is used is the object's */
    int detail;
    bool is_unsure, has_conflict;
};

const struct arguments *parameter_types(struct scopes *scopes, const struct entity *function,
                                        const struct scope *scope)
{
    return resolve_type(scopes, function->node->a, scope)->arguments;
}

static enum rank rank_pointers(struct scopes *scopes, const struct code_type *from,
                               const struct code_type *to)
{
    enum likeness likeness = compare_types(from->plain, to->plain);
    if (is_const(from) && !is_const(to) && to->kind != TY_UNSEEN)
        return RANK_NONE;
    if (likeness == SAME)
        return is_const(from) == is_const(to) ? RANK_EXACT : RANK_ADDS_CONST;
    if (likeness == MAYBE_SAME || from->kind == TY_FUNCTION)
        return RANK_UNSURE;
    return to->kind == TY_VOID              ? RANK_TO_BOOL
           : derives_from(scopes, from, to) ? RANK_CONVERSION
                                            : RANK_NONE;
}

static bool has_member(struct scopes *scopes, const struct code_type *type, enum word_id word)
{
    return type->kind == TY_RECORD &&
           (record_of(scopes, type)->is_opaque ||
            look_up_member(scopes, type, scopes->entities->symbols->words[word]).kind);
}

static enum rank rank_numbers(const struct code_type *from, const struct code_type *to)
{
    if (to->kind == TY_ENUM || (from->kind == TY_ENUM && from->entity->node->flags & NODE_SCOPED))
        return RANK_NONE;
    bool is_small = from->value < VALUE_I32 || (from->kind == TY_ENUM && from->value == VALUE_I32);
    return (to->builtin == BUILTIN_INT && is_small) ||
                   (to->builtin == BUILTIN_DOUBLE && from->builtin == BUILTIN_FLOAT)
               ? RANK_PROMOTION
               : RANK_CONVERSION;
}

static enum rank rank_value(struct scopes *scopes, const struct passed *passed,
                            const struct code_type *to)
{
    const struct code_type *from = decayed(scopes, passed->type);
    enum likeness likeness = compare_types(from, to);
    if (likeness == SAME || to->kind == TY_AUTO)
        return RANK_EXACT;
    if (to->kind == TY_POINTER && (passed->is_null || from->kind == TY_POINTER))
        return passed->is_null ? RANK_CONVERSION : rank_pointers(scopes, from->inner, to->inner);
    if (likeness == MAYBE_SAME)
        return RANK_UNSURE;
    if (is_arithmetic(from) && is_arithmetic(to))
        return rank_numbers(from, to);
    if (from->kind == TY_POINTER && to->builtin == BUILTIN_BOOL)
        return RANK_TO_BOOL;
    if (derives_from(scopes, from, to))
        return RANK_CONVERSION;
    return has_member(scopes, to, W_CONSTRUCTOR) || has_member(scopes, from, W_CONVERSION) ||
                   (from->kind == TY_CLOSURE && to->kind == TY_POINTER)
               ? RANK_USER
               : RANK_NONE;
}

static enum rank rank_of(struct scopes *scopes, const struct passed *passed,
                         const struct code_type *to)
{
    if (to->kind == TY_INVALID || !passed->type)
        return to->kind == TY_INVALID ? RANK_NONE : RANK_UNSURE;
    if (to->kind != TY_REFERENCE)
        return rank_value(scopes, passed, to);
    const struct code_type *referent = to->inner;
    enum rank rank = referent->kind == TY_ARRAY || referent->kind == TY_FUNCTION
                         ? rank_pointers(scopes, passed->type, referent)
                         : rank_value(scopes, passed, referent->plain);
    if (rank == RANK_UNSURE || referent->kind == TY_AUTO)
        return rank;
    if (to->flags & TY_RVALUE)
        return passed->is_lvalue && rank == RANK_EXACT ? RANK_NONE : rank;
    if (is_const(referent))
        return rank == RANK_EXACT && !is_const(passed->type) ? RANK_ADDS_CONST : rank;
    bool binds = rank == RANK_EXACT || derives_from(scopes, passed->type, referent);
    return binds && passed->is_lvalue && !is_const(passed->type) ? rank : RANK_NONE;
}

static void deduce_from_passed(struct deduction *deduction, const struct node *pattern,
                               const struct passed *passed)
{
    struct scopes *scopes = deduction->scopes;
    const struct code_type *type = passed->type;
    deduction->is_unsure |= !type;
    if (!type)
        return;
    if (pattern->kind == NODE_ARRAY && decayed(scopes, type)->kind == TY_POINTER)
        deduce_from_type(deduction, pattern->a, decayed(scopes, type)->inner);
    else if (pattern->kind != NODE_REFERENCE)
        deduce_from_type(deduction, pattern, decayed(scopes, type));
    else if (operator_of(pattern) == W_AND && passed->is_lvalue &&
             parameter_place(deduction, pattern->a) != SIZE_MAX)
        deduce_from_type(deduction, pattern->a, reference_to(scopes, type, false));
    else
        deduce_from_type(deduction, pattern->a, type);
}

static bool takes_count(const struct node *signature, size_t count)
{
    size_t least = 0;
    size_t most = signature->flags & NODE_VARIADIC ? SIZE_MAX / 2 : 0;
    EACH_NODE (parameter, signature->b) {
        least += !parameter->b && !(parameter->flags & NODE_PACK);
        most += parameter->flags & NODE_PACK ? MOST_ARGUMENTS : 1;
    }
    return least <= count && count <= most;
}

/* With `is_alone` no other function could be meant, so what cannot be deduced is tolerated. */
static bool deduce_candidate(struct scopes *scopes, const struct call_form *form, bool is_alone,
                             struct candidate *candidate)
{
    struct function *function = &candidate->function;
    const struct entity *entity = function->declaration;
    const struct node *parameter = entity->node->a->b;
    struct deduction deduction;
    if (!entity->parameters)
        return !form->explicit_arguments;
    if (!deduction_open(&deduction, scopes, entity->parameters, form->explicit_arguments))
        return false;
    for (size_t i = 0; i < form->count && parameter; i++) {
        deduce_from_passed(&deduction, parameter->a, &form->passed[i]);
        deduction.detail += !(parameter->flags & NODE_PACK);
        parameter = parameter->flags & NODE_PACK ? parameter : parameter->next;
    }
    function->arguments =
        deduction_close(&deduction, is_alone || deduction.is_unsure, &function->declaration_scope);
    candidate->detail = deduction.detail;
    candidate->is_unsure = deduction.is_unsure;
    candidate->has_conflict = deduction.has_conflict;
    return function->arguments;
}

static bool rank_candidate(struct scopes *scopes, const struct call_form *form,
                           struct candidate *candidate)
{
    const struct function *function = &candidate->function;
    const struct node *node = function->declaration->node;
    const struct node *result = node->a->a;
    bool is_const_method = node->a->flags & NODE_CONST;
    candidate->types = parameter_types(scopes, function->declaration, function->declaration_scope);
    candidate->is_unsure |= node->flags & NODE_UNKNOWN_MACRO;
    if (!candidate->types)
        return false;
    if (function->declaration->parameters && result && result->kind == NODE_NAME) {
        const struct code_type *type = resolve_type(scopes, result, function->declaration_scope);
        candidate->is_unsure |= type->flags & TY_DOUBTFUL || (type->flags & TY_OPEN && type->inner);
        if (type->kind == TY_INVALID)
            return false;
    }
    for (size_t i = 0; i < form->count; i++) {
        enum rank rank = i < candidate->types->count
                             ? rank_of(scopes, &form->passed[i], candidate->types->all[i].type)
                             : RANK_ELLIPSIS;
        candidate->ranks[i] = (uint8_t)rank;
        if (rank == RANK_NONE)
            return false;
    }
    candidate->ranks[form->count] = is_const_method && !form->is_on_const;
    return is_const_method || !form->is_on_const || node->flags & NODE_STATIC;
}

static bool is_same_function(const struct candidate *a, const struct candidate *b)
{
    const struct entity *left = a->function.declaration;
    const struct entity *right = b->function.declaration;
    return a->types == b->types && a->function.arguments == b->function.arguments &&
           left->parent == right->parent && a->detail == b->detail &&
           !(left->node->d && right->node->d) &&
           !((left->node->a->flags ^ right->node->a->flags) & NODE_CONST);
}

/* What settles a tie, the higher the better. */
static long preference(const struct candidate *candidate)
{
    const struct entity *entity = candidate->function.declaration;
    return 4L * (entity->parameters ? candidate->detail : INT32_MAX) + 2L * !is_in_library(entity);
}

static bool is_better(const struct candidate *a, const struct candidate *b, size_t count)
{
    bool is_ahead = false;
    if (a->has_conflict != b->has_conflict || a->is_unsure)
        return b->has_conflict && !a->has_conflict;
    for (size_t i = 0; i <= count; i++) {
        bool is_same_type = i < a->types->count && i < b->types->count &&
                            a->types->all[i].type == b->types->all[i].type;
        if (a->ranks[i] == RANK_UNSURE && !is_same_type)
            return false;
        if (a->ranks[i] > b->ranks[i] ||
            (b->ranks[i] == RANK_UNSURE && a->ranks[i] > RANK_EXACT && !is_same_type))
            return false;
        is_ahead |= a->ranks[i] < b->ranks[i] && b->ranks[i] != RANK_UNSURE;
    }
    return is_ahead || preference(a) > preference(b);
}

static bool is_candidate(const struct entity *entity, const struct call_form *form)
{
    bool is_specialisation = entity->parameters && !entity->parameters->a;
    return entity->kind == ENTITY_FUNCTION && !is_specialisation &&
           !(entity->node->flags & NODE_DEFAULTED) &&
           (form->takes_address || takes_count(entity->node->a, form->count));
}

static size_t count_candidates(const struct overloads *overloads, const struct call_form *form)
{
    size_t count = 0;
    for (; overloads; overloads = overloads->next)
        for (const struct entity *each = overloads->latest; each; each = each->earlier)
            count += is_candidate(each, form);
    return count;
}

/* Keeps only those that no other is better than. Returns their count. */
static size_t add_candidate(struct candidate *best, size_t count, const struct candidate *candidate,
                            const struct call_form *form)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_same_function(&best[i], candidate) ||
            (!form->takes_address && is_better(&best[i], candidate, form->count)))
            return count;
    for (size_t i = 0; i < count; i++)
        if (form->takes_address || !is_better(candidate, &best[i], form->count))
            best[kept++] = best[i];
    if (kept < MOST_CANDIDATES)
        best[kept++] = *candidate;
    return kept;
}

size_t choose_functions(struct scopes *scopes, const struct overloads *overloads,
                        const struct call_form *form, struct function *best, size_t room)
{
    bool is_alone = !form->has_rivals && count_candidates(overloads, form) == 1;
    struct candidate *all = xmalloc(MOST_CANDIDATES * sizeof *all);
    size_t count = 0;
    for (; overloads; overloads = overloads->next) {
        for (const struct entity *each = overloads->latest; each; each = each->earlier) {
            struct candidate candidate = {.function = {each, .declaration_scope = overloads->scope,
                                                       .outer = overloads->scope}};
            if (is_candidate(each, form) && deduce_candidate(scopes, form, is_alone, &candidate) &&
                (is_alone || rank_candidate(scopes, form, &candidate)))
                count = add_candidate(all, count, &candidate, form);
        }
    }
    for (size_t i = 0; i < count && i < room; i++)
        best[i] = function_of(scopes, all[i].function.declaration, all[i].function.arguments,
                              all[i].function.outer);
    free(all);
    return count <= room ? count : 0;
}
