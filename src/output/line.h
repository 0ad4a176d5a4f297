/* A line of CSV or TSV, gathered for one write: stdio for each cell would double batch's time. */
#ifndef OUTPUT_LINE_H
#define OUTPUT_LINE_H

#include "output/format.h"

#include <stdio.h>

struct line {
    FILE *out;
    enum format format;
    bool is_verbatim; /* TSV quotes nothing */
    size_t cells, length;
    char bytes[4096];
};

void line_start(struct line *line, FILE *out, enum format format);
void line_add(struct line *line, const char *cell);
/* For a short cell of our own, in which only a comma may need quoting. */
void line_add_ours(struct line *line, const char *cell, size_t length);
void line_end(struct line *line);

#endif
