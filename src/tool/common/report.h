/* What the command tells its user: errors, notes and progress. Each message is one line. */
#ifndef COLLI_TOOL_REPORT_H
#define COLLI_TOOL_REPORT_H

#include <colli/base.h>

#define LIKE_PRINTF __attribute__((format(printf, 1, 2)))
#define NEVER_RETURNS __attribute__((noreturn))

/* Prints "colli: " and the message to standard error. Control characters become spaces. */
LIKE_PRINTF void note(const char *format, ...);

/* These print as note() does, and exit: fail() with status 1, and fail_usage() with status 2. */
LIKE_PRINTF NEVER_RETURNS void fail(const char *format, ...);
LIKE_PRINTF NEVER_RETURNS void fail_usage(const char *format, ...);

/* Writes the line that note() would print, and returns its length. `room` must be at least 16. */
__attribute__((format(printf, 3, 4))) size_t format_line(char *line, size_t room,
                                                         const char *format, ...);

/* Returns `status` unless it is an error. An error fails with "subject: what the status means". */
colli_status require(colli_status status, const char *subject);

/* As realloc for `count` items, but fails when there is no memory. `block` may be null. */
void *resize_or_fail(void *block, size_t count, size_t size);

/* Returns `status`, or fails if standard output could not be written. */
int finish_printing(int status);

/* Redraws a progress line on standard error, if that is a terminal. */
void show_progress(const char *label, double fraction);
void end_progress(void);

/* Reads a monotonic clock. */
double seconds_now(void);

#endif
