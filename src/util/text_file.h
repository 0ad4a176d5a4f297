/* A text file as UTF-8, also if it was saved with a byte-order mark or in UTF-16. */
#ifndef UTIL_TEXT_FILE_H
#define UTIL_TEXT_FILE_H

#include "util/text.h"

#include <iconv.h>

enum { TEXT_PIECE = 1 << 15 };

/* Returns how many bytes it read, 0 at the end, or -1 with errno set. */
typedef ptrdiff_t byte_source(void *context, char *bytes, size_t room);

struct text_file {
    byte_source *source;
    void *context;
    int descriptor; /* -1 where the source is not a file */
    iconv_t converter;
    bool started, converts, at_end;
    size_t start, end; /* of the bytes in `raw` that have not been handed over */
    char raw[TEXT_PIECE];
};

/* A null `path` is standard input. */
bool text_file_open(struct text_file *file, const char *path, struct error *error);
void text_file_from(struct text_file *file, byte_source *source, void *context);
/* Waits only if it has nothing. `room` is at least 4. Returns the length, 0 at the end, or -1. */
ptrdiff_t text_file_read(struct text_file *file, char *text, size_t room, struct error *error);
void text_file_close(struct text_file *file);

#endif
