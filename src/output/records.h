/* Writes records as JSON, CSV, TSV, shell variables or the fields of --get. */
#ifndef OUTPUT_RECORDS_H
#define OUTPUT_RECORDS_H

#include "output/format.h"
#include "util/text.h"

#include <jansson.h>

struct records {
    enum format format;
    const char *fields; /* of --get */
    bool in_list;
    size_t written;
};

/* Each of these takes over its JSON argument. */

/* Whether `sample` has every field of --get. */
bool records_check(const struct records *records, json_t *sample, struct error *error);
/* In JSON the records that follow form the list `key`, after the members of `head`. */
void records_open_list(struct records *records, json_t *head, const char *key);
/* The list of several results, after whether all are valid. */
void records_open_results(struct records *records, bool valid);
void records_add(struct records *records, json_t *record);
/* For one who writes a list's items by hand: what goes before each. */
void records_start_item(struct records *records);
/* `tail` has more members, or is null. */
void records_close_list(struct records *records, json_t *tail);

/* One line, with no line break after it. */
void put_json(const json_t *value);
/* CUDACFG_NAME=text */
void put_variable(const char *name, const char *text);

#endif
