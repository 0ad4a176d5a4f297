/* What the branch of an #if holds, as far as that shows without preprocessing it. */
#ifndef SOURCE_SKIPPED_CODE_H
#define SOURCE_SKIPPED_CODE_H

#include "source/preprocessor.h"

/* Each takes the # that begins the branch. */
bool branch_has_launch(struct preprocessor *pp, const struct token *hash);
/* Notes its launches if `unknown` is not null, and its names if it is some architecture's. */
void skip_branch(struct preprocessor *pp, const struct token *hash, const struct symbol *unknown,
                 unsigned marks);

#endif
