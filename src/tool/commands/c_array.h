/* Writing data as C source to include. */
#ifndef COLLI_TOOL_C_ARRAY_H
#define COLLI_TOOL_C_ARRAY_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a path ends in .c, .h or .inc. */
bool is_c_source(const char *path);

/* The array's name, to be freed: `given`, which fails unless it is an identifier, or if that is
 * null one made from the file's name, so that "art/old goat.h" gives "old_goat". */
char *c_array_name(const char *given, const char *path);

/* A literal that reads back as the same float. */
void write_c_float(FILE *stream, float value);

/* Defines `name`, whose `bytes` member is the data, aligned to 8, and `name_size`. */
void write_c_bytes(FILE *stream, const char *name, const void *data, size_t size);

#endif
