#include "support/judge.h"

#include "support/stage.h"

#include <stdlib.h>

#define INSIDE_DEPTH 1e-4
#define JITTER_SIZE 1e-4
#define CREEP_DISTANCE 0.001
#define HALT_RADIUS 0.01
#define HALT_TIME 0.25
#define WINDOW_TICKS 30
#define FREE_WAY 0.25 /* how far a way must be open */
#define ROOM 0.05     /* a way may not close in on anything nearer than this */
#define LATTICE 0.15  /* of the search for a way round */
#define SURELY_WALKABLE (43 * DEGREES)

const char *const fault_names[FAULT_KINDS] = {"inside", "through", "stuck",
                                              "snag",   "jitter",  "creep"};

static const dvec still = {0, 0, 0}, upward = {0, 1, 0};

static void start_window(judge *j)
{
    j->first = j->last = j->low = j->high = j->at;
    j->ticks = 0;
    j->path = 0;
}

static void start_hold(judge *j, const walk_input *input)
{
    j->held = *input;
    j->halt_place = j->at;
    j->halt_time = 0;
    j->windows = j->windows_with_footing = 0;
    start_window(j);
}

judge judge_start(const judged_level *level, const colli_shape *body, dvec at)
{
    judge j = {.level = level, .body = *body, .at = at};
    start_hold(&j, &(walk_input){.dt = 0});
    return j;
}

/* Floods a lattice with a thinner body. Any path of the real one stays within half a cell's
 * diagonal of a chain of lattice points where the thin one fits, so a failed flood is a proof. */
static bool has_way_round(const judge *j, dvec to, double longest)
{
    const colli_shape thin = body_thinned(&j->body, LATTICE);
    const int radius = (int)(longest / LATTICE) + 4, side = 2 * radius + 1, layer = side * side;
    const int neighbours[6] = {1, -1, side, -side, layer, -layer};
    bool *queued = calloc((size_t)layer, (size_t)side), found = false;
    int *queue = calloc((size_t)layer, (size_t)side * sizeof *queue), count = 1;
    if (!queued || !queue) abort();
    queue[0] = radius * (1 + side + layer);
    queued[queue[0]] = true;
    for (int next = 0; next < count && !found; next++) {
        const int cell = queue[next], row = cell / side % side, slice = cell / layer;
        const dvec p =
            d_along(j->at, (dvec){cell % side - radius, row - radius, slice - radius}, LATTICE);
        if (d_length(d_sub(p, j->at)) + d_length(d_sub(p, to)) > longest + 2 * LATTICE ||
            level_gap(j->level, &thin, p, still, 1e-6) <= 0)
            continue;
        found = d_length(d_sub(p, to)) <= LATTICE;
        for (int i = 0; i < 6; i++) {
            if (!queued[cell + neighbours[i]]) queue[count++] = cell + neighbours[i];
            queued[cell + neighbours[i]] = true;
        }
    }
    free(queue);
    free(queued);
    return found;
}

/* The longest path is generous: the walk, the fastest rise or fall, and a step up and down. */
static bool went_through(const judge *j, const walk_input *input, dvec to)
{
    const colli_shape point = colli_shape_sphere(0);
    const double speed = d_length(input->wish) + 6 + GRAVITY * (j->air_time + input->dt);
    return level_gap(j->level, &point, j->at, d_sub(to, j->at), 1e-6) <= 0 &&
           !has_way_round(j, to, speed * input->dt + 0.8);
}

static bool is_walkable(const judged_triangle *t) { return t->normal.y >= cos(SURELY_WALKABLE); }

typedef enum obstacle { NOTHING, WALKABLE_GROUND, WALL } obstacle;

static obstacle worst_obstacle(const judge *j, dvec move)
{
    obstacle worst = NOTHING;
    const double reach = d_length(move) + ROOM;
    for (const judged_triangle *t = NULL; (t = next_near(j->level, t, &j->body, j->at, reach));) {
        double kept = fmin(triangle_gap(t, &j->body, j->at, still, 2 * ROOM) - 1e-5, ROOM);
        if (triangle_gap(t, &j->body, j->at, move, kept) > fmax(kept, 0)) continue;
        if (!is_walkable(t)) return WALL;
        worst = WALKABLE_GROUND;
    }
    return worst;
}

