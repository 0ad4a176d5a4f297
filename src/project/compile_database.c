#include "project/compile_database.h"

#include "project/paths.h"
#include "project/source_tree.h"
#include "source/token.h"
#include "util/whole_file.h"

#include <jansson.h>

enum { LARGEST_DATABASE_MIB = 1024 };

struct command {
    const char *folder, *file; /* absolute */
    struct shell_words words;
    struct arena arena;
};

static bool read_text(const json_t *entry, const char *key, const char **text, struct error *error)
{
    const json_t *value = json_object_get(entry, key);
    *text = json_string_value(value);
    return *text || bad_input(error, "\"%s\" %s", key, value ? "is not a string" : "is missing");
}

static bool read_words(const json_t *entry, struct command *command, struct error *error)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *line;
    if (!arguments && !json_object_get(entry, "command"))
        return bad_input(error, "it has neither \"command\" nor \"arguments\"");
    if (!arguments)
        return read_text(entry, "command", &line, error) &&
               (shell_words_split(line, BY_BUILD, &command->arena, &command->words, error) ||
                failed_at(error, "\"command\": "));
    if (!json_is_array(arguments))
        return bad_input(error, "\"arguments\" is not an array");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return bad_input(error, "item %zu of \"arguments\" is not a string", i + 1);
        PUSH(command->words, arena_text(&command->arena, word));
    }
    return true;
}

static bool read_command(const struct compile_database *database, size_t place,
                         struct command *command, struct error *error)
{
    const json_t *entry = json_array_get(database->entries, place);
    const char *folder;
    const char *file;
    if (!json_is_object(entry))
        return bad_input(error, "it is not an object");
    if (!read_text(entry, "directory", &folder, error) || !read_text(entry, "file", &file, error))
        return false;
    command->folder = path_absolute(&command->arena, database->folder, folder);
    command->file = path_absolute(&command->arena, command->folder, file);
    return read_words(entry, command, error);
}

static void command_free(struct command *command)
{
    free(command->words.all);
    arena_free(&command->arena);
}

/* Ninja also lists its links, and its steps that have no command. */
static bool compiles_source(const struct command *command)
{
    const char *language = language_of_command(&command->words);
    return language ? is_word_in(language, "c c++ cu cuda c-header c++-header c++-module")
                    : command->words.count && has_source_suffix(command->file);
}

static bool refuse_entry(const struct compile_database *database, size_t place, struct error *error)
{
    const json_t *entry = json_array_get(database->entries, place);
    const char *file = json_string_value(json_object_get(entry, "file"));
    if (file)
        return failed_at(error, "%s: entry %zu, for %s: ", database->path, place + 1,
                         quoted(file).s);
    return failed_at(error, "%s: entry %zu: ", database->path, place + 1);
}

static bool add_entry(struct compile_database *database, size_t place, struct error *error)
{
    struct command command = {0};
    bool is_read = read_command(database, place, &command, error);
    if (is_read && compiles_source(&command)) {
        struct built_file *file =
            map_add_text(&database->files, path_real(&command.arena, command.file), sizeof *file);
        if (!file->path)
            file->path = arena_text(
                &database->files.arena,
                path_short(&command.arena, database->store.current_folder, command.file));
        PUSH(file->entries, place);
    }
    command_free(&command);
    return is_read || refuse_entry(database, place, error);
}

static bool read_entries(struct compile_database *database, struct error *error)
{
    char *text = whole_file_read(database->path, LARGEST_DATABASE_MIB, error);
    if (!text)
        return failed_at(error, "%s: ", database->path);
    json_error_t problem;
    database->entries = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    free(text);
    if (!database->entries)
        return bad_input(error, "%s:%d:%d: not valid JSON: %s", database->path, problem.line,
                         problem.column, problem.text);
    return json_is_array(database->entries) ||
           bad_input(error, "%s: expected an array of compile commands", database->path);
}

bool compile_database_open(struct compile_database *database, const char *path, struct error *error)
{
    struct arena *arena = &database->files.arena;
    char *file = is_folder(path) ? xasprintf("%s%scompile_commands.json", path,
                                             path[strlen(path) - 1] == '/' ? "" : "/")
                                 : xstrdup(path);
    database->path = arena_text(arena, file);
    free(file);
    database->folder = path_absolute(
        arena, path_absolute(arena, database->store.current_folder, database->path), "..");
    if (!read_entries(database, error))
        return false;
    for (size_t i = 0; i < json_array_size(database->entries); i++)
        if (!add_entry(database, i, error))
            return false;
    return database->files.count ||
           bad_input(error, "%s: it lists no C, C++ or CUDA file", database->path);
}

const struct compile_flags *compile_database_flags(struct compile_database *database, size_t entry,
                                                   struct error *error)
{
    struct command command = {0};
    const struct compile_flags *flags = NULL;
    bool is_read = read_command(database, entry, &command, error);
    struct settings settings = {.folder = command.folder};
    if (is_read && settings_read(&command.words, &command.arena, &settings, error))
        flags = flag_store_add(&database->store, command.file, &settings, error);
    if (!flags)
        refuse_entry(database, entry, error);
    free(settings.all);
    command_free(&command);
    return flags;
}

void compile_database_free(struct compile_database *database)
{
    MAP_EACH (entry, &database->files)
        free(((struct built_file *)map_value(entry))->entries.all);
    map_free(&database->files);
    flag_store_free(&database->store);
    json_decref(database->entries);
}
