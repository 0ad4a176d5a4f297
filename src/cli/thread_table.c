#include "cli/thread_table.h"

#include "judge/resolver.h"
#include "report/picture.h"
#include "report/result_text.h"

#include <stdlib.h>

enum { TEXT_ROWS = 1024 };

static bool is_picture(enum format format)
{
    return format == FORMAT_DRAW || format == FORMAT_SVG;
}

bool listing_find_target(const struct request *request, struct device *device, struct error *error)
{
    const char *command = commands[request->arguments.command].name;
    if (request->block_count != 1)
        return bad_input(error, "%s needs one block, as in: cudacfg %s --grid 2 --block 3", command,
                         command);
    struct targets targets;
    bool found = targets_find(request->targets, &request->target_options, &targets, error) &&
                 (targets.count == 1 || bad_input(error, "%s takes one target", command));
    if (found)
        *device = *targets.all;
    free(targets.all);
    return found;
}

static bool choose_index(struct listing *listing, const char *text, struct error *error)
{
    const struct geometry *geometry = &listing->result.verdict.geometry;
    uint64_t index;
    if (!parse_count(text, &listing->request->names, &index, error))
        return false;
    if (index >= geometry->threads)
        return bad_input(error, "%s: the launch's indices end at %s", quoted(text).s,
                         decimal(geometry->threads - 1).s);
    listing->first_rank = rank_of_index(geometry, index);
    listing->count = 1;
    return true;
}

static bool choose_element(struct listing *listing, const char *text, struct error *error)
{
    const struct launch *launch = &listing->result.launch;
    struct typed_shape typed;
    if (!shape_given(launch->size))
        return bad_input(error, "needs --size; with no size, ask for --index");
    if (!parse_size(text, &listing->request->names, &typed, error))
        return false;
    struct shape place =
        listing->request->settings.reversed ? shape_reversed(typed.shape, typed.axes) : typed.shape;
    bool inside = !typed.in_bytes;
    listing->element = 0;
    for (int axis = typed.axes - 1; axis >= X; axis--) {
        inside &= place.axis[axis] <
                  (typed.axes == 1 ? shape_volume(launch->size) : launch->size.axis[axis]);
        listing->element = listing->element * launch->size.axis[axis] + place.axis[axis];
    }
    if (!inside || shape_volume(launch->size) == 0)
        return bad_input(error, "%s: that is no element of %s; they count from 0", quoted(text).s,
                         shape_text(launch->size).s);
    listing->count = rank_of_element(&listing->result.verdict.geometry, launch->grid_stride,
                                     listing->element, &listing->first_rank);
    return true;
}

static bool choose_rows(struct listing *listing, struct error *error)
{
    const struct request *request = listing->request;
    const char *index = request_option(request, OPTION_INDEX);
    const char *element = request_option(request, OPTION_ELEMENT);
    const char *limit = request_option(request, OPTION_LIMIT);
    if (index)
        return choose_index(listing, index, error) || failed_at(error, "--index ");
    if (element)
        return choose_element(listing, element, error) || failed_at(error, "--element ");
    uint64_t most = TEXT_ROWS;
    if (limit && !parse_count(limit, &request->names, &most, error))
        return failed_at(error, "--limit ");
    listing->count = listing->result.verdict.geometry.threads;
    if (limit || (request->output.format == FORMAT_TEXT && !request_option(request, OPTION_ALL)))
        listing->count = smaller(listing->count, most);
    return true;
}

static bool check_format(const struct listing *listing, struct error *error)
{
    const struct request *request = listing->request;
    enum format format = request->output.format;
    bool asks_one =
        request_option(request, OPTION_INDEX) || request_option(request, OPTION_ELEMENT);
    wide blocks = shape_volume(listing->result.verdict.geometry.blocks);
    if (format == FORMAT_SH && !asks_one)
        return bad_input(error, "--format sh shows one thread; add --index or --element");
    if (is_picture(format) &&
        (asks_one || request_option(request, OPTION_LIMIT) || request_option(request, OPTION_ALL)))
        return bad_input(error, "a picture shows the whole launch, so it takes no --index, "
                                "--element, --limit or --all");
    if (is_picture(format) && verdict_runs(&listing->result.verdict) && blocks > MOST_DRAWN_BLOCKS)
        return bad_input(error, "%s are too many to draw; the limit is %d",
                         counted(blocks, "block").s, MOST_DRAWN_BLOCKS);
    return true;
}

