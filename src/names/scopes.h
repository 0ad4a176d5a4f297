/* What each name means where it stands: lookup, templates and overloads. */
#ifndef NAMES_SCOPES_H
#define NAMES_SCOPES_H

#include "names/types.h"

enum { MOST_ARGUMENTS = 96, MOST_PARAMETERS = 48 };

/* A link in a chain that never changes. */
struct scope {
    enum { SCOPE_BINDING, SCOPE_RECORD, SCOPE_NAMESPACE, SCOPE_DIRECTIVE } kind;
    const struct scope *outer;
    const struct symbol *name; /* of a binding */
    struct meaning meaning;    /* the name's; or the record's type, or the namespace */
};

/* Types need constants, which only the evaluator can give. */
struct constants {
    struct meaning (*value_of)(void *context, const struct node *node, const struct scope *scope);
    const struct code_type *(*type_of)(void *context, const struct node *node,
                                       const struct scope *scope);
    /* The value that an unseen name has, as that type. */
    struct meaning (*value_named)(void *context, const struct code_type *name,
                                  const struct code_type *type);
    void *context;
};

/* A namespace that a search has met in a `using namespace`. */
struct directive {
    const struct entity *space;
    bool is_searched;
};

/* Set the first three. The rest starts as zero. */
struct scopes {
    struct entities *entities;
    struct formulas *pool;
    struct constants constants;

    VECTOR(const struct entities *) linked; /* the other units whose code is followed */
    struct map originals;
    struct arena scratch; /* for what lasts until scopes_forget_locals */
    struct map types, arguments, kept;
    VECTOR(struct directive) directives;
    const struct code_type *builtins[BUILTINS];
    uint32_t generation;
    int depth;
    long steps, most_steps; /* the evaluator adds its own; past the most, all is doubtful */
};

/* A function with its template arguments. */
struct function {
    const struct entity *declaration; /* which has the default arguments */
    const struct entity *definition;  /* the same, if no body is in sight */
    const struct scope *declaration_scope, *scope;
    const struct scope *outer; /* around the declaration's template parameters */
    const struct arguments *arguments;
};

/* An argument of a call, as overload resolution sees it. */
struct passed {
    const struct code_type *type; /* null for a braced list */
    bool is_lvalue, is_null;
};

struct call_form {
    const struct arguments *explicit_arguments; /* or null */
    const struct passed *passed;
    size_t count;
    const struct token *place; /* of the call, or null */
    bool takes_address;        /* there is no call, so nothing is passed */
    bool is_on_const;          /* a method's object is */
    bool has_rivals;           /* that are not declared, as a built-in operator is not */
};

/* lookup.c */
const struct scope *bind_name(struct scopes *scopes, const struct scope *outer,
                              const struct symbol *name, struct meaning meaning);
const struct scope *bind_directive(struct scopes *scopes, const struct scope *outer,
                                   const struct entity *space);
const struct scope *namespace_scope(struct scopes *scopes, const struct entity *space);
/* A name that is not found means an unseen type. Template arguments apply to types only. */
struct meaning look_up(struct scopes *scopes, const struct node *name, const struct scope *scope);
struct meaning look_up_symbol(struct scopes *scopes, const struct symbol *name,
                              const struct token *place, const struct scope *scope);
/* In the record and its bases; MEANS_NOTHING if it has none. */
struct meaning look_up_member(struct scopes *scopes, const struct code_type *type,
                              const struct symbol *name);
/* `found`, with the functions of that name in the namespaces of the arguments. */
const struct overloads *add_associated(struct scopes *scopes, const struct overloads *found,
                                       const struct symbol *name, const struct call_form *form);
/* The nearest record around the scope, or null. */
const struct code_type *enclosing_record(const struct scope *scope);
void scopes_forget_locals(struct scopes *scopes);
void scopes_free(struct scopes *scopes);

/* linkage.c */
/* The unit's own for a token of the library, and for none. */
const struct entities *entities_at(const struct scopes *scopes, const struct token *token);
/* The unit's own, then each that is linked; then null. */
const struct entities *next_entities(const struct scopes *scopes, const struct entities *before);
/* The record or enum that the node defines. A local one is listed in the unit's own. */
const struct entity *entity_of_node(struct scopes *scopes, const struct node *node);
/* The record or enum of an earlier unit that this one repeats, or else itself. */
const struct entity *original_of(struct scopes *scopes, const struct entity *entity);
/* Whether two units mean one type, though one of them may only declare it. */
bool is_one_type(const struct code_type *a, const struct code_type *b);
/* Whether other units can name this function or variable. */
bool has_linkage(const struct entity *entity);

/* resolve.c */
const struct code_type *resolve_type(struct scopes *scopes, const struct node *node,
                                     const struct scope *scope);
const struct code_type *aliased_type(struct scopes *scopes, const struct node *alias,
                                     const struct scope *scope);
/* Of a record, enum or alias that is declared in `scope`. */
const struct code_type *type_of_entity(struct scopes *scopes, const struct entity *entity,
                                       const struct scope *scope);
/* Null for a null list. */
const struct arguments *resolve_arguments(struct scopes *scopes, const struct node *list,
                                          const struct scope *scope);
/* How many items the packs in the pattern have; SIZE_MAX if it names none. */
size_t pack_length(struct scopes *scopes, const struct node *pattern, const struct scope *scope);
/* A scope in which each of those packs is its item at this place. */
const struct scope *pack_item_scope(struct scopes *scopes, const struct node *pattern,
                                    const struct scope *scope, size_t place);

/* templates.c */
const struct code_type *instantiate(struct scopes *scopes, const struct code_type *template,
                                    const struct arguments *arguments);
struct record *record_of(struct scopes *scopes, const struct code_type *type);
bool derives_from(struct scopes *scopes, const struct code_type *type,
                  const struct code_type *base);
/* Of the declarations of a variable or class, the one for these arguments, with its scope. */
const struct entity *choose_specialisation(struct scopes *scopes, const struct entity *latest,
                                           const struct arguments **arguments,
                                           const struct scope **scope);
/* Binds the parameters in order. Those without an argument stay open. */
const struct scope *bind_parameters(struct scopes *scopes, const struct node *parameters,
                                    const struct arguments *arguments, const struct scope *outer);
/* Where the entity stands, with open arguments for the templates around it, but not its own. */
const struct scope *scope_around(struct scopes *scopes, const struct entity *entity);
/* The next definition outside its class of a member of `owner`, after `before`; with its scope. */
const struct entity *next_outside(struct scopes *scopes, const struct scope *owner,
                                  const struct symbol *name, const struct entity *before,
                                  const struct scope **scope);

/* overloads.c */
/* The best functions for the call; several if that cannot be told. Returns how many it kept. */
size_t choose_functions(struct scopes *scopes, const struct overloads *overloads,
                        const struct call_form *form, struct function *best, size_t room);
/* With its definition, wherever that stands. */
struct function function_of(struct scopes *scopes, const struct entity *declaration,
                            const struct arguments *arguments, const struct scope *outer);
/* True if this other unit defines it; it then has that definition. */
bool find_definition_in(struct scopes *scopes, const struct entities *unit,
                        struct function *function);
/* Its parameters' types, without const. */
const struct arguments *parameter_types(struct scopes *scopes, const struct entity *function,
                                        const struct scope *scope);

#endif
