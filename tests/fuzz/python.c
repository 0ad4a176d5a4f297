/* The input is a Python file for check, which knows one by its name. */
#include "fuzz/checked_file.h"

#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[] = "/tmp/cudacfg-fuzz-XXXXXX.py";
    int file = mkstemps(path, (int)strlen(".py"));
    REQUIRE(write(file, data, size) == (ssize_t)size);
    check_file(path);
    close(file);
    unlink(path);
    return 0;
}
