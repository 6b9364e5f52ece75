/* The one solver: a body, where it is, and what it touches there.
 *
 *     obstacle |<-- inner -->|<-- inner -->|   A body rests at the skin. A move is a hit only if it
 *              |<--------- skin ---------->|   would come nearer than `inner`, and then stops at
 * the skin. So a flush neighbour is never hit. */
#ifndef COLLI_SRC_MOVER_H
#define COLLI_SRC_MOVER_H

#include "geometry/geometry.h"
#include "shape/sweep.h"

#include <colli/slide.h>

/* Of the skin. A sweep stops within the tolerance of its aim, and looks as far as its reach: past
 * the inner gap, yet short of the floor that a body glides over. */
#define SWEEP_TOLERANCE 0.02f
#define SWEEP_REACH 0.625f

/* Of the skin: a contact is within the reach, and is searched for a little further out. */
#define TOUCH_REACH 1.1f
#define TOUCH_SEARCH 1.25f

/* Of the skin: how far aside a box looks for a face to slide on in place of a sliver's. */
#define BOX_TOUCH_SEARCH 3.0f

/* Of the skin: no move leaves a gap this small, so something else has, and the body is pushed out.
 */
#define CRAMPED_GAP 0.25f

/* Sines. A move may point into a plane by the give, since walls that are parallel but for rounding
 * must not pinch; the strict one is rounding alone. Planes nearer to parallel than the crease's
 * have no crease to follow. */
#define CONE_GIVE 1e-3f
#define CONE_GIVE_STRICT (4 * FLOAT_STEP)
#define CREASE_SINE 1e-3f

/* Of the wish: a slide that is slower is rest. */
#define MIN_SLIDE_FRACTION 1e-3f

/* A piece, and the convex part of the body that is to meet it. */
typedef struct candidate {
    piece piece;
    colli_plane face;
    const convex *body;
} candidate;

typedef struct contact {
    clearance separation;
    float level; /* along the normal, where the piece ends */
    /* While contacts are being found: it only hides others; and it is out of reach itself. */
    bool grazes, remote;
    candidate with;
} contact;

/* The first `found` depend on the body's place alone. The rest are hits that none of them explain.
 */
typedef struct contact_list {
    uint32_t count, found;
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
    void (*tell_watcher)(const struct mover *m, vec3 from, vec3 move, float fraction,
                         const contact *hit);
    void (*prefer_face)(const struct mover *m, vec3 at, const candidate *t, float least,
                        clearance *c);
} body_methods;

extern const body_methods colli_any_body;

/* Told of each sweep, in world coordinates, with a null hit if it went free. */
typedef struct sweep_watcher {
    void (*swept)(const struct sweep_watcher *self, vec3 from, vec3 move, const colli_hit *hit);
} sweep_watcher;

/* A visit on behalf of a mover. Pieces that stay further than `reach` from the body may be left
 * out. */
typedef struct probe {
    visitor base;
    void (*meet)(struct probe *self, const candidate *t);
    const struct mover *mover;
    vec3 at;
    float reach;
    /* What `meet` last measured, and from where. It holds from anywhere, so a cache can keep it. */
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
    convex body;        /* for a compound, only a box around it */
    vec3 middle, half;  /* of the body's bounds */
    vec3 up;            /* zero if no direction is special */
    float floor_cosine; /* a contact that faces up this much lifts the body, and never shifts it */
    vec3 origin, at;    /* the body is at origin + at; everything else is relative to `origin` */
    float skin;
    float noise;         /* the most rounding error in a distance, over this move */
    float one_way_depth; /* a one-way piece blocks until it is this far inside, beyond the noise */
    uint32_t skip_materials;
    bool passes_one_way;
    bool leaving; /* sweeps pass through what the body overlaps already */
    contact_list contacts;
} mover;

static inline float mover_inner(const mover *m) { return 0.5f * m->skin; }

HOT_INLINE clearance mover_from_plane(const mover *m, vec3 at, const colli_plane *face)
{
    return m->body.kind == CONVEX_ROUND ? round_from_plane(&m->body, at, face)
                                        : m->methods->from_plane(&m->body, at, face);
}

/* ---- mover.c ---- */

/* The skin for a body of these half sizes, if the caller names none. */
float colli_default_skin(vec3 half);

/* Sets the skin and the noise, for a body that stays within `range` of the origin. */
void colli_mover_set_skin(mover *m, float skin, float range);

