#include "cli/invocation.h"
#include "report/rule_report.h"
#include "util/suggest.h"

static bool find_page(const char *name, struct rule_page *page, struct error *error)
{
    struct suggestions suggestions = {.typed = name};
    for (size_t i = 0; i < rule_page_count(); i++) {
        *page = rule_page_at(i);
        if (strcmp(page->name, name) == 0)
            return true;
        suggestions_offer(&suggestions, page->name);
    }
    error_set(error, STATUS_BAD_INPUT, "unknown rule %s", quoted(name).s);
    if (!suggestions_add(&suggestions, "", &error->message))
        text_add(&error->message, "; 'cudacfg explain' lists them");
    return false;
}

enum status run_explain(struct invocation *call, struct error *error)
{
    const char *name = call->operands[0];
    struct records *output = &call->output;
    struct rule_page page = rule_page_at(0); /* any shows the fields that --get may name */
    if (name && !find_page(name, &page, error))
        return error->status;
    record_rule_page(records_next_with_schema(output), &page);
    if (!records_check(output, error))
        return error->status;
    if (!name)
        print_rule_list(output);
    else if (output->format == FORMAT_TEXT)
        print_rule_page(&page);
    else
        records_add(output);
    return STATUS_OK;
}
