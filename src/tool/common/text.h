/* What names and values say. */
#ifndef COLLI_TOOL_TEXT_H
#define COLLI_TOOL_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/* To be freed. */
char *copy_text(const char *text);

/* Whether a shell pattern matches, in upper or lower case. */
bool matches(const char *pattern, const char *text);

/* Whether any of a list of patterns does. The list ends with null. */
bool matches_any(const char *const *patterns, const char *text);

/* Reads a text of nothing but numbers, with blanks or commas and blanks between them. Returns how
 * many there are, or zero if it is null, has anything else in it, or has more than `most`. */
uint32_t parse_numbers(const char *text, double *numbers, uint32_t most);

#endif
