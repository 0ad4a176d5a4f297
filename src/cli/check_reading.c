#include "cli/check_reading.h"

#include "check/checker.h"
#include "cli/jobs.h"

struct texts {
    const char **all;
    size_t count, room;
};

static struct texts texts_of(const struct invocation *call, enum option_id option)
{
    struct texts texts = {0};
    size_t place = 0;
    for (const char *text; (text = arguments_next(&call->arguments, option, &place));)
        PUSH(texts, text);
    return texts;
}

static void show_progress(void *context, size_t done, size_t total, const char *path)
{
    struct progress *progress = context;
    progress->subject = path;
    progress_update(progress, done, total);
}

static void print_faults(const struct sites *sites)
{
    for (size_t i = 0; i < sites->faults.count; i++) {
        struct check_fault fault = sites->faults.all[i];
        size_t length = strlen(fault.path);
        bool names_file = strncmp(fault.why, fault.path, length) == 0 && fault.why[length] == ':';
        put_notice("%s%s%s", names_file ? "" : fault.path, names_file ? "" : ": ", fault.why);
    }
}

bool read_check(struct invocation *call, struct sites *sites, struct check_report *report,
                struct error *error)
{
    struct launch_options given = {.launch = launch_empty()};
    struct progress progress = {.activity = "checking"};
    struct texts folders = texts_of(call, OPTION_INCLUDE);
    struct texts undefined = texts_of(call, OPTION_UNDEFINE);
    bool is_read = invocation_plain_options(call, &given, error);
    struct check_request request = {report->sources,
                                    {folders.all, folders.count},
                                    {call->texts.definitions.all, undefined.all,
                                     call->texts.definitions.count, undefined.count},
                                    &call->resolver,
                                    call->selector,
                                    given.launch.ignored,
                                    option_text(call, OPTION_EMPTY),
                                    .progress = show_progress,
                                    .context = &progress};
    progress_update(&progress, 0, 1);
    is_read = is_read && read_threads(option_text(call, OPTION_JOBS), &request.threads, error) &&
              invocation_check_selector(call, error) && check_sources(&request, sites, error);
    progress_end(&progress);
    report->shows_all = option_text(call, OPTION_ALL);
    report->is_strict = given.launch.strict;
    report->lets_sizes_be_empty = request.lets_sizes_be_empty;
    print_faults(sites);
    free(folders.all);
    free(undefined.all);
    return is_read;
}
