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

struct offer {
    const char *path;
    const struct offer *next;
};

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void source_files_offer(struct source_files *files, const char *path)
{
    struct arena *arena = &files->by_base_name.arena;
    const struct offer **first =
        map_add_text(&files->by_base_name, base_name(path), sizeof(const struct offer *));
    *first = arena_copy(arena, &(struct offer){arena_text(arena, path), *first}, sizeof **first);
}

static bool ends_in_path(const char *path, const char *tail)
{
    size_t length = strlen(path);
    size_t own = strlen(tail);
    return own <= length && strcmp(path + length - own, tail) == 0 &&
           (own == length || path[length - own - 1] == '/');
}

static size_t shared_folders(const char *a, const char *b)
{
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

/* The nearest to the includer; none if two are as near. */
static struct source_file *find_offered(struct source_files *files, const char *name,
                                        const char *includer)
{
    const char *base = base_name(name);
    const struct offer **first = map_find(&files->by_base_name, base, strlen(base));
    struct source_file *nearest = NULL;
    size_t most = 0;
    for (const struct offer *offer = first ? *first : NULL; offer; offer = offer->next) {
        size_t nearness = 1 + shared_folders(offer->path, includer);
        if (nearness < most || !ends_in_path(offer->path, name))
            continue;
        struct source_file *file = find_in(files, "", 0, offer->path);
        nearest = nearness > most || file == nearest ? file : NULL;
        most = nearness;
    }
    return nearest;
}

/* The toolkit's include folder, and the one of its C++ libraries within it. */
static bool is_toolkit_folder(struct source_files *files, const char *folder)
{
    return find_in(files, folder, strlen(folder), "crt/host_defines.h") ||
           find_in(files, folder, strlen(folder), "../crt/host_defines.h");
}

struct source_file *source_file_included(struct source_files *files, const char *name,
                                         const struct source_file *includer)
{
    if (*name == '/')
        return find_in(files, "", 0, name);
    const char *own = includer ? includer->path : NULL;
    struct source_file *file =
        own ? find_in(files, own, (size_t)(base_name(own) - own), name) : NULL;
    for (size_t i = 0; !file && i < files->include_folders.count; i++) {
        const char *folder = files->include_folders.all[i];
        if ((file = find_in(files, folder, strlen(folder), name)))
            file->is_of_toolkit = is_toolkit_folder(files, folder);
    }
    return file || !own ? file : find_offered(files, name, own);
}

static void set_fault(struct source_file *file, unsigned line, const char *why)
{
    file->fault_line = file->fault ? file->fault_line : line;
    file->fault = file->fault ? file->fault : why;
}

/* Lets the preprocessor skip a branch in one step. */
static void link_conditionals(struct source_file *file)
{
    VECTOR(struct token *) open = {0};
    struct token *end = file->tokens.all + file->tokens.count;
    for (struct token *token = file->tokens.all; token < end; token++) {
        if (!(token->flags & STARTS_LINE) || !is_word(token, W_HASH) ||
            token[1].flags & STARTS_LINE)
            continue;
        bool opens = is_word(token + 1, W_IF) || is_between(token + 1, W_IFDEF, W_IFNDEF);
        bool continues = is_word(token + 1, W_ELSE) || is_between(token + 1, W_ELIF, W_ENDIF);
        if (continues && !open.count) {
            set_fault(file, token->line, "this directive follows no #if");
        } else if (continues) {
            LAST(open)->span = (uint32_t)(token - LAST(open));
            open.count--;
        }
        if (opens || (continues && !is_word(token + 1, W_ENDIF)))
            PUSH(open, token);
    }
    if (open.count)
        set_fault(file, LAST(open)->line, "this #if has no #endif");
    free(open.all);
}

static void take_text(struct source_files *files, struct source_file *file, const char *text)
{
    bool has_waivers = file->waivers.all;
    unsigned unclosed = tokenize(text, LANGUAGE_CXX, file->number, files->symbols, &file->tokens,
                                 has_waivers ? NULL : &file->waivers);
    if (unclosed)
        set_fault(file, unclosed, "this comment is not closed");
    file->tokens.all =
        xreallocarray(file->tokens.all, file->tokens.count + 1, sizeof *file->tokens.all);
    link_conditionals(file);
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

static void forget_tokens(struct source_files *files, struct source_file *file)
{
    if (!*file->path || strcmp(file->path, "-") == 0)
        return;
    files->kept_tokens -= file->tokens.count;
    free(file->tokens.all);
    file->tokens = (struct tokens){0};
}

void source_files_trim(struct source_files *files)
{
    bool are_many = files->kept_tokens > MOST_KEPT_TOKENS;
    for (size_t i = 0; i < files->all.count && are_many; i++)
        forget_tokens(files, files->all.all[i]);
}

void source_file_trim(struct source_files *files, struct source_file *file)
{
    if (file->tokens.count > MOST_KEPT_TOKENS / 8)
        forget_tokens(files, file);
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
    map_free(&files->by_base_name);
    map_free(&files->by_path);
    map_free(&files->by_identity);
}
