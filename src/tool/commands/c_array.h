/* Writing data as C source to include. */
#ifndef COLLI_TOOL_C_ARRAY_H
#define COLLI_TOOL_C_ARRAY_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a path ends in .c, .h or .inc. */
bool is_c_source(const char *path);

/* Returns the array's name, which the caller frees. `given` must be an identifier. If it is null,
 * the name comes from `path`: "art/old goat.h" gives "old_goat". */
char *c_array_name(const char *given, const char *path);

/* Writes a literal that reads back as the same float. */
void write_c_float(FILE *stream, float value);

/* Defines `name_size`, and a union `name` whose `bytes` member holds the data, aligned to 8. */
void write_c_bytes(FILE *stream, const char *name, const void *data, size_t size);

#endif
