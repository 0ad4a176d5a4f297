/* Takes libFuzzer's place in the test suite: runs each file, and seeded damaged copies of it. */
#include "fuzz/fuzz.h"
#include "support/random.h"

#include <glob.h>
#include <stdio.h>

enum { LARGEST = 1 << 20, COPIES = 300 };

static void replay(const char *path)
{
    static uint8_t data[LARGEST];
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    puts(path);
    LLVMFuzzerTestOneInput(data, size);

    struct random random = {size};
    for (int copy = 0; size && copy < COPIES; copy++) {
        size_t place = below(&random, size);
        uint8_t byte = data[place];
        data[place] = (uint8_t)below(&random, 256);
        LLVMFuzzerTestOneInput(data, one_in(&random, 4) ? place : size);
        data[place] = byte;
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        glob_t paths;
        REQUIRE(glob(argv[i], 0, NULL, &paths) == 0);
        for (size_t j = 0; j < paths.gl_pathc; j++)
            replay(paths.gl_pathv[j]);
        globfree(&paths);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
