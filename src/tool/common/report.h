/* What the command tells its user: errors, notes and progress. Each message is one line. */
#ifndef COLLI_TOOL_REPORT_H
#define COLLI_TOOL_REPORT_H

#include <colli/base.h>

#define LIKE_PRINTF __attribute__((format(printf, 1, 2)))
#define NEVER_RETURNS __attribute__((noreturn))

/* Prints "colli: " and the message to standard error, with control characters made harmless. */
LIKE_PRINTF void note(const char *format, ...);

/* The same, and exits: with status 1, or with 2 for a mistake on the command line. */
LIKE_PRINTF NEVER_RETURNS void fail(const char *format, ...);
LIKE_PRINTF NEVER_RETURNS void fail_usage(const char *format, ...);

/* Writes what note() would print into at least 16 bytes, and returns its length. */
__attribute__((format(printf, 3, 4))) size_t format_line(char *line, size_t room,
                                                         const char *format, ...);

/* Returns a status that is not an error. Otherwise fails with "subject: what the status means". */
colli_status require(colli_status status, const char *subject);

/* As realloc for `count` items, but fails when there is no memory. `block` may be null. */
void *resize_or_fail(void *block, size_t count, size_t size);

/* Returns `status`, or fails if standard output could not be written. */
int finish_printing(int status);

/* A line on standard error that is drawn over and over, and only on a terminal. */
void show_progress(const char *label, double fraction);
void end_progress(void);

/* On a steady clock. */
double seconds_now(void);

#endif
