/* A string of any length. Zero is empty; free `text`. */
#ifndef UTIL_BUFFER_H
#define UTIL_BUFFER_H

#include "util/xalloc.h"

#include <string.h>

struct buffer {
    char *text;
    size_t length, room;
};

/* Where up to `length` more bytes and a null byte may be written. */
static inline char *buffer_room(struct buffer *buffer, size_t length)
{
    if (!buffer->text || buffer->length + length >= buffer->room) {
        buffer->room = 2 * (buffer->length + length) + 256;
        buffer->text = xreallocarray(buffer->text, buffer->room, 1);
    }
    return buffer->text + buffer->length;
}

static inline void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length)
{
    memcpy(buffer_room(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

static inline void buffer_add_char(struct buffer *buffer, char c)
{
    *buffer_room(buffer, 1) = c;
    buffer->length++;
}

/* Valid until the next addition. */
static inline char *buffer_text(struct buffer *buffer)
{
    *buffer_room(buffer, 0) = '\0';
    return buffer->text;
}

#endif
