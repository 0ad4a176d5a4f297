#include "output/record.h"

#include "output/quote.h"

#include <inttypes.h>
#include <math.h>

static struct record_level *top(struct record *record)
{
    return &record->levels[record->depth];
}

void record_start(struct record *record, bool is_flat, bool spreads)
{
    record->is_flat = is_flat;
    record->spreads = spreads;
    record->out.length = record->prefix.length = record->cells.count = 0;
    record->depth = record->absent_from = record->list_from = 0;
    *top(record) = (struct record_level){0};
}

void record_free(struct record *record)
{
    free(record->out.text);
    free(record->prefix.text);
    free(record->cells.all);
}

/* False if the value is to be left out. */
static inline bool start_json(struct record *record, const char *key)
{
    if (record->absent_from)
        return false;
    size_t length = key ? strlen(key) : 0;
    char *end = buffer_room(&record->out, length + 8);
    bool follows = top(record)->has_members;
    top(record)->has_members = true;
    if (follows)
        *end++ = ',';
    if (record->spreads && record->depth == 0)
        end = mempcpy(end, "\n  ", 3);
    else if (follows)
        *end++ = ' ';
    if (key) {
        *end++ = '"';
        end = mempcpy(mempcpy(end, key, length), "\": ", 3);
    }
    record->out.length = (size_t)(end - record->out.text);
    return true;
}

static void start_cell(struct record *record, const char *key, const char *suffix, bool is_whole)
{
    struct buffer *out = &record->out;
    size_t name = out->length;
    if (record->prefix.length)
        buffer_add_bytes(out, record->prefix.text, record->prefix.length);
    buffer_add(out, key);
    buffer_add_bytes(out, suffix, strlen(suffix) + 1);
    PUSH(record->cells, (struct record_cell){name, out->length, is_whole});
}

static bool is_main(struct record *record, const char *key)
{
    return key && top(record)->main_key && strcmp(key, top(record)->main_key) == 0;
}

/* An object's main member is also the cell of the object itself. */
static void end_cell(struct record *record, const char *key)
{
    buffer_add_char(&record->out, '\0');
    if (!is_main(record, key))
        return;
    PUSH(record->cells, (struct record_cell){record->out.length, 0, true});
    LAST(record->cells).text = record->cells.all[record->cells.count - 2].text;
    buffer_add_bytes(&record->out, record->prefix.text, record->prefix.length - 1);
    buffer_add_char(&record->out, '\0');
}

static void add_to_list_cell(struct record *record, const char *key, const char *text)
{
    struct record_level *list = &record->levels[record->list_from];
    int below = record->depth - record->list_from;
    if (record->absent_from || (below && (below > 1 || !is_main(record, key))))
        return;
    if (list->has_members)
        buffer_add_char(&record->out, list->style == LIST_COMMAS ? ',' : ' ');
    list->has_members = true;
    (list->style == LIST_SHELL_WORDS ? add_shell_word : add_as_utf8)(&record->out, text);
}

static void add_flat(struct record *record, const char *key, const char *text)
{
    if (record->list_from) {
        add_to_list_cell(record, key, text);
        return;
    }
    start_cell(record, key, "", false);
    if (!record->absent_from)
        add_as_utf8(&record->out, text);
    end_cell(record, key);
}

/* A value that JSON does not quote; null if it is unknown. */
static inline void add_bare(struct record *record, const char *key, const char *text)
{
    if (record->is_flat)
        add_flat(record, key, text ? text : "");
    else if (start_json(record, key))
        buffer_add(&record->out, text ? text : "null");
}

void record_text(struct record *record, const char *key, const char *text)
{
    if (record->is_flat || !text)
        add_bare(record, key, text);
    else if (start_json(record, key))
        add_json_string(&record->out, text);
}

static void add_json_count(struct buffer *out, wide count)
{
    if (count > LARGEST_JSON_NUMBER)
        add_json_string(out, decimal(count).s);
    else
        out->length = (size_t)(put_decimal(buffer_room(out, 40), count) - out->text);
}

void record_count(struct record *record, const char *key, wide count)
{
    if (count == WIDE_MAX || record->is_flat)
        add_bare(record, key, count == WIDE_MAX ? NULL : decimal(count).s);
    else if (start_json(record, key))
        add_json_count(&record->out, count);
}

void record_named_count(struct record *record, const char *name, wide count)
{
    struct buffer key = {0};
    add_json_content(&key, name);
    record_count(record, record->is_flat ? name : buffer_text(&key), count);
    free(key.text);
}

void record_known(struct record *record, const char *key, uint64_t count)
{
    record_count(record, key, known(count) ? count : WIDE_MAX);
}

void record_signed(struct record *record, const char *key, int64_t number)
{
    add_bare(record, key, word_printf("%" PRId64, number).s);
}

void record_real(struct record *record, const char *key, double real)
{
    struct word text = word_printf("%.15g", real);
    if (!record->is_flat && !strpbrk(text.s, ".e"))
        text = word_printf("%.100s.0", text.s);
    add_bare(record, key, isnan(real) ? NULL : text.s);
}

void record_flag(struct record *record, const char *key, bool flag)
{
    add_bare(record, key, flag ? "true" : "false");
}

static void add_shape_cells(struct record *record, const char *key, struct shape shape)
{
    static const char suffixes[][3] = {"_x", "_y", "_z", ""};
    for (int axis = X; axis <= AXES; axis++) {
        start_cell(record, key, suffixes[axis], axis == AXES);
        if (shape_given(shape) && !record->absent_from)
            buffer_add(&record->out,
                       axis == AXES ? shape_text(shape).s : decimal(shape.axis[axis]).s);
        buffer_add_char(&record->out, '\0');
    }
}

void record_shape(struct record *record, const char *key, struct shape shape)
{
    if (record->is_flat) {
        if (!record->list_from)
            add_shape_cells(record, key, shape);
    } else if (!shape_given(shape)) {
        add_bare(record, key, NULL);
    } else if (start_json(record, key)) {
        for (int axis = X; axis < AXES; axis++) {
            buffer_add_bytes(&record->out, axis ? ", " : "[", axis ? 2 : 1);
            add_json_count(&record->out, shape.axis[axis]);
        }
        buffer_add_char(&record->out, ']');
    }
}

void record_object(struct record *record, const char *key, const char *main_key, bool present)
{
    if (!record->is_flat && start_json(record, key))
        buffer_add(&record->out, present ? "{" : "null");
    record->depth++;
    *top(record) =
        (struct record_level){.prefix_length = record->prefix.length, .main_key = main_key};
    if (!present && !record->absent_from)
        record->absent_from = record->depth;
    if (record->is_flat && !record->list_from) {
        buffer_add(&record->prefix, key);
        buffer_add_char(&record->prefix, '_');
    }
}

void record_list(struct record *record, const char *key, enum list_style style)
{
    if (!record->is_flat && start_json(record, key))
        buffer_add_char(&record->out, '[');
    record->depth++;
    *top(record) = (struct record_level){record->prefix.length, key, NULL, style, true, false};
    if (record->is_flat && !record->list_from) {
        record->list_from = record->depth;
        start_cell(record, key, "", false);
    }
}

void record_end(struct record *record)
{
    const struct record_level *ended = top(record);
    int depth = record->depth--;
    record->prefix.length = ended->prefix_length;
    if (!record->is_flat && !record->absent_from)
        buffer_add_char(&record->out, ended->is_list ? ']' : '}');
    if (record->absent_from == depth)
        record->absent_from = 0;
    if (record->list_from == depth) {
        record->list_from = 0;
        end_cell(record, ended->key);
    }
}
