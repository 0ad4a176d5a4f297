#include "output/flatten.h"

#include "output/quote.h"
#include "output/values.h"
#include "util/suggest.h"
#include "util/xalloc.h"

#include <stdlib.h>
#include <string.h>

/* A null has no parts to see, but must give the same columns as a value does. */
static const char shape_keys[][16] = {"grid",    "block",          "size",
                                      "cluster", "required_block", "per_thread"};
static const char fix_keys[][8] = {"args", "grid", "block", "steps"};

static bool is_shape(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(shape_keys); i++)
        if (strcmp(shape_keys[i], key) == 0)
            return true;
    return false;
}

static void put_scalar(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        fputs(json_string_value(value), out);
    else if (json_is_integer(value))
        fprintf(out, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        fprintf(out, "%.15g", json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", out);
}

static void put_list(FILE *out, const char *key, const json_t *list)
{
    size_t count = json_array_size(list);
    bool is_args = strcmp(key, "args") == 0;
    const char *joint = is_args || strcmp(key, "steps") == 0 ? " " : ",";
    if (is_shape(key)) {
        joint = "x";
        while (count > 1 && json_integer_value(json_array_get(list, count - 1)) == 1)
            count--;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        fputs(i ? joint : "", out);
        if (is_args)
            put_shell_word(out, json_string_value(item));
        else
            put_scalar(out, json_is_object(item) ? json_object_get(item, "rule") : item);
    }
}

static void add_cell(json_t *cells, const char *name, const char *key, const json_t *value)
{
    struct buffer buffer;
    buffer_open(&buffer);
    if (json_is_array(value))
        put_list(buffer.out, key, value);
    else
        put_scalar(buffer.out, value);
    char *text = buffer_close(&buffer);
    record_set(cells, name, json_string_nocheck(text));
    free(text);
}

struct flattening {
    json_t *cells;
    const char *only; /* if set, the one cell that is wanted; it may be a whole shape or object */
};

static void flatten(const struct flattening *job, const char *name, const char *key, json_t *value)
{
    if (job->only && strncmp(job->only, name, strlen(name)) != 0)
        return;
    bool is_fix = strcmp(key, "fix") == 0;
    if (job->only && strcmp(job->only, name) == 0) {
        const char *main_key = is_fix ? "args" : "name";
        if (json_is_object(value))
            add_cell(job->cells, name, main_key, json_object_get(value, main_key));
        else
            add_cell(job->cells, name, key, value);
    } else if (is_shape(key)) {
        for (int axis = X; axis < AXES; axis++)
            flatten(job, word_printf("%s_%c", name, AXIS_NAMES[axis]).s, "",
                    json_array_get(value, (size_t)axis));
    } else if (is_fix) {
        for (size_t i = 0; i < COUNT_OF(fix_keys); i++)
            flatten(job, word_printf("fix_%s", fix_keys[i]).s, fix_keys[i],
                    json_object_get(value, fix_keys[i]));
    } else if (json_is_object(value)) {
        json_t *part;
        json_object_foreach (value, key, part)
            flatten(job, *name ? word_printf("%s_%s", name, key).s : key, key, part);
    } else if (!job->only) {
        add_cell(job->cells, name, key, value);
    }
}

json_t *record_flatten(json_t *record)
{
    struct flattening job = {json_object(), NULL};
    flatten(&job, "", "", record);
    json_object_del(job.cells, "schema");
    return job.cells;
}

static void refuse(json_t *record, const char *field, struct error *error)
{
    struct suggestions suggestions = {.typed = field};
    struct text keys = {0};
    json_t *cells = record_flatten(record);
    const char *key;
    json_t *value;
    json_object_foreach (record, key, value) {
        suggestions_offer(&suggestions, key);
        text_list(&keys, key);
    }
    json_object_foreach (cells, key, value)
        suggestions_offer(&suggestions, key);
    error_set(error, STATUS_BAD_INPUT, "--get: no field %s", quoted(field).s);
    if (!suggestions_add(&suggestions, "", &error->message))
        text_add(&error->message, "; there are %s", keys.s);
    json_decref(cells);
}

char *record_field(json_t *record, const char *field, struct error *error)
{
    struct word name = word_printf("%s", field);
    for (char *dot = name.s; (dot = strchr(dot, '.'));)
        *dot = '_';
    struct flattening job = {json_object(), name.s};
    if (*field)
        flatten(&job, "", "", record);
    const char *found = json_string_value(json_object_get(job.cells, name.s));
    char *text = found ? xalloc_check(strdup(found)) : NULL;
    json_decref(job.cells);
    if (!text)
        refuse(record, field, error);
    return text;
}
