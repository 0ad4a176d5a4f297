/* Runs a kernel's body for its launch. Floats and memory are data, so only integers cost steps. */
#ifndef FLOW_TRACING_H
#define FLOW_TRACING_H

#include "flow/flow.h"
#include "flow/trace.h"

enum { BUILT_INS = 4 };

struct tracer {
    const struct visit *visit;
    struct cell *built_ins[BUILT_INS];
    VECTOR(struct access) accesses;
    VECTOR(struct occurrence) occurrences;
    VECTOR(struct halving) halvings;
    struct map spots, loaded,
        shared;                   /* cells by their places, inputs by their cells, and globals */
    struct map written, unrolled; /* sets of buffers, and of loops */
    const struct node *node;      /* whose value is being read or written */
    uint32_t serial;              /* of the last cell or value that the host made */
    uint32_t last_parameter;      /* the same, once the kernel has its parameters */
    bool is_complete, has_unplaced;
};

/* The arguments are values. The caller sets the limits of steps. */
struct trace *run_traced(struct flow *f, const struct visit *visit, const struct call *call);

struct trace *close_tracer(struct tracer *tracer, struct trace trace);
/* Of a global that only a kernel has: threadIdx and its kin, or a __shared__ one. Else null. */
struct cell *kernel_variable(struct flow *f, struct meaning meaning);
const struct datum *device_datum(struct flow *f, const struct code_type *type);
void note_occurrence(struct flow *f, struct operand operand, const struct datum *value);
/* After the node's value has been read. */
void note_conversion(struct flow *f, const struct node *node, const struct code_type *type);
void note_entry(struct flow *f, const struct entity *function);
/* For code that is not run. */
void give_up_tracing(struct flow *f, const struct node *node, struct doubt doubt);

static inline bool is_real(const struct code_type *type)
{
    return type && type->kind == TY_NUMBER && is_real_type(type->value);
}

static inline bool is_integer(const struct code_type *type)
{
    return type && is_arithmetic(type) && !is_real(type);
}

#endif
