/* Meshes for the primitive shapes that a file describes by their sizes. Each mesh is centred on its
 * origin, and each function returns the new mesh's index. */
#ifndef COLLI_TOOL_SOLIDS_H
#define COLLI_TOOL_SOLIDS_H

#include "tool/models/model_tree.h"

uint32_t add_box(model_tree *t, colli_vec3 half);
uint32_t add_rectangle(model_tree *t, float half_x, float half_z); /* facing +Y */

/* These stand along Y, and may taper. A capsule's length is between the centres of its ends. */
uint32_t add_cylinder(model_tree *t, float bottom_radius, float top_radius, float length);
uint32_t add_capsule(model_tree *t, float bottom_radius, float top_radius, float length);

#endif
