#include "library/library.h"

/* The build joins the tables, and writes their bytes as numbers. */
static const char basic_tables[] = {
#include "library/basic_tables.inc"
};
static const char other_tables[] = {
#include "library/other_tables.inc"
};

static void list_headers(struct library *library, const struct source_file *table)
{
    const struct token *end = table->tokens.all + table->tokens.count;
    for (const struct token *at = table->tokens.all; at < end; at++) {
        if (!is_word(at, W_HASH) || !is_word(at + 1, W_INCLUDE))
            continue;
        struct text name;
        text_clear(&name);
        spell_tokens(at + 3, directive_end(at) - 1, &name);
        size_t length = strcspn(name.s, "/");
        map_add(&library->headers, name.s, length + (name.s[length] == '/'), 0);
    }
}

static void read_tables(struct library *library, const char *text)
{
    struct source_file *table = source_file_of_text(&library->files, text);
    list_headers(library, table);
    preprocess(&library->preprocessor, table, &library->tokens);
}

void library_open(struct library *library, enum library_extent extent)
{
    static struct error never_set;
    struct tokens *tokens = &library->tokens;
    symbols_open(&library->symbols);
    library->files.symbols = &library->symbols;
    library->parser.symbols = &library->symbols;
    library->entities =
        (struct entities){NULL, &library->symbols, &library->namespaces, .tokens = tokens};
    library->preprocessor = (struct preprocessor){
        .files = &library->files, .error = &never_set, .omissions = &library->omissions};
    preprocessor_open(&library->preprocessor, NULL);
    read_tables(library, basic_tables);
    if (extent == LIBRARY_WHOLE)
        read_tables(library, other_tables);
    for (size_t i = 0; i < tokens->count + END_PADDING; i++)
        tokens->all[i].flags |= IN_LIBRARY;
    entities_add(&library->entities, parse_declarations(&library->parser, tokens->all + END_PADDING,
                                                        tokens->all + tokens->count));
}

void library_close(struct library *library)
{
    entities_free(&library->entities);
    parser_free(&library->parser);
    preprocessor_free(&library->preprocessor);
    omissions_free(&library->omissions);
    source_files_free(&library->files);
    map_free(&library->headers);
    map_free(&library->namespaces);
    map_free(&library->symbols.by_text);
    free(library->tokens.all);
    *library = (struct library){0};
}
