/* Conservative advancement: a body moves only as far as a separating plane proves.
 *
 * The gap between two convex solids in straight motion is convex in time, so the plane at the
 * closest points bounds it from below. A poor normal costs a round, never a wall. */
#ifndef COLLI_SRC_SWEEP_H
#define COLLI_SRC_SWEEP_H

#include "math/packed.h"
#include "shape/clearance.h"
#include "shape/convex.h"

/* Of the body's size: how near to contact a cast takes its normal. Some hundred float steps, so
 * that rounding cannot turn a graze into a hit. */
#define CAST_AIM 3e-5f

/* Sine: a cast that comes in flatter than this may, by backing out of its aim along the last plane,
 * end far from the solid. */
#define SHALLOW_CAST 0.125f

/* In aims: the most gap that can be left where a cast reports a hit, having backed out of its aim
 * along a shallow plane. Nothing nearer may be culled, or the order of a visit would show. */
#define CAST_LEAD 12

clearance_query colli_clearance; /* any pair */

/* Where a capsule or an aligned box touches a triangle that it is `apart` from; false in the rare
 * case that takes colli_convex_witness. */
bool colli_triangle_witness(const convex *body, vec3 at, const convex *triangle,
                            const colli_plane *face, const clearance *apart, vec3 *point);

/* Of the planes that a distance query weighs for an aligned box, the one that it is furthest from.
 */
separation colli_box_widest(const convex *box, vec3 at, const convex *obstacle,
                            const colli_plane *face);

/* A triangle's plane. The normal is zero for one with no area to speak of, and for other solids. */
colli_plane colli_triangle_plane(const convex *solid);

typedef struct sweep {
    clearance_query *measure;
    const convex *body;
    vec3 at, move;
    float length;    /* at least that of the move */
    float margin;    /* coming nearer than this is a hit; from nearer, coming nearer still */
    float tolerance; /* how far from the margin a hit may stop */
    float noise;     /* the rounding in a gap */
    float limit;     /* a fraction of the move */
    float lead;      /* a hit past the limit still counts if the gap there is within this of it */
    float deepest;   /* a start deeper than this is a hit at once */
} sweep;

/* Goes on from `*fraction`, up to which the move is known to be free. Hit or miss, `*found` is the
 * last measure, and `*fraction` where it was taken. */
bool colli_advance(const sweep *s, const convex *obstacle, const colli_plane *face, float *fraction,
                   clearance *found);

/* How near to contact a cast takes its normal. */
static inline float cast_aim(float size, float slop)
{
    return f_max(CAST_AIM * size, 0.25f * slop);
}

/* How fast a move closes a gap. */
static inline float closing_speed(const clearance *c, vec3 move)
{
    return -v_dot(c->normal, move) / c->stretch;
}

/* colli_convex_extent for the two kinds of body that have closed forms. */
static inline float round_reach(const convex *body, vec3 unit)
{
    return f_abs(v_dot(unit, body->axes[1])) + body->radius;
}

static inline float aligned_box_reach(const convex *body, vec3 direction)
{
    return v_dot(v_abs(direction), aligned_box_half(body));
}

/* The clearance from a face's whole plane: the cheapest proof, and enough for most triangles. */
clearance colli_plane_clearance(const convex *body, vec3 at, const colli_plane *face);

HOT_INLINE clearance make_clearance(pvec normal, float gap)
{
    clearance c;
    p_store_and(&c, normal, gap);
    c.stretch = 1;
    return c;
}

HOT_INLINE clearance round_from_plane(const convex *body, vec3 at, const colli_plane *face)
{
    const pvec n = p_load(&face->normal);
    const float height = p_dot(n, p_add(p_pack(at), p_load(&body->centre))) - face->offset;
    const float reach = f_abs(p_dot(n, p_load(&body->axes[1]))) + body->radius;
    return make_clearance(p_flip(n, height), f_abs(height) - reach);
}

HOT_INLINE clearance box_from_plane(const convex *body, vec3 at, const colli_plane *face)
{
    float height = plane_distance(*face, v_add(at, body->centre));
    float stretch = v_l1_norm(face->normal);
    return (clearance){v_scale(face->normal, f_sign(height)),
                       (f_abs(height) - aligned_box_reach(body, face->normal)) / stretch, stretch};
}

#endif