static bool has_free_way(const judge *j, double degrees_off_the_wish)
{
    const double angle = atan2(j->held.wish.z, j->held.wish.x) + degrees_off_the_wish * DEGREES;
    const dvec level = {FREE_WAY * cos(angle), 0, FREE_WAY * sin(angle)};
    const obstacle ahead = worst_obstacle(j, level);
    return ahead == NOTHING ||
           (ahead == WALKABLE_GROUND &&
            worst_obstacle(j, d_along(level, upward, FREE_WAY * tan(SURELY_WALKABLE))) == NOTHING);
}

/* Sliding is a projection, so a walker must move if any way near its wish is free. */
static unsigned check_halt(judge *j, double dt)
{
    j->halt_time += dt;
    if (d_length(j->held.wish) <= 0 || d_length(d_sub(j->at, j->halt_place)) > HALT_RADIUS) {
        j->halt_place = j->at;
        j->halt_time = 0;
    }
    if (j->halt_time < HALT_TIME) return 0;
    j->halt_time = 0;
    if (has_free_way(j, 0)) return 1u << STUCK;
    for (int degrees = -45; degrees <= 45; degrees += 15)
        if (has_free_way(j, degrees)) return 1u << SNAG;
    return 0;
}

/* The contact must point upward too, since a round body may roll off the rim of a flat triangle. */
static bool has_footing(const judge *j)
{
    const double reach = 2 * ROOM, dip = 0.001;
    for (const judged_triangle *t = NULL; (t = next_near(j->level, t, &j->body, j->at, reach));)
        if (!is_walkable(t) && triangle_gap(t, &j->body, j->at, still, reach) < reach) return false;
    double now = level_gap(j->level, &j->body, j->at, still, reach);
    double lower = level_gap(j->level, &j->body, d_along(j->at, upward, -dip), still, reach);
    return now - lower >= dip * cos(SURELY_WALKABLE);
}

/* Jitter is a long path in a small space. The first window of a hold is left for settling. */
static unsigned check_window(judge *j)
{
    const double step = d_length(d_sub(j->at, j->last));
    if (step > JITTER_SIZE) j->path += step, j->last = j->at;
    j->low = d_min(j->low, j->at), j->high = d_max(j->high, j->at);
    if (++j->ticks < WINDOW_TICKS) return 0;

    const bool jumps = j->held.jump > 0, idle = !jumps && d_length(j->held.wish) <= 0;
    const bool jitters = j->windows++ && !jumps && j->path > 3 * d_length(d_sub(j->high, j->low));
    j->windows_with_footing = idle && has_footing(j) ? j->windows_with_footing + 1 : 0;
    const bool creeps = j->windows_with_footing >= 3 &&
                        hypot(j->at.x - j->first.x, j->at.z - j->first.z) > CREEP_DISTANCE;
    start_window(j);
    return (unsigned)jitters << JITTER | (unsigned)creeps << CREEP;
}

unsigned judge_tick(judge *j, const walk_input *input, dvec to, bool grounded)
{
    if (!isfinite(d_length(to))) return 1u << THROUGH;
    if (d_length(d_sub(input->wish, j->held.wish)) + fabs(input->jump - j->held.jump) > 0)
        start_hold(j, input);
    const colli_shape thin = body_thinned(&j->body, INSIDE_DEPTH);
    unsigned faults = level_gap(j->level, &thin, to, still, 1e-6) <= 0 ? 1u << INSIDE : 0;
    if (went_through(j, input, to)) faults |= 1u << THROUGH;
    j->air_time = grounded ? 0 : j->air_time + input->dt;
    j->at = to;
    faults |= check_halt(j, input->dt);
    return faults | check_window(j);
}
