/* A mover is a body, its position, and its contacts there. Every slide and walk is built on it.
 *
 *     obstacle |<-- inner -->|<-- inner -->|
 *              |<--------- skin ---------->| body
 *
 * The body rests one skin away from an obstacle. A sweep counts as a hit only if it would cross the
 * inner gap, and it then stops at the skin. A body that slides along a floor stays outside the
 * inner gap of the next floor piece too, so it never hits a seam. */
#ifndef COLLI_SRC_MOVER_H
#define COLLI_SRC_MOVER_H

#include "geometry/geometry.h"
#include "shape/sweep.h"

#include <colli/slide.h>

/* Fractions of the skin. A sweep stops within the tolerance of the gap that it aims for. It
 * considers pieces within its reach, which covers the inner gap but not the floor that the body
 * slides on. */
#define SWEEP_TOLERANCE 0.02f
#define SWEEP_REACH 0.625f

/* Fractions of the skin. A piece within the reach is a contact. The search looks further. */
#define TOUCH_REACH 1.1f
#define TOUCH_SEARCH 1.25f

/* In skins: a box searches this far, to find a wide face that can stand in for a sliver. */
#define BOX_TOUCH_SEARCH 3.0f

/* Fraction of the skin. No move leaves a smaller gap than this. If the gap is smaller, something
 * has moved into the body, which is then "cramped" and gets pushed out. */
#define CRAMPED_GAP 0.25f

/* Sines. A move may point into a plane by CONE_GIVE, so that walls which are parallel but for
 * rounding do not pinch the body. The strict value allows only for the rounding of a dot product.
 * Two planes that are nearer to parallel than CREASE_SINE have no crease to slide along. */
#define CONE_GIVE 1e-3f
#define CONE_GIVE_STRICT (4 * FLOAT_STEP)
#define CREASE_SINE 1e-3f

/* Stop if clipping leaves less than this fraction of the move. */
#define MIN_SLIDE_FRACTION 1e-3f

/* A piece, and the convex part of the body that is to meet it. */
typedef struct candidate {
    piece piece;
    colli_plane face;
    const convex *body;
} candidate;

typedef struct contact {
    clearance separation;
    float level; /* the piece's furthest extent along the normal */
    candidate with;
} contact;

/* The first `search_count` contacts come from a search, and depend only on the body's position. The
 * rest are the hits of sweeps that no such contact accounts for. The next search drops those. */
typedef struct contact_list {
    uint32_t count, search_count;
    contact list[COLLI_MAX_CONTACTS];
} contact_list;

struct mover;

/* How a body meets pieces. A program that slides only boxes links none of the general methods. */
typedef struct body_methods {
    clearance_query *measure;
    clearance (*from_plane)(const convex *body, vec3 at, const colli_plane *face);
    float (*extent)(const convex *solid, vec3 direction);
    void (*witness)(const convex *body, vec3 at, const contact *c, colli_hit *hit);
    colli_plane (*face)(const convex *triangle);
    bool (*one_way_blocks)(const struct mover *m, const piece *p, const clearance *c);
    void (*prefer_face)(const struct mover *m, vec3 at, const candidate *t, float least,
                        clearance *c);
} body_methods;

extern const body_methods colli_any_body;

/* Is told of each sweep. `hit` is null if nothing was in the way. */
typedef struct sweep_watcher {
    void (*swept)(const struct mover *m, vec3 from, vec3 move, float fraction, const contact *hit);
} sweep_watcher;

/* A visit on behalf of a mover. Pieces that stay further than `reach` from the body may be left
 * out. */
typedef struct probe {
    visitor base;
    void (*meet)(struct probe *self, const candidate *t);
    const struct mover *mover;
    vec3 at;
    float reach;
    /* The separating plane that `meet` last measured, and the body's position then. The plane stays
     * valid wherever the body goes, so a cache can keep it. */
    bool measured;
    clearance proof;
    vec3 proof_at;
} probe;

