/* Reading whole files, and writing them so that an existing one is never damaged. */
#ifndef COLLI_TOOL_FILES_H
#define COLLI_TOOL_FILES_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a path ends in an extension such as ".obj", in upper or lower case. */
bool has_extension(const char *path, const char *extension);
bool has_some_extension(const char *path);

/* Fails unless the path names a readable file that is not empty. */
void require_file(const char *path);

/* As require_file, for a map or a model, which also has a size limit. */
#define MAX_LEVEL_BYTES (1u << 30)
void require_level_file(const char *path);

/* Resolves `name` relative to the folder of the file `path`. The caller frees the result. */
char *path_beside(const char *path, const char *name);

/* Reads up to `size` of a file's first bytes, and returns how many. Fails as require_file does. */
size_t peek_file(const char *path, void *start, size_t size);

/* Returns a file's bytes and a terminating zero, for the caller to free. Fails as require_file. */
char *read_file(const char *path, size_t *size);

/* As read_file, but converts to UTF-8 with no byte-order mark, and each line end to a line feed. */
char *read_text_file(const char *path, size_t *size);

/* A file being written under a temporary name, which is removed if the command ends early. */
typedef struct output {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* null for a device or pipe, which is written directly */
} output;

/* Fails if `path` cannot be written, or is the same file as `input`, which may be null. */
output open_output(const char *path, const char *input);

/* Call this for each file that is read, so that no output overwrites it. */
void note_input(const char *path);

/* Removes the temporary files. A signal handler may call it. */
void remove_unfinished_outputs(void);

/* Renames the file into place. Fails if any write failed, or if it would overwrite an input. */
void commit_output(output *out);

#endif
