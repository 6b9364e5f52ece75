/* Moving bodies in a world: tests against one collider, and the colliders of solid characters. */
#ifndef COLLI_SRC_BODIES_H
#define COLLI_SRC_BODIES_H

#include "slide/mover.h"
#include "world/world.h"

/* Whether a mover's body comes within `reach` of a collider between two positions. The collider may
 * be a copy. `reach` counts only if the positions are equal. */
bool colli_body_meets(const colli_world *world, const mover *m, const collider *other, vec3 from,
                      vec3 to, float reach);

/* A visitor whose box covers the body, grown by `reach`, on that way. */
visitor colli_body_visitor(const mover *m, vec3 from, vec3 to, float reach);

/* Whether a mover is cramped by at least `count` solid characters. `offset`, which may be null,
 * gets the mover's position relative to the last of them. */
bool colli_world_finds_bodies(const world_view *view, const mover *m, uint32_t count, vec3 *offset);

/* Makes a collider the body of a character, which feels what comes within `reach`. */
void colli_world_attach_body(colli_world *world, colli_id id, collider_owner *owner,
                             uint32_t layers, float reach);

/* A snapshot brings back the colliders of characters that were destroyed since. Returns one that
 * has about this body, stands exactly at `position` and has these layers and this key, or zero. */
colli_id colli_world_find_orphan(const colli_world *world, const mover *m, vec3 position,
                                 uint32_t layers, uint32_t key);

#endif
