/* Every format but OBJ and glTF 2, through assimp. */
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/models/assimp_files.h"
#include "tool/models/guard.h"
#include "tool/models/pivots.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* A sanitizer maps terabytes before the program starts, so memory cannot be limited under it. */
#if defined(__has_feature)
#define HAS_SHADOW_MEMORY (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAS_SHADOW_MEMORY 1
#else
#define HAS_SHADOW_MEMORY 0
#endif

typedef struct importer {
    model_tree *t;
    const struct aiScene *scene;
    bool has_posed_skins;
    lookup animated, nodes_by_name;
    LIST(const struct aiNode *) sources; /* assimp's node for each tree node but the root */
} importer;

/* Caps memory, as some readers allocate whatever count a header claims. Returns the old limit. */
static struct rlimit limit_memory(const char *path)
{
    struct rlimit before;
    struct stat file;
    getrlimit(RLIMIT_DATA, &before);
    if (HAS_SHADOW_MEMORY || stat(path, &file) != 0) return before;
    const rlim_t limit = ((rlim_t)2 << 30) + 256 * (rlim_t)file.st_size;
    if (limit < before.rlim_cur) setrlimit(RLIMIT_DATA, &(struct rlimit){limit, before.rlim_max});
    return before;
}

static const struct aiScene *import_scene(const char *path)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const struct rlimit before = limit_memory(path);
    struct aiFileIO files = noted_files();
    begin_guard(path, "assimp");
    const struct aiScene *scene = aiImportFileExWithProperties(path, 0, &files, settings);
    end_guard();
    setrlimit(RLIMIT_DATA, &before);
    aiReleasePropertyStore(settings);
    if (scene && scene->mRootNode) return scene;
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc"))
        reason = "out of memory, or it asks for far more memory than its size calls for";
    fail("%s: cannot be read as a model: %s", path,
         *reason ? reason : "it is damaged or holds no scene");
}

static matrix to_matrix(const struct aiMatrix4x4 *a)
{
    return (matrix){
        {{a->a1, a->a2, a->a3, a->a4}, {a->b1, a->b2, a->b3, a->b4}, {a->c1, a->c2, a->c3, a->c4}}};
}

/* Empty for a kind of value that has no text. */
static const char *entry_text(const struct aiMetadataEntry *entry, char text[64])
{
    const void *data = entry->mData;
    const struct aiVector3D *v = data;
    *text = '\0';
    if (!data) return text;
    switch (entry->mType) {
    case AI_AISTRING: return ((const struct aiString *)data)->data;
    case AI_BOOL: return *(const unsigned char *)data ? "1" : "0";
    case AI_INT32: snprintf(text, 64, "%" PRId32, *(const int32_t *)data); break;
    case AI_UINT64: snprintf(text, 64, "%" PRIu64, *(const uint64_t *)data); break;
    case AI_FLOAT: snprintf(text, 64, "%.7g", *(const float *)data); break;
    case AI_DOUBLE: snprintf(text, 64, "%.15g", *(const double *)data); break;
    case AI_AIVECTOR3D: snprintf(text, 64, "%.7g %.7g %.7g", v->x, v->y, v->z); break;
    default: break;
    }
    return text;
}

/* Empty if the file has no such setting. */
static const char *setting_text(const struct aiScene *scene, const char *name, char text[64])
{
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++)
        if (strcmp(all->mKeys[i].data, name) == 0) return entry_text(&all->mValues[i], text);
    return "";
}

static double file_setting(const struct aiScene *scene, const char *name, double otherwise)
{
    char text[64];
    parse_numbers(setting_text(scene, name, text), &otherwise, 1);
    return otherwise;
}

