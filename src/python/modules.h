/* The Python files that one thread has parsed, and how an import finds them. */
#ifndef PYTHON_MODULES_H
#define PYTHON_MODULES_H

#include "python/outline.h"
#include "source/source_files.h"
#include "syntax/python_parser.h"

enum gpu_library { USES_TRITON = 1, USES_NUMBA = 2, USES_CUPY = 4 };

struct module {
    struct source_file *file;
    char *text;
    struct tokens tokens;
    struct arena arena;
    const struct node *block;
    struct syntax_fault fault;
    struct outline outline;
    unsigned libraries; /* that it imports, as enum gpu_library */
};

/* Set `files`. The rest starts as zero. */
struct modules {
    struct source_files *files;
    struct map by_number, by_name;
    size_t kept_tokens;
};

unsigned libraries_imported(const char *text);
/* Takes the text over, and parses it unless the file has been already. */
const struct module *module_of_text(struct modules *modules, struct source_file *file, char *text,
                                    bool is_pasted);
/* Null if it cannot be read. */
const struct module *module_of_file(struct modules *modules, struct source_file *file);
const struct module *module_at(const struct modules *modules, const struct token *token);

/* A file, or a folder of them, or both. */
struct package {
    struct source_file *file; /* or null */
    const char *folder;       /* with its slash; or null */
};

/* `name` is as an import has it, with any points before it. */
struct package find_package(struct modules *modules, const char *name, const struct module *from);
struct package find_in_folder(struct modules *modules, const char *folder, const char *name);

/* Whether it imports from a file that uses a GPU library, be it through others. */
bool imports_gpu_code(struct modules *modules, const struct module *module);

/* As flag_gems.runtime.backend._ascend is. */
bool is_in_other_makers_package(const struct module *module);

/* Between files: forgets all once they are many. */
void modules_trim(struct modules *modules);
void modules_free(struct modules *modules);

#endif
