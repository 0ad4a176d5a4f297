/* Files as Windows and spreadsheets save them: with a byte-order mark, or in UTF-16. */
#ifndef UTIL_ENCODING_H
#define UTIL_ENCODING_H

#include "util/text.h"

#include <iconv.h>

/* Three bytes tell the encoding. */
enum { ENCODING_EVIDENCE = 3 };

/* UTF-8 needs at most this much room for `bytes` of either encoding. */
#define DECODED_SIZE(bytes) ((size_t)(bytes) / 2 * 3 + 4)

struct decoder {
    iconv_t converter;
    bool started, converts;
};

/*
 * Moves the whole characters of `*in` to `out` as UTF-8, and returns how many bytes they took
 * there, or -1. The first call needs ENCODING_EVIDENCE bytes, or the whole file.
 */
ptrdiff_t decode(struct decoder *decoder, char **in, size_t *in_left, char *out,
                 struct error *error);
void decoder_close(struct decoder *decoder);

#endif
