#include "util/xalloc.h"

#include "util/text.h"

#include <stdlib.h>

void *xalloc_check(void *pointer)
{
    if (pointer)
        return pointer;
    fputs("cudacfg: out of memory\n", stderr);
    exit(STATUS_FAILURE);
}

void buffer_open(struct buffer *buffer)
{
    buffer->out = xalloc_check(open_memstream(&buffer->text, &buffer->size));
}

char *buffer_close(struct buffer *buffer)
{
    bool failed = ferror(buffer->out);
    return xalloc_check(fclose(buffer->out) != 0 || failed ? NULL : buffer->text);
}
