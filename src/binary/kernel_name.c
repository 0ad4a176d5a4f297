#include "binary/reader.h"

#include <setjmp.h>
#include <stdlib.h>

/*
 * The engine of __cxa_demangle, which hands over its text in pieces. A short symbol can stand for
 * gigabytes, and only this form can be stopped. It allocates nothing.
 */
int demangle(const char *symbol, void (*add)(const char *, size_t, void *),
             void *context) __asm__("__gcclibcxx_demangle_callback");

struct name {
    jmp_buf too_long;
    size_t length;
    char text[16384];
};

static void add_piece(const char *piece, size_t length, void *context)
{
    struct name *name = context;
    if (length >= sizeof name->text - name->length)
        longjmp(name->too_long, 1);
    memcpy(name->text + name->length, piece, length);
    name->length += length;
}

static bool demangled(const char *symbol, struct name *name)
{
    name->length = 0;
    if (setjmp(name->too_long))
        return false;
    return demangle(symbol, add_piece, name) == 0;
}

/* With -rdc, a static kernel's symbol follows "__nv_static_N_", N characters, and "_". */
static const char *without_file_prefix(const char *symbol)
{
    static const char prefix[] = "__nv_static_";
    if (strncmp(symbol, prefix, strlen(prefix)) != 0)
        return symbol;
    char *rest;
    unsigned long skipped = strtoul(symbol + strlen(prefix), &rest, 10);
    size_t left = strlen(rest);
    return left > 2 && skipped < left - 2 ? rest + skipped + 2 : symbol;
}

char *kernel_name(const char *symbol)
{
    static const char returned[] = "void ";
    struct name name;
    symbol = without_file_prefix(symbol);
    /* Without this check, a kernel called "f" would become "float". */
    if (strncmp(symbol, "_Z", 2) != 0 || !demangled(symbol, &name))
        return xstrdup(symbol);
    size_t skipped = strlen(returned);
    if (name.length <= skipped || memcmp(name.text, returned, skipped) != 0)
        skipped = 0;
    return xstrndup(name.text + skipped,
                    without_parameters(name.text + skipped, name.length - skipped));
}
