#include "tool/common/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { NO_PROGRESS = -1 };
static int shown_percent = NO_PROGRESS;

void show_progress(const char *label, double fraction)
{
    int percent = (int)(100 * fraction);
    if (percent == shown_percent || !isatty(STDERR_FILENO)) return;
    shown_percent = percent;
    fprintf(stderr, "\r%s %3d%%", label, percent);
}

void end_progress(void)
{
    if (shown_percent != NO_PROGRESS) fputs("\r\033[K", stderr);
    shown_percent = NO_PROGRESS;
}

__attribute__((format(printf, 3, 0))) static size_t make_line(char *line, size_t room,
                                                              const char *format, va_list values)
{
    char *end = stpcpy(line, "colli: ");
    vsnprintf(end, room - (size_t)(end - line) - 1, format, values);
    for (; *end; end++)
        if ((unsigned char)*end < ' ' || *end == '\177') *end = ' ';
    return (size_t)(stpcpy(end, "\n") - line);
}

size_t format_line(char *line, size_t room, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t length = make_line(line, room, format, values);
    va_end(values);
    return length;
}

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list values)
{
    char line[2048];
    make_line(line, sizeof line, format, values);
    end_progress();
    fputs(line, stderr);
}

#define PRINT_ARGUMENTS(format)                                                                    \
    va_list values;                                                                                \
    va_start(values, format);                                                                      \
    print_line(format, values);                                                                    \
    va_end(values)

void note(const char *format, ...) { PRINT_ARGUMENTS(format); }

void fail(const char *format, ...)
{
    PRINT_ARGUMENTS(format);
    exit(1);
}

void fail_usage(const char *format, ...)
{
    PRINT_ARGUMENTS(format);
    exit(2);
}

colli_status require(colli_status status, const char *subject)
{
    if (status < 0) fail("%s: %s", subject, colli_status_text(status));
    return status;
}

void *resize_or_fail(void *block, size_t count, size_t size)
{
    void *resized = NULL;
    if (count < SIZE_MAX / size) resized = realloc(block, count ? count * size : 1);
    if (!resized) fail("out of memory");
    return resized;
}

int finish_printing(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout)) fail("standard output: %s", strerror(errno));
    return status;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
