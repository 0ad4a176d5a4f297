/* One file with its includes, preprocessed and parsed. Any unit of its thread can link it. */
#ifndef FLOW_TRANSLATION_H
#define FLOW_TRANSLATION_H

#include "flow/link_index.h"
#include "flow/reach.h"
#include "library/library.h"

struct translation;

/* How a unit gets at the other files of a run. */
struct linker {
    const struct link_index *index;
    /* Declared; null if it cannot be read. It lasts as long as the unit. */
    struct translation *(*open)(void *context, size_t file, unsigned architecture);
    void *context;
};

/* What a unit is read from. */
struct unit_source {
    struct library *library;
    struct source_files *files;
    struct source_file *prelude; /* which defines macros, or null */
    struct source_file *file;
    struct formulas *pool;
    const struct names *given;
    const struct device *device; /* for pasted code */
    bool is_pasted, lets_sizes_be_empty, is_header;
    bool may_be_for_host;              /* by its suffix, and no flags tell */
    const struct compile_flags *flags; /* or null */
    struct linker linker;              /* its index is null for a file by itself */
    size_t number;                     /* of the file, in the run */
};

/* Zero is empty. It must not move once it is open. */
struct translation {
    struct entities entities; /* first, so that an entity leads here */
    struct tokens tokens;
    struct omissions omissions;
    struct parser parser;
    struct reach reach;
    const struct source_files *files;
    const struct source_file *file;
    const struct compile_flags *flags;
    size_t number;
    bool is_header;
};

/* Preprocesses it for this __CUDA_ARCH__, or with 0 for the host. Close it even on failure. */
bool translation_open(struct translation *translation, const struct unit_source *source,
                      unsigned architecture, struct error *error);
/* Lists these declarations, and what they lead to. */
void translation_add(struct translation *translation, const struct node *declarations,
                     const struct link_index *index);
void translation_declare(struct translation *translation, const struct link_index *index);
void translation_close(struct translation *translation);

/* The first launch from this token on, or null. */
const struct token *next_mark(const struct translation *translation, const struct token *at);
/* Of what a unit declares. */
code_id code_id_of(const struct entity *entity);
uint64_t folder_id(const struct translation *translation);
/* "ns::f/2": enough to find the few files that may define it. */
struct word link_key(const struct entity *entity);

static inline struct translation *translation_of(const struct entities *entities)
{
    return (struct translation *)entities;
}

static inline const struct token *first_token(const struct translation *translation)
{
    return translation->tokens.all + END_PADDING;
}

static inline const struct token *end_of_tokens(const struct translation *translation)
{
    return translation->tokens.all + translation->tokens.count;
}

/* It stands in the unit's own file, and not in an include. */
static inline bool is_in_main_file(const struct entity *entity)
{
    return entity->node->first->file == translation_of(entity->table)->file->number;
}

static inline bool has_body(const struct entity *entity)
{
    return entity->kind == ENTITY_FUNCTION && entity->node->d;
}

#endif
