/* The files that assimp opens, which may be more than the one that it was given. */
#ifndef COLLI_TOOL_ASSIMP_FILES_H
#define COLLI_TOOL_ASSIMP_FILES_H

#include <assimp/cfileio.h>

/* Opens files for reading, and calls note_input() for each. */
struct aiFileIO noted_files(void);

#endif
