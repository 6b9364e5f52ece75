/* Moments are the world's clock as a game sees it: in 32 bits, and turned back by a restore. */
#ifndef COLLI_SRC_MOMENT_H
#define COLLI_SRC_MOMENT_H

#include "slide/public_slide.h"
#include "world/history.h"

/* The clock at a checked moment. Zero, and a moment that is yet to come, count as now. */
uint64_t colli_clock_at(const colli_world *world, uint32_t moment);

/* The moment so many placements ago. */
uint32_t colli_moment_before(const colli_world *world, uint32_t placements);

/* All of a collider's motion since a time, as one movement. It begins after the last placement that
 * has one of the flags in `breaks`. */
movement colli_whole_movement(const colli_world *world, uint32_t slot, uint64_t since,
                              uint32_t breaks);

/* How far the collider's surface that is now at origin + at has come, in a movement that took `dt`.
 * Its conveyor counts for parts of the given material. */
vec3 colli_surface_travel(const collider *c, movement way, uint32_t material, float dt, vec3 origin,
                          vec3 at);

#endif
