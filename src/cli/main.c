#include "cli/help.h"
#include "cli/invocation.h"
#include "output/quote.h"
#include "output/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static command_runner *const runners[COMMANDS] = {
    [GRID] = run_grid,       [VALIDATE] = run_validate,   [MAP] = run_map,
    [PROBE] = run_probe,     [OCCUPANCY] = run_occupancy, [DEVICE] = run_device,
    [KERNELS] = run_kernels, [BATCH] = run_batch,         [CHECK] = run_check,
    [RUN] = run_program,     [EXPLAIN] = run_explain,
};

static enum status run_help(const char *topic, struct error *error)
{
    enum command command;
    if (!topic)
        print_overview(stdout);
    else if (command_find(topic, &command, error))
        print_help(command);
    return error->status;
}

static enum status run_command(struct invocation *call, struct error *error)
{
    if (option_text(call, OPTION_HELP))
        print_help(call->arguments.command);
    else if (option_text(call, OPTION_VERSION))
        print_version();
    else if (invocation_read(call, error))
        return runners[call->arguments.command](call, error);
    return error->status;
}

static enum status run(int argc, char **argv, struct error *error)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
        return run_help(argv[2], error);
    if (!strcmp(argv[1], "--version")) {
        print_version();
        return STATUS_OK;
    }
    struct invocation call = {0};
    enum status status = arguments_read(argc - 1, argv + 1, &call.arguments, error)
                             ? run_command(&call, error)
                             : error->status;
    invocation_free(&call);
    return status;
}

/* Looks at the raw words, because the failure may be that they could not be read. */
static bool wants_shell(int argc, char **argv)
{
    const char *format = "";
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strncmp(argv[i], "--format=", strlen("--format=")) == 0)
            format = argv[i] + strlen("--format=");
        else if (strcmp(argv[i - 1], "--format") == 0)
            format = argv[i];
    }
    return strcasecmp(format, "sh") == 0;
}

static ssize_t write_patiently(void *unused, const char *bytes, size_t size)
{
    (void)unused;
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(STDOUT_FILENO, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN || errno == EINTR)
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        else
            break;
    }
    return (ssize_t)done;
}

/* stdio takes a full pipe for a failure if whoever shares it has made it non-blocking. */
static void wait_for_output(void)
{
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (flags >= 0 && flags & O_NONBLOCK)
        stdout =
            xalloc_check(fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_patiently}));
}

static void print_error(const struct error *error)
{
    put_coloured(stderr, RED, "cudacfg: ");
    put_text(stderr, error->message.s);
    putc('\n', stderr);
}

int main(int argc, char **argv)
{
    /* Whole lines, so that the messages of parallel jobs do not mix. */
    static char line[BUFSIZ];
    setvbuf(stderr, line, _IOLBF, sizeof line);
    /* A program that is run would inherit it. */
    if (argc < 2 || strcmp(argv[1], commands[RUN].name) != 0)
        signal(SIGXFSZ, SIG_IGN);
    wait_for_output();
    json_set_alloc_funcs(xmalloc, free);

    struct error error = {0};
    enum status status = run(argc, argv, &error);
    if (status != STATUS_OK && wants_shell(argc, argv) && strcmp(argv[1], commands[RUN].name) != 0)
        puts("false");
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(&error, STATUS_FAILURE, "cannot write the output: %s", strerror(errno));
        status = STATUS_FAILURE;
    }
    /* An attempt that was given up may have left an error behind, so the status must agree. */
    if (status >= STATUS_BAD_INPUT && status == error.status)
        print_error(&error);
    return (int)status;
}
