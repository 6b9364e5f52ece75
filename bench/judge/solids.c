/* The checks for INSIDE, THROUGH, FALSE_CRUSH and FALSE_REPORT. */
#include "judge/judge.h"

#include <stdlib.h>

#define TOUCH 0.02 /* the most that a player would not notice */
#define FASTEST_JUMP 6.0
#define JUDGED_GRAVITY 20.0
#define STEP_AND_SNAP 0.8

/* The search for a way round floods a lattice with a thinner body. Any path of the real body stays
 * within half a cell's diagonal of a chain of lattice points, and the thin body fits at all of
 * those even if the real one scraped 3 cm deep. So a failed flood is a proof. */
#define LATTICE 0.15
#define THINNER 0.16
#define LONGEST_FLOOD 12.0

static const vec still = {0, 0, 0};

parting body_parting(const walker_body *body, vec at, vec move, const solid *other, double enough)
{
    parting least = {INFINITY, {0, 1, 0}};
    for (int i = 0; i < body->count; i++) {
        const parting p = solid_parting(&body->parts[i], at, move, other, enough);
        if (p.gap < least.gap) least = p;
    }
    return least;
}

walker_body body_thinned(const walker_body *body, double margin)
{
    walker_body thin = *body;
    for (int i = 0; i < body->count; i++) thin.parts[i] = solid_thinned(&body->parts[i], margin);
    return thin;
}

solid_list solids_near(const surroundings *scene, const walker_body *body, vec at, vec move,
                       double reach)
{
    vec low = body->parts->low, high = body->parts->high;
    for (int i = 1; i < body->count; i++) {
        low = lowest(low, body->parts[i].low);
        high = highest(high, body->parts[i].high);
    }
    return scene->near(scene->user, add(add(at, low), sub(lowest(move, still), splat(reach))),
                       add(add(at, high), add(highest(move, still), splat(reach))));
}

bool judge_is_hard(const judge *j, const solid *s)
{
    return !s->thing || s->thing->role == ROLE_WALL ||
           (s->thing->role == ROLE_WALKER && s->thing != j->self);
}

double judge_gap(const judge *j, const walker_body *body, vec at, vec move, double enough)
{
    const solid_list near = solids_near(j->scene, body, at, move, enough);
    for (size_t i = 0; i < near.count; i++)
        if (judge_is_hard(j, near.at[i]))
            enough = fmin(enough, body_parting(body, at, move, near.at[i], enough).gap);
    return enough;
}

vec thing_carry(const thing *t, vec point)
{
    return t ? pose_point(&t->now, pose_own_point(&t->before, point)) : point;
}

/* Whether a solid must block a body that comes from `from`. */
static bool binds(const judge *j, const solid *s, vec from)
{
    return judge_is_hard(j, s) && (!j->scene->one_sided || s->kind != SOLID_TRIANGLE ||
                                   dot(triangle_normal(s), sub(from, s->place.position)) > 0);
}

static bool meets_thing(const judge *j, const walker_body *body, vec at, vec move, const thing *t,
                        vec from)
{
    const solid_list near = solids_near(j->scene, body, at, move, 0);
    for (size_t i = 0; i < near.count; i++)
        if (near.at[i]->thing == t && binds(j, near.at[i], from) &&
            body_parting(body, at, move, near.at[i], 1e-6).gap <= 0)
            return true;
    return false;
}

static bool has_way_round(const judge *j, const thing *t, vec from, vec to, double longest)
{
    if (distance(from, to) > longest) return false;
    if (longest > LONGEST_FLOOD) return true;
    walker_body thin = body_thinned(&j->body, THINNER);
    thin.count = 1;
    const int radius = (int)(longest / LATTICE) + 4, side = 2 * radius + 1, layer = side * side;
    const int neighbours[6] = {1, -1, side, -side, layer, -layer};
    bool *queued = calloc((size_t)layer, (size_t)side), found = false;
    int *queue = calloc((size_t)layer, (size_t)side * sizeof *queue), count = 1;
    if (!queued || !queue) abort();
    queue[0] = radius * (1 + side + layer);
    queued[queue[0]] = true;
    for (int next = 0; next < count && !found; next++) {
        const int cell = queue[next], row = cell / side % side, slice = cell / layer;
        const vec p =
            along(from, (vec){cell % side - radius, row - radius, slice - radius}, LATTICE);
        if (distance(p, from) + distance(p, to) > longest + 2 * THINNER ||
            meets_thing(j, &thin, p, still, t, from))
            continue;
        found = distance(p, to) <= LATTICE;
        for (int i = 0; i < 6; i++) {
            if (!queued[cell + neighbours[i]]) queue[count++] = cell + neighbours[i];
            queued[cell + neighbours[i]] = true;
        }
    }
    free(queue);
    free(queued);
    return found;
}

/* Whether the body's centre crossed a thing, or the level, with no way round. The path is relative
 * to the thing, so a thing that passes through the body counts too. The way round may be as long as
 * the walk, the fastest rise or fall, a step up and down, and a push together. */
