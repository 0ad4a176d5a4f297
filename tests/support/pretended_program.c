/* Each argument is ROUTE,GRID_Y,THREADS,SMEM,RESULT,COUNT,STEP: launches, whose smem grows. */
#include "support/pretended_cupti.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static unsigned next_number(char **text)
{
    return **text ? (unsigned)strtoul(*text + 1, text, 10) : 0;
}

int main(int argc, char **argv)
{
    pretend_start();
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "kill") == 0)
            raise(SIGKILL);
        char *rest = argv[i] + 1;
        struct pretended_launch launch = {.route = *argv[i], .height = next_number(&rest)};
        launch.threads = next_number(&rest);
        launch.smem = next_number(&rest);
        launch.result = (int)next_number(&rest);
        unsigned count = next_number(&rest);
        for (unsigned step = next_number(&rest); count--; launch.smem += step)
            pretend_launch(launch);
    }
    return 0;
}
