#include "input/table_header.h"

#include "core/shape.h"
#include "util/xalloc.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_TITLE_LINES = 32 };
enum {
    TYPED = DIALECT_PLAIN | DIALECT_OWN,
    RECORDED = DIALECT_OWN | DIALECT_PROFILER,
    ANY = TYPED | RECORDED
};

/* clang-format off */
static const struct {
    char name[40];
    unsigned dialects;
    enum column_role role;
    enum option_id option;
} headings[] = {
    {"arch",                                 TYPED,            COLUMN_OPTION,         OPTION_DEVICE},
    {"n-regs",                               TYPED,            COLUMN_OPTION,         OPTION_REGS},
    {"num-warps",                            TYPED,            COLUMN_NUM_WARPS,      OPTION_BLOCK},
    {"shared",                               TYPED,            COLUMN_SHARED,         OPTION_SMEM},
    {"num-ctas",                             TYPED,            COLUMN_NUM_CTAS,       OPTION_CLUSTER},
    {"launch",                               TYPED,            COLUMN_LAUNCH,         OPTION_BLOCK},
    {"device-name",                          DIALECT_OWN,      COLUMN_GPU_NAME,       OPTIONS},
    {"device-compute-capability",            DIALECT_OWN,      COLUMN_GPU_CC,         OPTIONS},
    {"kernel-name",                          RECORDED,         COLUMN_KERNEL_NAME,    OPTIONS},
    /* Nsight Compute: the raw page, then the metrics of the details page. */
    {"id",                                   DIALECT_PROFILER, COLUMN_ID,             OPTIONS},
    {"block-size",                           DIALECT_PROFILER, COLUMN_OPTION,         OPTION_BLOCK},
    {"grid-size",                            DIALECT_PROFILER, COLUMN_OPTION,         OPTION_GRID},
    {"cc",                                   DIALECT_PROFILER, COLUMN_GPU_CC,         OPTIONS},
    {"device--attribute-display-name",       DIALECT_PROFILER, COLUMN_GPU_NAME,       OPTIONS},
    {"launch--sm-count",                     DIALECT_PROFILER, COLUMN_GPU_SMS,        OPTIONS},
    {"launch--registers-per-thread",         DIALECT_PROFILER, COLUMN_OPTION,         OPTION_REGS},
    {"launch--barrier-count",                DIALECT_PROFILER, COLUMN_OPTION,         OPTION_BARRIERS},
    {"launch--shared-mem-per-block-static",  DIALECT_PROFILER, COLUMN_BYTES,          OPTION_STATIC_SMEM},
    {"launch--shared-mem-per-block-dynamic", DIALECT_PROFILER, COLUMN_BYTES,          OPTION_SMEM},
    {"launch--cluster-dim-",                 DIALECT_PROFILER, COLUMN_AXIS,           OPTION_CLUSTER},
    {"registers-per-thread",                 DIALECT_PROFILER, COLUMN_OPTION,         OPTION_REGS},
    {"static-shared-memory-per-block",       DIALECT_PROFILER, COLUMN_BYTES,          OPTION_STATIC_SMEM},
    {"dynamic-shared-memory-per-block",      DIALECT_PROFILER, COLUMN_BYTES,          OPTION_SMEM},
    {"cluster-size",                         DIALECT_PROFILER, COLUMN_CLUSTER_BLOCKS, OPTION_CLUSTER},
    {"#-sms",                                DIALECT_PROFILER, COLUMN_GPU_SMS,        OPTIONS},
    /* nsys stats. */
    {"grd",                                  DIALECT_PROFILER, COLUMN_AXIS,           OPTION_GRID},
    {"blk",                                  DIALECT_PROFILER, COLUMN_AXIS,           OPTION_BLOCK},
    {"gridxyz",                              DIALECT_PROFILER, COLUMN_SPACED_SHAPE,   OPTION_GRID},
    {"blockxyz",                             DIALECT_PROFILER, COLUMN_SPACED_SHAPE,   OPTION_BLOCK},
    {"reg/trd",                              DIALECT_PROFILER, COLUMN_OPTION,         OPTION_REGS},
    {"stcsmem",                              DIALECT_PROFILER, COLUMN_BYTES,          OPTION_STATIC_SMEM},
    {"dymsmem",                              DIALECT_PROFILER, COLUMN_BYTES,          OPTION_SMEM},
    {"device",                               DIALECT_PROFILER, COLUMN_GPU_NAME,       OPTIONS},
    {"name",                                 DIALECT_PROFILER, COLUMN_KERNEL_NAME,    OPTIONS},
    /* An axis follows each of these. */
    {"grid-",                                TYPED,            COLUMN_AXIS,           OPTION_GRID},
    {"block-",                               TYPED,            COLUMN_AXIS,           OPTION_BLOCK},
    {"size-",                                TYPED,            COLUMN_AXIS,           OPTION_SIZE},
    {"cluster-",                             TYPED,            COLUMN_AXIS,           OPTION_CLUSTER},
    {"per-thread-",                          TYPED,            COLUMN_AXIS,           OPTION_PER_THREAD},
    {"per-block-",                           TYPED,            COLUMN_AXIS,           OPTION_PER_BLOCK},
};
/* clang-format on */

