#include "input/typed_launch.h"

static bool read_definitions(const struct launch_texts *texts, struct typed_launch *typed,
                             struct error *error)
{
    typed->definitions = xcalloc(texts->definitions.count, sizeof *typed->definitions);
    typed->names.all = typed->definitions;
    for (size_t *i = &typed->names.count; *i < texts->definitions.count; ++*i)
        if (!parse_definition(texts->definitions.all[*i], &typed->names, &typed->definitions[*i],
                              error))
            return failed_at(error, "-D ");
    return true;
}

static bool read_line(const struct launch_texts *texts, struct typed_launch *typed,
                      struct error *error)
{
    struct launch *launch = &typed->options.launch;
    struct launch_line line;
    if (!parse_launch_line(texts->line, &typed->names, &line, error))
        return false;
    for (size_t i = 0; i < texts->options.count; i++) {
        enum option_id option = texts->options.all[i].option;
        if (option == OPTION_GRID || option == OPTION_BLOCK ||
            (option == OPTION_SMEM && known(line.smem)))
            return bad_input(error, "%s already gives what --grid, --block or --smem would",
                             quoted(texts->line).s);
    }
    launch->grid = line.grid;
    launch->block = line.block;
    launch->smem = known_or(line.smem, 0);
    launch->smem_omitted = !known(line.smem);
    PUSH(typed->blocks, line.block);
    return true;
}

bool typed_launch_read(const struct launch_texts *texts, struct typed_launch *typed,
                       struct error *error)
{
    *typed = (struct typed_launch){.options.launch = launch_empty()};
    if (!read_definitions(texts, typed, error) || (texts->line && !read_line(texts, typed, error)))
        return false;
    for (size_t i = 0; i < texts->options.count; i++) {
        const struct option_text *given = &texts->options.all[i];
        if (!launch_options_set(&typed->options, given->option, given->text, &typed->names, error))
            return failed_at(error, "%s%s ", given->dashes, options[given->option].name);
        if (given->option == OPTION_BLOCK)
            PUSH(typed->blocks, typed->options.launch.block);
    }
    return true;
}

void typed_launch_free(struct typed_launch *typed)
{
    free(typed->blocks.all);
    free(typed->definitions);
}
