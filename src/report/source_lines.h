/* The lines of source files, numbered as the lexer numbers them. */
#ifndef REPORT_SOURCE_LINES_H
#define REPORT_SOURCE_LINES_H

#include "util/buffer.h"

/* Zero is empty. It keeps only the latest file. */
struct source_lines {
    char *path, *text;
    VECTOR(const char *) starts;
};

/*
 * A line from 1, without its end, in UTF-8 unless the file has other bytes. It lasts until another
 * file is asked for. Null if that is no regular file, cannot be read, or has no such line.
 */
const char *source_line(struct source_lines *lines, const char *path, unsigned line);
void source_lines_free(struct source_lines *lines);

#endif
