#include "cli/config_file.h"

#include "device/catalog.h"
#include "project/paths.h"
#include "project/shell_words.h"
#include "util/buffer.h"
#include "util/whole_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_CONFIG_MIB = 1 };

struct config {
    struct arguments *typed;
    VECTOR(struct argument) kept;
};

static const char *from_config(struct arguments *arguments, const char *path)
{
    if (*path == '/' || !*path)
        return path;
    const char *folder = arguments->config_folder;
    char *joined = arena_alloc(&arguments->texts, strlen(folder) + strlen(path) + 1);
    stpcpy(stpcpy(joined, folder), path);
    return joined;
}

/* Null if there is none. A link that leads nowhere is found, so that reading it fails. */
static const char *find_config(struct arguments *arguments)
{
    struct error removed;
    const char *above = path_of_current_folder(&arguments->texts, &removed);
    for (arguments->config_folder = ""; above; above = strchrnul(above + 1, '/')) {
        struct stat status;
        const char *path = from_config(arguments, CONFIG_NAME);
        if (lstat(path, &status) == 0)
            return path;
        if (!*above)
            break;
        arguments->config_folder = from_config(arguments, "../");
    }
    return NULL;
}

/* A target is a profile by the same signs as on the command line. */
static const char *targets_from_config(struct arguments *arguments, const char *list)
{
    if (strpbrk(list, ",;") && access(from_config(arguments, list), F_OK) == 0)
        return from_config(arguments, list);
    struct buffer moved = {0};
    char *const copy = arena_text(&arguments->texts, list);
    for (char *rest = copy, *name; (name = strsep(&rest, ",;"));) {
        struct device device;
        struct error unlisted;
        name += strspn(name, " ");
        bool is_profile =
            strchr(name, '/') || strcasestr(name, ".json") ||
            (name[strspn(name, "0123456789")] && !catalog_find(name, &device, &unlisted) &&
             access(from_config(arguments, name), F_OK) == 0);
        buffer_add(&moved, is_profile ? from_config(arguments, name) : name);
        if (rest)
            buffer_add_char(&moved, list[rest - copy - 1]);
    }
    list = arena_text(&arguments->texts, buffer_text(&moved));
    free(moved.text);
    return list;
}

/* The command line's -D for the name that this -D or -U is about, or null. */
static const char *typed_definition(const struct arguments *typed, const char *text)
{
    const char *last = NULL;
    size_t length = strcspn(text, "=( ");
    size_t place = 0;
    for (const char *other; (other = arguments_next(typed, OPTION_DEFINE, &place));)
        if (strcspn(other, "=( ") == length && strncmp(other, text, length) == 0)
            last = other;
    return last;
}

static bool is_overridden(const struct arguments *typed, const struct argument *argument)
{
    const char *const *last = typed->last;
    if (option_chooses_output(argument->option))
        return last[OPTION_FORMAT] || last[OPTION_JSON] || last[OPTION_GET] || last[OPTION_QUIET];
    switch (argument->option) {
    case OPTION_DEFINE:
    case OPTION_INCLUDE:
    case OPTION_EXCLUDE:
    case OPTION_IGNORE:
        return false;
    case OPTION_UNDEFINE:
        return typed_definition(typed, argument->text);
    case OPTION_SMS: /* it tells of the file's own target */
        return last[OPTION_SMS] || last[OPTION_DEVICE];
    case OPTION_BASELINE: /* it may be about to be written for the first time */
        return last[OPTION_BASELINE] || last[OPTION_WRITE_BASELINE];
    default:
        return last[argument->option];
    }
}

static bool take(struct config *config, struct argument argument, struct error *error)
{
    struct arguments *typed = config->typed;
    enum option_id option = argument.option;
    if (option == OPTION_WRITE_BASELINE || option == OPTION_NO_CONFIG || option == OPTION_HELP ||
        option == OPTION_VERSION)
        return bad_input(error, "--%s is only for the command line%s", options[option].name,
                         option == OPTION_WRITE_BASELINE ? ", as it writes a file" : "");
    /* An option that lacks its dashes must not pass for a path that is overridden. */
    if (option == OPERAND && access(from_config(typed, argument.text), F_OK) != 0)
        return bad_input(error, "%s is no option, and no path to check: %s",
                         quoted(argument.text).s, strerror(errno));
    if (option == OPERAND || option == OPTION_INCLUDE || option == OPTION_DATABASE ||
        option == OPTION_BASELINE || option == OPTION_BINARY)
        argument.text = from_config(typed, argument.text);
    else if (option == OPTION_DEVICE)
        argument.text = targets_from_config(typed, argument.text);
    /* It keeps its place, as later lines may use the name. */
    else if (option == OPTION_DEFINE && typed_definition(typed, argument.text))
        argument = (struct argument){option, typed_definition(typed, argument.text), 0};
    if (!is_overridden(typed, &argument))
        PUSH(config->kept, argument);
    return true;
}

static bool read_line(struct config *config, const char *text, unsigned line, struct error *error)
{
    struct arena *texts = &config->typed->texts;
    struct shell_words words = {0};
    struct arguments read = {0};
    PUSH(words, arena_text(texts, commands[CHECK].name));
    bool is_read = shell_words_split(text, BY_HAND, texts, &words, error) &&
                   arguments_read((int)words.count, words.all, &read, error);
    for (size_t i = 0; i < read.count && is_read; i++) {
        read.all[i].line = line;
        if (read.all[i].option == OPERAND && i)
            is_read = bad_input(error,
                                "unexpected %s; a line has one option or path, and a value with "
                                "spaces needs quotes",
                                quoted(read.all[i].text).s);
        else
            is_read = take(config, read.all[i], error);
    }
    arguments_free(&read);
    free(words.all);
    return is_read;
}

static bool read_lines(struct config *config, const char *path, struct error *error)
{
    char *text = whole_file_read(path, LARGEST_CONFIG_MIB, error);
    if (!text)
        return failed_at(error, "%s: ", path);
    bool is_read = true;
    unsigned line = 1;
    for (char *rest = text; *rest && is_read; line++)
        is_read = read_line(config, cut_line(&rest), line, error) ||
                  failed_at(error, "%s:%u: ", path, line);
    free(text);
    return is_read;
}

bool config_file_apply(struct arguments *arguments, struct error *error)
{
    const char *path = find_config(arguments);
    if (!path)
        return true;
    struct config config = {.typed = arguments};
    bool is_read = read_lines(&config, path, error);
    for (size_t i = 0; i < arguments->count; i++)
        PUSH(config.kept, arguments->all[i]);
    for (size_t i = 0; i < config.kept.count; i++)
        arguments->last[config.kept.all[i].option] = config.kept.all[i].text;
    if (config.kept.count) {
        free(arguments->all);
        arguments->all = config.kept.all;
        arguments->count = config.kept.count;
    }
    return is_read;
}