static bool went_through(const judge *j, const walk_input *input, vec to, const thing *t)
{
    const walker_body centre = {{solid_make(SOLID_CAPSULE, still, pose_make(still, up(1), 0))}, 1};
    const vec from = thing_carry(t, j->last.at);
    const double speed = length(input->wish) + input->momentum + FASTEST_JUMP +
                         JUDGED_GRAVITY * (j->air_time + input->dt);
    const double carried =
        distance(from, j->last.at) + distance(thing_carry(j->last.ground, to), to);
    return meets_thing(j, &centre, from, sub(to, from), t, from) &&
           !has_way_round(j, t, from, to, speed * input->dt + STEP_AND_SNAP + carried);
}

/* A body that was clear above the middle part of a one-way top must not end in it, unless something
 * else has pressed it down: a one-way surface crushes nobody. */
static bool sank_into(const judge *j, const walker_body *thin, vec to, const solid *top)
{
    const solid centre = solid_make(SOLID_CAPSULE, still, pose_make(still, up(1), 0));
    const vec from = thing_carry(top->thing, j->last.at);
    const parting was = body_parting(&j->body, from, still, top, INFINITY);
    return was.gap > j->scene->give && was.normal.y > 0.999 &&
           body_parting(thin, to, still, top, 1e-6).gap <= 0 &&
           solid_parting(&centre, from, up(-3), top, 1e-6).gap <= 0 &&
           solid_parting(&centre, to, up(-2), top, 1e-6).gap <= 0;
}

/* Whether a crushed body could have gone straight to a free place within twice the length of the
 * push, touching nothing but its crusher. A way against the crusher's motion must miss the crusher
 * too. */
static bool had_way_out(const judge *j, const thing *crusher)
{
    const vec from = j->last.at, carried = thing_carry(crusher, from), push = sub(carried, from);
    const double reach = 2 * fmin(length(push), 0.15) + TOUCH;
    for (int i = 0; i < 16; i++) {
        const vec way = scale(heading(i * PI / 8), reach);
        if (dot(way, push) < -0.5 * reach * length(push) &&
            meets_thing(j, &j->body, carried, sub(way, push), crusher, from))
            continue;
        bool free = judge_gap(j, &j->body, add(from, way), still, TOUCH) > 0.2 * TOUCH;
        const solid_list near = solids_near(j->scene, &j->body, from, way, TOUCH);
        for (size_t k = 0; free && k < near.count; k++)
            free = near.at[k]->thing == crusher || !judge_is_hard(j, near.at[k]) ||
                   body_parting(&j->body, from, way, near.at[k], TOUCH).gap > 0.1 * TOUCH;
        if (free) return true;
    }
    return false;
}

#define MOST_THINGS_NEAR 64

unsigned judge_solids(const judge *j, const walk_input *input, const walk_outcome *outcome)
{
    const vec to = outcome->at;
    const walker_body thin = body_thinned(&j->body, j->scene->give + j->scene->grain);
    const bool was_or_is_crushed = outcome->crushed || j->last.crushed;
    const thing *things[MOST_THINGS_NEAR] = {NULL};
    size_t thing_count = 1;
    bool has_ground = !outcome->grounded || j->scene->one_sided, has_crusher = !outcome->crushed;
    bool sank = false;
    unsigned faults = 0;
    const solid_list near = solids_near(j->scene, &j->body, j->last.at, sub(to, j->last.at), 0.5);
    for (size_t i = 0; i < near.count; i++) {
        const solid *s = near.at[i];
        const thing *t = s->thing;
        if (t && t != things[thing_count - 1] && thing_count < MOST_THINGS_NEAR)
            things[thing_count++] = t;
        const double gap = body_parting(&j->body, to, still, s, TOUCH).gap;
        has_ground |= t == outcome->ground && gap < TOUCH;
        has_crusher |= t == outcome->crusher && gap < j->scene->give;
        if (gap > 0) continue;
        if (t && t->role == ROLE_ONE_WAY && !input->drops && !was_or_is_crushed &&
            sank_into(j, &thin, to, s))
            sank = true;
        if (binds(j, s, j->last.at) && !(outcome->crushed && t) &&
            body_parting(&thin, to, still, s, 1e-6).gap <= 0)
            faults |= 1u << INSIDE;
    }
    if (sank && judge_gap(j, &j->body, to, up(0.3), TOUCH) >= TOUCH) faults |= 1u << THROUGH;
    for (size_t i = 0; i < thing_count; i++)
        if (!(things[i] && was_or_is_crushed) && went_through(j, input, to, things[i]))
            faults |= 1u << THROUGH;
    /* If the ground is another walker, that one may have moved away since. */
    has_ground |= outcome->ground && outcome->ground->role == ROLE_WALKER;
    if (!has_ground || !has_crusher) faults |= 1u << FALSE_REPORT;
    if (outcome->crushed && !j->last.crushed && !j->self && had_way_out(j, outcome->crusher))
        faults |= 1u << FALSE_CRUSH;
    return faults;
}
