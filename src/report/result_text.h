/* Results for people. */
#ifndef REPORT_RESULT_TEXT_H
#define REPORT_RESULT_TEXT_H

#include "judge/judge.h"
#include "output/terminal.h"

/* "<<<12, 256>>>: 12 blocks, 3072 threads, 72 idle" */
void describe_launch(const struct result *result, struct text *text);
/* Its name, and where its limits came from. */
void describe_target(const struct device *device, struct text *text);

/* "<<<12, 256>>>" */
void add_launch_code(struct text *text, struct shape grid, const struct launch *launch);
/* "error[coverage]: ..." */
void describe_finding(const struct result *result, const struct finding *finding,
                      struct text *text);
/* "fix: ...", with a line for each step; or where the launch would fit; or nothing. */
void describe_advice(const struct result *result, struct text *text);
enum colour severity_colour(enum severity severity);
/* One of those two, with its label in colour. */
void print_labelled(FILE *out, enum colour colour, const char *text);

/* An indented line with a label. */
void print_fact(const char *label, const char *text);
void print_target(const struct device *device);
/* For `portable`, which is no one GPU. */
void print_occupancy_caveat(const struct device *device);
/* The target and the kernel. */
void print_subject(const struct result *result);
/* The launch, then the facts about it. */
void print_heading(const struct result *result);
/* Errors and warnings with their fix; with `notes`, those too. */
void print_findings(FILE *out, const struct result *result, bool notes);
/* The rules to name as unchecked. */
rule_set result_unchecked_shown(const struct result *result);
void print_unchecked(rule_set rules);
/* The whole report of a single result. */
void print_result(const struct result *result);

#endif
