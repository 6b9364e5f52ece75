/* Reading a file that `colli bake` wrote. */
#ifndef COLLI_TOOL_BAKED_H
#define COLLI_TOOL_BAKED_H

#include "level.h"

#include <colli/bake.h>
#include <stdbool.h>

/* By its extension, or by how it begins. */
bool is_baked_file(const char *path);

/* Takes either byte order, and fails with the cause. `info` describes the file as it is stored. */
level load_baked_level(const char *path, colli_bake_info *info);

#endif
