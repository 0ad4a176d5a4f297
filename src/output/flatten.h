/* A record as plain cells: for CSV, TSV, the shell and --get. */
#ifndef OUTPUT_FLATTEN_H
#define OUTPUT_FLATTEN_H

#include "util/text.h"

#include <jansson.h>

/* An object of strings, named grid_x, device_name and so on. Unknown is empty. */
json_t *record_flatten(json_t *record);

/* The text of "grid", "grid.x" or "grid_x", for the caller to free. Null if there is no such field.
 */
char *record_field(json_t *record, const char *field, struct error *error);

#endif
