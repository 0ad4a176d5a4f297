#include "report/source_lines.h"

#include "source/offers.h"

#include <sys/stat.h>

/* Standard input and pipes have been read already, and would make us wait. */
static char *read_regular_file(const char *path)
{
    struct stat status;
    struct error error;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode)
               ? read_source_text(path, &error)
               : NULL;
}

const char *source_line(struct source_lines *lines, const char *path, unsigned line)
{
    if (!lines->path || strcmp(lines->path, path) != 0) {
        free(lines->path);
        lines->path = xstrdup(path);
        free(lines->text);
        lines->text = read_regular_file(path);
        lines->starts.count = 0;
        for (char *rest = lines->text; rest && *rest;)
            PUSH(lines->starts, cut_line(&rest));
    }
    return line && line <= lines->starts.count ? lines->starts.all[line - 1] : NULL;
}

void source_lines_free(struct source_lines *lines)
{
    free(lines->path);
    free(lines->text);
    free(lines->starts.all);
}
