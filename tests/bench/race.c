/*
 * race RUNS FIRST... ';' SECOND...
 * Runs two commands in turns, and prints each one's median seconds and peak kilobytes.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 10000 };

static double time_once(char **command, const posix_spawn_file_actions_t *actions, long *peak)
{
    struct timespec start;
    struct timespec end;
    struct rusage usage;
    pid_t child;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &start);
    /* Status 1 is an answer too: some launch was invalid. */
    if (posix_spawn(&child, command[0], actions, NULL, command, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        fprintf(stderr, "race: %s failed\n", command[0]);
        exit(EXIT_FAILURE);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    *peak = usage.ru_maxrss > *peak ? usage.ru_maxrss : *peak;
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) * 1e-9;
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    static double seconds[2][MOST_RUNS];
    size_t runs = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    int split = 3;
    while (split < argc && strcmp(argv[split], ";") != 0)
        split++;
    if (runs == 0 || runs > MOST_RUNS || split + 1 >= argc) {
        fputs("usage: race RUNS FIRST... ';' SECOND...\n", stderr);
        return EXIT_FAILURE;
    }
    argv[split] = NULL;
    char **commands[] = {argv + 2, argv + split + 1};
    long peaks[2] = {0, 0};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    for (size_t run = 0; run < runs; run++)
        for (int i = 0; i < 2; i++)
            seconds[i][run] = time_once(commands[i], &actions, &peaks[i]);
    for (int i = 0; i < 2; i++) {
        qsort(seconds[i], runs, sizeof(double), rising);
        printf("%f %ld\n", seconds[i][runs / 2], peaks[i]);
    }
    return EXIT_SUCCESS;
}
