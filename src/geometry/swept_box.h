/* A visitor's moving box, made ready for the slab test of Kay and Kajiya.
 *
 * A slab's two planes are shifted outward by the box's extent, which leaves a segment to clip:
 *
 *          low - half   low         high   high + half
 *     from -----:--------|-----------|--------:-----> from + move
 *             enter                         leave
 */
#ifndef COLLI_SRC_SWEPT_BOX_H
#define COLLI_SRC_SWEPT_BOX_H

#include "geometry/geometry.h"

/* The fractions of a move between which something can be touched. */
typedef struct interval {
    float enter, leave;
} interval;

typedef struct swept_box {
    float low[3], high[3]; /* the box at its start, with room for rounding */
    float move[3];
    float early[3], late[3]; /* 1 / move, made slightly smaller and slightly larger */
    bool moves[3];
} swept_box;

void colli_swept_box_start(swept_box *c, const visitor *v);

/* Reads the visitor's box again, since it may have shrunk. */
void colli_swept_box_fit(swept_box *c, const visitor *v);

static inline bool swept_box_goes_back(const swept_box *c, int axis)
{
    return float_bits(c->move[axis]) >> 31;
}

/* Narrows an interval to where the box touches a slab. False if nothing is left. */
HOT_INLINE bool swept_box_clip(const swept_box *c, int axis, float low, float high, interval *s)
{
    if (!c->moves[axis]) return !f_less(c->high[axis], low) && !f_less(high, c->low[axis]);
    float to_low = low - c->high[axis], to_high = high - c->low[axis];
    bool back = swept_box_goes_back(c, axis);
    s->enter = f_max(s->enter, (back ? to_high : to_low) * c->early[axis]);
    s->leave = f_min(s->leave, (back ? to_low : to_high) * c->late[axis]);
    return !f_less(s->leave, s->enter);
}

bool colli_swept_box_clip_box(const swept_box *c, const colli_aabb *box, interval *s);

/* The aligned box between two corners. */
static inline convex box_between(vec3 min, vec3 max)
{
    vec3 centre = v_midpoint(min, max);
    return aligned_box(centre, v_max(v_sub(max, centre), v_sub(centre, min)));
}

/* flush_ray.c: as geometry_class::ray, for a `visit` that emits aligned boxes, and hulls with
 * only their faces as planes. */
colli_status colli_flush_ray(const colli_geometry *geometry,
                             void (*visit)(const colli_geometry *, visitor *), const local_ray *ray,
                             colli_hit *hit);

#endif
