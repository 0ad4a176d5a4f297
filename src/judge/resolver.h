/* From a selector to its subjects. Each profile and compiled file is read once, and then kept. */
#ifndef JUDGE_RESOLVER_H
#define JUDGE_RESOLVER_H

#include "device/target.h"
#include "judge/judge.h"
#include "util/buffer.h"

struct targets {
    const struct device **all;
    size_t count, room;
};

struct subjects {
    struct subject *all; /* by kernel, then by target */
    size_t count, room;
    struct targets targets; /* with a compiled file, `portable` has become its architectures */
    bool hint_failed;       /* the file has no kernel of the launch's name, so all are here */
};

/* Set `options`, and `progress` if it is wanted; the rest starts as zero. */
struct resolver {
    struct target_options options;
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
    struct map devices, binaries, selections;
    size_t selected; /* subjects in `selections` */
    struct buffer key;
};

/* A null `list` is the default. The caller frees targets->all; the devices are the resolver's. */
bool resolve_targets(struct resolver *resolver, const char *list, uint64_t sms,
                     struct targets *targets, struct error *error);
/* With what those targets would run; with none, or with `portable`, everything. Null on failure. */
const struct binary *resolve_binary(struct resolver *resolver, const char *path,
                                    const struct targets *targets, bool name_kernels,
                                    struct error *error);
/* Valid until the next call. Null on failure. */
const struct subjects *resolve_subjects(struct resolver *resolver, const struct selector *selector,
                                        struct error *error);
void resolver_free(struct resolver *resolver);

/* It changes nothing once it has been asked the same. */
const struct device *resolve_architecture(struct resolver *resolver, unsigned cc, uint64_t sms);

#endif
