#include "report/sarif_location.h"

#include "util/escape.h"
#include "util/real_path.h"

#include <ctype.h>

static const char base_id[] = "%SRCROOT%";

struct sarif_places sarif_places_open(void)
{
    char *real = real_path(".");
    struct sarif_places places = {.folder = xasprintf("%s%s", real, real[1] ? "/" : "")};
    free(real);
    return places;
}

static void record_uri(struct record *record, const char *path)
{
    struct buffer uri = {0};
    buffer_add(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++)
        if (isalnum((unsigned char)*path) || strchr("/-._~", *path))
            buffer_add_char(&uri, *path);
        else
            buffer_add(&uri, word_printf("%%%02X", (unsigned char)*path).s);
    record_text(record, "uri", buffer_text(&uri));
    free(uri.text);
}

void record_place_conventions(struct record *record, const struct sarif_places *places)
{
    record_object(record, "originalUriBaseIds", NULL, true);
    record_object(record, base_id, NULL, true);
    record_uri(record, places->folder);
    record_end(record);
    record_end(record);
    record_text(record, "columnKind", "utf16CodeUnits");
}

static void record_artifact(struct record *record, const char *folder, const char *path)
{
    char *real = real_path(path);
    bool is_within = strncmp(real, folder, strlen(folder)) == 0;
    record_object(record, "artifactLocation", NULL, true);
    record_uri(record, is_within ? real + strlen(folder) : real);
    if (is_within)
        record_text(record, "uriBaseId", base_id);
    record_end(record);
    free(real);
}

/* In UTF-16 units; a byte that is not UTF-8 is one. What cannot be read again keeps its bytes. */
static unsigned column_of(struct source_lines *lines, struct source_place place)
{
    const char *at = source_line(lines, place.file, place.line);
    if (!at || strnlen(at, place.column) < place.column)
        return place.column;
    unsigned column = 1;
    for (const char *end = at + place.column - 1; at < end;) {
        size_t length = utf8_length(at);
        column += length == 4 ? 2 : 1;
        at += length ? length : 1;
    }
    return column;
}

void record_place(struct record *record, struct sarif_places *places, struct source_place place)
{
    record_object(record, "physicalLocation", NULL, true);
    record_artifact(record, places->folder, place.file);
    if (place.line) {
        record_object(record, "region", NULL, true);
        record_count(record, "startLine", place.line);
        record_count(record, "startColumn", place.column ? column_of(&places->lines, place) : 1);
        record_end(record);
    }
    record_end(record);
}

void sarif_places_free(struct sarif_places *places)
{
    free(places->folder);
    source_lines_free(&places->lines);
}
