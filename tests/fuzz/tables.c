/* A table must read the same however its bytes arrive. */
#include "fuzz/fuzz.h"
#include "input/table_columns.h"
#include "util/hash.h"

struct source {
    const uint8_t *data;
    size_t left, piece;
};

static ptrdiff_t next_piece(void *context, char *bytes, size_t room)
{
    struct source *source = context;
    size_t size = (size_t)smaller(smaller(source->left, source->piece), room);
    memcpy(bytes, source->data, size);
    source->data += size;
    source->left -= size;
    return (ptrdiff_t)size;
}

static uint64_t digest(struct source source)
{
    static struct table_row cells;
    struct invocation call = {.settings.launch = launch_empty()};
    struct table_reader *reader = table_open(next_piece, &source);
    struct batch_header header = {0};
    struct error error;
    uint64_t hash = HASH_START;
    REQUIRE(reader);
    bool has_header = batch_header_read(reader, &call, &cells, &header, &error);
    while (has_header && table_read_row(reader, &cells, &error) == TABLE_ROW) {
        struct batch_row row;
        bool sound = batch_row_read(&header, &call, &cells, &row, &error);
        REQUIRE(cells.count <= header.count);
        hash = hash_bytes(hash + sound, &cells.line, sizeof cells.line);
        for (size_t i = 0; i < cells.count; i++)
            hash = hash_bytes(hash, cells.cells[i], strlen(cells.cells[i]) + 1);
    }
    batch_header_free(&header);
    table_close(reader);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(digest((struct source){data, size, SIZE_MAX}) ==
            digest((struct source){data, size, 1 + size % 7}));
    return 0;
}
