/* What a program's symbols and debug information tell of a frame. */
#ifndef WATCH_DEBUG_INFO_H
#define WATCH_DEBUG_INFO_H

#include "watch/origin.h"

/* Else the name that it exports, which may be empty. */
const char *debug_symbol(struct origins *origins, const struct frame_address *frame);
/* Sets the file and line, if they are known. */
void debug_line(struct origins *origins, const struct frame_address *frame, struct origin *origin);
void debug_close(struct origins *origins);

/* In origin.c. */
bool is_cudas_function(const char *name, const char *kernel);
void name_kernel_by_stub(struct origins *origins, const char *function, struct origin *origin);

#endif
