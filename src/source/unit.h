/* One translation unit, read for its launches. */
#ifndef SOURCE_UNIT_H
#define SOURCE_UNIT_H

#include "source/interpreter.h"
#include "source/preprocessor.h"

/* Zero it, set its interpreter's pool and names, and open it. Close it even on failure. */
struct unit {
    struct tokens tokens;
    struct interpreter interpreter; /* it has the visits */
};

/* nvcc's own macros, and the limits that every program sees. */
extern const char predefined_macros[];

/* Preprocesses `prelude`, which defines macros, and then the file. */
bool unit_open(struct unit *unit, struct source_files *files, struct source_file *prelude,
               struct source_file *file, struct error *error);
/* Visits the launches of every function, and again through the callers that are in sight. */
void unit_read_functions(struct unit *unit);
/* The same for tokens that are statements. */
void unit_read_statements(struct unit *unit);
void unit_close(struct unit *unit);

static inline const struct token *unit_first_token(const struct unit *unit)
{
    return unit->tokens.all + END_PADDING;
}

#endif