double unit_in_bytes(const char *text)
{
    static const char prefixes[] = "KMG";
    const char *prefix = *text ? strchr(prefixes, toupper((unsigned char)*text)) : NULL;
    double unit = 1;
    for (const char *at = prefixes; prefix && at <= prefix; at++)
        unit *= text[1] == 'i' ? 1024 : 1000;
    if (prefix)
        text += text[1] == 'i' ? 2 : 1;
    return strncmp(text, "byte", 4) == 0 || (*text == 'B' && !isalpha((unsigned char)text[1]))
               ? unit
               : 0;
}

static struct word normalised(const char *heading)
{
    struct word name = word_printf("%s", heading + strspn(heading, " "));
    for (size_t i = strlen(name.s); i--;) {
        if (name.s[i] == ' ' && !name.s[i + 1])
            name.s[i] = '\0';
        name.s[i] =
            (char)(name.s[i] && strchr("_ .", name.s[i]) ? '-' : tolower((unsigned char)name.s[i]));
    }
    return name;
}

static struct column column_of(const char *heading, unsigned dialects)
{
    struct column column = {.role = COLUMN_OTHER, .option = OPTIONS, .unit = 1};
    struct word name = normalised(heading);
    char *unit = strstr(name.s, "-(");
    if (unit && dialects & DIALECT_PROFILER) {
        *unit = '\0';
        column.unit = unit_in_bytes(strchr(heading, '(') + 1);
    }
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        size_t length = strlen(headings[i].name);
        const char *rest = name.s + length;
        if (!(headings[i].dialects & dialects) || strncmp(name.s, headings[i].name, length) != 0)
            continue;
        if (headings[i].role == COLUMN_AXIS ? *rest >= 'x' && *rest <= 'z' && !rest[1] : !*rest)
            return (struct column){NULL, headings[i].role, headings[i].option,
                                   *rest ? *rest - 'x' : X, column.unit};
    }
    for (int option = 0; option < COLUMN_OPTIONS && dialects & TYPED; option++)
        if (strcmp(name.s, options[option].name) == 0)
            return (struct column){NULL, COLUMN_OPTION, (enum option_id)option, X, 1};
    return column;
}

/* The first release passed these through, so they yield to a column that it knew. */
static bool is_later(struct column column)
{
    return column.role == COLUMN_AXIS || column.role == COLUMN_NUM_CTAS ||
           column.role == COLUMN_LAUNCH;
}

static size_t known_columns(const struct table_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += column_of(row->cells[i], ANY).role != COLUMN_OTHER;
    return count;
}

static bool has_heading(const struct table_row *row, const char *name)
{
    for (size_t i = 0; i < row->count; i++)
        if (strcmp(normalised(row->cells[i]).s, name) == 0)
            return true;
    return false;
}

/* 0 if the row is no header. */
static enum table_dialect dialect_of(const struct table_row *row, bool has_block)
{
    bool has_known = false;
    bool has_later_block = false;
    for (size_t i = 0; i < row->count; i++) {
        struct column column = column_of(row->cells[i], DIALECT_PLAIN);
        if (column.option == OPTION_BLOCK && !is_later(column))
            return DIALECT_PLAIN;
        has_known |= column.role != COLUMN_OTHER;
        has_later_block |= column.option == OPTION_BLOCK;
        has_block |= column.option == OPTION_BINARY;
    }
    if (has_heading(row, "blkx") || has_heading(row, "blockxyz") ||
        (has_heading(row, "block-size") && has_heading(row, "grid-size") &&
         has_heading(row, "kernel-name")))
        return DIALECT_PROFILER;
    if (has_later_block)
        return DIALECT_OWN;
    return has_known && has_block ? DIALECT_PLAIN : 0;
}

