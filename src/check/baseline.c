#include "check/baseline.h"

#include "check/baseline_line.h"
#include "util/real_path.h"
#include "util/replace_file.h"
#include "util/text_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BASELINE_VERSION = 1 };

static const char heading[] = "# cudacfg baseline, version ";
static const char blanks[] = " \t\r\n";

const char *baseline_file(struct baseline *baseline, const char *path)
{
    const char **known = map_add_text(&baseline->files, path, sizeof *known);
    if (!*known) {
        char *real = real_path(path);
        *known = arena_text(&baseline->files.arena, real);
        free(real);
    }
    return *known;
}

/* Its paths start from its folder, which a pipe or a device does not have. */
static bool locate(struct baseline *baseline, const char *name, struct error *error)
{
    struct stat status;
    baseline->name = name;
    baseline->path = real_target(name);
    baseline->folder =
        xstrndup(baseline->path, (size_t)(strrchr(baseline->path, '/') + 1 - baseline->path));
    return (strcmp(name, "-") != 0 && (stat(name, &status) != 0 || S_ISREG(status.st_mode))) ||
           bad_input(error, "%s: a baseline must be a regular file", name);
}

/* Stops soon after `enough` bytes. */
static bool read_text(const char *name, size_t enough, struct buffer *text, struct error *error)
{
    struct text_file file;
    ptrdiff_t got = text_file_open(&file, name, error) ? 1 : -1;
    while (got > 0 && text->length < enough &&
           (got = text_file_read(&file, buffer_room(text, TEXT_PIECE), TEXT_PIECE, error)) > 0)
        text->length += (size_t)got;
    text_file_close(&file);
    buffer_text(text);
    return got >= 0 || failed_at(error, "%s: ", name);
}

static bool is_conflict_mark(const char *line)
{
    static const char marks[][8] = {"<<<<<<<", "|||||||", "=======", ">>>>>>>"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(line, marks[i]))
            return !strchr(line, '\t');
    return false;
}

static bool parse_heading(const char *line, struct error *error)
{
    wide version = 0;
    const char *end =
        starts_with(line, heading) ? read_decimal(line + strlen(heading), &version) : NULL;
    if (!end || *end || !version)
        return bad_input(error, "it is no baseline, which starts with '%s%d'", heading,
                         BASELINE_VERSION);
    return version <= BASELINE_VERSION ||
           bad_input(error, "its version is %s, and this cudacfg reads %d; use a newer one",
                     decimal(version).s, BASELINE_VERSION);
}

static bool parse_entry(struct baseline *baseline, char *line, struct error *error)
{
    struct listed_entry entry;
    if (!parse_baseline_line(line, &entry, error))
        return false;
    char *path = xasprintf("%s%s", *entry.file == '/' ? "" : baseline->folder, entry.file);
    entry.file = baseline_file(baseline, path);
    free(path);
    PUSH(baseline->saved, entry);
    return true;
}

/* Cuts off the next line, without the blanks around it. Null if it ends in a NUL byte. */
static char *take_line(char **rest, const char *end_of_text)
{
    *rest += strspn(*rest, " \t");
    char *end = *rest + strcspn(*rest, "\r\n");
    if (!*end && end < end_of_text)
        return NULL;
    char *line = cut_line(rest);
    while (end > line && strchr(blanks, end[-1]))
        end--;
    *end = '\0';
    return line;
}

static bool parse_line(struct baseline *baseline, char *line, bool is_first, struct error *error)
{
    if (!line)
        return bad_input(error, "it has a NUL byte, so it is no text");
    if (is_conflict_mark(line))
        return bad_input(error, "a merge left a conflict here; settle it, or use --write-baseline");
    return is_first ? parse_heading(line, error) : parse_entry(baseline, line, error);
}

static bool parse_text(struct baseline *baseline, struct buffer *text, struct error *error)
{
    const char *end = text->text + text->length;
    bool is_first = true;
    size_t number = 1;
    for (char *rest = text->text; rest < end; number++) {
        char *line = take_line(&rest, end);
        if (line && !*line)
            continue;
        if (!parse_line(baseline, line, is_first, error))
            return failed_at(error, "%s: line %zu: ", baseline->name, number);
        is_first = false;
    }
    return !is_first ||
           bad_input(error, "%s: it is empty; --write-baseline makes a baseline", baseline->name);
}

bool baseline_read(struct baseline *baseline, const char *name, struct error *error)
{
    struct buffer text = {0};
    bool is_read = locate(baseline, name, error) && read_text(name, SIZE_MAX, &text, error) &&
                   parse_text(baseline, &text, error);
    free(text.text);
    return is_read;
}

/* A damaged one may be replaced. A merge can put its mark before the heading. */
static bool may_be_replaced(const struct buffer *text)
{
    const char *start = text->text + strspn(text->text, blanks);
    if (start == text->text + text->length)
        return true;
    if (starts_with(start, "<<<<<<<"))
        start += strcspn(start, "\n");
    return starts_with(start + strspn(start, blanks), heading);
}

static bool cannot_write(const struct baseline *baseline, struct error *error)
{
    return failure(error, "cannot write %s: %s", baseline->name, strerror(errno));
}

bool baseline_prepare_to_write(struct baseline *baseline, const char *name, struct error *error)
{
    if (!locate(baseline, name, error))
        return false;
    if (access(baseline->folder, W_OK) != 0)
        return cannot_write(baseline, error);
    if (access(name, F_OK) != 0)
        return errno == ENOENT || cannot_write(baseline, error);
    struct buffer text = {0};
    bool may_write =
        read_text(name, TEXT_PIECE, &text, error) &&
        (may_be_replaced(&text) ||
         bad_input(error, "%s: it is no baseline, so --write-baseline will not replace it", name));
    free(text.text);
    return may_write;
}

bool baseline_write(struct baseline *baseline, const entry_list *entries, struct error *error)
{
    struct arena arena = {0};
    struct buffer text = {0};
    char **lines = arena_alloc(&arena, (entries->count + 1) * sizeof *lines);
    for (size_t i = 0; i < entries->count; i++) {
        const struct listed_entry *entry = &entries->all[i];
        char *path = path_from_folder(baseline->folder, baseline_file(baseline, entry->file));
        add_baseline_line(&text, path, entry);
        lines[i] = arena_text(&arena, buffer_text(&text));
        text.length = 0;
        free(path);
    }
    qsort(lines, entries->count, sizeof *lines, compare_strings);
    buffer_add(&text, word_printf("%s%d\n", heading, BASELINE_VERSION).s);
    for (size_t i = 0; i < entries->count; i++) {
        buffer_add(&text, lines[i]);
        buffer_add_char(&text, '\n');
    }
    bool is_written =
        replace_file(baseline->path, text.text, text.length) || cannot_write(baseline, error);
    free(text.text);
    arena_free(&arena);
    return is_written;
}

void baseline_free(struct baseline *baseline)
{
    free(baseline->path);
    free(baseline->folder);
    free(baseline->saved.all);
    map_free(&baseline->files);
}