typedef struct mover {
    const body_methods *methods;
    const obstacles *scene;
    void (*enumerate)(const struct mover *self, probe *p); /* colli_mover_stream, or a cache's */
    struct piece_cache *cache;
    const sweep_watcher *watcher;
    convex body;         /* for a compound, only a box around it */
    const convex *parts; /* `body` itself, or a compound's boxes */
    uint32_t part_count;
    vec3 middle, half;  /* of the body's bounds */
    vec3 up;            /* zero if no direction is special */
    float floor_cosine; /* a contact that faces up this much lifts the body, and never shifts it */
    vec3 origin, at;    /* the body is at origin + at; everything else is relative to `origin` */
    float skin;
    float noise;         /* the most rounding error in a distance, over this move */
    float one_way_depth; /* a one-way piece blocks until it is this far inside, beyond the noise */
    uint32_t skip_materials;
    vec3 plane_normal; /* If `is_locked` is set, the body stays in this plane through `origin`. */
    bool is_locked;
    bool passes_one_way;
    bool leaving; /* sweeps pass through what the body overlaps already */
    contact_list contacts;
} mover;

static inline float mover_inner(const mover *m) { return 0.5f * m->skin; }

static inline bool came_from_sweep(const mover *m, const contact *c)
{
    return c >= m->contacts.list + m->contacts.search_count;
}

HOT_INLINE clearance mover_from_plane(const mover *m, const candidate *t, vec3 at)
{
    return TAKES_SHORTCUTS && t->body->kind == CONVEX_ROUND
               ? round_from_plane(t->body, at, &t->face)
               : m->methods->from_plane(t->body, at, &t->face);
}

/* ---- lock.c ---- */

void colli_put_in_plane(const mover *m, vec3 *v);
void colli_turn_into_plane(const mover *m, clearance *c);

/* Leaves only the part of a vector that the body is free to move by. */
ALWAYS_INLINE void mover_lock(const mover *m, vec3 *v)
{
    if (m->is_locked) colli_put_in_plane(m, v);
}

/* To a locked body, a surface is only the line where that surface crosses the body's plane. This
 * gives a contact the normal of that line, so that no other rule need know of the lock. */
HOT_INLINE void mover_lock_clearance(const mover *m, clearance *c)
{
    if (m->is_locked) colli_turn_into_plane(m, c);
}

/* ---- mover.c ---- */

/* The skin for a body of these half sizes, if the caller names none. */
float colli_default_skin(vec3 half);

/* Sets the skin and the noise, for a body that stays within `range` of the origin. */
void colli_mover_set_skin(mover *m, float skin, float range);

/* A very long move needs a skin that is wide enough for its rounding. If the body is cramped in
 * that skin, nothing near would stop it. This returns the fraction of the move that is then safe
 * with the usual skin, or else 1. It may change the skin, so set that afterwards. */
float colli_mover_safe_fraction(mover *m, float skin, float length);

void colli_mover_stream(const mover *m, probe *p);

/* Whether a piece blocks the body, given how the two meet. Only a one-way piece may not. */
HOT_INLINE bool mover_blocked_by(const mover *m, const piece *p, const clearance *c)
{
    return v_is_zero(p->front) || m->methods->one_way_blocks(m, p, c);
}

/* For a box at `at` that meets the edge of a face: replaces `c` by the face's own plane, if the box
 * is more than `least` skins clear of that plane. */
HOT_INLINE void mover_prefer_face(const mover *m, vec3 at, const candidate *t, float least,
                                  clearance *c)
{
    if (m->body.kind == CONVEX_ALIGNED_BOX && (!v_is_zero(t->face.normal) || t->piece.solid.planes))
        m->methods->prefer_face(m, at, t, least, c);
}

/* Tries a straight move from `from`, and changes nothing. Returns whether it hits something.
 * `fraction` gets how much of the move can be made. */
bool colli_mover_sweep(const mover *m, vec3 from, vec3 move, float *fraction, contact *hit);

/* The same, for a caller that needs only the fraction. */
HOT_INLINE float mover_reach(const mover *m, vec3 from, vec3 move)
{
    float fraction;
    contact hit;
    colli_mover_sweep(m, from, move, &fraction, &hit);
    return fraction;
}

/* Moves in one straight line until something is in the way, and finds the new contacts. On the way
 * it restores any of the skin that has worn away. Returns the fraction that was made. */
float colli_mover_move(mover *m, vec3 move);

/* Whether a surface with about this normal passes through a spot, and blocks from both sides. */
bool colli_mover_finds_wall(const mover *m, vec3 spot, vec3 normal);

