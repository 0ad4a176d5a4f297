/* Tasks on several threads, whose results are gathered in order. */
#ifndef UTIL_PARALLEL_H
#define UTIL_PARALLEL_H

#include <stddef.h>

struct tasks {
    size_t count;
    /* `thread` is below the count of threads; no two calls at a time have the same. */
    void (*work)(void *context, size_t task, size_t thread);
    /* These two run one at a time: before a task, and after it and all before it. */
    void (*begin)(void *context, size_t task);
    void (*gather)(void *context, size_t task);
    void *context;
};

/* The caller's is one of the threads. Those that cannot be started are done without. */
void run_tasks(const struct tasks *tasks, size_t threads);
/* That this process may run on. */
size_t usable_cores(void);

#endif
