#include "util/encoding.h"

#include <errno.h>
#include <string.h>

static bool takes_mark(char **in, size_t *left, const char *mark)
{
    size_t length = strlen(mark);
    if (*left < length || memcmp(*in, mark, length) != 0)
        return false;
    *in += length;
    *left -= length;
    return true;
}

static bool start(struct decoder *decoder, char **in, size_t *left, struct error *error)
{
    decoder->started = true;
    const char *encoding = NULL;
    if (takes_mark(in, left, "\xff\xfe") || (*left >= 2 && (*in)[0] && !(*in)[1]))
        encoding = "UTF-16LE";
    else if (takes_mark(in, left, "\xfe\xff") || (*left >= 2 && !(*in)[0] && (*in)[1]))
        encoding = "UTF-16BE";
    else
        takes_mark(in, left, "\xef\xbb\xbf");
    if (!encoding)
        return true;
    decoder->converter = iconv_open("UTF-8", encoding);
    decoder->converts = (intptr_t)decoder->converter != -1;
    return decoder->converts || bad_input(error, "this system cannot read %s", encoding);
}

ptrdiff_t decode(struct decoder *decoder, char **in, size_t *in_left, char *out,
                 struct error *error)
{
    if (!decoder->started && !start(decoder, in, in_left, error))
        return -1;
    size_t length = *in_left;
    if (!decoder->converts) {
        memcpy(out, *in, length);
        *in += length;
        *in_left = 0;
        return (ptrdiff_t)length;
    }
    char *end = out;
    size_t room = DECODED_SIZE(length);
    /* Text before a fault is handed over first; the next call then fails at once. */
    if (iconv(decoder->converter, in, in_left, &end, &room) == (size_t)-1 && errno == EILSEQ &&
        end == out) {
        error_set(error, STATUS_BAD_INPUT, "damaged UTF-16 text");
        return -1;
    }
    return end - out;
}

void decoder_close(struct decoder *decoder)
{
    if (decoder->converts)
        iconv_close(decoder->converter);
    decoder->converts = false;
}
