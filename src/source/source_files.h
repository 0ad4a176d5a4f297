/* Source files, each known once whatever path leads to it, and kept as tokens. */
#ifndef SOURCE_SOURCE_FILES_H
#define SOURCE_SOURCE_FILES_H

#include "source/token.h"

enum { LARGEST_SOURCE = 64 << 20 };

struct source_file {
    const char *path; /* the first that led to it */
    unsigned number;
    struct tokens tokens; /* empty until it is loaded */
    struct waivers waivers;
    const char *fault; /* why no compiler would take it, or null */
    unsigned fault_line;
    unsigned once_in; /* the unit in which it met #pragma once */
    bool is_of_toolkit;
    bool was_skimmed; /* for the launches that a skipped #include leaves out */
    unsigned read_in; /* the latest unit that read it, or 0 */
};

/* Set `symbols`; the rest starts as zero. */
struct source_files {
    struct symbols *symbols;
    struct map by_path, by_identity;
    struct map by_base_name; /* the paths that are being checked */
    VECTOR(struct source_file *) all;
    VECTOR(const char *) include_folders;
    size_t kept_tokens;
    unsigned units;
};

/* Null, with errno set, if there is none. "-" is standard input. */
struct source_file *source_file_find(struct source_files *files, const char *path);
/* Lets a quoted include find this file by its trailing path. */
void source_files_offer(struct source_files *files, const char *path);
/*
 * For #include: in the -I folders. A quoted one has an `includer`; it is first looked for beside
 * that, and last among the offered files. Null if there is none.
 */
struct source_file *source_file_included(struct source_files *files, const char *name,
                                         const struct source_file *includer);
bool source_file_load(struct source_files *files, struct source_file *file, struct error *error);
/* A file that is not on disk. */
struct source_file *source_file_of_text(struct source_files *files, const char *text);
/* Between units: forgets the tokens once they are many. */
void source_files_trim(struct source_files *files);
/* The same for one long file, once it has been preprocessed. */
void source_file_trim(struct source_files *files, struct source_file *file);
void source_files_free(struct source_files *files);

#endif
