/* Reading whole files, and writing them so that an existing one is never damaged. */
#ifndef COLLI_TOOL_FILES_H
#define COLLI_TOOL_FILES_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a path ends in an extension such as ".obj", in upper or lower case. */
bool has_extension(const char *path, const char *extension);
bool has_some_extension(const char *path);

/* Fails unless the path names a readable file with something in it. */
void require_file(const char *path);

/* The same for a map or a model, which may not be larger than this. */
#define MOST_LEVEL_BYTES (1u << 30)
void require_level_file(const char *path);

/* The path, to be freed, of a file that another names. */
char *path_beside(const char *path, const char *name);

/* Reads up to `size` of a file's first bytes, and returns how many. Fails as require_file does. */
size_t peek_file(const char *path, void *start, size_t size);

/* A file's bytes and a zero after them, to be freed. Fails as require_file does. */
char *read_file(const char *path, size_t *size);

/* As read_file, in UTF-8 with no byte-order mark, and with each line end as one line feed. */
char *read_text_file(const char *path, size_t *size);

/* A file being written under a temporary name, which is removed if the command ends early. */
typedef struct output {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* null for a device or pipe, which is written directly */
} output;

/* Fails if `path` cannot be written, or is the same file as `input`, which may be null. */
output open_output(const char *path, const char *input);

/* Call this for each file that is read, so that no output takes its place. */
void note_input(const char *path);

/* Removes the temporary files. A signal handler may call it. */
void remove_unfinished_outputs(void);

/* Puts the file in its place. Fails if any write to it did, or if that place was read from. */
void commit_output(output *out);

#endif
