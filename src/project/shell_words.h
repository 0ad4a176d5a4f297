/* A text, split into words and unquoted as a shell does it. Nothing is expanded. */
#ifndef PROJECT_SHELL_WORDS_H
#define PROJECT_SHELL_WORDS_H

#include "util/arena.h"

struct shell_words {
    char **all; /* the caller frees it; the words lie in the arena */
    size_t count, room;
};

enum writer {
    BY_BUILD,
    BY_HAND /* # starts a comment, and what would not mean what it seems to is refused */
};

/* Adds to `words`. */
bool shell_words_split(const char *text, enum writer writer, struct arena *arena,
                       struct shell_words *words, struct error *error);

#endif