/* Fills in the public record of a contact. Its `collider` is left as in piece_name. */
void colli_mover_describe(const mover *m, vec3 at, const contact *c, colli_hit *hit);

/* ---- contacts.c ---- */

/* Finds what the body touches. A piece that lies behind another contact's plane is left out. */
void colli_mover_find_contacts(mover *m);

/* Whether a piece is an inner part of a collider that the body already overlaps. */
bool colli_mover_is_within(const mover *m, const candidate *t);

/* Whether a piece is a triangle narrower than the skin. Rounding may have tipped its plane. */
bool colli_is_sliver(const mover *m, const candidate *t);

/* The smallest gap among the contacts. */
float colli_mover_least_gap(const mover *m);

/* ---- cone.c ---- */

/* The vector nearest to `wish` that points into no plane by more than `give`, a sine. */
vec3 colli_cone_project(const vec3 *normals, uint32_t count, vec3 wish, float give);

/* A move may point slightly into its contacts, since the next move restores the gap. But once a
 * sweep has hit something that was not a contact, the limit is strict. */
static inline float mover_give(const mover *m)
{
    return m->contacts.count == m->contacts.search_count ? CONE_GIVE : CONE_GIVE_STRICT;
}

/* Clips a wish against all of the body's contacts, or against those whose bits are in `chosen`. */
vec3 colli_mover_project(const mover *m, vec3 wish);
vec3 colli_mover_clip(const mover *m, uint32_t chosen, vec3 wish);

/* The point nearest to the origin that is behind no plane by more than `slack`, if there is one. */
bool colli_solve_planes(const colli_plane *planes, uint32_t count, float slack, vec3 *point);

/* ---- recover.c ---- */

static inline bool mover_is_cramped(const mover *m)
{
    return colli_mover_least_gap(m) < CRAMPED_GAP * m->skin;
}

static inline bool mover_overlaps(const mover *m)
{
    return colli_mover_least_gap(m) < -2 * m->noise;
}

#define PUSH_ROUNDS 8
#define MAX_PUSH_PLANES 4

/* Returns a push that takes the body out of what it overlaps, and in front of the given planes.
 * Unless `freely` is set, the push points into no other contact. Returns zero if the body needs no
 * push, or if none would help. */
vec3 colli_mover_way_out(const mover *m, const colli_plane *planes, uint32_t count, bool freely);

/* Pushes the body out of what it overlaps, and into nothing else. Returns whether it is clear. */
bool colli_mover_depenetrate(mover *m);

/* Where to look for a free place. */
typedef struct room_search {
    float spacing; /* of the rings */
    int rings;
    bool anywhere; /* also behind things that the body does not overlap */
    vec3 side;     /* zero, or a unit vector that the way there may not oppose */
} room_search;

/* Moves the body to roughly the nearest free place. Returns false, and stays, if there is none. */
bool colli_mover_search(mover *m, const room_search *search);

/* Depenetrates, or else searches within four times its largest half size. */
bool colli_mover_find_room(mover *m, bool anywhere);

/* ---- slide.c ---- */

typedef struct slide_listener {
    /* Called when the contacts turn `wish` into `way`, with the fraction `left` of the move still
     * to make. It may change the contacts. Returns the wish to go on with, or zero to stop. */
    vec3 (*deflected)(struct slide_listener *self, vec3 wish, vec3 way, float left);
} slide_listener;

/* Slides by a displacement. Returns whether anything was in the way. The listener may be null. */
bool colli_mover_slide_by(mover *m, vec3 wish, slide_listener *listener);

/* Checks the arguments of a public slide, and makes it. The mover's methods, scene, body and bounds
 * must be set, and the rest zero. Each contact's `collider` is left as in piece_name. */
colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result);

/* ---- any_body.c ---- */

/* The normal of the face at a contact. On an edge this differs from the contact's own normal. */
static inline vec3 contact_face_normal(const contact *c)
{
    return colli_surface_normal(&c->with.piece.solid, c->separation.normal);
}

/* Sets a mover's methods, body and bounds. */
void colli_mover_set_body(mover *m, const convex *body);

/* The body's furthest point along a direction, how far that is, and half of its size that way. */
vec3 colli_mover_support(const mover *m, vec3 direction);
float colli_mover_extent(const mover *m, vec3 direction);
float colli_mover_half_size(const mover *m, vec3 direction);

#endif
