#include "device/profile.h"

#include "device/catalog.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum field_kind { NUMBER, NUMBER_OR_NULL, FLAG };

struct field {
    char key[32];
    size_t offset;
    enum field_kind kind;
    uint64_t least, most; /* generous: they catch damage, not next year's GPU */
};

#define NAMED(member) #member, offsetof(struct limits, member)

static const struct field fields[] = {
    {NAMED(sm_count), NUMBER_OR_NULL, 1, 1 << 16},
    {NAMED(max_threads_per_block), NUMBER, 256, 1 << 13},
    {"max_block_x", offsetof(struct limits, max_block.axis[X]), NUMBER, 256, 1 << 13},
    {"max_block_y", offsetof(struct limits, max_block.axis[Y]), NUMBER, 1, 1 << 13},
    {"max_block_z", offsetof(struct limits, max_block.axis[Z]), NUMBER, 1, 1 << 13},
    {"max_grid_x", offsetof(struct limits, max_grid.axis[X]), NUMBER, 65535, UINT32_MAX},
    {"max_grid_y", offsetof(struct limits, max_grid.axis[Y]), NUMBER, 1, UINT32_MAX},
    {"max_grid_z", offsetof(struct limits, max_grid.axis[Z]), NUMBER, 1, UINT32_MAX},
    {NAMED(max_threads_per_sm), NUMBER, 256, 1 << 16},
    {NAMED(max_blocks_per_sm), NUMBER, 1, 1 << 10},
    {NAMED(regs_per_sm), NUMBER, 8192, 1 << 24},
    {NAMED(regs_per_block), NUMBER, 8192, 1 << 24},
    {NAMED(max_regs_per_thread), NUMBER, 16, 1 << 12},
    {NAMED(smem_per_sm), NUMBER, 1024, 1 << 26},
    {NAMED(smem_per_block), NUMBER, 1024, 1 << 26},
    {NAMED(smem_per_block_optin), NUMBER, 1024, 1 << 26},
    {NAMED(reserved_smem_per_block), NUMBER, 0, 1 << 16},
    {NAMED(local_memory_per_thread), NUMBER, 1, 1 << 30},
    {NAMED(constant_memory), NUMBER, 1, 1 << 30},
    {NAMED(global_memory), NUMBER_OR_NULL, 1 << 20, UINT64_C(1) << 50},
    {NAMED(clusters), FLAG, 0, 1},
    {NAMED(max_nonportable_cluster_size), NUMBER_OR_NULL, PORTABLE_CLUSTER_SIZE, 1 << 10},
    {NAMED(cooperative), FLAG, 0, 1},
};

/* Pairs of which the first cannot exceed the second. */
static const char ordered[][2][32] = {
    {"max_threads_per_block", "max_threads_per_sm"},
    {"regs_per_block", "regs_per_sm"},
    {"smem_per_block", "smem_per_block_optin"},
    {"smem_per_block_optin", "smem_per_sm"},
};

static uint64_t value_of(const struct limits *limits, const struct field *field)
{
    const void *place = (const char *)limits + field->offset;
    return field->kind == FLAG ? *(const bool *)place : *(const uint64_t *)place;
}

const char *device_source_name(enum device_source source)
{
    static const char *const names[] = {"catalog", "live", "cache", "file"};
    return names[source];
}

bool device_limit_at(const struct device *device, size_t index, struct named_limit *limit)
{
    if (index >= COUNT_OF(fields))
        return false;
    const struct field *field = &fields[index];
    *limit =
        (struct named_limit){field->key, value_of(&device->limits, field), field->kind == FLAG};
    return true;
}

bool device_limit(const struct device *device, const char *key, uint64_t *value)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(fields[i].key, key) == 0) {
            *value = value_of(&device->limits, &fields[i]);
            return true;
        }
    }
    return false;
}

static bool refuse(const json_t *value, const char *key, const char *wanted, struct error *error)
{
    if (!value)
        return bad_input(error, "\"%s\" is missing; save a profile with 'cudacfg device --json'",
                         key);
    char *found = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    error_set(error, STATUS_BAD_INPUT, "\"%s\" must be %s, not %.60s", key, wanted,
              found ? found : "this");
    free(found);
    return false;
}

