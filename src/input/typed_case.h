/* The typed launch on one subject: with the target's properties, and where its ranges break. */
#ifndef INPUT_TYPED_CASE_H
#define INPUT_TYPED_CASE_H

#include "input/typed_launch.h"
#include "judge/judge.h"

/* Zero it. Each reading takes the place of the one before. */
struct typed_case {
    struct launch_record record;
    struct typed_launch typed;
    struct launch intended;
    struct remark remarks[MOST_REMARKS + 1];
    struct range_answer answer;
    struct named_value *values;
    uint64_t *point;
    const struct subject *subject; /* with `block`, what it was read for */
    size_t block;
};

/* `common` is the finished reading of the texts, and `block` the place of one of its blocks. */
bool typed_case_read(struct typed_case *own, const struct launch_texts *texts,
                     const struct typed_launch *common, const struct subject *subject, size_t block,
                     struct error *error);
void typed_case_free(struct typed_case *own);

#endif
