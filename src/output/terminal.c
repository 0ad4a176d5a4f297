#include "output/terminal.h"

#include "output/quote.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static bool takes_colour(FILE *out)
{
    if (out != stdout && out != stderr)
        return false;
    static signed char answers[2]; /* 0: not asked yet */
    signed char *answer = &answers[out == stderr];
    if (!*answer) {
        const char *refusal = getenv("NO_COLOR");
        const char *kind = getenv("TERM");
        bool wanted = !(refusal && *refusal) && !(kind && strcmp(kind, "dumb") == 0);
        *answer = wanted && isatty(fileno(out)) ? 1 : -1;
    }
    return *answer > 0;
}

void put_coloured(FILE *out, enum colour colour, const char *text)
{
    static const char codes[][5] = {"", "1", "2", "1;31", "32", "1;33", "36"};
    bool coloured = colour != PLAIN && takes_colour(out);
    if (coloured)
        fprintf(out, "\033[%sm", codes[colour]);
    put_text(out, text);
    if (coloured)
        fputs("\033[0m", out);
}

unsigned terminal_width(void)
{
    enum { NARROWEST = 20, WIDEST = 1000 };
    const char *columns = getenv("COLUMNS");
    unsigned long width = columns ? strtoul(columns, NULL, 10) : 0;
    struct winsize size;
    if (width == 0)
        width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    if (width < NARROWEST)
        return NARROWEST;
    return width > WIDEST ? WIDEST : (unsigned)width;
}

void put_wrapped(const char *text)
{
    size_t width = terminal_width();
    while (*text) {
        size_t length = strnlen(text, width + 1);
        if (length > width) {
            length = width;
            while (length && text[length] != ' ')
                length--;
            length = length ? length : width;
        }
        char *line = xstrndup(text, length);
        put_text(stdout, line);
        putchar('\n');
        free(line);
        text += length + strspn(text + length, " ");
    }
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Its end, as far as the line has room, since a line that wraps cannot be taken back. */
static void put_subject(const char *subject, size_t used)
{
    enum { USUAL_WIDTH = 80 };
    struct winsize size;
    size_t width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_WIDTH;
    while (*subject && (used + strlen(subject) >= width || continues_character(*subject)))
        subject++;
    putc(' ', stderr);
    put_text(stderr, subject);
    fputs("\033[K", stderr);
}

void progress_update(void *progress, uint64_t done, uint64_t total)
{
    struct progress *state = progress;
    double now = seconds_now();
    if (state->next_time == 0)
        state->next_time = isatty(STDERR_FILENO) ? now + 1 : HUGE_VAL;
    if (now < state->next_time)
        return;
    fprintf(stderr, "\r%s: %3.0f%%", state->activity, 100 * (double)done / (double)total);
    if (state->subject)
        put_subject(state->subject, strlen(state->activity) + strlen(": 100% "));
    fflush(stderr);
    state->next_time = now + 0.1;
    state->shown = true;
}

void progress_end(struct progress *progress)
{
    progress->next_time = 0;
    if (!progress->shown)
        return;
    progress->shown = false;
    if (progress->subject)
        fputs("\r\033[K", stderr);
    else
        fprintf(stderr, "\r%*s\r", (int)(strlen(progress->activity) + strlen(": 100%")), "");
    fflush(stderr);
}

void put_notice(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs("cudacfg: ", stderr);
    put_text(stderr, text);
    putc('\n', stderr);
}
