/* From the answer to a question to an entry of the launch's site. */
#ifndef CHECK_ENTRIES_H
#define CHECK_ENTRIES_H

#include "check/question.h"

/* A null token has none. */
struct source_place place_of_token(const struct launch_check *check, const struct token *token);

/* A condition for the limit in hand, of which no threshold is known. */
void report_bare_condition(const struct launch_check *check, struct condition condition);
/* A condition with this text, that breaks at the point. */
void report_condition(const struct launch_check *check, const struct question *question,
                      struct condition condition);
/* The same for "formula <= limit", or >=. */
void report_limit(const struct launch_check *check, const struct question *question,
                  struct condition condition, const struct formula *formula, signed_wide limit);
/* For IF_CHOSEN: the condition is that the choice goes the other way. */
void report_choice(const struct launch_check *check, const struct question *question,
                   struct condition condition);
/* Adds to the message the point, if `question` is not null, the caller and the target. */
void report_finding(const struct launch_check *check, const struct question *question,
                    struct site_finding finding);
/* For a warning that could not be decided, and so leaves the verdict as it is. */
void report_unchecked(const struct launch_check *check, enum rule rule);
void report_unknown(const struct launch_check *check, const char *why, const struct token *place);
/* Says what there is to say of IF_CHOSEN and UNSURE. */
void report_uncertain(const struct launch_check *check, const struct question *question,
                      enum answer answer, enum rule rule);

#endif
