#include "util/xalloc.h"

#include "util/text.h"

#include <stdlib.h>

void *must(void *pointer)
{
    if (pointer)
        return pointer;
    fputs("cudacfg: out of memory\n", stderr);
    exit(STATUS_FAILURE);
}

void buffer_open(struct buffer *buffer)
{
    buffer->out = must(open_memstream(&buffer->text, &buffer->size));
}

char *buffer_close(struct buffer *buffer)
{
    bool failed = ferror(buffer->out);
    return must(fclose(buffer->out) != 0 || failed ? NULL : buffer->text);
}
