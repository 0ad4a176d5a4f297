/* Writing text that came from a user or a file, so that it stays text. */
#ifndef OUTPUT_QUOTE_H
#define OUTPUT_QUOTE_H

#include <stdio.h>

/* Control characters, and bytes that are not UTF-8, are spelled \n or \x1b. */
void put_text(FILE *out, const char *text);
void put_tsv_cell(FILE *out, const char *text);
/* Quoted as needed, and never a spreadsheet formula. */
void put_csv_cell(FILE *out, const char *text);
/* One word for a POSIX shell. */
void put_shell_word(FILE *out, const char *text);
void put_xml(FILE *out, const char *text);

#endif
