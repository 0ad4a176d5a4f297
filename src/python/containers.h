/* Tuples, lists, dicts and ranges: their items, and what changes them. */
#ifndef PYTHON_CONTAINERS_H
#define PYTHON_CONTAINERS_H

#include "python/python.h"

enum { MOST_ITEMS = 4096 };

typedef VECTOR(const struct object *) value_list;

/* Frees the list. */
const struct object *take_items(struct python *p, enum object_kind kind, value_list *items);
/* All that it gives when it is iterated, as a tuple; null if that is not known, or over `most`. */
const struct object *listed_items(struct python *p, const struct object *value, size_t most);
/* Whether all its items are inputs. */
bool is_of_inputs(struct python *p, const struct object *value);
/* SIZE_MAX unless the key is a constant within the tuple. */
size_t place_in(const struct object *tuple, const struct object *key);
/* One that stands for any of its items. */
const struct object *any_item(struct python *p, const struct object *value,
                              const struct node *node);
const struct formula *length_of(struct python *p, const struct object *value,
                                const struct node *node);
const struct object *item_of(struct python *p, const struct object *whole, const struct object *key,
                             const struct node *node);
void store_item(struct python *p, const struct object *whole, const struct object *key,
                const struct object *item);
/* + and * of sequences. Null for other operands. */
const struct object *sequence_operation(struct python *p, enum word_id word, const struct object *a,
                                        const struct object *b);
/* Of a list or a tuple. Null for a method that is not known. */
const struct object *list_method(struct python *p, const struct object *list, const char *name,
                                 const struct python_call *call);
/* Whether it holds a number that turns on an input. */
bool is_computed(const struct object *value);

/* dicts.c */
extern const struct object no_entries;
const struct object *with_entry(struct python *p, const struct object *entries,
                                const struct object *key, const struct object *value);
/* `more` is any value that ** takes. */
const struct object *with_entries(struct python *p, const struct object *entries,
                                  const struct object *more);
const struct object *with_keywords(struct python *p, const struct object *entries,
                                   const struct python_call *call);
/* Null if it is not there, or if they are no entries. */
const struct object *entry_named(const struct object *entries, const char *name);
/* Absent on the paths on which it is not there. */
const struct object *entry_of(struct python *p, const struct object *entries,
                              const struct object *key);
const struct formula *is_present(struct python *p, const struct object *value);
/* Whether it is known which keys they have. */
bool has_known_keys(struct python *p, const struct object *entries);
const struct object *either_entries(struct python *p, const struct formula *condition,
                                    const struct object *a, const struct object *b);
const struct object *dict_method(struct python *p, const struct object *dict, const char *name,
                                 const struct python_call *call);

#endif
