#include "util/whole_file.h"

#include "util/buffer.h"
#include "util/text_file.h"

static bool read_pieces(struct text_file *file, size_t most_mib, struct buffer *text,
                        struct error *error)
{
    ptrdiff_t got;
    while ((got = text_file_read(file, buffer_room(text, TEXT_PIECE), TEXT_PIECE, error)) > 0) {
        if (memchr(text->text + text->length, '\0', (size_t)got))
            return bad_input(error, "it has a NUL byte, so it is not text");
        text->length += (size_t)got;
        if (text->length > most_mib << 20)
            return bad_input(error, "it is over %zu MiB, the limit for such a file", most_mib);
    }
    return got == 0;
}

char *whole_file_read(const char *path, size_t most_mib, struct error *error)
{
    struct text_file file;
    struct buffer text = {0};
    bool is_read = text_file_open(&file, path, error) && read_pieces(&file, most_mib, &text, error);
    text_file_close(&file);
    if (is_read)
        return buffer_text(&text);
    free(text.text);
    return NULL;
}