/* An FBX file states its unit in centimetres, and which axes are right, up and front. */
static matrix fbx_to_metres(const importer *in)
{
    static const char *const axes[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double unit = file_setting(in->scene, "UnitScaleFactor", 100) / 100;
    matrix turn = scaling_matrix(0, 0, 0);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (file_setting(in->scene, axes[row][0], row) == column)
                turn.m[row][column] = copysign(unit, file_setting(in->scene, axes[row][1], 1));
    if (determinant(&turn) == 0) fail("%s: its unit or its axes make no sense", in->t->path);
    return turn;
}

/* Whether a track's value changes. Exporters also write tracks for nodes that stand still. */
static bool track_moves(const struct aiNodeAnim *track)
{
    for (unsigned i = 1; i < track->mNumPositionKeys; i++)
        if (!aiVector3AreEqualEpsilon(&track->mPositionKeys[i].mValue,
                                      &track->mPositionKeys[0].mValue, 1e-4f))
            return true;
    for (unsigned i = 1; i < track->mNumRotationKeys; i++)
        if (!aiQuaternionAreEqualEpsilon(&track->mRotationKeys[i].mValue,
                                         &track->mRotationKeys[0].mValue, 1e-5f))
            return true;
    return false;
}

static void find_animated(importer *in)
{
    for (unsigned a = 0; a < in->scene->mNumAnimations; a++)
        for (unsigned c = 0; c < in->scene->mAnimations[a]->mNumChannels; c++) {
            const struct aiNodeAnim *track = in->scene->mAnimations[a]->mChannels[c];
            const char *name = track->mNodeName.data, *end = helper_mark(name);
            if (track_moves(track))
                *look_up(&in->animated, name, end ? (size_t)(end - name) : strlen(name)) = 1;
        }
}

static void add_keys(importer *in, const struct aiMetadata *all)
{
    static const char *const internal[] = {
        "UserProperties", "IsNull",     "InheritType", "DefaultAttributeIndex",
        "RotationActive", "ScalingMax", "Lcl *",       "currentUVSet",
        "Collada_*",      NULL};
    char text[64];
    for (unsigned i = 0; all && i < all->mNumProperties; i++)
        if (!matches_any(internal, all->mKeys[i].data))
            add_key(in->t, all->mKeys[i].data, entry_text(&all->mValues[i], text));
}

/* Depth first, without recursion, since a file may nest its nodes to any depth. */
static void add_nodes(importer *in, const matrix *root)
{
    typedef struct pending {
        const struct aiNode *node;
        uint32_t parent;
    } pending;
    LIST(pending) stack = {0};
    PUSH(stack, (pending){in->scene->mRootNode, 0});
    while (stack.count) {
        const pending next = stack.items[--stack.count];
        if (!next.node) fail("%s: assimp left an object of it unread", in->t->path);
        const char *name = next.node->mName.data;
        matrix place = to_matrix(&next.node->mTransformation);
        if (!next.parent) place = *root;
        uint32_t index = add_node(in->t, next.parent, name, &place);
        in->t->nodes.items[index].animated = *look_up_text(&in->animated, name) != 0;
        *look_up_text(&in->nodes_by_name, name) = index;
        add_keys(in, next.node->mMetaData);
        PUSH(in->sources, next.node); /* NOLINT(bugprone-sizeof-expression) */
        for (unsigned i = next.node->mNumChildren; i--;)
            PUSH(stack, (pending){next.node->mChildren[i], index});
    }
    free(stack.items);
}

/* Blender, from 2.80 on, writes a COLLADA skin relative to its armature, and not to the world. */
static matrix skin_correction(const importer *in, const matrix *node)
{
    static const char *const writers[] = {"Blender 2.[89]*", "Blender [3-9]*", NULL};
    char text[64];
    if (!matches_any(writers, setting_text(in->scene, "SourceAsset_Generator", text)))
        return scaling_matrix(1, 1, 1);
    const matrix *root = &in->t->nodes.items[1].place;
    const double shrink = 1 / cbrt(determinant(root));
    matrix undo_root, unscale = scaling_matrix(shrink, shrink, shrink);
    rigid_part(root, &undo_root);
    undo_root = multiply(&unscale, &undo_root);
    return multiply(node, &undo_root);
}

/* Returns each vertex's blend of bone matrices in the file's pose, or null unless all bones are
 * nodes. Only COLLADA, X and glTF need this: other formats place a skinned mesh at its node. */
static matrix *skin_matrices(importer *in, const struct aiMesh *mesh, const matrix *unskinned)
{
    if (!in->has_posed_skins || !mesh->mNumBones) return NULL;
    for (unsigned b = 0; b < mesh->mNumBones; b++)
        if (!*look_up_text(&in->nodes_by_name, mesh->mBones[b]->mName.data)) return NULL;
    matrix *sums = calloc(mesh->mNumVertices + 1, sizeof *sums);
    double *totals = calloc(mesh->mNumVertices + 1, sizeof *totals);
    if (!sums || !totals) fail("out of memory");
    const matrix correction = skin_correction(in, unskinned);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const matrix offset = to_matrix(&bone->mOffsetMatrix);
        matrix pose =
            multiply(&in->t->nodes.items[*look_up_text(&in->nodes_by_name, bone->mName.data)].place,
                     &offset);
        pose = multiply(&correction, &pose);
        for (unsigned i = 0; bone->mWeights && i < bone->mNumWeights; i++) {
            const struct aiVertexWeight w = bone->mWeights[i];
            if (w.mVertexId >= mesh->mNumVertices) continue;
            accumulate(&sums[w.mVertexId], &pose, w.mWeight);
            totals[w.mVertexId] += w.mWeight;
        }
    }
    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        const matrix sum = totals[v] > 0 ? sums[v] : *unskinned;
        sums[v] = scaling_matrix(0, 0, 0);
        accumulate(&sums[v], &sum, totals[v] > 0 ? 1 / totals[v] : 1);
    }
    free(totals);
    return sums;
}

