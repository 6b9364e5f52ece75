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

typedef struct target {
    piece piece;
    colli_plane face;
} target;

typedef struct contact {
    clearance apart;
    float level; /* along the normal, where the piece ends */
    bool grazes; /* while contacts are being found: it only hides others */
    target with;
} contact;

/* The first `found` depend on the body's place alone. The rest are hits that none of them explain.
 */
typedef struct contacts {
    uint32_t count, found;
    contact list[COLLI_MAX_CONTACTS];
} contacts;

struct mover;

/* How a body meets pieces. A program that slides only boxes links none of the general methods. */
typedef struct body_methods {
    gauge *measure;
    clearance (*from_plane)(const convex *body, vec3 at, const colli_plane *face);

    float (*extent)(const convex *solid, vec3 direction);
    void (*witness)(const convex *body, vec3 at, const contact *c, colli_hit *hit);
    colli_plane (*face)(const convex *triangle);
    bool (*one_way_blocks)(const struct mover *m, const piece *p, const clearance *c);
    void (*tell_watcher)(const struct mover *m, vec3 from, vec3 move, float fraction,
                         const contact *hit);
    void (*prefer_face)(const struct mover *m, vec3 at, const target *t, float least, clearance *c);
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
    void (*meet)(struct probe *self, const target *t);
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
    void (*offer)(const struct mover *self, probe *p); /* colli_mover_stream, or a cache's */
    struct nearby *cache;
    const sweep_watcher *watcher;
    convex body;
    vec3 middle, half; /* of the body's bounds */
    vec3 up;           /* zero if no direction is special */
    vec3 origin, at;   /* the body is at origin + at; everything else is relative to `origin` */
    float skin, noise;
    uint32_t skip_materials;
    uint32_t ignored[2]; /* as in piece_name::collider */
    bool passes_one_way;
    bool leaving; /* sweeps pass through what the body overlaps already */
    contacts touching;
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

/* Whether a piece counts at all, and whether it does at a contact. */
static inline bool mover_sees(const mover *m, const piece *p)
{
    return !p->name.collider ||
           (p->name.collider != m->ignored[0] && p->name.collider != m->ignored[1]);
}

HOT_INLINE bool mover_blocked_by(const mover *m, const piece *p, const clearance *c)
{
    return v_is_zero(p->front) || m->methods->one_way_blocks(m, p, c);
}

/* Where a box at `at` meets the edge of a face, takes the face's plane if that parts them too, by
 * more than `least` of the skin. */
HOT_INLINE void mover_prefer_face(const mover *m, vec3 at, const target *t, float least,
                                  clearance *c)
{
    if (m->body.kind == CONVEX_ALIGNED_BOX && !v_is_zero(t->face.normal))
        m->methods->prefer_face(m, at, t, least, c);
}

/* Where a move from `from` must stop, if it must. It changes nothing. */
bool colli_mover_sweep(const mover *m, vec3 from, vec3 move, float *fraction, contact *hit);

/* Moves in one straight line, giving back lost gap on the way, and finds the new contacts.
 * Returns the fraction made. */
float colli_mover_leg(mover *m, vec3 move);

/* A contact as the caller sees it, but for its collider's id. */
void colli_mover_describe(const mover *m, vec3 at, const contact *c, colli_hit *hit);

/* ---- contacts.c ---- */

/* Finds what the body touches, less what lies behind a nearer contact's plane. */
void colli_mover_touch(mover *m);

/* Whether a piece lies behind the plane of something that the body overlaps, as its inside does. */
bool colli_mover_is_within(const mover *m, const piece *p);

/* The smallest gap among the contacts. */
float colli_mover_least_gap(const mover *m);

/* ---- cone.c ---- */

/* The vector nearest to `wish` that points into no plane by more than `give`, a sine. */
vec3 colli_cone_project(const vec3 *normals, uint32_t count, vec3 wish, float give);

/* Lost gap is given back, so planes may give a little, until a hit shows that they do not. */
static inline float mover_give(const mover *m)
{
    return m->touching.count == m->touching.found ? CONE_GIVE : CONE_GIVE_STRICT;
}

vec3 colli_mover_project(const mover *m, vec3 wish);

/* ---- recover.c ---- */

static inline bool mover_is_cramped(const mover *m)
{
    return f_less(colli_mover_least_gap(m), CRAMPED_GAP * m->skin);
}

/* May turn the contacts that overlap toward a better way out than the shortest. */
typedef void contact_aimer(mover *m, void *context);

/* Pushes the body out of what it overlaps, and into nothing else. False if it overlaps still.
 * `aim` may be null. */
bool colli_mover_push_out(mover *m, contact_aimer *aim, void *context);

/* As colli_mover_push_out, and then searches around. Unless `anywhere`, only for places that it
 * can reach through nothing but what it overlaps. On failure it stays where it was. */
bool colli_mover_find_room(mover *m, bool anywhere);

/* ---- slide.c ---- */

/* The whole of a public slide, for a mover whose methods, scene, body and bounds are set and whose
 * other fields are zero. The contacts' `collider` is left as in piece_name. */
colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result);

/* ---- any_body.c ---- */

/* Sets a mover's methods, body and bounds. */
void colli_mover_set_body(mover *m, const convex *body);

#endif
