/* A visitor's moving box, made ready to be tested against slabs along the axes.
 *
 * A slab's two planes are shifted outward by the box's extent, which leaves a segment to clip:
 *
 *          low - half   low         high   high + half
 *     from -----:--------|-----------|--------:-----> from + move
 *             enter                         leave
 */
#ifndef COLLI_SRC_CORRIDOR_H
#define COLLI_SRC_CORRIDOR_H

#include "geometry/geometry.h"

/* The fractions of a move between which something can be touched. */
typedef struct stretch {
    float enter, leave;
} stretch;

typedef struct corridor {
    float low[3], high[3]; /* the box at its start, with room for rounding */
    float move[3];
    float early[3], late[3]; /* 1 / move, a little small and a little large */
    bool moves[3];
} corridor;

/* Takes in the visitor's box, which may have shrunk since the last call. */
static inline void corridor_fit(corridor *c, const visitor *v)
{
    for (int axis = 0; axis < 3; axis++) {
        float from = v_at(v->from, axis), half = v_at(v->half, axis);
        half += CORRIDOR_SLACK * (f_abs(from) + half) + CORRIDOR_STILL;
        c->low[axis] = from - half;
        c->high[axis] = from + half;
    }
}

static inline void corridor_start(corridor *c, const visitor *v)
{
    for (int axis = 0; axis < 3; axis++) {
        float move = v_at(v->move, axis);
        c->moves[axis] = f_less(CORRIDOR_STILL, f_abs(move));
        c->move[axis] = c->moves[axis] ? move : 0;
        c->early[axis] = c->moves[axis] ? (1 - CORRIDOR_SLACK) / move : 0;
        c->late[axis] = c->moves[axis] ? (1 + CORRIDOR_SLACK) / move : 0;
    }
    corridor_fit(c, v);
}

static inline bool corridor_goes_back(const corridor *c, int axis)
{
    return float_bits(c->move[axis]) >> 31;
}

/* Narrows a stretch to where the box touches a slab. False if nothing is left. */
static inline bool corridor_clip(const corridor *c, int axis, float low, float high, stretch *s)
{
    if (!c->moves[axis]) return !f_less(c->high[axis], low) && !f_less(high, c->low[axis]);
    float to_low = low - c->high[axis], to_high = high - c->low[axis];
    bool back = corridor_goes_back(c, axis);
    s->enter = f_max(s->enter, (back ? to_high : to_low) * c->early[axis]);
    s->leave = f_min(s->leave, (back ? to_low : to_high) * c->late[axis]);
    return !f_less(s->leave, s->enter);
}

static inline bool corridor_clip_box(const corridor *c, const colli_aabb *box, stretch *s)
{
    return corridor_clip(c, 0, box->min.x, box->max.x, s) &&
           corridor_clip(c, 1, box->min.y, box->max.y, s) &&
           corridor_clip(c, 2, box->min.z, box->max.z, s);
}

/* The solid between two corners. */
static inline convex box_between(vec3 min, vec3 max)
{
    vec3 centre = v_scale(v_add(min, max), 0.5f);
    return aligned_box(centre, v_max(v_sub(max, centre), v_sub(centre, min)));
}

/* flush_ray.c: as geometry_class::ray, for a `visit` that offers aligned boxes, and hulls with
 * only their faces as planes. */
colli_status colli_flush_ray(const colli_geometry *geometry,
                             void (*visit)(const colli_geometry *, visitor *), const local_ray *ray,
                             colli_hit *hit);

#endif
