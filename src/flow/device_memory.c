#include "flow/device_memory.h"

#include "flow/conversions.h"
#include "flow/inputs.h"
#include "flow/loops.h"
#include "flow/store.h"
#include "flow/tracing.h"

enum { DEEPEST_HANDOVER = 4, MOST_ACCESSES = 2000 };

/* A place in a buffer. Its offset counts in elements of `unit`, or in bytes where that is null. */
struct spot {
    struct indexed indexed;
    const struct formula *offset;
    const struct code_type *unit;
    struct cell *variable; /* the thread's own array that it is a view of, or null */
};

static uint64_t bytes_of(struct flow *f, const struct code_type *type)
{
    return type ? known_or(size_of(&f->scopes, type->plain), 0) : 1;
}

static const struct formula *exact_value(struct flow *f, uint64_t value)
{
    return formula_whole(f->pool, VALUE_EXACT, value);
}

static const struct formula *scaled(struct flow *f, const struct formula *offset, uint64_t factor)
{
    return factor == 1 ? offset : formula_binary(OP_MULTIPLY, offset, exact_value(f, factor));
}

static struct spot moved(struct flow *f, struct spot spot, const struct code_type *element,
                         const struct formula *count)
{
    uint64_t from = bytes_of(f, spot.unit);
    uint64_t to = bytes_of(f, element);
    count = formula_cast(count, VALUE_EXACT);
    if (formula_equals(count, 0))
        return spot;
    if (formula_equals(spot.offset, 0)) {
        spot.unit = element;
        spot.offset = count;
        return spot;
    }
    if (from && to && to % from) {
        spot.offset = scaled(f, spot.offset, from % to ? from : from / to);
        spot.unit = from % to ? NULL : element;
        from = bytes_of(f, spot.unit);
    } else if (!(from && to) && (!spot.unit || spot.unit->plain != element->plain)) {
        /* The two do not add up, but either may still overflow. */
        spot.indexed.size = NULL;
        spot.indexed.starts_within = f->tracer->has_unplaced = true;
    }
    spot.offset = formula_binary(OP_ADD, spot.offset, scaled(f, count, from && to ? to / from : 1));
    return spot;
}

static const char *name_of_array(struct flow *f, const struct cell *cell)
{
    while (cell->parent && cell->key.kind != KEY_FIELD)
        cell = cell->parent;
    if (cell->parent)
        return ((const struct symbol *)cell->key.which)->text;
    return cell->name ? keep_text(f, "%s", cell->name) : "an array";
}

static bool is_element(const struct cell *cell)
{
    return cell->parent && cell->key.kind == KEY_INDEX;
}

/* The host has made it, for what a pointer leads to. */
static bool is_from_host(const struct cell *root)
{
    return root->kind == CELL_OUTSIDE || root->kind == CELL_ALLOCATED;
}

/* A field has no offset here, so it is a buffer of its own. */
static struct spot spot_of(struct flow *f, struct cell *cell)
{
    if (is_element(cell) && (!is_from_host(cell->root) || cell->parent->bytes)) {
        struct spot spot = moved(f, spot_of(f, cell->parent), cell->type, cell->key.which);
        spot.indexed.is_moved_on = cell->parent->bytes && !formula_equals(spot.offset, 0);
        return spot;
    }
    if (cell->spot)
        return *cell->spot;
    struct spot spot = {{BUFFER_GLOBAL, name_of_array(f, cell), cell->bytes, .identity = cell},
                        .offset = exact_value(f, 0)};
    if (is_from_host(cell->root)) {
        spot.indexed.starts_within = cell->parent;
        return spot;
    }
    uint64_t bytes = cell->type->kind == TY_ARRAY ? bytes_of(f, cell->type) : 0;
    /* A struct may end in an array of one element that stands for many. */
    bool is_whole = !cell->parent || bytes > bytes_of(f, cell->type->inner);
    spot.indexed.kind = BUFFER_DECLARED;
    spot.indexed.size = bytes && is_whole ? exact_value(f, bytes) : NULL;
    spot.variable = cell->root->kind == CELL_LOCAL ? cell : NULL;
    return spot;
}

static bool holds_inputs(const struct flow *f, const struct spot *spot)
{
    return spot->indexed.kind == BUFFER_GLOBAL &&
           !is_in_set(&f->tracer->written, spot->indexed.identity);
}

