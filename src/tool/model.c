#include "model.h"

#include "import.h"
#include "report.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The scene is walked twice: to count while the model has no arrays, and then to fill them. */
typedef struct scene_walk {
    const char *path, *object;
    const struct aiScene *scene;
    model result;
    bool object_found;
    char object_names[240]; /* for the message when it is not */
} scene_walk;

static colli_vec3 placed_vertex(const scene_walk *walk, struct aiVector3D v,
                                const struct aiMatrix4x4 *place)
{
    aiTransformVecByMatrix4(&v, place);
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z))
        fail("%s: a vertex is NaN or infinite", walk->path);
    if (fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z))) > COLLI_MAX_COORDINATE)
        fail("%s: a coordinate is larger than %g; try a smaller --scale", walk->path,
             (double)COLLI_MAX_COORDINATE);
    return colli_vec3_make(v.x, v.y, v.z);
}

static bool is_mirrored(const struct aiMatrix4x4 *m)
{
    colli_vec3 a = colli_vec3_make(m->a1, m->a2, m->a3), b = colli_vec3_make(m->b1, m->b2, m->b3);
    return colli_vec3_dot(colli_vec3_cross(a, b), colli_vec3_make(m->c1, m->c2, m->c3)) < 0;
}

static void add_mesh(scene_walk *walk, const struct aiMesh *mesh, const struct aiMatrix4x4 *place)
{
    model *m = &walk->result;
    if (!mesh->mVertices || !mesh->mFaces) return;
    if (mesh->mNumFaces > COLLI_MAX_TRIANGLES - m->triangle_count ||
        mesh->mNumVertices > 3 * COLLI_MAX_TRIANGLES - m->vertex_count)
        fail("%s: there are more than %u triangles", walk->path, COLLI_MAX_TRIANGLES);

    bool mirrored = is_mirrored(place); /* then the corners are swapped, to keep the front */
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        if (face->mNumIndices != 3) continue;
        for (unsigned k = 0; m->indices && k < 3; k++) {
            unsigned index = face->mIndices[mirrored ? 2 - k : k];
            if (index >= mesh->mNumVertices)
                fail("%s: a face names a vertex that does not exist", walk->path);
            m->indices[3 * m->triangle_count + k] = m->vertex_count + index;
        }
        m->triangle_count++;
    }
    for (unsigned v = 0; m->vertices && v < mesh->mNumVertices; v++)
        m->vertices[m->vertex_count + v] = placed_vertex(walk, mesh->mVertices[v], place);
    m->vertex_count += mesh->mNumVertices;
}

static bool is_the_object(scene_walk *walk, const struct aiString *name)
{
    bool same = walk->object && strcmp(name->data, walk->object) == 0;
    walk->object_found |= same;
    return same;
}

static void list_object_name(scene_walk *walk, const char *name)
{
    size_t used = strlen(walk->object_names), room = sizeof walk->object_names - used;
    if (snprintf(walk->object_names + used, room, " '%s'", name) >= (int)room)
        strcpy(walk->object_names + sizeof walk->object_names - sizeof "...", "...");
}

static void add_node(scene_walk *walk, const struct aiNode *node, struct aiMatrix4x4 place,
                     bool wanted)
{
    if (!node) fail("%s: assimp left an object of it unread", walk->path);
    aiMultiplyMatrix4(&place, &node->mTransformation);
    wanted |= is_the_object(walk, &node->mName);
    if (node->mNumMeshes) list_object_name(walk, node->mName.data);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= walk->scene->mNumMeshes || !walk->scene->mMeshes[node->mMeshes[i]])
            fail("%s: an object names a mesh that does not exist", walk->path);
        const struct aiMesh *mesh = walk->scene->mMeshes[node->mMeshes[i]];
        if (wanted || is_the_object(walk, &mesh->mName)) add_mesh(walk, mesh, &place);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(walk, node->mChildren[i], place, wanted);
}

model read_model(const char *path, const model_options *options)
{
    float scale = options->scale > 0 ? options->scale : 1;
    struct aiMatrix4x4 place = {.a1 = scale, .b2 = scale, .c3 = scale, .d4 = 1};
    scene_walk walk = {.path = path, .object = options->object, .scene = import_scene(path)};
    add_node(&walk, walk.scene->mRootNode, place, !walk.object);
    if (walk.object && !walk.object_found && *walk.object_names)
        fail("%s: no object is named '%s'; there are:%s", path, walk.object, walk.object_names);
    if (!walk.result.triangle_count)
        fail("%s: %s no triangles", path, walk.object_found ? "that object has" : "there are");

    model counted = walk.result;
    walk.result = (model){0};
    walk.result.vertices = resize_or_fail(NULL, counted.vertex_count, sizeof(colli_vec3));
    walk.result.indices = resize_or_fail(NULL, counted.triangle_count, 3 * sizeof(uint32_t));
    add_node(&walk, walk.scene->mRootNode, place, !walk.object);
    aiReleaseImport(walk.scene);
    return walk.result;
}

void free_model(model *m)
{
    free(m->vertices);
    free(m->indices);
    *m = (model){0};
}

colli_triangles model_triangles(const model *m)
{
    return (colli_triangles){.vertices = m->vertices,
                             .indices = m->indices,
                             .vertex_count = m->vertex_count,
                             .triangle_count = m->triangle_count};
}
