#include "report/rule_report.h"

#include "output/columns.h"

void record_rule_page(struct record *record, const struct rule_page *page)
{
    record_text(record, "rule", page->name);
    record_text(record, "severity", severity_name(page->severity));
    record_flag(record, "refused", page->is_refusal);
    record_text(record, "summary", page->summary);
    record_text(record, "meaning", page->meaning);
    record_text(record, "example", page->example);
    record_text(record, "fix", page->fix);
    record_text(record, "fixed", page->fixed);
}

/* Never wrapped, so that it can be pasted. */
static void put_code(const char *code)
{
    putchar('\n');
    while (*code) {
        size_t length = strcspn(code, "\n");
        printf("    %.*s\n", (int)length, code);
        code += length + (code[length] == '\n');
    }
}

static void put_heading(const char *heading)
{
    putchar('\n');
    put_coloured(stdout, BOLD, heading);
    putchar('\n');
}

void print_rule_page(const struct rule_page *page)
{
    put_coloured(stdout, BOLD, page->name);
    printf(": %s\nSeverity: %s%s\n\n", page->summary, severity_name(page->severity),
           page->is_refusal ? "; the driver refuses the launch" : "");
    put_wrapped(page->meaning);
    put_heading("Example");
    put_code(page->example);
    put_heading("Fix");
    putchar('\n');
    put_wrapped(page->fix);
    if (page->fixed)
        put_code(page->fixed);
}

static void print_summaries(void)
{
    struct columns table;
    for (columns_open(&table, stdout, "rule|severity|summary"); columns_next_pass(&table);) {
        for (size_t i = 0; i < rule_page_count(); i++) {
            struct rule_page page = rule_page_at(i);
            columns_add(&table, page.name);
            columns_add(&table, severity_name(page.severity));
            columns_add(&table, page.summary);
        }
    }
}

void print_rule_list(struct records *output)
{
    if (output->format == FORMAT_TEXT) {
        print_summaries();
        return;
    }
    records_next_with_schema(output);
    records_open_list(output, "rules");
    for (size_t i = 0; i < rule_page_count(); i++) {
        struct rule_page page = rule_page_at(i);
        record_rule_page(records_next(output), &page);
        records_add(output);
    }
    records_close_list(output);
}
