/* One launch in C++ or Python, with the lines before it, as it was pasted. */
#ifndef PASTED_PASTED_H
#define PASTED_PASTED_H

#include "flow/unit.h"
#include "formula/triton_limits.h"
#include "python/modules.h"

enum { LONGEST_PASTE = 1 << 20 };

/* Set the first three. The formulas outlive it; the places in them do not. */
struct pasted {
    struct formulas *pool;
    const struct names *names;
    const struct device *device; /* null: each of its properties stands as 1 */

    struct launch_formula launch;
    const char *kernel;
    struct text assumptions;
    enum dialect dialect;
    struct triton_parts triton;
    bool uses_device, is_cooperative, opts_in, takes_empty_grid;

    const char *text;
    struct source_files files;
    struct unit unit;
    struct symbols python_symbols;
    struct modules modules;
};

/* Whether the text is code, and not the calculator's. */
bool is_pasted_code(const char *text);
/* The only inputs left are -D's ranges. Close it even on failure. */
bool pasted_read(struct pasted *pasted, const char *text, struct error *error);
void pasted_close(struct pasted *pasted);

/*
 * For a launch of constants: adds a remark for each kind of pitfall, and returns how many. Where
 * the code can be corrected, `intended` gets the grid, block and shared memory of that; else no
 * block.
 */
size_t pasted_remarks(const struct pasted *pasted, struct remark *remarks, struct launch *intended);

/* For pasted.c. */
bool is_python_launch(const char *text);
bool read_python_launch(struct pasted *pasted, struct error *error);
/* Sets the error, with the place marked if there is one. */
bool pasted_refuse(const struct pasted *pasted, const struct token *place, const char *why,
                   struct error *error);
/* Where the token stands in the text, or null if it came from elsewhere. */
const char *pasted_spelling(const struct pasted *pasted, const struct token *token);

#endif
