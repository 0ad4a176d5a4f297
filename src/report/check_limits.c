/* What check did not see, each said once. */
#include "output/quote.h"
#include "report/check_report.h"
#include "report/result_text.h"

enum { MOST_NAMED = 3 };

/* The first few different names. */
struct examples {
    const char *all[MOST_NAMED];
    size_t count;
    bool has_more;
};

static void add_example(struct examples *examples, const char *name)
{
    for (size_t i = 0; i < examples->count; i++)
        if (strcmp(examples->all[i], name) == 0)
            return;
    if (examples->count < MOST_NAMED)
        examples->all[examples->count++] = name;
    else
        examples->has_more = true;
}

static void list_examples(const struct examples *examples, struct text *text)
{
    for (size_t i = 0; i < examples->count; i++)
        text_add(text, "%s%.60s", i ? ", " : "", examples->all[i]);
    text_add(text, "%s", examples->has_more ? " and more" : "");
}

static void print_limit(const struct text *text)
{
    put_coloured(stdout, DIM, text->s);
    putchar('\n');
}

static struct word launches(size_t count)
{
    return word_printf("%zu launch%s", count, count == 1 ? "" : "es");
}

static void print_skipped(const struct check_report *report)
{
    const struct sites *sites = report->sites;
    struct examples macros = {0};
    struct text text = {0};
    const struct skipped_site *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < sites->skipped.count; i++) {
        if (!check_shows(report, sites->skipped.all[i].standing))
            continue;
        first = count++ ? first : &sites->skipped.all[i];
        add_example(&macros, sites->skipped.all[i].macro);
    }
    if (!first)
        return;
    text_add(&text, "skipped: %s under an #if on ", launches(count).s);
    list_examples(&macros, &text);
    text_add(&text, ", the first at %.200s:%u; settle it with -D, -U or -p", first->file,
             first->line);
    print_limit(&text);
}

static void print_missing_headers(const struct sites *sites)
{
    struct examples names = {0};
    struct text text = {0};
    for (size_t i = 0; i < sites->missing_headers.count; i++)
        add_example(&names, sites->missing_headers.all[i]);
    text_add(&text, "not found: %s, ", counted(sites->missing_headers.count, "header").s);
    list_examples(&names, &text);
    text_add(&text, "; give the folder with -I or -p");
    print_limit(&text);
}

static void add_unchecked(struct text *text, const char *what)
{
    text_add(text, "%s%s", text->length ? "; " : "not checked: ", what);
}

static void print_unchecked_rules(const struct sites *sites)
{
    const rule_set searched = RULE_BIT(RULE_COMMA_OPERATOR) | RULE_BIT(RULE_INTEGER_CEIL);
    rule_set rules = 0;
    rule_set compiled = 0;
    size_t untuned = 0;
    size_t unseen = 0;
    size_t undecided = 0;
    size_t unfollowed = 0;
    struct text text = {0};
    for (size_t i = 0; i < sites->all.count; i++) {
        rule_set own = sites->all.all[i]->unchecked;
        if (sites->all.all[i]->is_python) {
            compiled |= own & (RULE_BIT(RULE_REGISTERS) | RULE_BIT(RULE_SHARED_MEMORY));
            unfollowed += (own & KERNEL_RULES) != 0;
            untuned += (own & RULE_BIT(RULE_TRITON_WARPS)) != 0;
            undecided += (own & (searched | RULE_BIT(RULE_HOST_OVERFLOW))) != 0;
            continue;
        }
        rules |= own;
        bool is_unseen = own & ~(RULE_BIT(RULE_REGISTERS) | searched | KERNEL_RULES);
        unseen += is_unseen;
        unfollowed += !is_unseen && own & KERNEL_RULES;
        undecided += (own & searched) != 0;
    }
    if (rules & RULE_BIT(RULE_REGISTERS))
        add_unchecked(&text, "registers (--binary)");
    if (compiled)
        add_unchecked(&text,
                      compiled & RULE_BIT(RULE_SHARED_MEMORY)
                          ? "the registers and shared memory that Python's kernels compile to"
                          : "the registers that Python's kernels compile to");
    if (unseen)
        add_unchecked(&text, word_printf("the kernel's own limits in %.40s (-I, or --binary)",
                                         launches(unseen).s)
                                 .s);
    if (untuned)
        add_unchecked(&text, word_printf("the warps and tiles of %.40s", launches(untuned).s).s);
    if (unfollowed)
        add_unchecked(&text, word_printf("some indices in %.40s", launches(unfollowed).s).s);
    if (undecided)
        add_unchecked(
            &text,
            word_printf("some warnings in %.40s (--json names them)", launches(undecided).s).s);
    if (text.length)
        print_limit(&text);
}

void print_check_limits(const struct check_report *report)
{
    const struct sites *sites = report->sites;
    struct text text = {0};
    print_skipped(report);
    if (sites->missing_headers.count)
        print_missing_headers(sites);
    print_unchecked_rules(sites);
    text_add(&text, "sizes start at 1; --empty lets them be 0");
    if (sites->all.count && !report->lets_sizes_be_empty)
        print_limit(&text);
}
