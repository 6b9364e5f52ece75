/* What a designer says of a node, by its name or by its keys. */
#ifndef COLLI_TOOL_MODEL_MARKS_H
#define COLLI_TOOL_MODEL_MARKS_H

#include "tool/models/model_tree.h"

typedef struct marks {
    collision_form form;
    uint32_t role;     /* zero if it is not marked */
    uint32_t contents; /* zero for solid */
    uint32_t boxes;    /* the most to fit; zero for the default */
    bool is_omitted;
    bool is_proxy;    /* it collides in place of the node with its name */
    bool is_volume;   /* without a mesh, it is a box */
    bool is_numbered; /* its name may end in a number that tells proxies of one node apart */
} marks;

/* Takes the marks off a name, where it lies. */
marks strip_marks(char *name);

bool has_marks(const char *name);

/* Adds what a node's keys say. Fails for a value that means nothing. */
void read_marked_keys(const model_tree *t, uint32_t node, marks *found);

/* Empty if the node has no such key. */
const char *node_value(const model_tree *t, uint32_t node, const char *key);

/* Where Blender's ".001" starts, or else the end of a name. */
char *copy_number_of(char *name);

#endif
