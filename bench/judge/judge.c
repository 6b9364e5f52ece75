/* The checks for STUCK, SNAG, JITTER and CREEP. */
#include "judge/judge.h"

#define JITTER_SIZE 1e-4
#define CREEP_DISTANCE 0.001
#define HALT_RADIUS 0.01
#define HALT_TIME 0.25
#define WINDOW_TICKS 30
#define FREE_WAY 0.25 /* how far a way must be open */
#define ROOM 0.05     /* a free way must not approach anything nearer than this */
#define CALM 0.5      /* a thing that moves within this distance may push or block the walker */
#define WALKABLE (43 * DEGREES)

const char *const fault_names[FAULT_KINDS] = {"inside", "through", "stuck", "snag",
                                              "jitter", "creep",   "crush", "report"};

static const vec still = {0, 0, 0};

static void start_hold(judge *j, const walk_input *input)
{
    j->held = *input;
    j->carried = still;
    j->halt_place = j->last.at;
    j->halt_time = 0;
    j->window = span_start(j->last.at, greater(JITTER_SIZE, 2 * j->scene->grain));
    j->windows = j->windows_with_footing = 0;
    j->charged = 0;
}

judge judge_start(const surroundings *scene, const walker_body *body, vec at)
{
    judge j = {.scene = scene, .body = *body, .last.at = at};
    start_hold(&j, &(walk_input){.dt = 0});
    return j;
}

static bool is_walkable(const solid *s, parting apart)
{
    return (s->kind == SOLID_TRIANGLE ? triangle_normal(s) : apart.normal).y >= cos(WALKABLE);
}

typedef enum obstacle { NOTHING, WALKABLE_GROUND, WALL } obstacle;

static obstacle worst_obstacle(const judge *j, vec move)
{
    obstacle worst = NOTHING;
    const solid_list near = solids_near(j->scene, &j->body, j->last.at, move, ROOM);
    for (size_t i = 0; i < near.count; i++) {
        const solid *s = near.at[i];
        if (!judge_is_hard(j, s) && s->thing->role != ROLE_ONE_WAY) continue;
        for (const solid *part = j->body.parts; part < j->body.parts + j->body.count; part++) {
            const parting now = solid_parting(part, j->last.at, still, s, 2 * ROOM);
            const double kept = fmin(now.gap - 1e-5, ROOM);
            if (solid_parting(part, j->last.at, move, s, kept).gap > fmax(kept, 0)) continue;
            if (s->kind != SOLID_TRIANGLE || !is_walkable(s, now)) return WALL;
            worst = WALKABLE_GROUND;
        }
    }
    return worst;
}

static bool has_free_way(const judge *j, double degrees_off_the_wish)
{
    const vec way = turn(scale(unit(j->held.wish), FREE_WAY), degrees_off_the_wish * DEGREES);
    const obstacle ahead = worst_obstacle(j, way);
    return ahead == NOTHING ||
           (ahead == WALKABLE_GROUND && !j->held.flies &&
            worst_obstacle(j, add(way, up(FREE_WAY * tan(WALKABLE)))) == NOTHING);
}

/* Sliding is a projection, so a walker must move if any way near its wish is free. */
static unsigned check_halt(judge *j, vec place, double dt)
{
    j->halt_time += fmin(dt, 1.0 / 60);
    if (length(j->held.wish) <= 0 || distance(place, j->halt_place) > HALT_RADIUS) {
        j->halt_place = place;
        j->halt_time = 0;
    }
    if (j->halt_time < HALT_TIME) return 0;
    j->halt_time = 0;
    if (has_free_way(j, 0)) return 1u << STUCK;
    for (int degrees = -45; degrees <= 45; degrees += 15)
        if (has_free_way(j, degrees)) return 1u << SNAG;
    return 0;
}

/* Whether the walker rests on walkable ground alone. The contact normal must point upward too,
 * since a round body may roll off the rim of a flat triangle. */
static bool has_footing(const judge *j)
{
    const double reach = 2 * ROOM, dip = 0.001;
    const vec at = j->last.at;
    const solid_list near = solids_near(j->scene, &j->body, at, still, reach);
    for (size_t i = 0; i < near.count; i++) {
        const parting apart = body_parting(&j->body, at, still, near.at[i], reach);
        if (judge_is_hard(j, near.at[i]) && apart.gap < reach && !is_walkable(near.at[i], apart))
            return false;
    }
    return judge_gap(j, &j->body, at, still, reach) -
               judge_gap(j, &j->body, add(at, up(-dip)), still, reach) >=
           dip * cos(WALKABLE);
}

/* Jitter is a long path in a small space. The first window after the input changes is skipped, so
 * that the walker can settle. */
static unsigned check_window(judge *j, vec place)
{
    span *window = &j->window;
    span_add(window, place);
    if (window->steps < WINDOW_TICKS) return 0;
    const bool jumps = j->held.jump > 0, idle = !jumps && length(j->held.wish) <= 0;
    const bool jitters = j->windows++ && !jumps && window->path > 3 * span_extent(window);
    j->windows_with_footing = idle && has_footing(j) ? j->windows_with_footing + 1 : 0;
    const bool creeps = j->windows_with_footing >= 3 && length(flat(sub(place, window->first))) >
                                                            CREEP_DISTANCE + 2 * j->scene->grain;
    *window = span_start(place, window->noise);
    return (unsigned)jitters << JITTER | (unsigned)creeps << CREEP;
}

/* Whether anything near the walker moves relative to its ground. */
static bool is_disturbed(const judge *j, vec at, const thing *ground)
{
    const solid_list near = solids_near(j->scene, &j->body, at, still, CALM);
    for (size_t i = 0; i < near.count; i++) {
        const thing *t = near.at[i]->thing;
        if ((!t || (t != j->self && t->role != ROLE_TRIGGER)) &&
            distance(thing_carry(t, at), thing_carry(ground, at)) > 0.1 * JITTER_SIZE)
            return true;
    }
    /* On ground that tilts, its feet must shift as it rises onto an edge. */
    return ground && distance(ground->now.axes[1], ground->before.axes[1]) > 0;
}

unsigned judge_tick(judge *j, const walk_input *input, const walk_outcome *outcome)
{
    if (!is_finite(outcome->at)) return 1u << THROUGH;
    unsigned faults = judge_solids(j, input, outcome);
    const thing *ground = j->last.grounded ? j->last.ground : NULL;
    if (distance(input->wish, j->held.wish) + fabs(input->jump - j->held.jump) > 0 ||
        input->flies != j->held.flies)
        start_hold(j, input);
    j->carried = add(j->carried, sub(thing_carry(ground, j->last.at), j->last.at));
    j->air_time = outcome->grounded || input->flies ? 0 : j->air_time + input->dt;
    j->last = *outcome;
    if (outcome->crushed || input->momentum > 0 || is_disturbed(j, outcome->at, ground)) {
        start_hold(j, input);
        return faults;
    }
    const vec place = sub(outcome->at, j->carried);
    const unsigned lasting = check_halt(j, place, input->dt) | check_window(j, place);
    faults |= lasting & ~j->charged;
    j->charged |= lasting;
    return faults;
}

unsigned judge_new_body(judge *j, const walker_body *body, vec at)
{
    const walker_body thin = body_thinned(body, j->scene->give + j->scene->grain);
    j->body = *body;
    j->last.at = at;
    start_hold(j, &j->held);
    return !j->last.crushed && judge_gap(j, &thin, at, still, 1e-6) <= 0 ? 1u << INSIDE : 0;
}