static struct cell *cell_of_spot(struct flow *f, struct spot spot, const struct code_type *type)
{
    const void *identity[] = {spot.indexed.identity, spot.offset, spot.unit, type->plain};
    struct cell **cell =
        map_add(&f->tracer->spots, identity, sizeof identity, sizeof(struct cell *));
    if (!*cell) {
        *cell = new_cell(f, type->plain, spot.indexed.name, &zero_datum);
        (*cell)->kind = CELL_MEMORY;
        (*cell)->spot = arena_copy(&f->scopes.scratch, &spot, sizeof spot);
    }
    return *cell;
}

static struct cell *pointee_in_kernel(struct flow *f, const struct datum *address,
                                      const struct code_type *type)
{
    struct opening *open = address->kind == DATUM_OPEN ? address->open : NULL;
    struct spot spot = {{BUFFER_GLOBAL, "a pointer", .identity = address},
                        .offset = exact_value(f, 0)};
    if (open) {
        spot.indexed.name = open->doubt.why ? spot.indexed.name : name_of(f, open);
        spot.indexed.size = open->bytes;
        spot.indexed.starts_within = open->doubt.why || open->is_loaded;
        /* It may lead anywhere. What a loop has added to it was noted as it was lost. */
        if (open->doubt.why && open->doubt.why != device_data && open->serial > f->tracer->serial) {
            f->tracer->has_unplaced = true;
            f->tracer->is_complete &= open->doubt.why == changed_in_loop;
        }
    }
    return cell_of_spot(f, spot, type);
}

static bool is_other_type(struct flow *f, const struct code_type *own, const struct code_type *read)
{
    return !is_unseen(read) && !compare_types(own->plain, read->plain) &&
           !(is_record(own) && is_record(read) && derives_from(&f->scopes, own, read));
}

struct cell *memory_at(struct flow *f, const struct datum *address, const struct code_type *type)
{
    if (address->kind != DATUM_ADDRESS)
        return pointee_in_kernel(f, address, type);
    struct cell *cell = address->cell;
    bool is_view =
        is_other_type(f, cell->type, type) && (cell->root->kind == CELL_MEMORY || is_element(cell));
    if (!is_view && !is_from_host(cell->root))
        return NULL;
    return cell_of_spot(f, spot_of(f, cell), type);
}

const struct datum *memory_offset(struct flow *f, struct cell *cell,
                                  const struct code_type *element, const struct formula *offset)
{
    /* In an array of arrays, a pointer may run on from one row to the next. */
    if (is_element(cell) && !is_element(cell->parent) && cell->root->kind != CELL_MEMORY &&
        !is_other_type(f, cell->type, element))
        return NULL;
    return address_of(f, cell_of_spot(f, moved(f, spot_of(f, cell), element, offset), element));
}

bool memory_offsets(struct flow *f, const struct operand pointers[2],
                    const struct formula *offsets[2])
{
    struct spot spots[2];
    for (int i = 0; i < 2; i++) {
        const struct code_type *type = pointers[i].type;
        const struct datum *address = value_of(f, pointers[i]);
        if (!type || !type->inner ||
            (address->kind != DATUM_OPEN && address->kind != DATUM_ADDRESS))
            return false;
        spots[i] = spot_of(f, cell_at(f, address, type->inner));
        offsets[i] = spots[i].offset;
        if (!formula_equals(offsets[i], 0) &&
            (!spots[i].unit || spots[i].unit->plain != type->inner->plain))
            return false;
    }
    return spots[0].indexed.identity == spots[1].indexed.identity;
}

static void add_access(struct flow *f, struct access access)
{
    struct tracer *tracer = f->tracer;
    const struct node *node = tracer->node;
    access.node = node && !(node->first->flags & IN_LIBRARY) ? node : f->frame->call;
    access.guard = f->now.guard;
    access.occurrences = tracer->occurrences.count;
    if (f->now.is_dead || !access.node)
        return;
    if (tracer->accesses.count == MOST_ACCESSES)
        tracer->is_complete = false;
    else
        PUSH(tracer->accesses, access);
}

/* a[0][i] is a way to run through all of an array of arrays. */
static bool is_in_first_row(const struct cell *element)
{
    return is_element(element->parent) && formula_equals(element->parent->key.which, 0);
}

static void note_element(struct flow *f, struct cell *cell, enum access_kind kind)
{
    const struct formula *length = cell->parent->type->length;
    const struct formula *index = cell->key.which;
    bool is_open_ended = !length || (cell->parent->parent && formula_equals(length, 1));
    if (formula_is_whole(index) && index->outcome.host.whole >= 0 && length &&
        formula_is_whole(length) && index->outcome.host.whole < length->outcome.host.whole)
        return;
    if (!is_open_ended && !is_in_first_row(cell)) {
        struct indexed array = {BUFFER_ARRAY, name_of_array(f, cell), length,
                                .identity = cell->parent};
        add_access(f, (struct access){kind, array, index, .unit = 1, .width = 1});
        return;
    }
    struct spot spot = spot_of(f, cell);
    add_access(f, (struct access){kind, spot.indexed, spot.offset, bytes_of(f, spot.unit),
                                  .width = is_record(cell->type) ? 1 : bytes_of(f, cell->type)});
}

