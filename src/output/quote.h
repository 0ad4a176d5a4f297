/* Writing text that came from a user or a file, so that it stays text. */
#ifndef OUTPUT_QUOTE_H
#define OUTPUT_QUOTE_H

#include "util/buffer.h"

/* Control characters, and bytes that are not UTF-8, are spelled \n or \x1b. */
void put_text(FILE *out, const char *text);
/* The characters that put_text writes. */
size_t printed_width(const char *text);
/* Whether a table's reader would trim or unquote the cell, or take its line for a comment. */
bool misreads_unquoted(const char *text, bool is_first);
void put_tsv_cell(FILE *out, const char *text, bool quote);
/* Quoted where CSV needs it too, and never a spreadsheet formula. */
void put_csv_cell(FILE *out, const char *text, bool quote);
void put_xml(FILE *out, const char *text);

/* One word for a POSIX shell. */
void add_shell_word(struct buffer *out, const char *text);
/* In these three, a byte that is not UTF-8 reads \xNN. JSON is all ASCII. */
void add_as_utf8(struct buffer *out, const char *text);
void add_json_content(struct buffer *out, const char *text);
void add_json_string(struct buffer *out, const char *text);

#endif
