/* A table must read the same however its bytes arrive. */
#include "fuzz/fuzz.h"
#include "input/table_launches.h"
#include "util/hash.h"

static uint64_t digest(struct pieces pieces)
{
    static struct text_file file;
    static struct table_launches table;
    struct launch_texts texts = {0};
    struct error error;
    uint64_t hash = HASH_START;
    text_file_from(&file, next_piece, &pieces);
    table = (struct table_launches){.reader = table_open(&file, NULL), .texts = &texts};
    const struct table_row *cells = &table.cells;
    bool has_header = table_launches_open(&table, &error);
    for (enum table_status status;
         has_header && (status = table_launches_next(&table, &error)) < TABLE_END;) {
        struct launch_record record;
        bool sound = status == TABLE_ROW && table_launches_record(&table, &record, &error);
        REQUIRE(status != TABLE_ROW || cells->count <= table.header.count);
        hash = hash_bytes(hash + sound, &cells->line, sizeof cells->line);
        for (size_t i = 0; status == TABLE_ROW && i < cells->count; i++)
            hash = hash_bytes(hash, cells->cells[i], strlen(cells->cells[i]) + 1);
    }
    table_close(table.reader);
    table_launches_close(&table);
    text_file_close(&file);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(digest((struct pieces){data, size, SIZE_MAX}) ==
            digest((struct pieces){data, size, 1 + size % 7}));
    return 0;
}
