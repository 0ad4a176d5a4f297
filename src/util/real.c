#include "util/real.h"

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

double real_floor(double real)
{
    if (!(real > -0x1p53 && real < 0x1p53))
        return real;
    double whole = (double)(int64_t)real;
    return whole > real ? whole - 1 : whole;
}

const char *real_function(const char *name, double a, double b, double *result)
{
    void *library = dlopen("libm.so.6", RTLD_LAZY | RTLD_NODELETE);
    void *address = library ? dlsym(library, name) : NULL;
    double (*of_one)(double);
    double (*of_two)(double, double);
    if (!address)
        return "libm cannot be loaded";
    memcpy(&of_one, &address, sizeof address);
    memcpy(&of_two, &address, sizeof address);
    *result = strcmp(name, "pow") == 0 ? of_two(a, b) : of_one(a);
    dlclose(library);
    return *result - *result == 0 ? NULL : "the result is not a finite number";
}
