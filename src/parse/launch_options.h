/* The options that describe a launch, from a command line or from a row of a table. */
#ifndef PARSE_LAUNCH_OPTIONS_H
#define PARSE_LAUNCH_OPTIONS_H

#include "core/launch.h"
#include "options/options.h"
#include "parse/parse.h"

struct launch_options {
    struct launch launch;    /* without its size, until launch_options_finish */
    struct typed_shape size; /* which --type and --order give its meaning; no axes if not given */
    uint64_t sms;            /* 0 if not given */
    bool reversed;
};

/* `option` is below LAUNCH_OPTIONS. The text of a flag is a truth value. */
bool launch_options_set(struct launch_options *settings, enum option_id option, const char *text,
                        const struct names *names, struct error *error);
/* Adds "RULE,RULE" to `rules`. What the driver refuses is bad input, unless `any_rule`. */
bool parse_ignored(const char *text, bool any_rule, rule_set *rules, struct error *error);
bool launch_options_finish(struct launch_options *settings, struct error *error);

#endif
