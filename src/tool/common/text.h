/* Matching names, and parsing numbers. */
#ifndef COLLI_TOOL_TEXT_H
#define COLLI_TOOL_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/* The caller frees the copy. */
char *copy_text(const char *text);

/* Whether a shell pattern matches the text, ignoring case. */
bool matches(const char *pattern, const char *text);

/* Whether any pattern in a null-terminated list matches the text. */
bool matches_any(const char *const *patterns, const char *text);

/* Parses numbers separated by blanks, or by a comma and a space. Returns how many there are, or
 * zero if the text is null, holds anything else, or has more than `max_count` numbers. */
uint32_t parse_numbers(const char *text, double *numbers, uint32_t max_count);

#endif
