/* assimp gives the nodes of FBX and COLLADA the frames that the file stores. These functions give
 * them the frames that the designer saw, as glTF has. They move no mesh. */
#ifndef COLLI_TOOL_PIVOTS_H
#define COLLI_TOOL_PIVOTS_H

#include "tool/models/model_tree.h"

extern const matrix z_up_to_y_up;

/* Whether a path is that of an FBX or a COLLADA file. */
bool states_axes(const char *path);

/* assimp puts helper nodes above an FBX object, one for each part of its transform. This returns
 * where the object's own name ends in a helper's name, or null for any other name. */
const char *helper_mark(const char *name);

/* Puts each object at its pivot, and takes the names off the helpers. */
void move_to_pivots(model_tree *t);

/* Whether Blender has left Z up within the objects of an FBX. Its option Apply Transform does not.
 */
bool keeps_z_up_within(const model_tree *t);

/* A model that was turned to have Y up has each of its objects turned too. This undoes that, so
 * that an object which the designer did not turn has no rotation. It also divides each object's
 * scale by `unit`. */
void undo_turn_of_objects(model_tree *t, const matrix *turn, double unit);

#endif
