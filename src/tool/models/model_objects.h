/* Decides which of a model's nodes become scene objects, and which object each mesh belongs to. */
#ifndef COLLI_TOOL_MODEL_OBJECTS_H
#define COLLI_TOOL_MODEL_OBJECTS_H

#include "tool/models/model_marks.h"

typedef struct node_plan {
    char *name; /* without its marks */
    marks marked;
    uint32_t host;  /* the node whose marks apply: itself, or an ancestor if it is nameless */
    uint32_t owner; /* the object that its meshes are part of */
    bool is_object, has_proxy;
    word_list instances; /* for an owner: the mesh instances that become its colliders */
} node_plan;

/* Returns a plan for each node. Empty nodes that are marked as volumes get a cube. */
node_plan *plan_objects(model_tree *t, bool marked_only);
void free_plans(node_plan *plans, uint32_t count);

/* Whether the meshes at a node are colliders, solid or not. */
bool node_collides(const node_plan *plans, const node_plan *p, bool marked_only);

#endif
