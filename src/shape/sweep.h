/* Conservative advancement: a body moves only as far as a separating plane proves to be free.
 *
 * The gap between two convex solids in straight motion is convex in time, so the plane at the
 * closest points bounds it from below. A poor normal costs an extra round, but never tunnels. */
#ifndef COLLI_SRC_SWEEP_H
#define COLLI_SRC_SWEEP_H

#include "math/packed.h"
#include "shape/clearance.h"
#include "shape/convex.h"

/* Relative to the body's size: the target depth (or gap) at which a cast takes its normal, before
 * it moves to exact contact. A few hundred float steps keep rounding from making a graze a hit. */
#define CAST_TARGET 3e-5f

/* Sine: a cast that approaches at a flatter angle may end far from the solid when it backs out from
 * the target depth to the last plane. */
#define SHALLOW_CAST 0.125f

/* In target depths: the widest gap that can remain at a hit, after backing out to a shallow plane.
 * No nearer solid may be culled, or the answer would depend on the order of a visit. */
#define CAST_LEAD 12

clearance_query colli_clearance; /* any pair */

/* Finds where a round body or an aligned box touches a triangle, given their clearance `apart`.
 * Returns false in the rare case that needs colli_convex_witness. */
bool colli_triangle_witness(const convex *body, vec3 at, const convex *triangle,
                            const colli_plane *face, const clearance *apart, vec3 *point);

/* Of an aligned box's candidate separating planes, the farthest by Euclidean distance. */
separation colli_box_widest(const convex *box, vec3 at, const convex *obstacle,
                            const colli_plane *face);

/* A triangle's plane. The normal is zero for a degenerate triangle, and for other solids. */
colli_plane colli_triangle_plane(const convex *solid);

typedef struct sweep {
    clearance_query *measure;
    const convex *body;
    vec3 at, move;
    float length;    /* an upper bound on the move's length */
    float margin;    /* the gap at a hit; a body that starts nearer hits if it closes further */
    float tolerance; /* how far from the margin a hit may stop */
    float noise;     /* the rounding in a gap */
    float limit;     /* a fraction of the move */
    float lead;      /* keep a hit past the limit if the gap there is within this of `margin` */
    float deepest;   /* a start deeper than this is an immediate hit */
} sweep;

/* Advances from `*fraction`, up to which the move is known to be free. After a hit or a miss,
 * `*found` is the last clearance measured, and `*fraction` is where it was measured. */
bool colli_advance(const sweep *s, const convex *obstacle, const colli_plane *face, float *fraction,
                   clearance *found);

/* The target depth of a cast. See CAST_TARGET. */
static inline float cast_target(float size, float slop)
{
    return f_max(CAST_TARGET * size, 0.25f * slop);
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

/* The clearance from a face's whole plane. This cheap bound rules out most triangles. */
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
