#include "flow/sequels.h"

#include "source/launch_marks.h"

enum { FURTHEST_SEQUEL = 200 };

static bool is_in_loop(const struct frame *frame)
{
    return frame->continues || (frame->caller && is_in_loop(frame->caller));
}

void note_other_launches(const struct frame *frame, struct visit *visit)
{
    visit->is_one_of_several = is_in_loop(frame);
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
