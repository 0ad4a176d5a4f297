/* Results for people. */
#ifndef REPORT_RESULT_TEXT_H
#define REPORT_RESULT_TEXT_H

#include "judge/judge.h"
#include "output/terminal.h"

/* "<<<12, 256>>>: 12 blocks, 3072 threads, 72 idle" */
void describe_launch(const struct result *result, struct text *text);
/* Its name, and where its limits came from. */
void describe_target(const struct device *device, struct text *text);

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
/* For one result of several: which it is, then its errors and warnings, if it has any. */
void print_faults_of_one(FILE *out, const struct result *result);
void print_unchecked(uint32_t rules);
/* The whole report of a single result. */
void print_result(const struct result *result);

#endif
