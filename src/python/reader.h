/* Reads one Python file for its launches, a function at a time. */
#ifndef PYTHON_READER_H
#define PYTHON_READER_H

#include "python/python.h"

/* Set `source`, `modules` and `module`. The rest starts as zero. It must not move. */
struct python_reader {
    struct unit_source source; /* its library may be null */
    struct modules *modules;
    const struct module *module;

    struct python python; /* its flow has the visits */
    VECTOR(const struct outer_function *) roots;
    size_t done;
};

/* Runs the module's own code. */
void python_open(struct python_reader *reader);
/* Makes the visits of one more function, or last those of all that was not reached. False after
 * that. */
bool python_read_next(struct python_reader *reader);
void python_close(struct python_reader *reader);

#endif
