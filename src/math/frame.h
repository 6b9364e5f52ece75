/* A validated transform, with its rotation as a matrix. */
#ifndef COLLI_SRC_FRAME_H
#define COLLI_SRC_FRAME_H

#include "math/vec.h"

typedef struct frame {
    vec3 origin;
    vec3 axes[3]; /* the rotation's columns, of unit length */
    vec3 scale;   /* no factor is zero */
    bool plain;   /* neither rotated nor scaled */
} frame;

/* Checks and normalises a rotation. A quaternion of all zeros means no rotation. */
colli_status colli_read_quat(const colli_quat *given, colli_quat *unit);

/* The columns of a unit quaternion's matrix. Quarter turns come out exact. */
void colli_quat_axes(colli_quat unit, vec3 axes[3]);

/* The quaternion of three right-handed unit axes. */
colli_quat colli_quat_from_axes(const vec3 axes[3]);

/* Checks a transform, which may be null. */
colli_status colli_read_frame(const colli_transform *given, frame *f);

/* These transform displacements. For a point, the caller adds or subtracts the origin. */
vec3 colli_frame_to_world(const frame *f, vec3 local);
vec3 colli_frame_to_local(const frame *f, vec3 world);

/* Transforms a surface normal to the world. A rotated or scaled result is normalised. */
vec3 colli_frame_normal(const frame *f, vec3 local);

/* Each takes an aligned box's half sizes, and returns those of its bounds in the other space. */
vec3 colli_frame_half_to_world(const frame *f, vec3 half);
vec3 colli_frame_half_to_local(const frame *f, vec3 half);

#endif
