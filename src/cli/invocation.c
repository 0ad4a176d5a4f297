#include "cli/invocation.h"

#include "cli/help.h"
#include "util/xalloc.h"

#include <stdlib.h>
#include <string.h>

static bool check_conflicts(const struct request *request, struct error *error)
{
    static const enum option_id pairs[][2] = {
        {OPTION_LIMIT, OPTION_ALL}, {OPTION_INDEX, OPTION_ELEMENT}, {OPTION_INDEX, OPTION_LIMIT},
        {OPTION_INDEX, OPTION_ALL}, {OPTION_ELEMENT, OPTION_LIMIT}, {OPTION_ELEMENT, OPTION_ALL},
        {OPTION_DRAW, OPTION_GET},  {OPTION_DRAW, OPTION_QUIET},    {OPTION_LIST, OPTION_DEVICE},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (request_option(request, pairs[i][0]) && request_option(request, pairs[i][1]))
            return bad_input(error, "--%s and --%s cannot go together", options[pairs[i][0]].name,
                             options[pairs[i][1]].name);
    if (request_option(request, OPTION_KERNEL) && !request_option(request, OPTION_BINARY) &&
        request->arguments.command != BATCH)
        return bad_input(error, "--kernel needs --binary, the compiled file that holds it");
    return true;
}

static bool find_format(const char *name, enum command command, enum format *format,
                        struct error *error)
{
    for (*format = 0; *format < NAMED_FORMATS; ++*format)
        if (commands[command].formats & BIT(*format) &&
            strcasecmp(name, format_names[*format]) == 0)
            return true;
    struct text formats = {0};
    add_format_names(command, &formats);
    return bad_input(error, "--format %s: %s prints %s", quoted(name).s, commands[command].name,
                     formats.s);
}

static bool choose_output(struct request *request, struct error *error)
{
    enum command command = request->arguments.command;
    struct records *output = &request->output;
    const char *name = request_option(request, OPTION_FORMAT);
    if (name && !find_format(name, command, &output->format, error))
        return false;
    if (request_option(request, OPTION_JSON)) {
        if (name && output->format != FORMAT_JSON)
            return bad_input(error, "--json and --format %s cannot go together", name);
        output->format = FORMAT_JSON;
    }

    enum format named = output->format;
    const char *other = NULL;
    output->fields = request_option(request, OPTION_GET);
    if (output->fields || request_option(request, OPTION_QUIET)) {
        other = output->fields ? "--get" : "--quiet";
        if (!output->fields && command == GRID)
            output->fields = "grid";
        output->format = output->fields ? FORMAT_GET : FORMAT_SILENT;
    } else if (request_option(request, OPTION_DRAW) && named != FORMAT_SVG) {
        other = "--draw";
        output->format = FORMAT_DRAW;
    }
    return !other || named == FORMAT_TEXT ||
           bad_input(error, "%s and --format %s cannot go together", other, format_names[named]);
}

static bool take_operands(struct request *request, struct error *error)
{
    const struct command_info *command = &commands[request->arguments.command];
    size_t place = 0;
    for (size_t i = 0; i < command->most_operands; i++)
        request->operands[i] = arguments_next(&request->arguments, OPERAND, &place);
    const char *extra = arguments_next(&request->arguments, OPERAND, &place);
    return !extra || bad_input(error, "unexpected %s; the usage is: cudacfg %s %s", quoted(extra).s,
                               command->name, command->operands);
}

static bool take_definitions(struct request *request, struct error *error)
{
    request->definitions = must(calloc(request->arguments.count + 1, sizeof *request->definitions));
    request->names.all = request->definitions;
    size_t place = 0;
    for (const char *text; (text = arguments_next(&request->arguments, OPTION_DEFINE, &place));) {
        if (!parse_definition(text, &request->names, &request->definitions[request->names.count],
                              error))
            return failed_at(error, "-D ");
        request->names.count++;
    }
    return true;
}

static bool set(struct request *request, enum option_id option, const char *text,
                const char *dashes, struct error *error)
{
    if (!settings_set(&request->settings, option, text, &request->names, error))
        return failed_at(error, "%s%s ", dashes, options[option].name);
    if (option == OPTION_BLOCK)
        request->blocks[request->block_count++] = request->settings.launch.block;
    return true;
}

static bool take_launch_line(struct request *request, const char *text, struct error *error)
{
    struct launch_line line;
    if (!parse_launch_line(text, &request->names, &line, error))
        return false;
    if (request_option(request, OPTION_GRID) || request_option(request, OPTION_BLOCK) ||
        (known(line.smem) && request_option(request, OPTION_SMEM)))
        return bad_input(error, "%s already gives what --grid, --block or --smem would",
                         quoted(text).s);
    if (known_or(line.smem, 0) && !option_applies(OPTION_SMEM, request->arguments.command))
        return bad_input(error, "%s: %s takes no shared memory", quoted(text).s,
                         commands[request->arguments.command].name);
    struct launch *launch = &request->settings.launch;
    launch->grid = line.grid;
    launch->block = request->blocks[request->block_count++] = line.block;
    launch->smem = line.smem;
    return true;
}

static bool take_launch_operand(struct request *request, struct error *error)
{
    const char *text = request->operands[0];
    enum command command = request->arguments.command;
    if (!text || command == BATCH)
        return true;
    if (command != GRID)
        return is_launch_line(text) ? take_launch_line(request, text, error)
                                    : set(request, OPTION_BLOCK, text, "", error);
    if (request_option(request, OPTION_SIZE))
        return bad_input(error, "the size is given twice: as %s and by --size", quoted(text).s);
    return set(request, OPTION_SIZE, text, "", error);
}

static bool take_launch(struct request *request, struct error *error)
{
    const struct arguments *arguments = &request->arguments;
    request->settings.launch = launch_empty();
    request->blocks = must(calloc(arguments->count + 1, sizeof *request->blocks));
    if (!take_definitions(request, error) || !take_launch_operand(request, error))
        return false;
    for (const struct argument *at = arguments->all; at < arguments->all + arguments->count; at++)
        if (at->option < LAUNCH_OPTIONS && !set(request, at->option, at->text, "--", error))
            return false;
    if (arguments->command == BATCH || settings_finish(&request->settings, error))
        return true;
    const char *size = request_option(request, OPTION_SIZE);
    return failed_at(error, "size %s: ", quoted(size ? size : request->operands[0]).s);
}

static void take_targets(struct request *request)
{
    const char *first = request->arguments.command == DEVICE ? request->operands[0] : NULL;
    request->target_options =
        (struct target_options){!request_option(request, OPTION_NO_CACHE), ""};
    if (!first && !request_option(request, OPTION_DEVICE))
        return;
    struct buffer list;
    buffer_open(&list);
    size_t place = 0;
    fputs(first ? first : arguments_next(&request->arguments, OPTION_DEVICE, &place), list.out);
    for (const char *text; (text = arguments_next(&request->arguments, OPTION_DEVICE, &place));)
        fprintf(list.out, ",%s", text);
    request->targets = buffer_close(&list);
}

bool request_understand(struct request *request, struct error *error)
{
    if (!check_conflicts(request, error) || !choose_output(request, error) ||
        !take_operands(request, error))
        return false;
    take_targets(request);
    return !option_applies(OPTION_BLOCK, request->arguments.command) || take_launch(request, error);
}

void request_free(struct request *request)
{
    free(request->arguments.all);
    free(request->definitions);
    free(request->blocks);
    free(request->targets);
}
