/* Counts, byte sizes, shapes and launch lines, as people type and paste them. */
#ifndef PARSE_PARSE_H
#define PARSE_PARSE_H

#include "core/shape.h"
#include "parse/number.h"

struct typed_shape {
    struct shape shape;
    int axes;      /* as typed, trailing 1s included */
    bool in_bytes; /* it ended in B */
};

struct launch_line {
    struct shape grid, block;
    uint64_t smem;                                /* UNKNOWN if the line has none */
    const struct formula *formulas[2 * AXES + 1]; /* of those, where they come from names */
    bool has_comma_operator[2]; /* C++ would read the grid or the block, (16, 16), as 16 */
};

/* `names` may be null. An error quotes the text and names the cause. */
bool parse_count(const char *text, const struct names *names, uint64_t *count, struct error *error);
bool parse_bytes(const char *text, const struct names *names, uint64_t *bytes, struct error *error);
bool parse_shape(const char *text, const struct names *names, struct shape *shape,
                 struct error *error);
bool parse_size(const char *text, const struct names *names, struct typed_shape *size,
                struct error *error);
/* A type's name or its size. */
bool parse_type(const char *text, const struct names *names, uint64_t *bytes, struct error *error);

/* NAME=VALUE, NAME=LOW..HIGH or NAME(A, B)=EXPRESSION, which may use `names`. The result points
 * into `text`. */
bool parse_definition(const char *text, const struct names *names, struct name *name,
                      struct error *error);

bool is_launch_line(const char *text);
/* kernel<<<GRID, BLOCK[, SMEM[, STREAM]]>>>(...) */
bool parse_launch_line(const char *text, const struct names *names, struct launch_line *line,
                       struct error *error);

#endif
