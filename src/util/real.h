/* Floating point without linking libm, which would slow the start of every call. */
#ifndef UTIL_REAL_H
#define UTIL_REAL_H

double real_floor(double real);
/* "sqrt", "log2" or "pow" from libm, which is opened when first needed. Returns null, or why not.
 */
const char *real_function(const char *name, double a, double b, double *result);

#endif
