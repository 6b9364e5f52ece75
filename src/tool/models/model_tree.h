/* A model as its file has it, whatever the format: named nodes, and meshes placed at them. */
#ifndef COLLI_TOOL_MODEL_TREE_H
#define COLLI_TOOL_MODEL_TREE_H

#include "tool/common/list.h"
#include "tool/common/matrix.h"
#include "tool/levels/reading.h"

#include <colli/shape.h>

/* The limit on nodes, and also on mesh instances. */
#define MAX_INSTANCES (1u << 22)

/* What a node's meshes collide as. */
typedef enum collision_form {
    FORM_UNMARKED,
    FORM_NONE,
    FORM_TRIANGLES,
    FORM_BOXES,
    FORM_HULL,
    FORM_HULLS, /* one for each connected part */
    FORM_BOX,
    FORM_SPHERE,
    FORM_CAPSULE,
    FORM_SHAPE /* each mesh's own `shape`, or else its hull */
} collision_form;

/* Names, keys and materials are offsets into model_tree::text, where zero is the empty text. */
typedef struct tree_key {
    uint32_t name, value;
} tree_key;

typedef struct tree_mesh {
    uint32_t name;
    LIST(colli_vec3) vertices;
    word_list indices, materials; /* three indices and one material per triangle */
    colli_shape shape;            /* the exact shape, if its `half` is not zero */
} tree_mesh;

/* Node 0 is the root, and every other comes after its parent. */
typedef struct tree_node {
    uint32_t name, parent, first_key, key_count;
    matrix place;  /* in the world */
    bool is_empty; /* neither this node nor any descendant has a mesh */
    bool animated, wanted;
    /* Set by formats that have their own colliders. Each may be zero, and marks overrule them. */
    collision_form form;
    uint32_t role;
    uint32_t body; /* the ancestor whose body this node's collider belongs to */
} tree_node;

typedef struct tree_instance {
    uint32_t node, mesh;
    matrix place; /* in the world */
} tree_instance;

typedef struct model_tree {
    const char *path;
    LIST(tree_node) nodes;
    LIST(tree_mesh) meshes;
    LIST(tree_instance) instances;
    LIST(tree_key) keys;
    word_list remarks; /* notes to print, unless reading fails */
    text_pool text;
    lookup known_texts;
} model_tree;

/* Reads a model, and keeps the instances and triangles that the options ask for. Fails if that
 * leaves no triangle. */
model_tree read_tree(const char *path, const model_options *options);
void free_tree(model_tree *t);

static inline const char *tree_text(const model_tree *t, uint32_t offset)
{
    return t->text.items + offset;
}

/* Appends `from`, transformed by `place`, to `to`. Fails for a vertex past the library's limits. */
void append_mesh(const model_tree *t, tree_mesh *to, const tree_mesh *from, const matrix *place);
void free_mesh(tree_mesh *mesh);
colli_triangles mesh_triangles(const tree_mesh *mesh);

/* ---- For the readers. Those that add something return its index. ---- */

uint32_t add_text(model_tree *t, const char *text);
uint32_t add_node(model_tree *t, uint32_t parent, const char *name, const matrix *in_parent);
void add_key(model_tree *t, const char *name, const char *value); /* to the latest node */
void add_instance(model_tree *t, uint32_t node, uint32_t mesh, const matrix *in_world);
uint32_t add_mesh(model_tree *t, const char *name);
uint32_t add_vertex(model_tree *t, colli_vec3 vertex); /* to the latest mesh */

/* Queues a note for the user. A repeated note is printed only once. */
void add_remark(model_tree *t, const char *text);
#define SKIPPED_LINES "skipped points and lines, which have no surface"

/* polygon.c: cuts a polygon, convex or not, into triangles for the latest mesh. */
void add_polygon(model_tree *t, const uint32_t *corners, uint32_t count, uint32_t material);

/* Each reader is given a tree that has only its root. */
void read_obj(model_tree *t);
void read_with_assimp(model_tree *t);

/* Returns false and adds nothing for glTF 1, which is left to assimp. */
bool read_gltf(model_tree *t);

#endif
