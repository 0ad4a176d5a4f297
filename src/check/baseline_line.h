/* An entry as a line of a baseline: file, kernel, kind, rule, text, measure and fingerprint. */
#ifndef CHECK_BASELINE_LINE_H
#define CHECK_BASELINE_LINE_H

#include "check/entry_list.h"
#include "util/buffer.h"

/* `path` stands for the entry's file. The line gets no end. */
void add_baseline_line(struct buffer *line, const char *path, const struct listed_entry *entry);
/* Takes what matching needs. The entry's file is the path as it was given, and lies in `line`. */
bool parse_baseline_line(char *line, struct listed_entry *entry, struct error *error);

#endif
