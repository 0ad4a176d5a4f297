#include "input/table_columns.h"

#include "core/device.h"
#include "util/xalloc.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_LINES = 32 };

static const struct {
    char name[12];
    int meaning;
} synonyms[] = {{"arch", OPTION_DEVICE},
                {"n-regs", OPTION_REGS},
                {"num-warps", COLUMN_NUM_WARPS},
                {"shared", COLUMN_SHARED}};

static int meaning_of(const char *heading)
{
    struct word name = word_printf("%s", heading + strspn(heading, " "));
    for (size_t i = strlen(name.s); i--;) {
        if (name.s[i] == ' ' && !name.s[i + 1])
            name.s[i] = '\0';
        name.s[i] =
            (char)(name.s[i] == '_' || name.s[i] == ' ' ? '-' : tolower((unsigned char)name.s[i]));
    }
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(name.s, synonyms[i].name) == 0)
            return synonyms[i].meaning;
    for (int option = 0; option < COLUMN_OPTIONS; option++)
        if (strcmp(name.s, options[option].name) == 0)
            return option;
    return COLUMN_OTHER;
}

/* Triton's columns set the same options as ours. */
static int option_of(int meaning)
{
    if (meaning == COLUMN_NUM_WARPS)
        return OPTION_BLOCK;
    return meaning == COLUMN_SHARED ? OPTION_SMEM : meaning;
}

static size_t known_columns(const struct table_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += meaning_of(row->cells[i]) != COLUMN_OTHER;
    return count;
}

static bool gives_block(const struct table_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (option_of(meaning_of(row->cells[i])) == OPTION_BLOCK)
            return true;
    return false;
}

static bool keep(const struct table_row *row, const struct invocation *call,
                 struct batch_header *header, struct error *error)
{
    header->names = xalloc_check(calloc(row->count, sizeof *header->names));
    header->meanings = xalloc_check(calloc(row->count, sizeof *header->meanings));
    for (size_t i = 0; i < row->count; i++) {
        header->names[header->count++] = xalloc_check(strdup(row->cells[i]));
        header->meanings[i] = meaning_of(row->cells[i]);
        header->has[header->meanings[i]] = true;
    }
    /* With no file to look in, a kernel's name is only a label. */
    bool has_binary = header->has[OPTION_BINARY] || option_text(call, OPTION_BINARY);
    for (size_t i = 0; i < row->count && !has_binary; i++)
        if (header->meanings[i] == OPTION_KERNEL)
            header->meanings[i] = COLUMN_OTHER;
    if (!has_binary && option_text(call, OPTION_KERNEL))
        return bad_input(error, "--kernel needs --binary, or a binary column");
    return !row->damage ||
           bad_input(error, "line %" PRIu64 ", the header: %s", row->line, row->damage);
}

bool batch_header_read(struct table_reader *reader, const struct invocation *call,
                       struct table_row *scratch, struct batch_header *header, struct error *error)
{
    struct word first = {""};
    bool saw_known = false;
    for (int tried = 0; tried < MOST_TITLE_LINES; tried++) {
        enum table_status status = table_read_header(reader, scratch, known_columns, error);
        if (status == TABLE_FAILED)
            return false;
        if (status == TABLE_END)
            break;
        if (known_columns(scratch) && (call->block_count || gives_block(scratch)))
            return keep(scratch, call, header, error);
        saw_known |= known_columns(scratch) > 0;
        if (tried == 0)
            first = quoted(scratch->cells[0]);
    }
    if (saw_known)
        return bad_input(error,
                         "the table has no block or num_warps column; add one, or give --block");
    if (!*first.s)
        return bad_input(error, "the table is empty; it needs a header, such as: grid,block");
    return bad_input(error,
                     "the table has no known column (it begins with %s); a column has an "
                     "option's name, such as grid, block or regs",
                     first.s);
}

void batch_header_free(struct batch_header *header)
{
    for (size_t i = 0; i < header->count; i++)
        free(header->names[i]);
    free(header->names);
    free(header->meanings);
}

static bool set_warps(struct launch *launch, const char *text, const struct names *names,
                      struct error *error)
{
    uint64_t warps;
    if (!parse_count(text, names, &warps, error))
        return false;
    if (warps > INT64_MAX / WARP_SIZE)
        return bad_input(error, "%s: that is over 2^63-1 threads", quoted(text).s);
    launch->block = SHAPE(warps * WARP_SIZE, 1, 1);
    return true;
}

static bool set_cell(struct batch_row *row, int meaning, const char *text,
                     const struct names *names, struct error *error)
{
    switch (meaning) {
    case OPTION_DEVICE:
        row->targets = text;
        return true;
    case OPTION_BINARY:
        row->path = text;
        return true;
    case OPTION_KERNEL:
        row->pattern = text;
        return true;
    case COLUMN_NUM_WARPS:
        return set_warps(&row->settings.launch, text, names, error);
    default:
        return launch_options_set(&row->settings, (enum option_id)option_of(meaning), text, names,
                                  error);
    }
}

/* Two columns for one option, such as block and num_warps, must agree. */
static bool set_again(struct batch_row *row, int meaning, const char *text, const char *earlier,
                      const struct names *names, struct error *error)
{
    struct launch before = row->settings.launch;
    const struct launch *after = &row->settings.launch;
    if (!set_cell(row, meaning, text, names, error))
        return false;
    bool agree = strcasecmp(text, earlier) == 0;
    if (option_of(meaning) == OPTION_BLOCK)
        agree = shape_equal(before.block, after->block);
    else if (option_of(meaning) == OPTION_SMEM)
        agree = before.smem == after->smem;
    return agree || bad_input(error, "%s contradicts %s in another column", quoted(text).s,
                              quoted(earlier).s);
}

bool batch_row_read(const struct batch_header *header, const struct invocation *call,
                    const struct table_row *cells, struct batch_row *row, struct error *error)
{
    if (cells->damage)
        return bad_input(error, "%s", cells->damage);
    row->settings = call->settings;
    row->targets = call->targets;
    row->path = option_text(call, OPTION_BINARY);
    row->pattern = option_text(call, OPTION_KERNEL);
    const char *texts[COLUMN_OPTIONS];
    unsigned given = 0;
    bool from_triton = false;
    for (size_t i = 0; i < cells->count; i++) {
        const char *text = cells->cells[i];
        int meaning = header->meanings[i];
        if (meaning == COLUMN_OTHER || !text[text[0] == '-'])
            continue;
        int option = option_of(meaning);
        if (given & BIT(option) ? !set_again(row, meaning, text, texts[option], &call->names, error)
                                : !set_cell(row, meaning, text, &call->names, error))
            return failed_at(error, "%.60s ", header->names[i]);
        texts[option] = text;
        given |= BIT(option);
        from_triton |= meaning == COLUMN_SHARED;
    }
    /* Triton's launcher opts in by itself. */
    row->settings.launch.smem_opt_in |= from_triton && !(given & BIT(OPTION_SMEM_OPT_IN));
    if (!shape_given(row->settings.launch.block))
        return bad_input(error, "it has no block");
    return launch_options_finish(&row->settings, error);
}
