/*
 * One record, written member by member, each with its type. It becomes a line of JSON, or cells
 * named grid_x, device_name and so on, in which unknown is empty.
 */
#ifndef OUTPUT_RECORD_H
#define OUTPUT_RECORD_H

#include "core/shape.h"
#include "util/buffer.h"

/* Above 2^53 a JSON reader may round, so a count is then a string. */
#define LARGEST_JSON_NUMBER ((wide)1 << 53)

/* How the items of a list are joined in a cell. */
enum list_style { LIST_COMMAS, LIST_SPACES, LIST_SHELL_WORDS };

struct record_cell {
    size_t name, text; /* places in the record's `out` */
    bool is_whole;     /* a shape or an object: for --get, and no column */
};

struct record_level {
    size_t prefix_length;
    const char *key, *main_key;
    enum list_style style;
    bool is_list, has_members;
};

struct record {
    bool is_flat;
    bool spreads; /* JSON has a member on each line */
    struct buffer out;
    VECTOR(struct record_cell) cells;
    struct buffer prefix;
    struct record_level levels[12];
    int depth;
    int absent_from, list_from; /* the depth of the outermost such level, or 0 */
};

/* Starts afresh, in the memory of the record before. */
void record_start(struct record *record, bool is_flat, bool spreads);
void record_free(struct record *record);

/* Within a list `key` is null. A null text, WIDE_MAX, UNKNOWN, NAN and NO_SHAPE are unknown. */
void record_text(struct record *record, const char *key, const char *text);
void record_count(struct record *record, const char *key, wide count);
/* Other keys are the program's own, and need no escapes. */
void record_named_count(struct record *record, const char *name, wide count);
void record_known(struct record *record, const char *key, uint64_t count);
void record_signed(struct record *record, const char *key, int64_t number);
void record_real(struct record *record, const char *key, double real);
void record_flag(struct record *record, const char *key, bool flag);
void record_shape(struct record *record, const char *key, struct shape shape);

/*
 * The member `main_key`, if not null, stands for the object in one cell. An object that is not
 * `present` is null in JSON; its members must still be written, to give the same columns.
 */
void record_object(struct record *record, const char *key, const char *main_key, bool present);
void record_list(struct record *record, const char *key, enum list_style style);
/* Ends the innermost object or list. */
void record_end(struct record *record);

static inline const char *cell_name(const struct record *record, size_t i)
{
    return record->out.text + record->cells.all[i].name;
}

static inline const char *cell_text(const struct record *record, size_t i)
{
    return record->out.text + record->cells.all[i].text;
}

#endif
