/* The store: objects, their parts, and which of them a write may also change. */
#ifndef FLOW_STORE_H
#define FLOW_STORE_H

#include "flow/data.h"

struct cell *new_cell(struct flow *f, const struct code_type *type, const char *name,
                      const struct datum *value);
struct cell *part_cell(struct flow *f, struct cell *whole, struct key key,
                       const struct code_type *type);
const struct datum *address_of(struct flow *f, struct cell *cell);
const char *cell_name(struct flow *f, const struct cell *cell);
/* The cell at an address that is no choice. */
struct cell *cell_at(struct flow *f, const struct datum *address, const struct code_type *type);
const struct datum *part_address(struct flow *f, const struct datum *address,
                                 const struct code_type *owner, struct key key,
                                 const struct code_type *type);
/* Only a load counts as a use by the program. */
const struct datum *read_cell(struct flow *f, const struct cell *cell);
const struct datum *load_cell(struct flow *f, struct cell *cell);
const struct datum *load(struct flow *f, const struct datum *address, const struct code_type *type);
/* Writes nothing else, whatever may be the same place. */
void set_cell(struct flow *f, struct cell *cell, const struct datum *value);
/* Drops from the trail, after this length, the cells that are gone, and one that is just made. */
void trim_trail(struct flow *f, const struct cell *cell, size_t trail);
void store(struct flow *f, const struct datum *address, const struct code_type *type,
           const struct datum *value);

#endif
