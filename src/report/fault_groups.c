#include "report/fault_groups.h"

#include "report/result_text.h"

/* Up to this many instances of a template are named one by one. */
enum { NAMED_INSTANCES = 3 };

struct holder {
    const char *kernel, *target;
    struct shape block;
};

struct fault {
    VECTOR(struct holder) holders;
    enum colour colour;
};

static void add_fault(struct fault_groups *groups, const struct result *result, enum colour colour,
                      const char *text)
{
    struct fault *fault = map_add_text(&groups->faults, text, sizeof *fault);
    fault->colour = colour;
    PUSH(fault->holders, (struct holder){result_kernel_name(result), result->subject.device->name,
                                         result->verdict.geometry.block});
}

void fault_groups_add(struct fault_groups *groups, const struct result *result)
{
    struct text text;
    for (size_t i = 0; i < result->verdict.count; i++) {
        const struct finding *finding = &result->verdict.findings[i];
        if (finding->severity == SEVERITY_NOTE)
            continue;
        describe_finding(result, finding, &text);
        add_fault(groups, result, severity_colour(finding->severity), text.s);
    }
    describe_advice(result, &text);
    if (text.length)
        add_fault(groups, result, GREEN, text.s);
}

struct kernels {
    VECTOR(const char *) names;
};

/* Adds "block 256, 512 on T4, A100" for one kernel's holders, or each pair if not all have it. */
static void add_places(struct buffer *out, const struct holder *holders, size_t count)
{
    struct map blocks = {0};
    for (size_t i = 0; i < count; i++) {
        struct map *targets =
            map_add_text(&blocks, shape_text(holders[i].block).s, sizeof *targets);
        map_add_text(targets, holders[i].target, 0);
    }
    MAP_EACH (block, &blocks) {
        struct map *targets = map_value(block);
        buffer_add(out, block == blocks.first ? "block " : "; block ");
        buffer_add(out, block->key);
        MAP_EACH (target, targets) {
            buffer_add(out, target == targets->first ? " on " : ", ");
            buffer_add(out, target->key);
        }
        map_free(targets);
    }
    map_free(&blocks);
}

static void add_kernels(struct buffer *out, const struct kernels *kernels)
{
    const char *const *names = kernels->names.all;
    for (size_t i = 0, end; i < kernels->names.count; i = end) {
        size_t stem = strcspn(names[i], "<");
        end = i + 1;
        while (names[i][stem] && end < kernels->names.count &&
               strncmp(names[i], names[end], stem + 1) == 0)
            end++;
        if (end - i > NAMED_INSTANCES) {
            buffer_add_bytes(out, names[i], stem);
            buffer_add(out, word_printf("<...> (%zu instances), ", end - i).s);
        }
        for (size_t each = i; each < end && end - i <= NAMED_INSTANCES; each++) {
            buffer_add(out, names[each]);
            buffer_add(out, ", ");
        }
    }
}

/* A line for each set of kernels that have the fault in the same places; null bytes end them. */
static void describe_holders(const struct fault *fault, struct buffer *out)
{
    const struct holder *holders = fault->holders.all;
    struct map places = {0};
    for (size_t i = 0, end = 0; i < fault->holders.count; i = end) {
        while (end < fault->holders.count && holders[end].kernel == holders[i].kernel)
            end++;
        out->length = 0;
        add_places(out, holders + i, end - i);
        struct kernels *kernels = map_add_text(&places, buffer_text(out), sizeof *kernels);
        if (holders[i].kernel)
            PUSH(kernels->names, holders[i].kernel);
    }
    out->length = 0;
    MAP_EACH (place, &places) {
        struct kernels *kernels = map_value(place);
        add_kernels(out, kernels);
        buffer_add(out, place->key);
        buffer_add_bytes(out, ":", 2);
        free(kernels->names.all);
    }
    map_free(&places);
}

struct paragraph {
    VECTOR(const struct fault *) faults;
};

static void print_paragraph(FILE *out, const char *place, struct map_entry *entry)
{
    const struct paragraph *paragraph = map_value(entry);
    fputs(out == stdout ? "\n" : "", out);
    for (const char *line = entry->key; line < entry->key + entry->length;
         line += strlen(line) + 1) {
        put_coloured(out, BOLD, place);
        put_coloured(out, BOLD, line);
        putc('\n', out);
    }
    for (size_t i = 0; i < paragraph->faults.count; i++)
        print_labelled(out, paragraph->faults.all[i]->colour, map_key_of(paragraph->faults.all[i]));
}

void fault_groups_print(struct fault_groups *groups, FILE *out, const char *place)
{
    struct map paragraphs = {0};
    struct buffer holders = {0};
    /* Findings first, so that a fix follows all that it mends. */
    for (int fixes = 0; fixes < 2; fixes++) {
        MAP_EACH (entry, &groups->faults) {
            struct fault *fault = map_value(entry);
            if ((fault->colour == GREEN) != fixes)
                continue;
            describe_holders(fault, &holders);
            struct paragraph *paragraph =
                map_add(&paragraphs, holders.text, holders.length, sizeof *paragraph);
            PUSH(paragraph->faults, fault);
            free(fault->holders.all);
        }
    }
    MAP_EACH (entry, &paragraphs) {
        print_paragraph(out, place, entry);
        free(((struct paragraph *)map_value(entry))->faults.all);
    }
    free(holders.text);
    map_free(&paragraphs);
    map_free(&groups->faults);
}
