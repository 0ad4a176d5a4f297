/* Values of a JSON record, which every machine format is made from. */
#ifndef OUTPUT_VALUES_H
#define OUTPUT_VALUES_H

#include "core/shape.h"

#include <jansson.h>

/* Above 2^53 a JSON reader may round, so a count is then a string. WIDE_MAX is null. */
#define LARGEST_JSON_NUMBER ((wide)1 << 53)

json_t *count_value(wide count);
/* UNKNOWN is null. */
json_t *known_value(uint64_t count);
json_t *shape_value(struct shape shape);
/* Any bytes; null is null. */
json_t *text_value(const char *text);

/* A record with its "schema". */
json_t *record_new(void);
/* These take over `value`. */
void record_set(json_t *record, const char *key, json_t *value);
void list_add(json_t *list, json_t *value);

#endif
