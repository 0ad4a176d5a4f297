#include "output/values.h"

#include "device/profile.h"
#include "util/escape.h"
#include "util/xalloc.h"

#include <stdlib.h>

json_t *count_value(wide count)
{
    if (count == WIDE_MAX)
        return json_null();
    return count > LARGEST_JSON_NUMBER ? json_string(decimal(count).s)
                                       : json_integer((json_int_t)count);
}

json_t *known_value(uint64_t count)
{
    return known(count) ? count_value(count) : json_null();
}

json_t *shape_value(struct shape shape)
{
    if (!shape_given(shape))
        return json_null();
    json_t *list = json_array();
    for (int axis = X; axis < AXES; axis++)
        list_add(list, count_value(shape.axis[axis]));
    return list;
}

json_t *text_value(const char *text)
{
    if (!text)
        return json_null();
    char *valid = xalloc_check(utf8_copy(text));
    json_t *value = json_string_nocheck(valid);
    free(valid);
    return value;
}

json_t *record_new(void)
{
    json_t *record = json_object();
    record_set(record, "schema", json_integer(SCHEMA_VERSION));
    return record;
}

void record_set(json_t *record, const char *key, json_t *value)
{
    json_object_set_new_nocheck(xalloc_check(record), key, xalloc_check(value));
}

void list_add(json_t *list, json_t *value)
{
    json_array_append_new(xalloc_check(list), xalloc_check(value));
}
