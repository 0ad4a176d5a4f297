/* The input is a C++ file for check. */
#include "fuzz/checked_file.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("source", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    struct word path = word_printf("/proc/self/fd/%d", file);
    check_file(path.s);
    close(file);
    return 0;
}
