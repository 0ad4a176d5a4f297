#include "report/source_lines.h"

#include "util/text_file.h"

#include <sys/stat.h>

/* Standard input and pipes have been read already, and would make us wait. */
static bool read_regular_file(const char *path, struct buffer *text)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct text_file file;
    struct error error;
    ptrdiff_t got = text_file_open(&file, path, &error) ? 1 : -1;
    while (got > 0 &&
           (got = text_file_read(&file, buffer_room(text, TEXT_PIECE), TEXT_PIECE, &error)) > 0)
        text->length += (size_t)got;
    text_file_close(&file);
    return got == 0;
}

static void split_lines(struct source_lines *lines)
{
    for (char *at = buffer_text(&lines->text); *at;) {
        PUSH(lines->starts, at);
        char *end = at + strcspn(at, "\r\n");
        at = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
    }
}

const char *source_line(struct source_lines *lines, const char *path, unsigned line)
{
    if (!lines->path || strcmp(lines->path, path) != 0) {
        free(lines->path);
        lines->path = xstrdup(path);
        lines->text.length = lines->starts.count = 0;
        if (read_regular_file(path, &lines->text))
            split_lines(lines);
    }
    return line && line <= lines->starts.count ? lines->starts.all[line - 1] : NULL;
}

void source_lines_free(struct source_lines *lines)
{
    free(lines->path);
    free(lines->text.text);
    free(lines->starts.all);
}