void table_header_add(struct table_header *header, const char *name)
{
    header->columns = xreallocarray(header->columns, header->count + 1, sizeof *header->columns);
    struct column *column = &header->columns[header->count++];
    *column = column_of(name, header->dialect);
    column->name = xstrdup(name);
}

static void yield_to_earlier(struct table_header *header)
{
    struct column *end = header->columns + header->count;
    for (const struct column *column = header->columns; column < end; column++)
        header->sets[column->option] |= !is_later(*column);
    /* Columns of axes, too, come before a launch. */
    for (int launches = 0; launches < 2; launches++) {
        for (struct column *column = header->columns; column < end; column++)
            if (is_later(*column) && (column->role == COLUMN_LAUNCH) == launches &&
                header->sets[column->option])
                *column = (struct column){.name = column->name, .option = OPTIONS};
        for (const struct column *column = header->columns; column < end; column++)
            header->sets[column->option] |= launches || column->role != COLUMN_LAUNCH;
    }
}

static bool keep(const struct table_row *row, struct table_header *header, struct error *error)
{
    if (row->damage)
        return bad_input(error, "line %" PRIu64 ", the header: %s", row->line,
                         row->count == MOST_CELLS ? "it has over 4096 columns" : row->damage);
    for (size_t i = 0; i < row->count && !header->metric_column; i++) {
        if (header->dialect == DIALECT_PROFILER && i && i + 3 < row->count &&
            strcmp(row->cells[i], "Section Name") == 0)
            header->metric_column = i + 1;
        else
            table_header_add(header, row->cells[i]);
    }
    yield_to_earlier(header);
    return true;
}

static bool names_block(const struct table_row *row)
{
    return dialect_of(row, false) != 0;
}

/* `first` is the first cell, in quotes. */
static bool is_workbook(const char *first)
{
    return strncmp(first, "'PK\3\4", 5) == 0 || strncmp(first, "'\xd0\xcf\x11\xe0", 5) == 0;
}

static bool refuse(const char *first, bool saw_known, struct error *error)
{
    if (is_workbook(first))
        return bad_input(error, "it is a workbook, such as .xlsx; save its sheet as CSV");
    if (saw_known)
        return bad_input(
            error, "the table has no block, num_warps or launch column; add one, or give --block");
    if (!*first)
        return bad_input(error, "the table is empty; it needs a header, such as: grid,block");
    return bad_input(error,
                     "the table has no known column (it begins with %s); a column has an option's "
                     "name, such as grid, block or regs",
                     first);
}

bool table_header_read(struct table_reader *reader, bool has_block, struct table_row *scratch,
                       struct table_header *header, struct error *error)
{
    struct word first = {""};
    bool saw_known = false;
    for (int titles = 0; titles < MOST_TITLE_LINES;) {
        enum table_status status = table_peek_header(reader, scratch, known_columns, error);
        if (status == TABLE_FAILED)
            return false;
        header->dialect = status == TABLE_ROW ? dialect_of(scratch, has_block) : 0;
        if (header->dialect ||
            (status == TABLE_ROW && scratch->count == MOST_CELLS && scratch->damage)) {
            table_take_header(reader, scratch->count);
            return keep(scratch, header, error);
        }
        bool has_numbers = false;
        for (size_t i = 0; status == TABLE_ROW && i < scratch->count; i++)
            has_numbers |= isdigit((unsigned char)*scratch->cells[i]) != 0;
        if (status == TABLE_ROW && !*first.s)
            first = quoted(scratch->cells[0]);
        saw_known |= status == TABLE_ROW && known_columns(scratch);
        titles += status == TABLE_END || strncmp(scratch->cells[0], "==", 2) != 0; /* ==PROF== */
        /* NumPy writes the header as a comment. */
        if ((has_numbers || status == TABLE_END) &&
            table_header_in_comment(reader, scratch, known_columns, names_block)) {
            header->dialect = dialect_of(scratch, has_block);
            return keep(scratch, header, error);
        }
        if (status == TABLE_END || is_workbook(first.s))
            break;
        table_take_header(reader, 0);
    }
    return refuse(first.s, saw_known, error);
}

void table_header_free(struct table_header *header)
{
    for (size_t i = 0; i < header->count; i++)
        free(header->columns[i].name);
    free(header->columns);
}
