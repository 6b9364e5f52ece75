/* A walker is a body that moves on the ground and through the air, among obstacles that stand
 * still. Start reading at move.c. These words are used throughout:
 *
 *   owner    The code that uses the walker.
 *   wish     The horizontal displacement that the owner asks for.
 *   skin     The small gap that the body keeps from everything.
 *   sweep    A test of how far the body can go in a straight line.
 *   contact  A surface about one skin away. Its normal points at the body.
 *   floor    A contact that is flat enough to stand on, and not marked NO_WALK.
 *   steep    Any contact that is not a floor.
 *   footing  A place to stand: a floor, or a crack between two steep faces.
 *   perched  Held up by a steep contact for a moment, as a capsule is on the edge of a stair.
 *   snap     A move down to the ground, which keeps the walker on stairs and slopes.
 *
 * Heights are measured along `mover.up`, and "horizontal" means at right angles to that. */
#ifndef COLLI_SRC_WALKER_H
#define COLLI_SRC_WALKER_H

#include "slide/mover.h"

/* Each is the cosine of the angle between a normal and up. */
#define VERTICAL_COSINE 0.02f  /* A wall is vertical if its cosine is within this of zero. */
#define LEVEL_COSINE 0.999999f /* A surface is level if its cosine is above this. */
#define CEILING_COSINE (-0.5f) /* A surface is a ceiling if its cosine is below this. */

/* On a face, a contact has the face's normal. On an edge it does not. Two normals count as the same
 * if the cosine between them is above this. */
#define ON_FACE_COSINE 0.999f

#define MAX_PATH_POINTS 40

typedef struct walk_limits {
    float slope_cosine, slope_sine; /* of the steepest floor's angle */
    float step_height, snap_distance;
    float feet_depth; /* from the body's position down to its lowest point */
    float stride;     /* how far past a stair's edge the walker looks for the tread */
    /* A capsule touches a slope a little above its feet. This is that height on the steepest floor.
     */
    float max_touch_height;
} walk_limits;

/* The state that changes as the walker moves. */
typedef struct walk_progress {
    float footing_height;         /* of the last footing */
    float distance_since_footing; /* how far the walker has gone since it left that footing */
    float stepped;                /* the height gained or lost by steps and snaps */
    bool perched;
    uint32_t path_count;
} walk_progress;

typedef struct walk_style {
    bool snaps;        /* Follow the ground down slopes and stairs. */
    bool guards_edges; /* Stop at a drop that is too deep to snap down. */
    bool steps_in_air;
    bool pushes;      /* The owner may push obstacles out of the way. */
    bool flies;       /* Slide along everything, and never land. */
    bool slope_speed; /* Measure the walk's length along the slope, and not horizontally. */
    bool glides;      /* In the air, slide freely, even up a steep slope. */
} walk_style;

/* A contact that blocked the move, and the body's position at that moment. */
typedef struct blocker {
    bool was_hit; /* Until this is set, the other fields mean nothing. */
    vec3 at;
    contact contact;
} blocker;

typedef enum surface_rule { SURFACE_NO_WALK, SURFACE_NO_STEP } surface_rule;

typedef struct walker {
    mover mover; /* the body, its position `at`, and its contacts there */
    walk_limits limits;
    walk_progress progress;
    walk_style style;

    /* Asks the owner whether a surface is marked with a rule. May be null. */
    bool (*surface_has)(const struct walker *w, const contact *c, surface_rule rule);
    /* Asks the owner to push away whatever blocks the wish. Returns whether anything moved. May be
     * null. */
    bool (*push)(struct walker *w, vec3 wish);

    /* With snapping off, the walker follows the ground down by at most this distance. If the ground
     * drops further, the walker leaves it. */
    float max_descent;

    /* The results of a move, for the owner. */
    vec3 clipped_move; /* the move, less the part that the contacts blocked */
    blocker last_wall, last_ceiling;
    vec3 path[MAX_PATH_POINTS]; /* where the body was after each sweep or step */
} walker;

HOT_INLINE float height_of(const walker *w, vec3 v) { return v_dot(v, w->mover.up); }
static inline vec3 horizontal(const walker *w, vec3 v) { return v_across(v, w->mover.up); }

static inline float feet_height(const walker *w)
{
    return height_of(w, w->mover.at) - w->limits.feet_depth;
}

/* 1 for a flat floor, 0 for a vertical wall and -1 for a flat ceiling. */
ALWAYS_INLINE float up_cosine(const walker *w, const contact *c)
{
    return height_of(w, c->separation.normal);
}

/* The normal that a contact would have if it were a vertical wall. */
static inline vec3 as_vertical_wall(const walker *w, const contact *c)
{
    return colli_unit(horizontal(w, c->separation.normal));
}

/* The height of the highest point of the triangle or solid that a contact belongs to. */
static inline float top_of(const walker *w, const contact *c)
{
    return colli_convex_extent(&c->with.piece.solid, w->mover.up);
}

HOT_INLINE bool surface_has(const walker *w, const contact *c, surface_rule rule)
{
    return w->surface_has && w->surface_has(w, c, rule);
}

static inline bool is_floor(const walker *w, const contact *c)
{
    return up_cosine(w, c) >= w->limits.slope_cosine && !surface_has(w, c, SURFACE_NO_WALK);
}

static inline bool is_ceiling(const walker *w, const contact *c)
{
    return up_cosine(w, c) < CEILING_COSINE;
}

static inline bool is_on_face(const contact *c)
{
    return v_dot(c->separation.normal, contact_face_normal(c)) > ON_FACE_COSINE;
}

/* Whether the body rolls over edges, as a capsule does and a box does not. */
static inline bool has_round_bottom(const contact *c)
{
    const convex_kind kind = c->with.body->kind;
    return kind != CONVEX_ALIGNED_BOX && kind != CONVEX_BOX && kind != CONVEX_CYLINDER;
}

/* Adds the body's position to the path. A full path has its last point replaced. */
static inline void mark_path(walker *w)
{
    if (w->progress.path_count < MAX_PATH_POINTS) w->progress.path_count++;
    w->path[w->progress.path_count - 1] = w->mover.at;
}

/* Puts the walker back to an earlier position and progress. */
void colli_go_back(walker *w, vec3 at, const walk_progress *progress);

#endif
