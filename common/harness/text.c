/** @file
 *  Standard output and standard error: muting, colour, and output that cannot be written. */
#include "internal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *sample_name = "sample";
static bool muted;

void text_start(const char *name)
{
    sample_name = name;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void text_mute(bool mute)
{
    muted = mute;
}

bool text_muted(void)
{
    return muted;
}

/** Call it straight after a write, while errno still holds the cause. */
static void require_output(void)
{
    if (!ferror(stdout))
        return;
    fprintf(stderr, "%s: cannot write to standard output: %s\n", sample_name, strerror(errno));
    _exit(STATUS_CANNOT_RUN); // This may be inside an exit handler already.
}

void text_flush(void)
{
    table_flush();
    fflush(stdout);
    require_output();
}

void say(const char *format, ...)
{
    if (muted)
        return;
    table_flush();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    require_output();
}

static void complain(const char *format, va_list arguments)
{
    table_flush();
    fflush(stdout);
    fprintf(stderr, "%s: ", sample_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void bad_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(STATUS_BAD_USAGE);
}

void cannot_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(STATUS_CANNOT_RUN);
}

void progress(const char *label, size_t done, size_t total)
{
    static int width_shown;
    if (!isatty(STDERR_FILENO))
        return;
    if (done < total) {
        text_flush();
        width_shown = fprintf(stderr, "\r%s: %zu%%", label, 100 * done / total);
    } else if (width_shown > 0) {
        fprintf(stderr, "\r%*s\r", width_shown, "");
        width_shown = 0;
    }
}

struct phrase text_coloured(const char *word, bool good)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0) ||
        !isatty(STDOUT_FILENO))
        return phrase_of("%s", word);
    return phrase_of("\033[%sm%s\033[0m", good ? "32" : "1;31", word);
}

struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

struct phrase phrase_of_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    return phrase_of("%.4g %s", bytes, units[unit]);
}
