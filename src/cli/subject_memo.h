/* Remembers the subjects of recent rows, so that a batch opens each target and file once. */
#ifndef CLI_SUBJECT_MEMO_H
#define CLI_SUBJECT_MEMO_H

#include "judge/resolver.h"

/* A compiled file's kernels take room, so few are kept. */
enum { MEMO_PLAIN = 256, MEMO_WITH_FILE = 8, MEMO_KEYS = 3 };

struct memo_entry {
    uint64_t hash;
    char *keys[MEMO_KEYS];
    struct subjects subjects;
};

struct subject_memo {
    struct memo_entry entries[MEMO_PLAIN + MEMO_WITH_FILE];
    size_t added[2]; /* without and with a file */
};

/* As subjects_open, but the memo owns the result, which lasts until the next call. Null on failure.
 */
const struct subjects *memo_find(struct subject_memo *memo, const char *targets, const char *path,
                                 const char *pattern, const struct target_options *options,
                                 struct error *error);
void memo_free(struct subject_memo *memo);

#endif