static void note_access(struct flow *f, struct cell *cell, enum access_kind kind)
{
    /* Of a struct, only the start is known to be touched. */
    uint64_t width = cell->parent ? 1 : bytes_of(f, cell->type);
    for (; cell->parent; cell = cell->parent)
        if (is_element(cell) && cell->parent->type->kind == TY_ARRAY)
            note_element(f, cell, kind);
    const struct spot *spot = cell->spot;
    if (spot && !(cell->type->kind == TY_ARRAY && !cell->type->length))
        add_access(f, (struct access){
                          kind, spot->indexed, spot->offset, bytes_of(f, spot->unit), width,
                          .element = spot->unit && spot->unit->kind == TY_NUMBER ? spot->unit->plain
                                                                                 : NULL});
}

/* One input for each place, which goes by the expression that first reads it. */
static const struct datum *loaded_input(struct flow *f, const struct cell *cell,
                                        const struct code_type *type)
{
    const struct node *node = f->tracer->node;
    const struct datum **kept = map_add(&f->tracer->loaded, &cell, sizeof(const struct cell *),
                                        sizeof(const struct datum *));
    if (!node || node->first->flags & IN_LIBRARY)
        node = f->frame->call;
    if (!*kept && node)
        *kept = open_datum(
            f, (struct opening){type, .node = node, .may_be_zero = true, .is_loaded = true});
    return *kept ? *kept : device_datum(f, type);
}

static bool has_varying_index(const struct cell *cell)
{
    while (cell->parent &&
           !(is_element(cell) && !((const struct formula *)cell->key.which)->is_constant))
        cell = cell->parent;
    return cell->parent;
}

static bool is_table_of_constants(const struct datum *value)
{
    return value->kind == DATUM_NUMBER && !(value->number->input_bits & LOST_BIT) &&
           (value->number->is_constant || value->number->operation == OP_SELECT);
}

/* The host fills the array in a loop, and one element stands for all. Or null. */
static const struct datum *typical_of(struct flow *f, const struct cell *cell)
{
    bool is_passed = is_element(cell) && cell->root->serial > f->tracer->serial;
    return is_passed ? typical_element(read_cell(f, cell->parent)) : NULL;
}

const struct datum *load_in_kernel(struct flow *f, struct cell *cell, const struct code_type *type)
{
    const struct cell *root = cell->root;
    note_access(f, cell, ACCESS_READ);
    if (is_real(type) && !(is_const(root->type) && !cell->parent))
        return device_datum(f, type);
    if (root->kind == CELL_MEMORY)
        return root->spot && holds_inputs(f, root->spot) ? loaded_input(f, cell, type)
                                                         : device_datum(f, type);
    if (root->kind == CELL_GLOBAL && is_in_set(&f->tracer->written, root))
        return device_datum(f, type);
    /* An array in a parameter is as one in memory, whatever the host knows of it. */
    if (root->serial <= f->tracer->last_parameter && has_varying_index(cell) &&
        !is_table_of_constants(read_cell(f, cell)))
        return typical_of(f, cell) ? typical_of(f, cell) : loaded_input(f, cell, type);
    return NULL;
}

static void note_written(struct flow *f, const struct cell *root)
{
    const struct spot *spot = root->spot;
    add_to_set(&f->tracer->written, spot ? spot->indexed.identity : root);
    if (!spot || !spot->variable || spot->variable->root->is_gone)
        return;
    const struct code_type *element = spot->variable->type;
    while (element->kind == TY_ARRAY)
        element = element->inner;
    if (!is_real(element))
        set_cell(f, spot->variable, device_datum(f, spot->variable->type));
}

bool store_in_kernel(struct flow *f, struct cell *cell, const struct code_type *type)
{
    note_access(f, cell, ACCESS_WRITE);
    if (cell->root->kind != CELL_MEMORY && cell->root->kind != CELL_GLOBAL)
        return is_real(type);
    note_written(f, cell->root);
    return true;
}

static void hand_over_memory(struct flow *f, struct cell *cell, bool is_const)
{
    note_access(f, cell, ACCESS_HANDOVER);
    if (!is_const)
        note_written(f, cell->root);
}

