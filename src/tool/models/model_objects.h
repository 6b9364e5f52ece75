/* Which of a model's nodes are the objects of its scene, and whose collider each mesh is. */
#ifndef COLLI_TOOL_MODEL_OBJECTS_H
#define COLLI_TOOL_MODEL_OBJECTS_H

#include "tool/models/model_marks.h"

typedef struct node_plan {
    char *name; /* without its marks */
    marks marked;
    uint32_t host;  /* whose marks hold for it: itself, or if it is nameless the node above */
    uint32_t owner; /* the object that its meshes are part of */
    bool is_object, has_proxy;
    word_list instances; /* if it is an owner: those that collide */
} node_plan;

/* One for each node. Empty nodes that are marked as volumes get a cube. */
node_plan *plan_objects(model_tree *t, bool marked_only);
void free_plans(node_plan *plans, uint32_t count);

/* Whether the meshes at a node are colliders, solid or not. */
bool node_collides(const node_plan *plans, const node_plan *p, bool marked_only);

#endif
