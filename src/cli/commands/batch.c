#include "cli/subject_memo.h"
#include "output/values.h"
#include "report/batch_report.h"
#include "util/xalloc.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct batch {
    const struct invocation *call;
    struct table_reader *reader;
    struct batch_header header;
    struct table_row cells;
    struct subject_memo memo;
};

/* Flushing just before a read that may wait makes batch a coprocess, at no cost to a file. */
static ptrdiff_t read_input(void *file, char *bytes, size_t room)
{
    fflush(stdout);
    ssize_t got;
    do
        got = read(*(int *)file, bytes, room);
    while (got < 0 && errno == EINTR);
    return got;
}

static bool judge_row(struct batch *batch, struct batch_answer *answer, struct error *error)
{
    struct batch_row row;
    if (!batch_row_read(&batch->header, batch->call, &batch->cells, &row, error))
        return false;
    const struct subjects *subjects = memo_find(&batch->memo, row.targets, row.path, row.pattern,
                                                &batch->call->target_options, error);
    bool all_known = true;
    for (size_t i = 0; subjects && i < subjects->count; i++) {
        struct result result;
        if (!judge_launch(&row.settings.launch, &subjects->all[i], &result, error))
            return false;
        uint64_t blocks = result_blocks_per_sm(&result);
        all_known &= known(blocks);
        answer->blocks_per_sm =
            all_known ? (uint64_t)smaller(answer->blocks_per_sm, blocks) : UNKNOWN;
        answer->valid &= result.verdict.valid;
        answer->faults |= result.verdict.faults;
        answer->unchecked |= result.verdict.unchecked;
        if (answer->results)
            list_add(answer->results, result_to_record(&result));
    }
    return subjects;
}

static enum status answer_row(struct batch *batch)
{
    enum format format = batch->call->output.format;
    json_t *results = format == FORMAT_JSON ? xalloc_check(json_array()) : NULL;
    struct batch_answer answer = {.results = results, .blocks_per_sm = UNKNOWN, .valid = true};
    struct error error;
    if (!judge_row(batch, &answer, &error))
        answer = (struct batch_answer){.error = &error, .blocks_per_sm = UNKNOWN};
    batch_put_answer(format, &batch->header, &batch->cells, &answer);
    json_decref(results);
    if (answer.error)
        return error.status;
    return answer.valid ? STATUS_OK : STATUS_INVALID;
}

/* A fault in the command line's own target or file would be every row's. */
static bool check_defaults(struct batch *batch, struct error *error)
{
    const struct invocation *call = batch->call;
    const bool *has = batch->header.has;
    if (has[OPTION_DEVICE] && !call->targets)
        return true;
    return memo_find(&batch->memo, call->targets, option_text(call, OPTION_BINARY),
                     option_text(call, OPTION_KERNEL), &call->target_options, error);
}

static enum status answer_table(struct batch *batch, const char *name, struct error *error)
{
    if (!batch_header_read(batch->reader, batch->call, &batch->cells, &batch->header, error)) {
        error_prefix(error, "%s: ", name);
        return error->status;
    }
    if (!check_defaults(batch, error))
        return error->status;
    batch_put_header(batch->call->output.format, &batch->header);

    error->status = STATUS_OK;
    enum status worst = STATUS_OK;
    enum table_status status;
    while ((status = table_read_row(batch->reader, &batch->cells, error)) == TABLE_ROW &&
           !ferror_unlocked(stdout))
        worst = (enum status)larger(worst, answer_row(batch));
    if (status != TABLE_FAILED)
        return worst;
    error_prefix(error, "%s: ", name);
    return error->status;
}

enum status run_batch(struct invocation *call, struct error *error)
{
    static char output[1 << 16];
    const char *path = call->operands[0];
    bool is_named = path && strcmp(path, "-") != 0;
    if (call->block_count > 1) {
        error_set(error, STATUS_BAD_INPUT, "batch takes one --block, the default for its rows");
        return error->status;
    }
    int file = is_named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (file < 0) {
        error_set(error, STATUS_BAD_INPUT, "%s: %s", quoted(path).s, strerror(errno));
        return error->status;
    }
    setvbuf(stdout, output, _IOFBF, sizeof output);
    struct batch *batch = xalloc_check(calloc(1, sizeof *batch));
    batch->call = call;
    batch->reader = xalloc_check(table_open(read_input, &file));
    enum status status = answer_table(batch, is_named ? quoted(path).s : "standard input", error);
    table_close(batch->reader);
    batch_header_free(&batch->header);
    memo_free(&batch->memo);
    free(batch);
    if (is_named)
        close(file);
    return status;
}