void colli_mover_stream(const mover *m, probe *p);

/* Whether a piece counts at a contact. */
HOT_INLINE bool mover_blocked_by(const mover *m, const piece *p, const clearance *c)
{
    return v_is_zero(p->front) || m->methods->one_way_blocks(m, p, c);
}

/* Where a box at `at` meets the edge of a face, takes the face's plane if that parts them too, by
 * more than `least` of the skin. */
HOT_INLINE void mover_prefer_face(const mover *m, vec3 at, const candidate *t, float least,
                                  clearance *c)
{
    if (m->body.kind == CONVEX_ALIGNED_BOX && (!v_is_zero(t->face.normal) || t->piece.solid.planes))
        m->methods->prefer_face(m, at, t, least, c);
}

/* Where a move from `from` must stop, if it must. It changes nothing. */
bool colli_mover_sweep(const mover *m, vec3 from, vec3 move, float *fraction, contact *hit);

/* Moves in one straight line, giving back lost gap on the way, and finds the new contacts.
 * Returns the fraction made. */
float colli_mover_move(mover *m, vec3 move);

/* A contact as the caller sees it, but for its collider's id. */
void colli_mover_describe(const mover *m, vec3 at, const contact *c, colli_hit *hit);

/* ---- contacts.c ---- */

/* Finds what the body touches, less what lies behind a nearer contact's plane. */
void colli_mover_find_contacts(mover *m);

/* Whether a piece lies behind the plane of something that the body overlaps, as its inside does. */
bool colli_mover_is_within(const mover *m, const candidate *t);

/* Whether a piece is a triangle narrower than the skin, whose plane says little. */
bool colli_is_sliver(const mover *m, const candidate *t);

/* The smallest gap among the contacts. */
float colli_mover_least_gap(const mover *m);

/* ---- cone.c ---- */

/* The vector nearest to `wish` that points into no plane by more than `give`, a sine. */
vec3 colli_cone_project(const vec3 *normals, uint32_t count, vec3 wish, float give);

/* Lost gap is given back, so planes may give a little, until a hit shows that they do not. */
static inline float mover_give(const mover *m)
{
    return m->contacts.count == m->contacts.found ? CONE_GIVE : CONE_GIVE_STRICT;
}

vec3 colli_mover_project(const mover *m, vec3 wish);

/* The point nearest to the origin that is behind no plane by more than `slack`, if there is one. */
bool colli_solve_planes(const colli_plane *planes, uint32_t count, float slack, vec3 *point);

/* ---- recover.c ---- */

static inline bool mover_is_cramped(const mover *m)
{
    return f_less(colli_mover_least_gap(m), CRAMPED_GAP * m->skin);
}

static inline bool mover_overlaps(const mover *m)
{
    return f_less(colli_mover_least_gap(m), -2 * m->noise);
}

#define PUSH_ROUNDS 8
#define MAX_PUSH_PLANES 4

/* The next push toward a place that is out of what it overlaps, and in front of some planes in the
 * space of `at`. Unless `freely`, it goes into no other contact. Zero if there is no such place
 * nearby, or if it is there already. */
vec3 colli_mover_way_out(const mover *m, const colli_plane *planes, uint32_t count, bool freely);

/* Pushes the body out of what it overlaps, and into nothing else. False if it overlaps still. */
bool colli_mover_depenetrate(mover *m);

/* Where to look for a free place. */
typedef struct room_search {
    float spacing; /* of the rings */
    int rings;
    bool anywhere; /* also behind things that the body does not overlap */
    vec3 side;     /* zero, or a unit vector that the way there may not oppose */
} room_search;

/* Goes to about the nearest free place, or else stays where it is. */
bool colli_mover_search(mover *m, const room_search *search);

/* Depenetrates, or else searches within four times its largest half size. */
bool colli_mover_find_room(mover *m, bool anywhere);

/* ---- slide.c ---- */

/* Slides by a displacement, and returns whether anything was in the way. */
bool colli_mover_slide_by(mover *m, vec3 move);

/* The whole of a public slide, for a mover whose methods, scene, body and bounds are set and whose
 * other fields are zero. The contacts' `collider` is left as in piece_name. */
colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result);

/* ---- any_body.c ---- */

/* Sets a mover's methods, body and bounds. */
void colli_mover_set_body(mover *m, const convex *body);

#endif
