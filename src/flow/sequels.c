#include "flow/sequels.h"

#include "source/launch_marks.h"

enum { FURTHEST_SEQUEL = 200 };

void note_other_launches(const struct frame *frame, struct visit *visit)
{
    for (const struct frame *each = frame; each; each = each->caller)
        visit->is_one_of_several |= each->continues != NULL;
    if (!frame->body || visit->end < frame->body->first || visit->end >= frame->body->end)
        return;
    const struct token *end = frame->body->end;
    end = end - visit->end > FURTHEST_SEQUEL ? visit->end + FURTHEST_SEQUEL : end;
    bool has_launch = false;
    bool has_remainder = false;
    for (const struct token *at = visit->end; at < end && !(has_launch && is_word(at, W_SEMICOLON));
         at++) {
        has_launch |= is_launch_mark(at);
        has_remainder |= is_word(at, W_PERCENT);
    }
    visit->is_one_of_several |= has_launch;
    visit->has_remainder_launch = has_launch && has_remainder;
}
