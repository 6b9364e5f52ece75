/* Getting a scene out of assimp. */
#ifndef COLLI_TOOL_IMPORT_H
#define COLLI_TOOL_IMPORT_H

#include <assimp/scene.h>

/* A scene with its polygons cut into triangles, for aiReleaseImport. Fails if there is none. */
const struct aiScene *import_scene(const char *path);

#endif
