/*
 * What an entry is known by from run to run. A fingerprint is a key, plus an ordinal among the
 * file's equal keys. A key leaves out folders, lines, thresholds and the wording of messages.
 * Baselines and code-scanning services keep keys, so a change in them needs a new version of both.
 */
#ifndef CHECK_FINGERPRINTS_H
#define CHECK_FINGERPRINTS_H

#include "check/site.h"

static inline uint64_t key_of(uint64_t fingerprint)
{
    enum { ORDINAL_BITS = 20 };
    return fingerprint >> ORDINAL_BITS << ORDINAL_BITS;
}

static inline struct word fingerprint_text(uint64_t fingerprint)
{
    return word_printf("%016llx", (unsigned long long)fingerprint);
}

uint64_t finding_key(const struct site *site, const struct site_finding *finding);
uint64_t condition_key(const struct site *site, const struct condition *condition);
uint64_t unknown_key(const struct site *site);
uint64_t skipped_key(const struct skipped_site *skipped);

#endif