static bool read_field(const json_t *profile, const struct field *field, struct limits *limits,
                       struct error *error)
{
    const json_t *value = json_object_get(profile, field->key);
    void *place = (char *)limits + field->offset;
    if (field->kind == FLAG) {
        *(bool *)place = json_is_true(value);
        return json_is_boolean(value) || refuse(value, field->key, "true or false", error);
    }
    uint64_t number = json_is_null(value) ? UNKNOWN : (uint64_t)json_integer_value(value);
    *(uint64_t *)place = number;
    if (json_is_integer(value) ? number >= field->least && number <= field->most
                               : json_is_null(value) && field->kind == NUMBER_OR_NULL)
        return true;
    struct word range =
        word_printf("a whole number from %" PRIu64 " to %" PRIu64, field->least, field->most);
    return refuse(value, field->key, range.s, error);
}

static bool read_version(const json_t *profile, struct error *error)
{
    const json_t *schema = json_object_get(profile, "schema");
    json_int_t version = json_integer_value(schema);
    if (version > SCHEMA_VERSION)
        return bad_input(
            error,
            "\"schema\" is %lld: a newer cudacfg saved this profile, and this one reads "
            "up to version %d; upgrade cudacfg",
            (long long)version, SCHEMA_VERSION);
    return version >= 1 || refuse(schema, "schema", "a version number", error);
}

static bool read_identity(const json_t *profile, struct device *device, struct error *error)
{
    const json_t *cc = json_object_get(profile, "compute_capability");
    const char *text = json_is_string(cc) ? json_string_value(cc) : "";
    size_t digits = strspn(text, "0123456789");
    unsigned major = digits <= 2 ? (unsigned)strtoul(text, NULL, 10) : 0;
    if (digits == 0 || major < architectures[0].cc / 10 || text[digits] != '.' ||
        strspn(text + digits + 1, "0123456789") != 1 || text[digits + 2])
        return refuse(cc, "compute_capability", "a text like \"9.0\"", error);
    *device = device_of_cc(major * 10 + (unsigned)(text[digits + 1] - '0'));
    device->source = SOURCE_FILE;

    const json_t *name = json_object_get(profile, "name");
    size_t length = json_string_length(name);
    if (length == 0 || length >= sizeof device->name)
        return refuse(name, "name", "a text of 1 to 255 bytes", error);
    memcpy(device->name, json_string_value(name), length + 1);
    if (strcmp(device->name, "portable") == 0) {
        device->portable = true;
        device->family = NULL;
    }
    return true;
}

static bool read_profile(const json_t *profile, struct device *device, struct error *error)
{
    if (!read_version(profile, error) || !read_identity(profile, device, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!read_field(profile, &fields[i], &device->limits, error))
            return false;
    for (size_t i = 0; i < COUNT_OF(ordered); i++) {
        uint64_t part = 0;
        uint64_t whole = 0;
        device_limit(device, ordered[i][0], &part);
        device_limit(device, ordered[i][1], &whole);
        if (part > whole)
            return bad_input(error, "\"%s\" (%" PRIu64 ") cannot exceed \"%s\" (%" PRIu64 ")",
                             ordered[i][0], part, ordered[i][1], whole);
    }
    return true;
}

struct profile_text {
    struct text_file *file;
    struct error *error;
    size_t length;
    bool failed;
};

static size_t next_piece(void *piece, size_t room, void *context)
{
    struct profile_text *text = context;
    ptrdiff_t length = text_file_read(text->file, piece, room, text->error);
    text->length += (size_t)length;
    text->failed = length < 0 || (text->length > LARGEST_PROFILE &&
                                  !bad_input(text->error, "it is over 1 MiB, which no profile is"));
    return text->failed ? (size_t)-1 : (size_t)length;
}

json_t *small_json_read(struct text_file *file, struct error *error)
{
    struct profile_text text = {file, error, 0, false};
    json_error_t problem;
    json_t *value = json_load_callback(next_piece, &text, JSON_REJECT_DUPLICATES, &problem);
    if (value && !text.failed)
        return value;
    json_decref(value);
    if (!text.failed)
        error_set(error,
                  json_error_code(&problem) == json_error_out_of_memory ? STATUS_FAILURE
                                                                        : STATUS_BAD_INPUT,
                  "line %d is not valid JSON: %s", problem.line, problem.text);
    return NULL;
}

bool profile_read(struct text_file *file, struct device *device, struct error *error)
{
    json_t *profile = small_json_read(file, error);
    bool read = profile && read_profile(profile, device, error);
    json_decref(profile);
    return read;
}

bool profile_load(const char *path, struct device *device, struct error *error)
{
    struct text_file file;
    bool loaded = text_file_open(&file, path, error) && profile_read(&file, device, error);
    text_file_close(&file);
    return loaded || failed_at(error, "profile %s: ", quoted(path).s);
}
