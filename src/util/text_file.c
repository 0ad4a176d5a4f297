#include "util/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_MARK = 3 };

static ptrdiff_t read_descriptor(void *context, char *bytes, size_t room)
{
    struct pollfd wanted = {*(int *)context, POLLIN, 0};
    for (;;) {
        ssize_t got = read(wanted.fd, bytes, room);
        if (got >= 0 || (errno != EINTR && errno != EAGAIN))
            return got;
        poll(&wanted, 1, -1);
    }
}

void text_file_from(struct text_file *file, byte_source *source, void *context)
{
    file->source = source;
    file->context = context;
    file->descriptor = -1;
    file->started = file->converts = file->at_end = false;
    file->start = file->end = 0;
}

bool text_file_open(struct text_file *file, const char *path, struct error *error)
{
    text_file_from(file, read_descriptor, &file->descriptor);
    file->descriptor =
        path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
    return file->descriptor >= 0 || bad_input(error, "%s", strerror(errno));
}

void text_file_close(struct text_file *file)
{
    if (file->converts)
        iconv_close(file->converter);
    if (file->descriptor >= 0)
        close(file->descriptor);
}

static bool read_more(struct text_file *file, struct error *error)
{
    file->end -= file->start;
    memmove(file->raw, file->raw + file->start, file->end);
    file->start = 0;
    ptrdiff_t got =
        file->source(file->context, file->raw + file->end, sizeof file->raw - file->end);
    if (got < 0)
        return bad_input(error, "%s", strerror(errno));
    file->end += (size_t)got;
    file->at_end = got == 0;
    return true;
}

static bool takes_mark(struct text_file *file, const char *mark)
{
    if (file->end < strlen(mark) || memcmp(file->raw, mark, strlen(mark)) != 0)
        return false;
    file->start = strlen(mark);
    return true;
}

static bool start(struct text_file *file, struct error *error)
{
    while (file->end < LONGEST_MARK && !file->at_end)
        if (!read_more(file, error))
            return false;
    file->started = true;
    const char *raw = file->raw;
    const char *encoding = NULL;
    if (takes_mark(file, "\xff\xfe") || (file->end >= 2 && raw[0] && !raw[1]))
        encoding = "UTF-16LE";
    else if (takes_mark(file, "\xfe\xff") || (file->end >= 2 && !raw[0] && raw[1]))
        encoding = "UTF-16BE";
    else
        takes_mark(file, "\xef\xbb\xbf");
    if (!encoding)
        return true;
    file->converter = iconv_open("UTF-8", encoding);
    file->converts = (intptr_t)file->converter != -1;
    return file->converts || bad_input(error, "this system cannot read %s", encoding);
}

/* Text before a fault is handed over first; the next call then fails at once. */
static ptrdiff_t convert(struct text_file *file, char *text, size_t room)
{
    char *in = file->raw + file->start;
    size_t left = file->end - file->start;
    if (!file->converts) {
        left = (size_t)smaller(left, room);
        memcpy(text, in, left);
        file->start += left;
        return (ptrdiff_t)left;
    }
    char *end = text;
    bool stopped = iconv(file->converter, &in, &left, &end, &room) == (size_t)-1;
    file->start = file->end - left;
    return stopped && end == text && (errno == EILSEQ || file->at_end) ? -1 : end - text;
}

ptrdiff_t text_file_read(struct text_file *file, char *text, size_t room, struct error *error)
{
    if (!file->started && !start(file, error))
        return -1;
    for (;;) {
        ptrdiff_t length = convert(file, text, room);
        if (length < 0)
            error_set(error, STATUS_BAD_INPUT, "damaged UTF-16 text");
        if (length || file->at_end)
            return length;
        if (!read_more(file, error))
            return -1;
    }
}