bool listing_prepare(struct listing *listing, struct error *error)
{
    struct request *request = listing->request;
    const struct launch *launch = &request->settings.launch;
    const struct verdict *verdict = &listing->result.verdict;
    enum format format = request->output.format;
    listing->element = NO_ELEMENT;
    if (shape_given(launch->size) && shape_volume(launch->size) > INT64_MAX)
        return bad_input(error, "size %s has over 2^63-1 elements",
                         quoted(shape_text(launch->size).s).s);
    if (!result_reach(launch, &(struct subject){.device = &listing->device}, &listing->result,
                      error) ||
        !check_format(listing, error) || (verdict_runs(verdict) && !choose_rows(listing, error)))
        return false;
    listing->lists_rows = !is_picture(format) && format != FORMAT_SILENT &&
                          (verdict_runs(verdict) || format != FORMAT_TEXT) &&
                          rows_prepare(&listing->rows, &request->output, &verdict->geometry,
                                       listing->measured, request->settings.reversed);
    if (!listing->lists_rows || (format_is_bare(format) && !verdict->valid))
        listing->count = 0;
    return true;
}

static json_t *record_with(const struct listing *listing, json_t *extra)
{
    json_t *record = result_to_record(&listing->result);
    json_object_update_new(record, extra);
    return record;
}

bool listing_check_fields(const struct listing *listing, json_t *extra, struct error *error)
{
    if (listing->lists_rows || listing->request->output.format != FORMAT_GET) {
        json_decref(extra);
        return true;
    }
    bool sound = records_check(&listing->request->output, record_with(listing, extra), error);
    if (!sound)
        text_add(
            &error->message,
            " (or ask only for a row's block, thread, global, index, rank, element, warp, lane)");
    return sound;
}

void listing_begin(struct listing *listing)
{
    struct records *output = &listing->request->output;
    const struct result *result = &listing->result;
    if (output->format == FORMAT_JSON) {
        records_open_list(output, result_to_record(result), "rows");
    } else if (output->format != FORMAT_TEXT) {
        print_findings(stderr, result, false);
    } else if (!verdict_runs(&result->verdict)) {
        print_result(result);
    } else {
        print_heading(result);
        print_findings(stdout, result, true);
        putchar('\n');
    }
    if (listing->count)
        rows_put_header(&listing->rows);
}

void listing_put(const struct listing *listing, struct row *row)
{
    /* A thread with several elements shows the one that was asked about, not its first. */
    if (listing->element != NO_ELEMENT)
        row->value[ROW_ELEMENT][0] = (signed_wide)listing->element;
    rows_put(&listing->rows, row);
}

static void end_text(const struct listing *listing, const char *remark)
{
    const struct request *request = listing->request;
    wide threads = listing->result.verdict.geometry.threads;
    if (listing->count)
        putchar('\n');
    if (listing->element != NO_ELEMENT && listing->count == 0)
        printf("No thread handles element %s.\n", decimal(listing->element).s);
    else if (listing->count && listing->count < threads && listing->element == NO_ELEMENT &&
             !request_option(request, OPTION_INDEX))
        printf("These are the first %s of %s rows; see --limit, --all and --index.\n",
               decimal(listing->count).s, decimal(threads).s);
    puts(remark);
}

void listing_end(const struct listing *listing, json_t *extra, const char *remark)
{
    struct records *output = &listing->request->output;
    const struct result *result = &listing->result;
    bool runs = verdict_runs(&result->verdict);
    if (output->format == FORMAT_JSON)
        records_close_list(output, json_incref(extra));
    else if (output->format == FORMAT_GET && !listing->lists_rows && result->verdict.valid)
        records_add(output, record_with(listing, json_incref(extra)));
    else if (output->format == FORMAT_TEXT && runs)
        end_text(listing, remark);
    else if (is_picture(output->format) && runs)
        (output->format == FORMAT_SVG ? print_picture_svg : print_picture)(result, remark);
    json_decref(extra);
}
