#include "import.h"

#include "files.h"
#include "report.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <limits.h>
#include <stdlib.h>

static const struct aiScene *import_obj(const char *path)
{
    size_t size;
    char *text = read_text_file(path, &size);
    if (size >= UINT_MAX) fail("%s: the file is too large", path);
    text[size++] = '\n';
    const struct aiScene *scene =
        aiImportFileFromMemory(text, (unsigned)size, aiProcess_Triangulate, "obj");
    free(text);
    return scene;
}

const struct aiScene *import_scene(const char *path)
{
    require_file(path);
    const struct aiScene *scene =
        has_extension(path, ".obj") ? import_obj(path) : aiImportFile(path, aiProcess_Triangulate);
    if (!scene || !scene->mRootNode)
        fail("%s: cannot be read as a model: %s", path, aiGetErrorString());
    return scene;
}
