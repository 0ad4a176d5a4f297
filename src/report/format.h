#ifndef REPORT_FORMAT_H
#define REPORT_FORMAT_H

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_SH,
    FORMAT_CUDA,
    FORMAT_SVG,
    NAMED_FORMATS,
    FORMAT_GET = NAMED_FORMATS, /* --get */
    FORMAT_SILENT,              /* -q */
    FORMAT_DRAW,                /* --draw */
};

#endif
