/* A convex solid made ready for queries. */
#ifndef COLLI_SRC_SOLID_H
#define COLLI_SRC_SOLID_H

#include "math/frame.h"

#include <colli/shape.h>

/* Each solid is `centre` plus a unit solid mapped by `axes`, which scale, rotate and mirror it. */
typedef enum convex_kind {
    CONVEX_ROUND,       /* within `radius` of the segment from -axes[1] to axes[1]; others zero */
    CONVEX_ALIGNED_BOX, /* axes[0].x, axes[1].y and axes[2].z are its half sizes; the rest zero */
    CONVEX_BOX,         /* may be sheared, by an uneven scale */
    CONVEX_CYLINDER,    /* about axes[1] */
    CONVEX_ELLIPSOID,
    CONVEX_TRIANGLE, /* the axes are its corners, relative to `centre` */
    CONVEX_HULL,     /* of `points`, each mapped by the axes */
    CONVEX_KINDS
} convex_kind;

/* Wraps a table entry that only general shapes need. It is null if this build leaves them out. */
#define GENERAL(function) (WITH_GENERAL_SHAPES ? (function) : NULL)

/* Fails if this build has only spheres, capsules and boxes. It is inline so that the compiler can
 * then drop the code after the check. */
HOT_INLINE colli_status check_general_shapes(void)
{
    return WITH_GENERAL_SHAPES ? COLLI_OK : COLLI_ERROR_LEFT_OUT;
}

typedef struct convex {
    convex_kind kind;
    float radius; /* zero unless round */
    vec3 centre;
    vec3 axes[3];
    const void *points;
    /* A hull's faces and bevels, relative to `centre`: every plane on which an aligned box can
     * touch the hull. Null if the planes are unknown, or if the axes are not the identity. */
    const colli_plane *planes;
    uint32_t point_stride;
    uint16_t point_count, plane_count;
} convex;

static inline vec3 aligned_box_half(const convex *box)
{
    return v_make(box->axes[0].x, box->axes[1].y, box->axes[2].z);
}

static inline convex aligned_box(vec3 centre, vec3 half)
{
    return (convex){.kind = CONVEX_ALIGNED_BOX,
                    .centre = centre,
                    .axes = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
}

/* The half sizes of the aligned box around a box with these axes. */
static inline vec3 box_reach(const vec3 axes[3])
{
    return v_add(v_add(v_abs(axes[0]), v_abs(axes[1])), v_abs(axes[2]));
}

/* Whether a solid is a sphere, a capsule or an aligned box: the bodies that have closed forms. */
static inline bool is_simple_body(const convex *solid)
{
    return solid->kind == CONVEX_ROUND || solid->kind == CONVEX_ALIGNED_BOX;
}

/* A hull's point, before the axes map it. */
static inline vec3 hull_point(const convex *hull, uint32_t index)
{
    return v_load((const char *)hull->points + (size_t)index * hull->point_stride);
}

#endif
