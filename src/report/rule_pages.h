/* A page for each rule: the one source of `explain`, cudacfg-rules(7) and SARIF's help. */
#ifndef REPORT_RULE_PAGES_H
#define REPORT_RULE_PAGES_H

#include "core/verdict.h"

/* After the rules come the two kinds of launch that check could not judge. */
enum { PAGE_UNKNOWN_LAUNCH = RULES, PAGE_SKIPPED_LAUNCH, RULE_PAGES };

/* Plain text with no newline at the end. Only the two examples have several lines. */
struct rule_page {
    const char *name, *summary, *meaning;
    const char *example; /* a command that starts with cudacfg, or else a source file for check */
    const char *fix;
    const char *fixed;      /* the example after the fix; null if that would not show */
    enum severity severity; /* the usual one; `meaning` has the exceptions */
    bool is_refusal;        /* by the driver */
};

size_t rule_page_count(void);
/* The index of a rule's page is its enum rule. */
struct rule_page rule_page_at(size_t index);

#endif
