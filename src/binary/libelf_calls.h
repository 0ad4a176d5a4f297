/*
 * libelf is LGPL, so it stays a shared library. Linking it would make every command a sixth slower
 * to start, so it is opened when the first compiled file is read.
 */
#ifndef BINARY_LIBELF_CALLS_H
#define BINARY_LIBELF_CALLS_H

#include "util/text.h"

#include <gelf.h>

/* clang-format off */
#define LIBELF_CALLS(EACH)                                                                  \
    EACH(elf_version) EACH(elf_memory) EACH(elf_begin) EACH(elf_next) EACH(elf_end)         \
    EACH(elf_getbase) EACH(elf_getarhdr) EACH(elf_getshdrnum) EACH(elf_getshdrstrndx)       \
    EACH(elf_getscn) EACH(elf_getdata) EACH(elf_strptr) EACH(gelf_getehdr)                  \
    EACH(gelf_getshdr) EACH(gelf_getsymshndx) EACH(gelf_getrel) EACH(gelf_getrela)
/* clang-format on */

struct libelf_calls {
#define DECLARE(call) __typeof__(call) *(call);
    LIBELF_CALLS(DECLARE)
#undef DECLARE
};

/* Filled by libelf_open. */
extern struct libelf_calls libelf;

bool libelf_open(struct error *error);

#endif
