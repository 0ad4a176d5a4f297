/* The rules' pages, as explain shows them. */
#ifndef REPORT_RULE_REPORT_H
#define REPORT_RULE_REPORT_H

#include "output/records.h"
#include "report/rule_pages.h"

void record_rule_page(struct record *record, const struct rule_page *page);
void print_rule_page(const struct rule_page *page);
/* In text a line for each rule; the other formats have the whole pages. */
void print_rule_list(struct records *output);

#endif
