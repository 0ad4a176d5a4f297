/*
 * Memory as a kernel sees it. Other threads write there too, so nothing is stored: an address is a
 * buffer and an offset, and a load or a store is an access of the trace.
 */
#ifndef FLOW_DEVICE_MEMORY_H
#define FLOW_DEVICE_MEMORY_H

#include "flow/flow.h"
#include "flow/trace.h"

/* As cell_at. Null if the address leads to a variable of the thread, of this very type. */
struct cell *memory_at(struct flow *f, const struct datum *address, const struct code_type *type);
/* The address so many elements further. Null if the store can follow that itself. */
const struct datum *memory_offset(struct flow *f, struct cell *cell,
                                  const struct code_type *element, const struct formula *offset);
/* Sets the offsets of two addresses, if they are in one buffer and have one unit. */
bool memory_offsets(struct flow *f, const struct operand pointers[2],
                    const struct formula *offsets[2]);

/* Each notes the access. Null, or false, if the store must do the rest. */
const struct datum *load_in_kernel(struct flow *f, struct cell *cell, const struct code_type *type);
bool store_in_kernel(struct flow *f, struct cell *cell, const struct code_type *type);
/* Code out of sight gets the value, and may change the thread's variables that it leads to. */
void hand_over(struct flow *f, const struct datum *value, bool is_const, struct doubt doubt);

/* For memcpy and memset. */
void note_bytes(struct flow *f, const struct node *call, const struct datum *address,
                const struct formula *count, enum access_kind kind);

/* For a value that the loop is about to lose, which may be null. */
void note_lost_address(struct flow *f, const struct datum *value, const struct node *loop);
/* Code that could not be read adds it to something, most likely a pointer. */
void note_unread_offset(struct flow *f, const struct node *code, const struct formula *offset);
/* Whether to read it is an access. */
bool is_in_memory(struct operand operand);
/* Makes the cell of a __shared__ variable one of memory. */
void share_cell(struct flow *f, struct cell *cell, const struct node *declaration);

#endif
