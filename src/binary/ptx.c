/* PTX tells a kernel's name and what it declares, but not what it will use. */
#include "binary/reader.h"

#include <ctype.h>
#include <stdlib.h>

struct tokens {
    const char *at, *end;
    const char *token; /* null at the end */
    size_t length;
};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '%' || c == '.';
}

static bool skips(struct tokens *tokens, const char *opener, const char *closer)
{
    size_t left = (size_t)(tokens->end - tokens->at);
    size_t length = strlen(opener);
    if (left < length || memcmp(tokens->at, opener, length) != 0)
        return false;
    const char *found = memmem(tokens->at + length, left - length, closer, strlen(closer));
    tokens->at = found ? found + strlen(closer) : tokens->end;
    return true;
}

static bool next(struct tokens *tokens)
{
    while (tokens->at < tokens->end) {
        if ((unsigned char)*tokens->at <= ' ')
            tokens->at++;
        else if (!skips(tokens, "//", "\n") && !skips(tokens, "/*", "*/") &&
                 !skips(tokens, "#", "\n") && !skips(tokens, "\"", "\""))
            break;
    }
    tokens->token = tokens->at < tokens->end ? tokens->at++ : NULL;
    if (!tokens->token)
        return false;
    /* Outside a number a point begins the next token, as in .visible.entry. */
    bool is_number = isdigit((unsigned char)*tokens->token);
    while (is_word_character(*tokens->token) && tokens->at < tokens->end &&
           is_word_character(*tokens->at) && (is_number || *tokens->at != '.'))
        tokens->at++;
    tokens->length = (size_t)(tokens->at - tokens->token);
    return true;
}

static bool is(const struct tokens *tokens, const char *word)
{
    return tokens->token && tokens->length == strlen(word) &&
           memcmp(tokens->token, word, tokens->length) == 0;
}

static struct word current(const struct tokens *tokens)
{
    return word_printf("%.*s", (int)smaller(tokens->length, 80), tokens->token);
}

static uint32_t number_of(const struct tokens *tokens)
{
    struct word word = current(tokens);
    bool is_binary = strncasecmp(word.s, "0b", 2) == 0;
    return (uint32_t)smaller(strtoull(word.s + (is_binary ? 2 : 0), NULL, is_binary ? 2 : 0),
                             UINT32_MAX);
}

/* Reads "64, 2", and stops at the token after it. An axis is 0 if it is damaged. */
static struct shape read_shape(struct tokens *tokens)
{
    struct shape shape = SHAPE(0, 1, 1);
    for (int axis = X; axis < AXES && next(tokens); axis++) {
        shape.axis[axis] = number_of(tokens);
        if (!next(tokens) || !is(tokens, ","))
            break;
    }
    return shape;
}

/* Reads up to the body, or to the semicolon of a declaration. */
static bool read_directives(struct tokens *tokens, struct kernel *kernel)
{
    while (tokens->token && !is(tokens, "{") && !is(tokens, ";")) {
        struct shape shape = SHAPE(1, 1, 1);
        kernel->needs_cluster |= is(tokens, ".explicitcluster");
        kernel->grid_counts_clusters |= is(tokens, ".blocksareclusters");
        if (is(tokens, ".maxntid")) {
            shape = read_shape(tokens);
            kernel->launch_bounds = narrow(shape_volume(shape));
        } else if (is(tokens, ".maxclusterrank")) {
            kernel->max_cluster_blocks = read_shape(tokens).axis[X];
        } else if (is(tokens, ".reqntid")) {
            kernel->required_block = shape = read_shape(tokens);
        } else if (is(tokens, ".reqnctapercluster")) {
            kernel->required_cluster = shape = read_shape(tokens);
        } else if (is(tokens, ".pragma")) {
            while (next(tokens) && !is(tokens, ";"))
                continue;
            next(tokens);
        } else {
            next(tokens);
        }
        if (shape_volume(shape) == 0)
            return false;
    }
    return tokens->token != NULL;
}

static bool read_entry(struct reader *reader, struct tokens *tokens, size_t image)
{
    struct kernel resources = kernel_unknown();
    resources.launch_bounds = 0;
    resources.image = IMAGE_PTX;
    next(tokens);
    struct tokens name = *tokens;
    if (!read_directives(tokens, &resources) || !is_word_character(*name.token))
        return bad_input(reader->error, "truncated or damaged PTX: bad kernel declaration");
    if (is(tokens, ";"))
        return true;
    reader_add_kernel(reader, image, name.token, name.length)->resources = resources;
    return true;
}

bool read_ptx(struct reader *reader, struct bytes bytes, size_t image)
{
    struct tokens tokens = {.at = bytes.start, .end = bytes.start + bytes.size};
    if (!next(&tokens) || !is(&tokens, ".version"))
        return bad_input(reader->error, "damaged PTX: it does not begin with .version");
    long depth = 0;
    while (next(&tokens)) {
        if (is(&tokens, ".entry") && !read_entry(reader, &tokens, image))
            return false;
        depth += is(&tokens, "{") - is(&tokens, "}");
    }
    return depth == 0 || bad_input(reader->error, "truncated or damaged PTX: unbalanced braces");
}

bool ptx_arch(struct bytes bytes, struct arch *arch)
{
    struct tokens tokens = {.at = bytes.start, .end = bytes.start + bytes.size};
    if (!next(&tokens) || !is(&tokens, ".version") || !next(&tokens) || !next(&tokens) ||
        !is(&tokens, ".target") || !next(&tokens))
        return false;
    /* The target is a list, which may also hold "debug" and the like. */
    struct word target = current(&tokens);
    while (strncmp(target.s, "sm_", 3) != 0 && strncmp(target.s, "compute_", 8) != 0) {
        if (!next(&tokens) || !is(&tokens, ",") || !next(&tokens))
            return false;
        target = current(&tokens);
    }
    char *suffix;
    unsigned long cc = strtoul(strchr(target.s, '_') + 1, &suffix, 10);
    *arch = (struct arch){(unsigned)cc, *suffix, true};
    return cc >= 10 && cc <= 999 && strchr("af", *suffix);
}