static uint32_t convert_mesh(importer *in, const struct aiMesh *mesh, const matrix *skin)
{
    struct aiString material = {0};
    if (mesh->mMaterialIndex < in->scene->mNumMaterials)
        aiGetMaterialString(in->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
    if (strcmp(material.data, AI_DEFAULT_MATERIAL_NAME) == 0) material.data[0] = '\0';
    if (mesh->mNumAnimMeshes)
        add_remark(in->t, "skipped morph targets, which are read only from glTF 2");
    const uint32_t index = add_mesh(in->t, mesh->mName.data), name = add_text(in->t, material.data);
    if (!mesh->mVertices || !mesh->mFaces) return index;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        colli_vec3 v =
            colli_vec3_make(mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z);
        add_vertex(in->t, skin ? apply(&skin[i], v) : v);
    }
    for (unsigned f = 0; f < mesh->mNumFaces; f++)
        add_polygon(in->t, mesh->mFaces[f].mIndices, mesh->mFaces[f].mNumIndices, name);
    return index;
}

static void add_instances(importer *in)
{
    const matrix unmoved = scaling_matrix(1, 1, 1);
    lookup converted = {0};
    for (uint32_t node = 1; node <= in->sources.count; node++) {
        const struct aiNode *source = in->sources.items[node - 1];
        const matrix *place = &in->t->nodes.items[node].place;
        for (unsigned i = 0; i < source->mNumMeshes; i++) {
            const unsigned number = source->mMeshes[i];
            if (number >= in->scene->mNumMeshes || !in->scene->mMeshes[number])
                fail("%s: an object names a mesh that does not exist", in->t->path);
            matrix *skin = skin_matrices(in, in->scene->mMeshes[number], place);
            uint32_t *known = look_up(&converted, &number, sizeof number);
            if (!*known) *known = 1 + convert_mesh(in, in->scene->mMeshes[number], skin);
            add_instance(in->t, node, *known - 1, skin ? &unmoved : place);
            free(skin);
        }
    }
    free_lookup(&converted);
}

/* Gives the objects of an FBX the frames that they had in the tool that wrote it. */
static void settle_fbx_frames(const importer *in, const matrix *root)
{
    char text[64];
    const bool is_blender =
        matches("Blender*", setting_text(in->scene, "SourceAsset_Generator", text));
    move_to_pivots(in->t);
    const bool was_z_up =
        is_blender ? keeps_z_up_within(in->t) : file_setting(in->scene, "OriginalUpAxis", 1) == 2;
    /* Blender makes up for the file's unit in each object's scale. Other tools do not. */
    const double unit = is_blender && was_z_up ? 1 : cbrt(fabs(determinant(root)));
    undo_turn_of_objects(in->t, was_z_up ? &z_up_to_y_up : root, unit);
}

void read_with_assimp(model_tree *t)
{
    static const char *const posed[] = {"*.dae", "*.zae", "*.x", "*.gltf", "*.glb", NULL};
    importer in = {
        .t = t, .scene = import_scene(t->path), .has_posed_skins = matches_any(posed, t->path)};
    /* An FBX file's root has no transform, but since 5.4 assimp gives it one for the axes. Replace
     * that with a transform for both the axes and the unit. */
    const bool is_fbx = has_extension(t->path, ".fbx");
    const matrix root =
        is_fbx ? fbx_to_metres(&in) : to_matrix(&in.scene->mRootNode->mTransformation);
    find_animated(&in);
    add_nodes(&in, &root);
    add_instances(&in);
    if (is_fbx) settle_fbx_frames(&in, &root);
    else if (states_axes(t->path)) undo_turn_of_objects(t, &root, 1);
    if (states_axes(t->path)) t->nodes.items[1].name = 0; /* assimp's root is no object. */
    free_lookup(&in.animated);
    free_lookup(&in.nodes_by_name);
    free(in.sources.items);
    aiReleaseImport(in.scene);
}
