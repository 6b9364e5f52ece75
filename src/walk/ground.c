/* Finding footing, and snapping down to it. */
#include "walk/ground.h"

#define MAX_SNAP_SWEEPS 5

/* A walker may go this many strides while perched. That is enough to finish any step. */
#define MAX_PERCHED_STRIDES 4

/* The flattest contact may be marked NO_WALK. If so, look for a floor among the others. */
static NO_INLINE const contact *prefer_floor(const walker *w, const contact *flattest)
{
    if (!flattest || is_floor(w, flattest)) return flattest;
    for (uint32_t i = 0; i < w->mover.contacts.count; i++)
        if (is_floor(w, &w->mover.contacts.list[i])) return &w->mover.contacts.list[i];
    return flattest;
}

const contact *colli_underfoot(const walker *w)
{
    const contact *best = NULL;
    float best_cosine = 0;
    for (uint32_t i = 0; i < w->mover.contacts.count; i++) {
        const contact *c = &w->mover.contacts.list[i];
        const float cosine = up_cosine(w, c);
        if (cosine > best_cosine) best = c, best_cosine = cosine;
    }
    return w->surface_has ? prefer_floor(w, best) : best;
}

const contact *colli_steep_underfoot(const walker *w)
{
    const contact *under = w->style.flies ? NULL : colli_underfoot(w);
    return under && !is_floor(w, under) && up_cosine(w, under) > VERTICAL_COSINE ? under : NULL;
}

vec3 colli_ground_normal(const walker *w, const contact *c)
{
    /* A round body that touches a stair's edge rolls over it, so use the normal of the tread. */
    const vec3 face = has_round_bottom(c) ? contact_face_normal(c) : c->separation.normal;
    const vec3 normal = height_of(w, face) > up_cosine(w, c) ? face : c->separation.normal;
    return height_of(w, normal) >= w->limits.slope_cosine ? normal : w->mover.up;
}

float colli_touch_height(const walker *w, vec3 at, const contact *c)
{
    const convex *body = c->with.body;
    float cosine = up_cosine(w, c), depth = w->limits.feet_depth;
    if (body->kind == CONVEX_ROUND) depth -= body->radius * (1 - cosine);
    else if (body->kind != CONVEX_ALIGNED_BOX)
        depth = -height_of(w, colli_convex_support(body, v_neg(c->separation.normal)));
    return height_of(w, at) - depth - c->separation.gap * cosine;
}

/* Whether the contacts hold the body between them, although none of them is a floor. */
static bool is_in_crack(const walker *w, const contact *under)
{
    if (w->mover.contacts.count < 2 || up_cosine(w, under) >= LEVEL_COSINE) return false;
    const vec3 downhill = colli_mover_project(&w->mover, v_neg(w->mover.up));
    /* A crack between steep faces may slope as much as a floor does. A crack between gentle slopes
     * that are marked NO_WALK must be level. */
    const bool is_too_steep = up_cosine(w, under) < w->limits.slope_cosine;
    const float max_sine = is_too_steep ? w->limits.slope_sine : CONE_GIVE;
    return v_length_squared(downhill) < max_sine * max_sine;
}

bool colli_find_footing(walker *w)
{
    walk_progress *progress = &w->progress;
    const contact *under = colli_underfoot(w);
    if (!under) return false;
    if (is_floor(w, under)) progress->footing_height = colli_touch_height(w, w->mover.at, under);
    else if (is_in_crack(w, under)) progress->footing_height = feet_height(w);
    else return false;
    progress->perched = false;
    progress->distance_since_footing = 0;
    return true;
}

/* The first steep surface that the body comes to rest on as it drops. */
typedef struct perch {
    bool found;
    bool walked_into; /* The wish points into the surface. */
    vec3 at;
} perch;

/* Slides the body down as gravity would. Returns whether it finds footing at or above `lowest`. */
static bool slide_to_footing(walker *w, vec3 wish, float lowest, perch *first)
{
    mover *m = &w->mover;
    for (int round = 0; round < MAX_SNAP_SWEEPS; round++) {
        const contact *under = colli_underfoot(w);
        if (under && !first->found && up_cosine(w, under) > CONE_GIVE) {
            const float into = -v_dot(under->separation.normal, wish);
            *first = (perch){true, into > CONE_GIVE * v_l1_norm(wish), m->at};
        }
        const vec3 down = colli_mover_project(m, v_neg(m->up));
        const float drop = feet_height(w) + w->limits.max_touch_height - lowest,
                    rate = -height_of(w, down);
        if (drop <= 0 || rate <= 0) break;
        const float fraction = colli_mover_move(m, v_scale(down, drop / rate));
        if (colli_find_footing(w)) return w->progress.footing_height >= lowest;
        if (fraction >= 1) break;
    }
    return false;
}

/* The body walked from `start` to `end`, and then slid down. Did it slide most of the way back? */
static bool undoes_walk(const walker *w, vec3 start, vec3 end, vec3 wish)
{
    const vec3 walked = horizontal(w, v_sub(end, start)), net = v_sub(w->mover.at, start);
    return v_dot(net, wish) <= 0 || v_dot(net, walked) < 0.25f * v_length_squared(walked);
}

bool colli_snap_down(walker *w, vec3 walk_start, vec3 wish, float depth)
{
    mover *m = &w->mover;
    const vec3 start = m->at;
    const walk_progress before = w->progress;
    /* This slide is a trial. It is undone below if the body perches, or finds no footing. */
    perch first = {.found = false};
    const bool landed = slide_to_footing(w, wish, before.footing_height - depth - m->skin, &first);

    bool perches;
    if (!first.walked_into) {
        /* The body is going down a stair. Perch on the edge, so that it rolls off smoothly. */
        perches = first.found && landed;
    } else if (landed) {
        /* Perch if the slide down would undo the walk. Otherwise the body could never advance. */
        perches = undoes_walk(w, walk_start, start, wish);
    } else {
        /* Perch to get over the edge. Limit the distance, or the walker could climb a cliff. */
        perches = !w->style.guards_edges &&
                  before.distance_since_footing < MAX_PERCHED_STRIDES * w->limits.stride;
    }
    if (perches || !landed) colli_go_back(w, perches ? first.at : start, &before);
    if (!perches && !landed) return false;

    w->progress.perched = perches;
    w->progress.stepped += height_of(w, v_sub(m->at, start));
    mark_path(w);
    return true;
}
