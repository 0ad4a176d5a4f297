#include "check/checker.h"
#include "cli/invocation.h"
#include "report/check_report.h"
#include "source/source_tree.h"

struct check {
    struct invocation *call;
    struct checker checker;
    struct check_report report;
    struct progress progress;
};

static void complain(void *context, const char *path, const char *why)
{
    struct check *check = context;
    progress_end(&check->progress);
    bool names_file = strncmp(why, path, strlen(path)) == 0 && why[strlen(path)] == ':';
    put_notice("%s%s%s", names_file ? "" : path, names_file ? "" : ": ", why);
    PUSH(check->report.faults, (struct check_fault){arena_text(&check->checker.texts, path),
                                                    arena_text(&check->checker.texts, why)});
}

static bool take_options(struct check *check, struct error *error)
{
    struct invocation *call = check->call;
    struct launch_options given = {.launch = launch_empty()};
    size_t place = 0;
    for (const char *folder; (folder = arguments_next(&call->arguments, OPTION_INCLUDE, &place));)
        PUSH(check->checker.files.include_folders, folder);
    if (!invocation_plain_options(call, &given, error))
        return false;
    check->checker.ignored = given.launch.ignored;
    check->checker.selector = call->selector;
    check->report.is_strict = given.launch.strict;
    check->report.shows_all = option_text(call, OPTION_ALL);
    check->checker.lets_sizes_be_empty = check->report.lets_sizes_be_empty =
        option_text(call, OPTION_EMPTY);
    VECTOR(const char *) undefined = {0};
    place = 0;
    for (const char *name; (name = arguments_next(&call->arguments, OPTION_UNDEFINE, &place));)
        PUSH(undefined, name);
    struct macro_options macros = {call->texts.definitions.all, undefined.all,
                                   call->texts.definitions.count, undefined.count};
    bool is_open = checker_open(&check->checker, macros, error);
    free(undefined.all);
    return is_open && invocation_check_selector(call, error);
}

/* Headers come last, so that each is read with the macros of a file that includes it. */
static bool read_paths(struct check *check, struct error *error)
{
    struct source_paths paths = {0};
    size_t place = 0;
    size_t done = 0;
    bool can_go_on = true;
    for (const char *path; (path = arguments_next(&check->call->arguments, OPERAND, &place));)
        source_tree_walk(path, &paths);
    for (size_t i = 0; i < paths.count; i++)
        source_files_offer(&check->checker.files, paths.all[i]);
    for (int headers = 0; headers < 2; headers++) {
        for (size_t i = 0; i < paths.count && can_go_on; i++) {
            if (has_header_suffix(paths.all[i]) != headers)
                continue;
            can_go_on = checker_read(&check->checker, paths.all[i], error);
            progress_update(&check->progress, ++done, paths.count);
        }
    }
    progress_end(&check->progress);
    check->report.files = paths.count;
    source_paths_free(&paths);
    return can_go_on;
}

static bool print_report(struct check *check, struct error *error)
{
    struct records *output = &check->call->output;
    sites_finish(&check->checker.sites);
    if (output->format == FORMAT_TEXT) {
        print_check(&check->report);
        return true;
    }
    if (!check->checker.sites.all.count)
        put_notice("no launch was found in %s", counted(check->report.files, "file").s);
    if (output->format != FORMAT_SARIF)
        return print_check_records(&check->report, output, error);
    print_check_sarif(&check->report);
    return true;
}

enum status run_check(struct invocation *call, struct error *error)
{
    if (!option_text(call, OPERAND)) {
        error_set(error, STATUS_BAD_INPUT,
                  "check needs a file or a folder, as in: cudacfg check src/");
        return error->status;
    }
    struct check check = {
        .call = call,
        .checker = {.resolver = &call->resolver, .complain = complain, .context = &check},
        .report = {.sites = &check.checker.sites},
        .progress = {.activity = "checking"}};
    bool is_done =
        take_options(&check, error) && read_paths(&check, error) && print_report(&check, error);
    enum status status = !is_done                      ? error->status
                         : check.report.faults.count   ? STATUS_BAD_INPUT
                         : check_passes(&check.report) ? STATUS_OK
                                                       : STATUS_INVALID;
    if (is_done)
        error->status = STATUS_OK;
    free(check.report.faults.all);
    checker_free(&check.checker);
    return status;
}
