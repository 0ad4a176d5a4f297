#include "cli/invocation.h"

#include "cli/help.h"
#include "util/xalloc.h"

#include <stdlib.h>
#include <string.h>

static bool check_conflicts(const struct invocation *call, struct error *error)
{
    static const enum option_id pairs[][2] = {
        {OPTION_LIMIT, OPTION_ALL}, {OPTION_INDEX, OPTION_ELEMENT}, {OPTION_INDEX, OPTION_LIMIT},
        {OPTION_INDEX, OPTION_ALL}, {OPTION_ELEMENT, OPTION_LIMIT}, {OPTION_ELEMENT, OPTION_ALL},
        {OPTION_DRAW, OPTION_GET},  {OPTION_DRAW, OPTION_QUIET},    {OPTION_LIST, OPTION_DEVICE},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (option_text(call, pairs[i][0]) && option_text(call, pairs[i][1]))
            return bad_input(error, "--%s and --%s cannot go together", options[pairs[i][0]].name,
                             options[pairs[i][1]].name);
    if (option_text(call, OPTION_KERNEL) && !option_text(call, OPTION_BINARY) &&
        call->arguments.command != BATCH)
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

static bool choose_output(struct invocation *call, struct error *error)
{
    enum command command = call->arguments.command;
    struct records *output = &call->output;
    const char *name = option_text(call, OPTION_FORMAT);
    if (name && !find_format(name, command, &output->format, error))
        return false;
    if (option_text(call, OPTION_JSON)) {
        if (name && output->format != FORMAT_JSON)
            return bad_input(error, "--json and --format %s cannot go together", name);
        output->format = FORMAT_JSON;
    }

    enum format named = output->format;
    const char *other = NULL;
    output->fields = option_text(call, OPTION_GET);
    if (output->fields || option_text(call, OPTION_QUIET)) {
        other = output->fields ? "--get" : "--quiet";
        if (!output->fields && command == GRID)
            output->fields = "grid";
        output->format = output->fields ? FORMAT_GET : FORMAT_SILENT;
    } else if (option_text(call, OPTION_DRAW) && named != FORMAT_SVG) {
        other = "--draw";
        output->format = FORMAT_DRAW;
    }
    return !other || named == FORMAT_TEXT ||
           bad_input(error, "%s and --format %s cannot go together", other, format_names[named]);
}

static bool take_operands(struct invocation *call, struct error *error)
{
    const struct command_info *command = &commands[call->arguments.command];
    size_t place = 0;
    for (size_t i = 0; i < command->most_operands; i++)
        call->operands[i] = arguments_next(&call->arguments, OPERAND, &place);
    const char *extra = arguments_next(&call->arguments, OPERAND, &place);
    return !extra || bad_input(error, "unexpected %s; the usage is: cudacfg %s %s", quoted(extra).s,
                               command->name, command->operands);
}

static bool take_definitions(struct invocation *call, struct error *error)
{
    call->definitions = xalloc_check(calloc(call->arguments.count + 1, sizeof *call->definitions));
    call->names.all = call->definitions;
    size_t place = 0;
    for (const char *text; (text = arguments_next(&call->arguments, OPTION_DEFINE, &place));) {
        if (!parse_definition(text, &call->names, &call->definitions[call->names.count], error))
            return failed_at(error, "-D ");
        call->names.count++;
    }
    return true;
}

static bool set(struct invocation *call, enum option_id option, const char *text,
                const char *dashes, struct error *error)
{
    if (!launch_options_set(&call->settings, option, text, &call->names, error))
        return failed_at(error, "%s%s ", dashes, options[option].name);
    if (option == OPTION_BLOCK)
        call->blocks[call->block_count++] = call->settings.launch.block;
    return true;
}

static bool take_launch_line(struct invocation *call, const char *text, struct error *error)
{
    struct launch_line line;
    if (!parse_launch_line(text, &call->names, &line, error))
        return false;
    if (option_text(call, OPTION_GRID) || option_text(call, OPTION_BLOCK) ||
        (known(line.smem) && option_text(call, OPTION_SMEM)))
        return bad_input(error, "%s already gives what --grid, --block or --smem would",
                         quoted(text).s);
    if (known_or(line.smem, 0) && !option_applies(OPTION_SMEM, call->arguments.command))
        return bad_input(error, "%s: %s takes no shared memory", quoted(text).s,
                         commands[call->arguments.command].name);
    struct launch *launch = &call->settings.launch;
    launch->grid = line.grid;
    launch->block = call->blocks[call->block_count++] = line.block;
    launch->smem = line.smem;
    return true;
}

static bool take_launch_operand(struct invocation *call, struct error *error)
{
    const char *text = call->operands[0];
    enum command command = call->arguments.command;
    if (!text || command == BATCH)
        return true;
    if (command != GRID)
        return is_launch_line(text) ? take_launch_line(call, text, error)
                                    : set(call, OPTION_BLOCK, text, "", error);
    if (option_text(call, OPTION_SIZE))
        return bad_input(error, "the size is given twice: as %s and by --size", quoted(text).s);
    return set(call, OPTION_SIZE, text, "", error);
}

static bool take_launch(struct invocation *call, struct error *error)
{
    const struct arguments *arguments = &call->arguments;
    call->settings.launch = launch_empty();
    call->blocks = xalloc_check(calloc(arguments->count + 1, sizeof *call->blocks));
    if (!take_definitions(call, error) || !take_launch_operand(call, error))
        return false;
    for (const struct argument *at = arguments->all; at < arguments->all + arguments->count; at++)
        if (at->option < LAUNCH_OPTIONS && !set(call, at->option, at->text, "--", error))
            return false;
    if (arguments->command == BATCH || launch_options_finish(&call->settings, error))
        return true;
    const char *size = option_text(call, OPTION_SIZE);
    return failed_at(error, "size %s: ", quoted(size ? size : call->operands[0]).s);
}

static void take_targets(struct invocation *call)
{
    const char *first = call->arguments.command == DEVICE ? call->operands[0] : NULL;
    call->target_options = (struct target_options){!option_text(call, OPTION_NO_CACHE), ""};
    if (!first && !option_text(call, OPTION_DEVICE))
        return;
    struct buffer list;
    buffer_open(&list);
    size_t place = 0;
    fputs(first ? first : arguments_next(&call->arguments, OPTION_DEVICE, &place), list.out);
    for (const char *text; (text = arguments_next(&call->arguments, OPTION_DEVICE, &place));)
        fprintf(list.out, ",%s", text);
    call->targets = buffer_close(&list);
}

bool invocation_read(struct invocation *call, struct error *error)
{
    if (!check_conflicts(call, error) || !choose_output(call, error) || !take_operands(call, error))
        return false;
    take_targets(call);
    return !option_applies(OPTION_BLOCK, call->arguments.command) || take_launch(call, error);
}

void invocation_free(struct invocation *call)
{
    free(call->arguments.all);
    free(call->definitions);
    free(call->blocks);
    free(call->targets);
}
