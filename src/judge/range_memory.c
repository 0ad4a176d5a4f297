#include "judge/range_memory.h"

#include "judge/range.h"

enum { MOST_BYTES = 8 << 20, LONGEST_NUMBER = 19 };

/* All that the judge reads beside the parts. A difference in padding costs only a search. */
struct setting {
    struct launch launch;
    struct device device;
    struct kernel kernel;
    uint64_t smem_doubt;
    bool has_kernel, has_image, is_compiled_on_load, beside_unread_code;
};

static size_t number_of_setting(struct range_memory *memory, const struct range_question *question)
{
    const struct subject *subject = question->subject;
    struct setting setting;
    memset(&setting, 0, sizeof setting);
    setting.launch = question->record.launch;
    setting.device = *subject->device;
    if (subject->kernel)
        setting.kernel = subject->kernel->resources;
    setting.smem_doubt = question->record.smem_doubt;
    setting.has_kernel = subject->kernel;
    setting.has_image = subject->arch;
    setting.is_compiled_on_load = subject->is_compiled_on_load;
    setting.beside_unread_code = subject->beside_unread_code;
    const void *bytes = &setting;
    if (memory->setting && memcmp(map_key_of(memory->setting), bytes, sizeof setting) == 0)
        return *memory->setting;
    size_t *number = map_add(&memory->settings, bytes, sizeof setting, sizeof *number);
    if (!*number) {
        *number = memory->settings.count;
        memory->bytes += sizeof setting;
    }
    memory->setting = number;
    return *number;
}

/* Seven bits to a byte, as most numbers are small, and no number begins another. */
static void add_number(struct buffer *key, wide number)
{
    unsigned char *first = (unsigned char *)buffer_room(key, LONGEST_NUMBER);
    unsigned char *next = first;
    for (; number > 127; number >>= 7)
        *next++ = (unsigned char)(number | 128);
    *next++ = (unsigned char)number;
    key->length += (size_t)(next - first);
}

static void add_steps(struct buffer *key, const size_t *steps, size_t count)
{
    add_number(key, count);
    for (size_t i = 0; i < count; i++)
        add_number(key, steps[i] + 1);
}

static void add_step(struct buffer *key, const struct step *step, const struct box *box)
{
    const struct formula *formula = step->formula;
    const struct outcome *outcome = &formula->outcome;
    size_t operands = 0;
    while (operands < 3 && step->operand[operands] != NO_STEP)
        operands++;
    add_number(key, formula->operation);
    add_number(key, 2U * formula->type + formula->is_assumed);
    add_steps(key, step->operand, operands);
    if (step->input != NO_STEP) {
        add_number(key, (wide)box->of[step->input].low);
        add_number(key, (wide)box->of[step->input].high);
    } else if (!operands) {
        add_number(key, (wide)outcome->host.whole);
        add_number(key, (wide)outcome->exact.whole);
        add_number(key, 2U * risks_of(outcome) + (outcome->culprit == formula));
    }
}

static void add_question(struct buffer *key, const struct range *range, const struct box *box)
{
    const struct range_question *question = range->question;
    add_number(key, question->rules);
    add_number(key, (wide)(question->axis - NO_AXIS));
    add_number(key, question->risks);
    add_number(key, 4U * question->is_brief + 2U * question->seeks_sound + question->takes_any);
    add_number(key, question->wrapping_guards);
    add_steps(key, range->parts, PARTS);
    add_steps(key, range->guards, question->guard_count);
    add_steps(key, range->hazards, question->hazard_count);
    add_steps(key, range->shortfalls, range->shortfalls[X] == NO_STEP ? 0 : AXES + 1);
    add_steps(key, &range->threads, 1);
    add_steps(key, &range->hint, 1);
    for (size_t i = 0; i < range->program.steps.count; i++)
        add_step(key, &range->program.steps.all[i], box);
}

struct kept_answer *range_memory_find(struct range_memory *memory, const struct range *range,
                                      const struct box *box, long budget)
{
    const struct range_question *question = range->question;
    /* What these point to is not in the key. */
    if (question->record.launch.smem_formula || question->record.launch.remarks)
        return NULL;
    if (memory->bytes > MOST_BYTES)
        range_memory_free(memory);
    struct buffer *key = &memory->key;
    bool is_judged = question->rules || question->risks || question->record.launch.ignored;
    key->length = 0;
    add_number(key, is_judged ? number_of_setting(memory, question) : 0);
    add_number(key, (wide)budget);
    add_question(key, range, box);
    size_t size = sizeof(struct kept_answer) + range->program.inputs.count * sizeof(signed_wide);
    struct kept_answer *answer = map_add(&memory->answers, key->text, key->length, size);
    if (!answer->is_known)
        memory->bytes += sizeof(struct map_entry) + key->length + size;
    return answer;
}

void range_memory_free(struct range_memory *memory)
{
    map_free(&memory->answers);
    map_free(&memory->settings);
    free(memory->key.text);
    *memory = (struct range_memory){0};
}
