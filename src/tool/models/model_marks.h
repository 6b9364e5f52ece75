/* Marks: a designer's collision settings for a node, given in its name or its keys. */
#ifndef COLLI_TOOL_MODEL_MARKS_H
#define COLLI_TOOL_MODEL_MARKS_H

#include "tool/models/model_tree.h"

typedef struct marks {
    collision_form form;
    uint32_t role;     /* zero if no role is marked */
    uint32_t contents; /* zero for solid */
    uint32_t boxes;    /* the maximum number of boxes to fit; zero for the default */
    bool is_omitted;
    bool is_proxy;    /* the node collides in place of the node that has the same name */
    bool is_volume;   /* the node becomes a box if it has no mesh */
    bool is_numbered; /* its name may end in a number, to tell one node's proxies apart */
} marks;

/* Removes the marks from a name, in place, and returns them. */
marks strip_marks(char *name);

bool has_marks(const char *name);

/* Adds the marks in a node's keys to `found`. Fails for an invalid value. */
void read_marked_keys(const model_tree *t, uint32_t node, marks *found);

/* Empty if the node has no such key. */
const char *node_value(const model_tree *t, uint32_t node, const char *key);

/* Where Blender's ".001" starts, or else the end of a name. */
char *copy_number_of(char *name);

#endif
