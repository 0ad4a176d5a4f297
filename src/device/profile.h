/* A device as JSON: what `device --json` prints, and what `-d FILE` reads back. */
#ifndef DEVICE_PROFILE_H
#define DEVICE_PROFILE_H

#include "core/device.h"
#include "util/text_file.h"

/* The "schema" of every JSON output, and so the version of a saved profile. */
enum { SCHEMA_VERSION = 1, LARGEST_PROFILE = 1 << 20 };

const char *device_source_name(enum device_source source);

/* The limit that a profile calls `key`: 0 or 1 for a flag. False for an unknown key. */
bool device_limit(const struct device *device, const char *key, uint64_t *value);

/* A member of cudaDeviceProp, such as "maxGridSize[1]". False for another name. With no device it
 * is UNKNOWN. */
bool device_property(const struct device *device, const char *member, uint64_t *value);

struct named_limit {
    const char *key;
    uint64_t value;
    bool is_flag;
};

/* The limits in a profile's order. False after the last. */
bool device_limit_at(const struct device *device, size_t index, struct named_limit *limit);

/* A JSON file of up to 1 MiB, or null. */
struct json_t *small_json_read(struct text_file *file, struct error *error);
bool profile_read(struct text_file *file, struct device *device, struct error *error);
bool profile_load(const char *path, struct device *device, struct error *error);

#endif
