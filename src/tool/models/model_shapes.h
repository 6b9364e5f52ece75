/* The convex shapes that a designer's proxy meshes stand for. */
#ifndef COLLI_TOOL_MODEL_SHAPES_H
#define COLLI_TOOL_MODEL_SHAPES_H

#include "tool/levels/scene_writer.h"
#include "tool/models/model_marks.h"

/* Writes a mesh as convex colliders of the given form. `like` gives their flags and material, and
 * the mesh's placement, which must have no scale. */
void write_shapes(scene_writer *w, const model_tree *t, const tree_mesh *mesh, collision_form form,
                  const colli_collider *like);

#endif
