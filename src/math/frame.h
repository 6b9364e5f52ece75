/* A transform made ready for use: checked, with its rotation as a matrix. */
#ifndef COLLI_SRC_FRAME_H
#define COLLI_SRC_FRAME_H

#include "math/vec.h"

typedef struct frame {
    vec3 origin;
    vec3 axes[3]; /* the rotation's columns, of unit length */
    vec3 scale;   /* no factor is zero */
    bool plain;   /* neither turned nor scaled */
} frame;

/* Checks and normalises a rotation, with all zeros as none. */
colli_status colli_read_quat(const colli_quat *given, colli_quat *unit);

/* The columns of a unit quaternion's matrix. Quarter turns come out exact. */
void colli_quat_axes(colli_quat unit, vec3 axes[3]);

/* The quaternion of three right-handed unit axes. */
colli_quat colli_quat_from_axes(const vec3 axes[3]);

/* Checks a transform, which may be null. */
colli_status colli_read_frame(const colli_transform *given, frame *f);

/* These take displacements: add or subtract the origin for points. */
vec3 colli_frame_to_world(const frame *f, vec3 local);
vec3 colli_frame_to_local(const frame *f, vec3 world);

/* A surface's normal, of unit length in the world. */
vec3 colli_frame_normal(const frame *f, vec3 local);

/* The half sizes of the aligned box around an aligned box from the other space. */
vec3 colli_frame_half_to_world(const frame *f, vec3 half);
vec3 colli_frame_half_to_local(const frame *f, vec3 half);

#endif
