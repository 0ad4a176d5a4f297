/* The source files that one thread has met, kept as tokens. */
#ifndef SOURCE_SOURCE_FILES_H
#define SOURCE_SOURCE_FILES_H

#include "source/compile_flags.h"
#include "source/offers.h"
#include "source/token.h"

struct source_file {
    const char *path; /* empty for a text that is not on disk */
    struct file_identity identity;
    const struct offer *offer;    /* or null */
    struct source_file *original; /* the first that was met of all its paths */
    unsigned number;
    struct tokens tokens; /* empty until it is loaded */
    struct waivers waivers;
    const char *fault; /* why no compiler would take it, or null */
    unsigned fault_line;
    bool is_of_text; /* so it cannot be loaded again */
    /* The latest unit in which it was read, met #pragma once, or was skimmed for its launches. */
    unsigned read_in, once_in, skimmed_in;
};

/* Set `symbols`, and any of the next three. The rest starts as zero. */
struct source_files {
    struct symbols *symbols;
    const struct offers *offers;
    struct path_list include_folders;
    const struct compile_flags *flags; /* of the unit that is being read */

    struct map lookups, by_path, by_identity, by_text;
    VECTOR(struct source_file *) all;
    size_t kept_tokens;
    unsigned units;
};

struct header {
    struct source_file *file; /* null if there is none */
    bool is_of_toolkit, is_by_flags;
};

struct source_file *source_file_offered(struct source_files *files, const struct offer *offer);
/* Null if no regular file is there. */
struct source_file *source_file_at(struct source_files *files, const char *path);
/*
 * For #include: in the -I folders, then in those of the flags. A quoted one has an `includer`; it
 * is first looked for beside that.
 */
struct header find_header(struct source_files *files, const char *name,
                          const struct source_file *includer);
/* Among the offers, by its trailing path. Null if there is none. */
struct source_file *find_offered(struct source_files *files, const char *name,
                                 const struct source_file *includer);
/* It is not one of the run's, and lies in a folder that -isystem names. `flags` may be null. */
bool is_system_header(const struct source_file *file, const struct compile_flags *flags);
bool source_file_load(struct source_files *files, struct source_file *file, struct error *error);
/* A file that is not on disk. */
struct source_file *source_file_of_text(struct source_files *files, const char *text);
/* The same for one that stands in `outer` from this line on, and goes by its path. */
struct source_file *source_file_within(struct source_files *files, const struct source_file *outer,
                                       unsigned line, const char *text, bool *is_new);
/* Between units: forgets the tokens once they are many. */
void source_files_trim(struct source_files *files);
/* The same for one long file, once it has been preprocessed. */
void source_file_trim(struct source_files *files, struct source_file *file);
void source_files_free(struct source_files *files);

#endif
