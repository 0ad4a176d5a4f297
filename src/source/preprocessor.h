/* Preprocesses as nvcc's host pass does on Linux, without the headers that are not there. */
#ifndef SOURCE_PREPROCESSOR_H
#define SOURCE_PREPROCESSOR_H

#include "parse/number.h"
#include "source/source_files.h"

enum {
    DEEPEST_INCLUDE = 200,
    DEEPEST_MACRO = 200,
    MOST_MADE_TOKENS = 1 << 20,
    MADE_FOR_EACH_TOKEN = 16
};

struct macro {
    const struct token *parameters; /* after the bracket; null for one without */
    size_t parameter_count;
    const struct token *body, *end;
    bool is_variadic, is_active, by_architecture;
};

/* Tokens that are read before the file goes on. */
struct expansion {
    struct tokens tokens;
    size_t next;
    struct macro *macro;
    bool is_closed; /* nothing is read beyond it */
};

struct open_file {
    struct source_file *file;
    const struct token *at;
    size_t conditionals; /* that were open before it */
};

/* Set the first five. The rest starts as zero. */
struct preprocessor {
    struct source_files *files;
    const struct names *names; /* they count as defined */
    /* Evaluates the expanded tokens of an #if. */
    bool (*holds)(void *context, struct tokens *condition);
    void *context;
    struct error *error;

    bool names_win; /* over a #define of the same name */
    VECTOR(struct expansion) expansions;
    VECTOR(struct open_file) open;
    VECTOR(bool) conditionals; /* whether each depends on __CUDA_ARCH__ */
    VECTOR(struct symbol *) defined;
    struct arena arena;
    size_t by_architecture; /* open conditionals that do */
    size_t made, allowance;
    int depth;
    bool in_condition, failed;
};

/* Adds the file's tokens, expanded, and a TOKEN_END. Macros stay defined for the next call. */
bool preprocess(struct preprocessor *pp, struct source_file *file, struct tokens *output);
void preprocessor_free(struct preprocessor *pp);

/* Between directives.c and macros.c. */
struct token next_in_file(struct preprocessor *pp);
struct token next_expanded(struct preprocessor *pp);
void expand_tokens(struct preprocessor *pp, const struct token *first, const struct token *end,
                   struct tokens *output);
bool is_defined(const struct preprocessor *pp, const struct token *name);
bool has_include(struct preprocessor *pp, const struct token *first, const struct token *end);
/* False, with the error set, past the limit. */
bool count_made(struct preprocessor *pp, const struct token *at, size_t tokens);
void preprocessor_fail(struct preprocessor *pp, const struct token *at, const char *why);

#endif
