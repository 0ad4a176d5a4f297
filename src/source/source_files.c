#include "source/source_files.h"

#include "util/buffer.h"
#include "util/text_file.h"

#include <errno.h>
#include <sys/stat.h>

enum { MOST_KEPT_TOKENS = 1 << 20 };

static struct source_file *add_file(struct source_files *files, const void *identity, size_t size,
                                    const char *path)
{
    struct source_file *file = map_add(&files->by_identity, identity, size, sizeof *file);
    if (!file->path) {
        *file = (struct source_file){.path = arena_text(&files->by_identity.arena, path),
                                     .number = (unsigned)files->all.count};
        PUSH(files->all, file);
    }
    return file;
}

static struct source_file *find(struct source_files *files, const char *path, bool must_be_regular)
{
    struct stat status;
    if (stat(path, &status) != 0 || (must_be_regular && !S_ISREG(status.st_mode)))
        return NULL;
    errno = EMFILE;
    return files->all.count < MOST_FILES
               ? add_file(files, (const uint64_t[]){status.st_dev, status.st_ino},
                          2 * sizeof(uint64_t), path)
               : NULL;
}

struct source_file *source_file_find(struct source_files *files, const char *path)
{
    return strcmp(path, "-") == 0 ? add_file(files, "-", 1, path) : find(files, path, false);
}

static struct source_file *find_in(struct source_files *files, const char *folder, size_t length,
                                   const char *name)
{
    struct lookup {
        struct source_file *file;
        bool is_done;
    };
    char *path = xasprintf("%.*s%s%s", (int)length, folder,
                           length && folder[length - 1] != '/' ? "/" : "", name);
    struct lookup *lookup = map_add_text(&files->by_path, path, sizeof *lookup);
    if (!lookup->is_done)
        *lookup = (struct lookup){find(files, path, true), true};
    free(path);
    return lookup->file;
}

struct source_file *source_file_included(struct source_files *files, const char *name,
                                         const struct source_file *includer)
{
    if (*name == '/')
        return find_in(files, "", 0, name);
    const char *slash = includer ? strrchr(includer->path, '/') : NULL;
    struct source_file *file =
        includer
            ? find_in(files, includer->path, slash ? (size_t)(slash + 1 - includer->path) : 0, name)
            : NULL;
    for (size_t i = 0; !file && i < files->include_folders.count; i++)
        file = find_in(files, files->include_folders.all[i], strlen(files->include_folders.all[i]),
                       name);
    return file;
}

/* Lets the preprocessor skip a branch in one step. */
static void link_conditionals(struct tokens *tokens)
{
    VECTOR(struct token *) open = {0};
    struct token *end = tokens->all + tokens->count;
    for (struct token *token = tokens->all; token < end; token++) {
        if (!(token->flags & STARTS_LINE) || !is(token, "#") || token[1].flags & STARTS_LINE)
            continue;
        bool continues = open.count && is_any(token + 1, "elif else endif elifdef elifndef");
        if (continues) {
            LAST(open)->span = (uint32_t)(token - LAST(open));
            open.count--;
        }
        token->span = (uint32_t)(end - token);
        if (continues ? !is(token + 1, "endif") : is_any(token + 1, "if ifdef ifndef"))
            PUSH(open, token);
    }
    free(open.all);
}

static void take_text(struct source_files *files, struct source_file *file, const char *text)
{
    bool has_waivers = file->waivers.all;
    tokenize(text, LANGUAGE_CXX, file->number, &files->symbols, &file->tokens,
             has_waivers ? NULL : &file->waivers);
    file->tokens.all =
        xreallocarray(file->tokens.all, file->tokens.count + 1, sizeof *file->tokens.all);
    link_conditionals(&file->tokens);
    files->kept_tokens += file->tokens.count;
}

static bool read_text(const char *path, struct buffer *text, struct error *error)
{
    struct text_file file;
    ptrdiff_t got = text_file_open(&file, strcmp(path, "-") == 0 ? NULL : path, error) ? 1 : -1;
    while (got > 0 && text->length <= LARGEST_SOURCE &&
           (got = text_file_read(&file, buffer_room(text, TEXT_PIECE), TEXT_PIECE, error)) > 0)
        text->length += (size_t)got;
    text_file_close(&file);
    if (got < 0)
        return false;
    if (text->length > LARGEST_SOURCE)
        return bad_input(error, "it is over 64 MiB, the limit for a source file");
    return strlen(buffer_text(text)) == text->length ||
           bad_input(error, "it has a NUL byte, so it is no source file");
}

bool source_file_load(struct source_files *files, struct source_file *file, struct error *error)
{
    struct buffer text = {0};
    bool loaded = file->tokens.all || read_text(file->path, &text, error);
    if (loaded && !file->tokens.all)
        take_text(files, file, text.text);
    free(text.text);
    return loaded;
}

struct source_file *source_file_of_text(struct source_files *files, const char *text)
{
    struct source_file *file = add_file(files, &files->all.count, sizeof files->all.count, "");
    take_text(files, file, text);
    return file;
}

static void forget_tokens(struct source_files *files)
{
    for (size_t i = 0; i < files->all.count; i++) {
        struct source_file *file = files->all.all[i];
        if (!*file->path)
            continue;
        free(file->tokens.all);
        file->tokens = (struct tokens){0};
    }
    files->kept_tokens = 0;
}

void source_files_trim(struct source_files *files)
{
    if (files->kept_tokens > MOST_KEPT_TOKENS)
        forget_tokens(files);
}

void source_files_free(struct source_files *files)
{
    for (size_t i = 0; i < files->all.count; i++) {
        struct source_file *file = files->all.all[i];
        for (size_t j = 0; j < file->waivers.count; j++)
            free(file->waivers.all[j].rules);
        free(file->waivers.all);
        free(file->tokens.all);
    }
    free(files->all.all);
    free(files->include_folders.all);
    map_free(&files->symbols);
    map_free(&files->by_path);
    map_free(&files->by_identity);
}
