/* The depth of an overlap, by the expanding polytope algorithm (EPA): a polytope grows inside the
 * difference until its face nearest to the origin lies on the difference's own surface. */
#include "shape/difference.h"

enum { EPA_MAX_CORNERS = 32, EPA_MAX_FACES = 2 * EPA_MAX_CORNERS - 4, EPA_MAX_HORIZON = 32 };
enum { EPA_REFINE_ROUNDS = 16 };

/* Once the polytope reaches this fraction of the depth, refine_depth() finishes sooner. */
#define EPA_NEAR_ENOUGH 0.995f

/* An 8-bit normal is enough to rule out most faces. Float normals would double the stack use. */
typedef struct polytope_face {
    uint8_t corners[3];
    int8_t normal[3]; /* times ROUGH_ONE */
} polytope_face;

#define ROUGH_ONE 126.0f

typedef struct polytope {
    vec3 corners[EPA_MAX_CORNERS];
    float heights[EPA_MAX_FACES]; /* of each face's plane over the origin */
    polytope_face faces[EPA_MAX_FACES];
    uint8_t horizon[EPA_MAX_HORIZON][2]; /* the edges around the faces that a new corner sees */
    int corner_count, face_count, horizon_count;
} polytope;

static vec3 face_normal(const polytope *p, int face)
{
    const uint8_t *c = p->faces[face].corners;
    return colli_unit(
        colli_triangle_cross(&p->corners[c[0]], &p->corners[c[1]], &p->corners[c[2]]));
}

static void polytope_add_face(polytope *p, uint8_t a, uint8_t b, uint8_t c)
{
    COLLI_ASSERT(p->face_count < EPA_MAX_FACES);
    int face = p->face_count++;
    polytope_face *f = &p->faces[face];
    f->corners[0] = a, f->corners[1] = b, f->corners[2] = c;
    vec3 normal = face_normal(p, face), rough = v_scale(normal, ROUGH_ONE);
    f->normal[0] = (int8_t)rough.x, f->normal[1] = (int8_t)rough.y, f->normal[2] = (int8_t)rough.z;
    p->heights[face] = v_is_zero(normal) ? FLT_MAX : v_dot(normal, p->corners[a]);
}

static bool face_sees(const polytope *p, int face, vec3 corner, const difference *d)
{
    const polytope_face *f = &p->faces[face];
    vec3 to = v_sub(corner, p->corners[f->corners[0]]);
    vec3 rough = v_make(f->normal[0], f->normal[1], f->normal[2]);
    if (v_dot(rough, to) < -v_l1_norm(to)) return false;
    vec3 outward = face_normal(p, face);
    return difference_rounding(d, outward) < v_dot(outward, to);
}

/* An edge between two removed faces arrives once in each direction, and so cancels out. */
static void toggle_horizon_edge(polytope *p, uint8_t from, uint8_t to)
{
    for (int i = 0; i < p->horizon_count; i++) {
        if (p->horizon[i][0] != to || p->horizon[i][1] != from) continue;
        memmove(p->horizon[i], p->horizon[--p->horizon_count], sizeof p->horizon[i]);
        return;
    }
    COLLI_ASSERT(p->horizon_count < EPA_MAX_HORIZON);
    p->horizon[p->horizon_count][0] = from;
    p->horizon[p->horizon_count++][1] = to;
}

/* Replaces the faces that see `corner` with a fan. False if none does, or if out of room. */
static NO_INLINE bool polytope_grow(polytope *p, vec3 corner, const difference *d)
{
    if (p->corner_count == EPA_MAX_CORNERS) return false;
    p->horizon_count = 0;
    for (int face = p->face_count - 1; face >= 0; face--) {
        if (!face_sees(p, face, corner, d)) continue;
        if (p->horizon_count + 3 > EPA_MAX_HORIZON) return false;
        for (int i = 0; i < 3; i++)
            toggle_horizon_edge(p, p->faces[face].corners[i], p->faces[face].corners[(i + 1) % 3]);
        p->heights[face] = p->heights[--p->face_count];
        p->faces[face] = p->faces[p->face_count];
    }
    if (!p->horizon_count || p->face_count + p->horizon_count > EPA_MAX_FACES) return false;
    p->corners[p->corner_count] = corner;
    for (int i = 0; i < p->horizon_count; i++)
        polytope_add_face(p, p->horizon[i][0], p->horizon[i][1], (uint8_t)p->corner_count);
    p->corner_count++;
    return true;
}

static NO_INLINE void find_wide_triangle(difference *d, vec3 c[3])
{
    vec3 normal = d->best.normal;
    c[0] = colli_difference_probe(d, normal).at;
    c[1] = colli_difference_probe(d, v_neg(normal)).at;
    vec3 along = colli_unit(v_sub(c[1], c[0]));
    vec3 side = colli_perpendicular(v_is_zero(along) ? normal : along);
    c[2] = colli_difference_probe(d, side).at;
    vec3 other = colli_difference_probe(d, v_neg(side)).at;
    if (v_dot(v_sub(c[0], c[2]), side) < v_dot(v_sub(other, c[0]), side)) c[2] = other;
}

/* Returns false if the depth is still approximate, as happens on curved solids. */
static NO_INLINE bool expand_polytope(difference *d, const vec3 start[3], float enough)
{
    /* Start with both sides of one wide triangle. The polytope need not contain the origin yet: a
     * face with the origin in front has a negative height, and so is expanded first. */
    polytope p;
    memcpy(p.corners, start, 3 * sizeof(vec3));
    p.corner_count = 3;
    p.face_count = 0;
    polytope_add_face(&p, 0, 1, 2);
    polytope_add_face(&p, 0, 2, 1);
    for (;;) {
        int lowest = 0;
        for (int face = 1; face < p.face_count; face++)
            if (p.heights[face] < p.heights[lowest]) lowest = face;
        vec3 inward = v_neg(face_normal(&p, lowest));
        if (v_is_zero(inward)) return false;
        vec3 corner = colli_difference_probe(d, inward).at;
        float min_depth = f_max(p.heights[lowest], 0) + 2 * difference_rounding(d, inward);
        if (!(min_depth < -d->best.gap) || d->best.gap > enough) return true;
        if (min_depth > -EPA_NEAR_ENOUGH * d->best.gap || !polytope_grow(&p, corner, d))
            return false;
    }
}

/* Lifts the body just clear along the best normal so far. GJK then finds a better normal. */
static NO_INLINE void refine_depth(difference *d)
{
    for (int round = 0; round < EPA_REFINE_ROUNDS; round++) {
        separation before = d->best;
        float rounding = difference_rounding(d, before.normal);
        float clearance = rounding * (CLEAR_OFFSET / FLOAT_STEP);
        difference lifted = *d;
        lifted.offset = v_along(d->offset, before.normal, clearance - before.gap);
        lifted.best.gap = clearance;
        simplex nearest;
        colli_difference_nearest(&lifted, FLT_MAX, &nearest);
        colli_difference_probe(d, lifted.best.normal);
        if (!(before.gap + rounding < d->best.gap)) return;
    }
}

void colli_difference_depth(difference *d, float enough)
{
    vec3 start[3];
    find_wide_triangle(d, start);
    if (!expand_polytope(d, start, enough)) refine_depth(d);
    colli_difference_try_face(d);
}