static void hand_over_within(struct flow *f, const struct datum *value, bool is_const,
                             struct doubt doubt, int depth)
{
    if (!depth)
        return;
    f->scopes.steps++;
    for (int arm = 0; value->kind == DATUM_CHOICE && arm < 2; arm++)
        hand_over_within(f, value->arms[arm], is_const, doubt, depth - 1);
    for (size_t i = 0; value->kind == DATUM_PARTS && i < value->count; i++)
        hand_over_within(f, value->parts[i].datum, false, doubt, depth - 1);
    bool is_buffer = value->kind == DATUM_OPEN && value->open->type->kind == TY_POINTER &&
                     value->open->serial <= f->tracer->serial;
    bool has_captures =
        value->kind == DATUM_CLOSURE && value->closure->lambda->a && value->closure->lambda->a->a;
    if ((has_captures || is_buffer) && doubt.why != device_data)
        f->tracer->is_complete = false;
    if (value->kind != DATUM_ADDRESS || value->cell->root->is_gone)
        return;
    struct cell *cell = cell_at(f, value, value->cell->type);
    if (cell->root->kind == CELL_MEMORY || cell->root->kind == CELL_GLOBAL) {
        hand_over_memory(f, cell, is_const);
        bool is_global = cell->spot && cell->spot->indexed.kind == BUFFER_GLOBAL;
        bool may_index = doubt.why != device_data &&
                         (cell->spot || is_element(cell) || cell->type->kind == TY_ARRAY);
        bool varies = has_varying_index(cell) || (cell->spot && !cell->spot->offset->is_constant);
        f->tracer->has_unplaced |= may_index || (varies && !is_global);
        return;
    }
    while (is_element(cell))
        cell = cell->parent;
    const struct datum *held = read_cell(f, cell);
    if (held)
        hand_over_within(f, held, false, doubt, depth - 1);
    bool is_data = held && held->kind == DATUM_OPEN && held->open->doubt.why;
    if (!is_const && !is_data && !is_real(cell->type) && cell->root->serial > f->tracer->serial)
        set_cell(f, cell, doubtful(f, cell->type, doubt));
}

void hand_over(struct flow *f, const struct datum *value, bool is_const, struct doubt doubt)
{
    doubt.why = doubt.why ? doubt.why : device_data;
    hand_over_within(f, value, is_const, doubt, DEEPEST_HANDOVER);
}

void note_bytes(struct flow *f, const struct node *call, const struct datum *address,
                const struct formula *count, enum access_kind kind)
{
    if ((address->kind != DATUM_ADDRESS && address->kind != DATUM_OPEN) || formula_equals(count, 0))
        return;
    struct spot spot = spot_of(f, cell_at(f, address, builtin(f, BUILTIN_CHAR)));
    if (!spot.indexed.size)
        return;
    f->tracer->node = call;
    add_access(f, (struct access){
                      kind, spot.indexed, spot.offset, bytes_of(f, spot.unit),
                      .width = formula_is_whole(count) ? (uint64_t)count->outcome.host.whole : 0});
}

void note_lost_address(struct flow *f, const struct datum *value, const struct node *loop)
{
    if (!value || value->kind != DATUM_ADDRESS || value->cell->root->kind != CELL_MEMORY)
        return;
    f->tracer->node = loop;
    note_access(f, value->cell, ACCESS_HANDOVER);
}

void note_unread_offset(struct flow *f, const struct node *code, const struct formula *offset)
{
    f->tracer->node = code;
    add_access(f, (struct access){ACCESS_HANDOVER,
                                  {BUFFER_GLOBAL, "a pointer", .identity = code},
                                  .offset = formula_cast(offset, VALUE_EXACT)});
}

bool is_in_memory(struct operand operand)
{
    const struct datum *address = operand.datum;
    return operand.is_lvalue &&
           (address->kind != DATUM_ADDRESS || address->cell->root->kind != CELL_LOCAL ||
            has_varying_index(address->cell));
}

void share_cell(struct flow *f, struct cell *cell, const struct node *declaration)
{
    const struct visit *visit = f->tracer->visit;
    cell->kind = CELL_MEMORY;
    cell->name = declaration->c ? declaration->c->symbol->text : NULL;
    if (!(declaration->flags & NODE_EXTERN))
        return;
    struct spot spot = {{BUFFER_DYNAMIC, cell->name, visit->smem, .identity = visit},
                        .offset = exact_value(f, 0)};
    cell->spot = arena_copy(&f->scopes.scratch, &spot, sizeof spot);
}
