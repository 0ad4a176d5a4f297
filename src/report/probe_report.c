#include "report/probe_report.h"

#include <inttypes.h>
#include <string.h>

static struct shape shape_of(const uint32_t axes[AXES])
{
    return SHAPE(axes[X], axes[Y], axes[Z]);
}

static struct thread_place place_of_record(const struct geometry *geometry,
                                           const struct probe_record *record)
{
    return place_of(geometry, shape_of(record->block), shape_of(record->thread));
}

struct row probe_report_row(struct probe_report *report, const struct geometry *geometry,
                            const struct probe_record *record, uint64_t rank)
{
    struct thread_place claimed = place_of_record(geometry, record);
    struct row row = row_of_place(&claimed);
    for (int axis = X; axis < AXES; axis++)
        row.value[ROW_GLOBAL][axis] = record->global[axis];
    row.value[ROW_INDEX][0] = record->index;
    row.value[ROW_LANE][0] = record->lane;

    struct thread_place place = place_at_rank(geometry, rank);
    struct row expected = row_of_place(&place);
    report->compared++;
    report->differing += memcmp(row.value, expected.value, sizeof row.value) != 0 ||
                         !shape_equal(shape_of(record->block_dim), geometry->block) ||
                         !shape_equal(shape_of(record->grid_dim), geometry->blocks);
    row.value[ROW_SM][0] = record->sm;
    return row;
}

bool probe_report_verified(const struct probe_report *report)
{
    const struct probe_tally *tally = &report->tally;
    return !tally->missed && !tally->out_of_range && !known(tally->first_wrong_rank) &&
           !report->differing;
}

static void record_first_wrong(struct record *record, const struct probe_report *report,
                               const struct geometry *geometry)
{
    bool has_one = report && known(report->tally.first_wrong_rank);
    struct thread_place place = {0};
    if (has_one)
        place = place_of_record(geometry, &report->first_wrong);
    record_object(record, "first_wrong", "rank", has_one);
    record_shape(record, "block", place.block);
    record_shape(record, "thread", place.thread);
    record_count(record, "rank", place.rank);
    record_signed(record, "index", has_one ? report->first_wrong.index : 0);
    record_count(record, "expected", place.index);
    record_end(record);
}

void record_probe(struct record *record, const struct probe_report *report,
                  const struct geometry *geometry)
{
    record_flag(record, "verified", report && probe_report_verified(report));
    record_known(record, "missed", report ? report->tally.missed : UNKNOWN);
    record_known(record, "repeated", report ? report->tally.repeated : UNKNOWN);
    record_known(record, "out_of_range", report ? report->tally.out_of_range : UNKNOWN);
    record_first_wrong(record, report, geometry);
    if (!report) {
        record_text(record, "start_order", NULL);
        return;
    }
    record_list(record, "start_order", LIST_COMMAS);
    for (uint32_t i = 0; i < report->tally.started; i++)
        record_count(record, NULL, report->tally.start_order[i]);
    record_end(record);
}

void describe_start_order(const struct probe_report *report, const struct geometry *geometry,
                          struct text *text)
{
    enum { SHOWN = 16 };
    const struct probe_tally *tally = &report->tally;
    if (tally->started < 2)
        return;
    if (tally->started < shape_volume(geometry->blocks))
        text_add(text, "Blocks 0 to %" PRIu32, tally->started - 1);
    else
        text_add(text, "The blocks");
    text_add(text, " started in the order");
    for (uint32_t i = 0; i < tally->started && i < SHOWN; i++)
        text_add(text, "%s %" PRIu32, i ? "," : "", tally->start_order[i]);
    text_add(text, "%s; CUDA promises none.\n", tally->started > SHOWN ? ", ..." : "");
}

void describe_probe(const struct probe_report *report, const struct geometry *geometry,
                    struct text *text)
{
    const struct probe_tally *tally = &report->tally;
    if (probe_report_verified(report)) {
        text_add(text, "Verified on the GPU: %s, each index hit exactly once",
                 counted(geometry->threads, "thread").s);
        if (report->compared)
            text_add(text, "; %s equal to map's", counted(report->compared, "row").s);
        text_add(text, ".");
        return;
    }
    text_add(text,
             "Wrong on the GPU: %" PRIu64 " indices missed, %" PRIu64 " repeated, %" PRIu64
             " out of range.",
             tally->missed, tally->repeated, tally->out_of_range);
    if (known(tally->first_wrong_rank)) {
        struct thread_place place = place_of_record(geometry, &report->first_wrong);
        const uint32_t *block = report->first_wrong.block;
        const uint32_t *thread = report->first_wrong.thread;
        text_add(text,
                 " The first wrong thread is (%u,%u,%u) of block (%u,%u,%u): it computed %" PRId64
                 " for index %s.",
                 thread[X], thread[Y], thread[Z], block[X], block[Y], block[Z],
                 report->first_wrong.index, decimal(place.index).s);
    }
    if (report->differing)
        text_add(text, " Of the rows listed, %" PRIu64 " differ from map's.", report->differing);
}
