#include "cli/check_reading.h"

#include "check/checker.h"
#include "cli/check_sources.h"
#include "project/source_tree.h"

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
    PUSH(check->report.faults,
         (struct check_fault){arena_text(&check->checker.sites.by_place.arena, path),
                              arena_text(&check->checker.sites.by_place.arena, why)});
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
    struct source_list list = {0};
    size_t done = 0;
    bool can_go_on = list_check_sources(&check->call->arguments, &list, error);
    for (size_t i = 0; i < list.offered.count; i++)
        source_files_offer(&check->checker.files, list.offered.all[i]);
    for (int headers = 0; headers < 2; headers++) {
        for (size_t i = 0; i < list.offered.count && can_go_on; i++) {
            if (has_header_suffix(list.offered.all[i]) != headers)
                continue;
            can_go_on = checker_read(&check->checker, list.offered.all[i], error);
            progress_update(&check->progress, ++done, list.offered.count);
        }
    }
    progress_end(&check->progress);
    check->report.files = list.offered.count;
    source_list_free(&list);
    return can_go_on;
}

bool read_check(struct invocation *call, struct sites *sites, struct check_report *report,
                struct error *error)
{
    struct check check = {
        .call = call,
        .checker = {.resolver = &call->resolver, .complain = complain, .context = &check},
        .progress = {.activity = "checking"}};
    bool is_read = take_options(&check, error) && read_paths(&check, error);
    *sites = check.checker.sites;
    check.checker.sites = (struct sites){0};
    sites_finish(sites);
    for (size_t i = 0; i < sites->all.count; i++) {
        struct site *site = sites->all.all[i];
        site->file = arena_text(&sites->by_place.arena, site->file);
        for (size_t j = 0; j < site->conditions.count; j++) {
            struct condition *condition = &site->conditions.all[j];
            condition->standing.is_quiet =
                condition->product >= FAR_PRODUCT || condition_is_implied(site, condition);
        }
    }
    for (size_t i = 0; i < sites->skipped.count; i++) {
        struct skipped_site *skipped = &sites->skipped.all[i];
        skipped->file = arena_text(&sites->by_place.arena, skipped->file);
        skipped->macro = arena_text(&sites->by_place.arena, skipped->macro);
    }
    *report = check.report;
    report->sites = sites;
    checker_free(&check.checker);
    return is_read;
}
