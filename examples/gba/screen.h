/* A plain picture from a fixed camera, which looks down on the level from +X and +Z. */
#ifndef YARD_SCREEN_H
#define YARD_SCREEN_H

#include <colli/colli.h>

#define CYCLES_A_FRAME 280896u

void draw_level(const colli_geometry *level);

/* Waits for the next frame. Then moves the capsule, and a bar that is the screen's width for a
 * whole frame's cycles. */
void draw_frame(colli_vec3 centre, uint32_t cycles);

#endif
