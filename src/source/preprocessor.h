/* Preprocesses as nvcc does on Linux, without the headers that are not there. */
#ifndef SOURCE_PREPROCESSOR_H
#define SOURCE_PREPROCESSOR_H

#include "parse/number.h"
#include "source/source_files.h"

enum {
    DEEPEST_INCLUDE = 200,
    DEEPEST_MACRO = 200,
    MOST_MADE_TOKENS = 1 << 22, /* beyond those of the source */
    WORK_FOR_EACH_TOKEN = 16,
    WORK_OF_AN_EXPANSION = 32
};

struct macro {
    const struct token *parameters; /* after the bracket; null for one without */
    size_t parameter_count;
    const struct token *body, *end;
    bool is_variadic;
};

struct macro_state {
    const struct macro *macro; /* null while it is not defined */
    uint8_t marks;             /* BY_ARCHITECTURE or IN_DOUBT, for what it expands to */
    bool is_settled;           /* some directive has named it */
    bool is_given;             /* -D gives it a number */
    bool is_unsure;            /* it is taken to be defined, and may not be */
    bool is_active;
    unsigned skimmed_in; /* the latest of the `skims` that has looked into it */
};

/* Tokens that are read before the file goes on. */
struct expansion {
    struct tokens tokens;
    size_t next;
    const struct symbol *name; /* of its macro, or null */
    bool is_closed;            /* nothing is read beyond it */
};

struct open_file {
    struct source_file *file;
    const struct token *at;
};

/* A launch under an #if on a macro of which nothing is known. */
struct skipped_launch {
    unsigned file, line;
    const struct symbol *macro;
    bool is_included; /* its whole file was left out */
};

/* A name that only device code has, before this token of the output. */
struct device_name {
    size_t position;
    const struct symbol *symbol;
    bool follows_extern;
};

/* What the preprocessor read, and what it left out. Zero is empty. */
struct omissions {
    VECTOR(const struct source_file *) read_files;
    VECTOR(struct skipped_launch) launches;
    VECTOR(struct skipped_name {
        const struct symbol *symbol;
        bool is_defined;
    })
    names; /* that may be called or passed, under such an #if */
    bool has_unsure_branch;
    size_t last_missing;                   /* the tokens before the latest of the `headers` */
    VECTOR(const struct symbol *) headers; /* quoted, and not found; with their quotes */
    VECTOR(struct device_name) device_names;
    VECTOR(unsigned) architectures; /* the values of __CUDA_ARCH__ at which an #if may turn */
};

enum truth { TRUTH_NO, TRUTH_YES, TRUTH_OPEN };

/* Set what stands before `output`, and call preprocessor_open. The rest starts as zero. */
struct preprocessor {
    struct source_files *files;
    /* Evaluates the expanded tokens of an #if. A name in them that -D does not give is open. */
    enum truth (*holds)(void *context, const struct token *first, const struct token *end);
    void *context;
    struct error *error;
    struct omissions *omissions;
    const struct map *library_headers; /* their names, and their folders' with a slash */
    unsigned architecture;             /* __CUDA_ARCH__, or 0 for the host */
    bool given_names_win;              /* over a #define of the same name */

    struct tokens *output;
    struct side_table states;
    VECTOR(struct expansion) expansions;
    VECTOR(struct open_file) open;
    VECTOR(unsigned) conditionals; /* the marks of the tokens in each */
    VECTOR(struct pushed_macro {
        const struct symbol *name;
        struct macro_state state;
    })
    pushed;
    uint64_t packing; /* a stack of bits, the lowest on top: #pragma pack changes layouts */
    unsigned counter, skims;
    bool missed_header; /* this #if has asked for a <header> in vain */
    struct arena arena;
    unsigned gap; /* marks for the next token, of something before it that left no token */
    size_t work, source_tokens;
    bool in_condition, failed;
};

/* Starts with the macros of `before`, which may be null. */
void preprocessor_open(struct preprocessor *pp, const struct preprocessor *before);
/* The names to which -D gives numbers. */
void preprocessor_give(struct preprocessor *pp, const struct names *given);
/* Adds the file's tokens, expanded, and a TOKEN_END. Macros stay defined for the next call. */
bool preprocess(struct preprocessor *pp, struct source_file *file, struct tokens *output);
void preprocessor_free(struct preprocessor *pp);
void omissions_free(struct omissions *omissions);

/* Between the preprocessor's own files. */

static inline struct macro_state *state_of(struct preprocessor *pp, const struct symbol *name)
{
    return side_item(&pp->states, name, sizeof(struct macro_state));
}

static inline bool is_defined(struct preprocessor *pp, const struct symbol *name)
{
    return state_of(pp, name)->macro || state_of(pp, name)->is_given || name->word == W_HAS_INCLUDE;
}

/* A build's flags settle every macro, unless a header that might define it is missing. */
static inline bool is_known(struct preprocessor *pp, const struct symbol *name)
{
    return is_defined(pp, name) || state_of(pp, name)->is_settled ||
           (pp->files->flags && !pp->omissions->headers.count);
}

static inline unsigned current_marks(const struct preprocessor *pp)
{
    return pp->conditionals.count ? LAST(pp->conditionals) : 0;
}

static inline bool is_directive(const struct token *token, enum word_id name)
{
    return token->flags & STARTS_LINE && is_word(token, W_HASH) && is_word(token + 1, name);
}

const struct token *directive_end(const struct token *at);
/* Takes the token after `pragma`. */
void run_pragma(struct preprocessor *pp, const struct token *at, const struct token *end);
struct token next_in_file(struct preprocessor *pp);
struct token next_expanded(struct preprocessor *pp);
/* The next of a macro's tokens that need no look: most of them, at far less cost. */
void copy_plain_tokens(struct preprocessor *pp, struct tokens *output);
/* It goes to the output as it is. */
bool is_plain_token(struct preprocessor *pp, const struct token *token);
void expand_tokens(struct preprocessor *pp, const struct token *first, const struct token *end,
                   struct tokens *output);
/* The file that these tokens of an #include name. */
struct header named_header(struct preprocessor *pp, const struct source_file *includer,
                           const struct token *first, const struct token *end);
bool has_include(struct preprocessor *pp, const struct token *first, const struct token *end);
/* Each takes the # of a directive, and returns where to go on. */
const struct token *enter_conditional(struct preprocessor *pp, const struct token *hash);
const struct token *leave_conditional(struct preprocessor *pp, const struct token *hash);
/* Each is false, with the error set, past its limit. */
bool count_work(struct preprocessor *pp, const struct token *at, size_t tokens);
bool has_room(struct preprocessor *pp, const struct token *at, size_t tokens);
void preprocessor_fail(struct preprocessor *pp, const struct token *at, const char *why);

#endif
