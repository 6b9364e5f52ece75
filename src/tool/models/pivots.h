/* assimp gives the nodes of FBX and COLLADA the frames that the file stores. These functions give
 * them the frames that the designer saw, as glTF has. They move no mesh. */
#ifndef COLLI_TOOL_PIVOTS_H
#define COLLI_TOOL_PIVOTS_H

#include "tool/models/model_tree.h"

extern const matrix z_up_to_y_up;

/* Whether a path is that of an FBX or a COLLADA file. */
bool states_axes(const char *path);

/* assimp puts helper nodes above an FBX object, one for each part of its transform. Given a
 * helper's name, this returns where the object's name ends within it. Otherwise it returns null. */
const char *helper_mark(const char *name);

/* Puts each object at its pivot, and takes the names off the helpers. */
void move_to_pivots(model_tree *t);

/* Whether the objects of an FBX from Blender have Z up in their own space. They do unless the file
 * was exported with Apply Transform. */
bool keeps_z_up_within(const model_tree *t);

/* Rotating a model to Y up also rotates each object's frame. This undoes that, so that an object
 * has only the rotation that the designer gave it. It also divides each object's scale by
 * `unit`. */
void undo_turn_of_objects(model_tree *t, const matrix *turn, double unit);

#endif
