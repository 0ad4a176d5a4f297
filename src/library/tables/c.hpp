// The C library, and GCC's built-in functions.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define assert(...) (__is_defined(NDEBUG) || (__VA_ARGS__) ? void() : __builtin_trap())

void abort() __attribute__((noreturn));
void exit(int status) __attribute__((noreturn));
void _exit(int status) __attribute__((noreturn));
void _Exit(int status) __attribute__((noreturn));
void quick_exit(int status) __attribute__((noreturn));

void *malloc(size_t size);
void *aligned_alloc(size_t alignment, size_t size);
void free(void *place) {}
void *memset(void *place, int byte, size_t size) __means(memset);
void *memcpy(void *to, const void *from, size_t size) __means(memcpy);
void *memmove(void *to, const void *from, size_t size) __means(memcpy);
// What it leads to, with the rest of its array, is no longer followed.
void __spoil(void *place) { memset(place, 1, 0); }

char *getenv(const char *name);
int atoi(const char *text);
long atol(const char *text);
long long atoll(const char *text);
double atof(const char *text);
long strtol(const char *text, char **end, int base);
long long strtoll(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
unsigned long long strtoull(const char *text, char **end, int base);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b) { return __unknown(); }
int strncmp(const char *a, const char *b, size_t length) { return __unknown(); }
int memcmp(const void *a, const void *b, size_t size) { return __unknown(); }
float strtof(const char *text, char **end);
double strtod(const char *text, char **end);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t size);
int rand();
void srand(unsigned seed);
long time(long *now);
long clock();

struct __attribute__((opaque)) FILE {
};
extern FILE *const stdin, *const stdout, *const stderr;
FILE *fopen(const char *path, const char *mode);
int fclose(FILE *file);
int fflush(FILE *file);
int fseek(FILE *file, long offset, int whence);
long ftell(FILE *file);
size_t fread(void *to, size_t size, size_t count, FILE *file);
size_t fwrite(const void *from, size_t size, size_t count, FILE *file);
char *fgets(char *line, int size, FILE *file);
int scanf(const char *format, ...);
int fscanf(FILE *file, const char *format, ...);
int sscanf(const char *text, const char *format, ...);
int puts(const char *text);
int fputs(const char *text, FILE *file);
void perror(const char *text);
int printf(const char *, ...) { return __unknown(); }
int fprintf(FILE *, const char *, ...) { return __unknown(); }
int sprintf(char *to, const char *, ...) { return __fill(to), __unknown(); }
int snprintf(char *to, size_t, const char *, ...) { return __fill(to), __unknown(); }

long labs(long value) { return abs(value); }
long long llabs(long long value) { return abs(value); }
double fabs(double value) { return abs(value); }
float fabsf(float value) { return abs(value); }
double log10(double) { return __unknown(); }
double exp(double) { return __unknown(); }
double cbrt(double) { return __unknown(); }
double sin(double) { return __unknown(); }
double cos(double) { return __unknown(); }
double tan(double) { return __unknown(); }
double tanh(double) { return __unknown(); }
double exp2(double) { return __unknown(); }
double erf(double) { return __unknown(); }
double fmod(double, double) { return __unknown(); }
double trunc(double value) { return value < 0 ? ceil(value) : floor(value); }
float tanhf(float) { return __unknown(); }
float exp2f(float) { return __unknown(); }
float sinf(float) { return __unknown(); }
float cosf(float) { return __unknown(); }
float logf(float) { return __unknown(); }
float expf(float) { return __unknown(); }
float rsqrtf(float) { return __unknown(); }

int __builtin_clz(unsigned value) { return 31 - int(floor(log2(double(value)))); }
int __builtin_ctz(unsigned value) { return 31 - __builtin_clz(value ^ (value - 1)); }
int __builtin_clzl(unsigned long value)
{
    return value >> 32 ? __builtin_clz(value >> 32) : 32 + __builtin_clz(value);
}
int __builtin_clzll(unsigned long long value) { return __builtin_clzl(value); }
int __builtin_popcount(unsigned) { return __unknown(); }
int __builtin_popcountll(unsigned long long) { return __unknown(); }

namespace std
{
bool isfinite(double) { return __unknown(); }
bool isinf(double) { return __unknown(); }
bool isnan(double) { return __unknown(); }
using ::_Exit;
using ::abort;
using ::abs;
using ::atof;
using ::atoi;
using ::atol;
using ::atoll;
using ::cbrt;
using ::ceil;
using ::clock;
using ::cos;
using ::erf;
using ::exit;
using ::exp;
using ::exp2;
using ::fabs;
using ::fclose;
using ::fflush;
using ::FILE;
using ::floor;
using ::fmax;
using ::fmin;
using ::fmod;
using ::fopen;
using ::fprintf;
using ::fread;
using ::free;
using ::fscanf;
using ::fwrite;
using ::getenv;
using ::int16_t;
using ::int32_t;
using ::int64_t;
using ::int8_t;
using ::intptr_t;
using ::labs;
using ::llabs;
using ::log;
using ::log10;
using ::log2;
using ::lround;
using ::malloc;
using ::memcmp;
using ::memcpy;
using ::memmove;
using ::memset;
using ::pow;
using ::printf;
using ::ptrdiff_t;
using ::puts;
using ::quick_exit;
using ::rand;
using ::round;
using ::scanf;
using ::sin;
using ::size_t;
using ::snprintf;
using ::sprintf;
using ::sqrt;
using ::srand;
using ::sscanf;
using ::strcmp;
using ::strcpy;
using ::strlen;
using ::strncmp;
using ::strncpy;
using ::strtod;
using ::strtof;
using ::strtol;
using ::strtoll;
using ::strtoul;
using ::strtoull;
using ::tan;
using ::tanh;
using ::time;
using ::trunc;
using ::uint16_t;
using ::uint32_t;
using ::uint64_t;
using ::uint8_t;
using ::uintptr_t;
} // namespace std
