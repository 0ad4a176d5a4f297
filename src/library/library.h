/*
 * What the compiler, CUDA, the standard library, PyTorch and CUB give a program. The tables are
 * C++, and are read as any source is; tables/README.md has their conventions.
 */
#ifndef LIBRARY_LIBRARY_H
#define LIBRARY_LIBRARY_H

#include "names/entities.h"
#include "source/preprocessor.h"
#include "syntax/parser.h"

/* The basics are the compiler's macros, C's numbers and dim3: enough for most pasted code. */
enum library_extent { LIBRARY_BASICS, LIBRARY_WHOLE };

/* Zero is not yet open. It must not move once it is. */
struct library {
    struct symbols symbols; /* of the units too */
    struct map headers;     /* that it stands for: their names, and their folders' with a slash */
    struct source_files files;
    struct omissions omissions;
    struct preprocessor preprocessor;
    struct tokens tokens;
    struct parser parser;
    struct entities entities;
    struct map namespaces; /* of the units too */
};

void library_open(struct library *library, enum library_extent extent);
void library_close(struct library *library);

static inline bool library_is_open(const struct library *library)
{
    return library->tokens.all;
}

#endif
