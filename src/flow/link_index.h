/* Which file of a run defines what. It is made before any file is judged, and threads share it. */
#ifndef FLOW_LINK_INDEX_H
#define FLOW_LINK_INDEX_H

#include "util/map.h"

enum { MOST_DEFINITIONS = 4 }; /* of one key, that are looked at */

/* Code by its place, the same in all threads. */
typedef uint64_t code_id;

struct link_place {
    size_t file; /* its number in the run */
    code_id code;
    uint64_t folder;  /* of the file */
    bool is_included; /* so it counts once, for the first file */
};

struct link_places {
    struct link_place *all;
    size_t count, room;
};

/* A function or a variable, by its link key. */
struct link_name {
    struct link_places definitions;
    struct link_places users;              /* of a variable; of a kernel, what sets attributes */
    VECTOR(struct link_name *) dependents; /* that may call it */
    VECTOR(size_t) importers;              /* the files that call it, and do not define it */
    const char *text;                      /* without its owner */
    unsigned leads_to;                     /* REACHES_LAUNCH and REACHES_ATTRIBUTE */
};

/* Zero is empty. */
struct link_index {
    struct map names;
    struct map undeclared;    /* the names that are called with no declaration in sight, or under a
                                 skipped #if */
    struct map rivals;        /* those that are defined under one */
    struct map unknown_names; /* any that a file has with no declaration, as its locals are */
    struct map templates;     /* that launch: the first file that has each */
    struct map places;        /* that have been listed */
    size_t mains;
    bool misses_code; /* a header, or a function's definition */
};

struct link_name *link_index_name(struct link_index *index, const char *key, const char *text);
void link_index_place(struct link_index *index, struct link_places *places,
                      struct link_place place);
/* Adds what one file has listed, and frees that. */
void link_index_take(struct link_index *index, struct link_index *own);
/* After the last file: sets `calls_launches` for each file that may lead to another's launch. */
void link_index_finish(struct link_index *index, bool *calls_launches);
void link_index_free(struct link_index *index);

static inline const struct link_name *link_index_find(const struct link_index *index,
                                                      const char *key)
{
    return index ? map_find(&index->names, key, strlen(key)) : NULL;
}

static inline bool is_one_program(const struct link_index *index)
{
    return index && index->mains == 1 && !index->misses_code;
}

#endif
