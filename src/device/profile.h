/* A device as JSON: what `device --json` prints, and what `-d FILE` reads back. */
#ifndef DEVICE_PROFILE_H
#define DEVICE_PROFILE_H

#include "core/device.h"

#include <jansson.h>

/* The "schema" of every JSON output, and so the version of a saved profile. */
enum { SCHEMA_VERSION = 1, LARGEST_PROFILE = 1 << 20 };

const char *device_source_name(enum device_source source);

/* The limit that a profile calls `key`: 0 or 1 for a flag. False for an unknown key. */
bool device_limit(const struct device *device, const char *key, uint64_t *value);

/* "9.0"; 0 is null. */
json_t *cc_to_json(unsigned cc);
json_t *profile_to_json(const struct device *device);

/* `bytes` are those of a file, in UTF-8 or UTF-16. */
bool profile_parse(char *bytes, size_t length, struct device *device, struct error *error);
bool profile_load(const char *path, struct device *device, struct error *error);

#endif
