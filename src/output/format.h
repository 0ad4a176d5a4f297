#ifndef OUTPUT_FORMAT_H
#define OUTPUT_FORMAT_H

#include <stdbool.h>

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_SH,
    FORMAT_CUDA,
    FORMAT_SVG,
    FORMAT_SARIF,
    NAMED_FORMATS,
    FORMAT_GET = NAMED_FORMATS, /* --get */
    FORMAT_SILENT,              /* -q */
    FORMAT_DRAW,                /* --draw */
};

/* Whether findings go to standard error, and an invalid launch gets no answer. */
static inline bool format_is_bare(enum format format)
{
    return format == FORMAT_GET || format == FORMAT_SILENT || format == FORMAT_SH ||
           format == FORMAT_CUDA;
}

#endif
