#include "judge/proof.h"

#include "judge/rules.h"
#include "support.h"

#include <stdlib.h>

overlap prove_overlap(world *w, const subject_shape *body, vec from, vec to)
{
    overlap result = {0};
    double depth_behind = 0;
    triangle_list near = world_near(w, body, to, 0);
    for (uint32_t i = 0; i < near.count; i++) {
        const triangle *t = near.at[i];
        double depth = -triangle_clearance(t, body, to);
        if (faces_toward(t, from)) {
            result.depth = greater(result.depth, depth);
        } else if (triangle_height(t, to) < 0) {
            depth_behind = greater(depth_behind, depth);
        }
    }
    result.from_behind = depth_behind > result.depth + DEEP_DEPTH;
    return result;
}

/* The search for a way round floods a lattice with a thinner body. Any path of the real body
 * stays within half a cell's diagonal (0.13 m) of a chain of lattice points, and the thin body
 * fits at all of those even if the real one scraped 3 cm deep. So a failed flood is a proof. */
#define LATTICE 0.15
#define THINNER 0.16
#define LONGEST_FLOOD 12.0

static bool fits(world *w, const subject_shape *shape, vec centre, vec viewer)
{
    triangle_list near = world_near(w, shape, centre, 0);
    for (uint32_t i = 0; i < near.count; i++)
        if (faces_toward(near.at[i], viewer) && triangle_clearance(near.at[i], shape, centre) < 0)
            return false;
    return true;
}

static bool has_way_round(world *w, const subject_shape *body, vec from, vec to,
                          double longest_path)
{
    subject_shape thin = *body;
    for (int i = 0; i < 3; i++) thin.half[i] -= (float)THINNER;
    int radius = (int)(longest_path / LATTICE) + 4, side = 2 * radius + 1;
    const int neighbours[6] = {1, -1, side, -side, side * side, -side * side};
    bool *queued = allocate((size_t)side * (size_t)(side * side), sizeof *queued), found = false;
    int *queue = grow(NULL, 0, sizeof *queue);
    size_t count = 1;
    queue[0] = radius * (1 + side + side * side);
    queued[queue[0]] = true;

    for (size_t next = 0; next < count && !found; next++) {
        int cell = queue[next], row = cell / side % side, layer = cell / side / side;
        vec p = along(from, (vec){cell % side - radius, row - radius, layer - radius}, LATTICE);
        if (distance(from, p) + distance(p, to) > longest_path + 2 * THINNER) continue;
        if (!fits(w, &thin, p, from)) continue;
        found = distance(p, to) <= LATTICE;
        for (int i = 0; i < 6; i++) {
            if (queued[cell + neighbours[i]]) continue;
            queued[cell + neighbours[i]] = true;
            queue = grow(queue, count, sizeof *queue);
            queue[count++] = cell + neighbours[i];
        }
    }
    free(queue);
    free(queued);
    return found;
}

const triangle *prove_crossing(world *w, const subject_shape *body, vec from, vec to,
                               double longest_path)
{
    const triangle *crossed = world_ray(w, from, sub(to, from), BINDING_FACES).triangle;
    if (!crossed) return NULL;
    if (distance(from, to) > longest_path)
        return crossed; /* thrown across, farther than it can go */
    if (longest_path > LONGEST_FLOOD) return NULL;
    return has_way_round(w, body, from, to, longest_path) ? NULL : crossed;
}

static bool is_walkable(const triangle *t) { return t->normal.y >= cos(SURELY_WALKABLE); }

typedef enum obstacle { NOTHING, WALKABLE_GROUND, WALL } obstacle;

static obstacle worst_obstacle(world *w, const subject_shape *body, vec centre, vec move)
{
    obstacle worst = NOTHING;
    triangle_list near = world_near(w, body, centre, length(move) + SKIN);
    for (uint32_t i = 0; i < near.count; i++) {
        const triangle *t = near.at[i];
        double now = triangle_clearance(t, body, centre);
        if (now < -SKIN) return WALL; /* too deep to say which way is out */
        if (triangle_sweep(t, body, centre, move, lesser(now - 0.01 * MM, SKIN)) == NO_HIT)
            continue;
        if (!is_walkable(t)) return WALL;
        worst = WALKABLE_GROUND;
    }
    return worst;
}

bool prove_free_way(world *w, const subject_shape *body, vec centre, vec direction)
{
    const double way = 0.25;
    vec onward = scale(unit(direction), way), uphill = add(onward, up(way * tan(SURELY_WALKABLE)));
    obstacle ahead = worst_obstacle(w, body, centre, onward);
    return ahead == NOTHING ||
           (ahead == WALKABLE_GROUND && worst_obstacle(w, body, centre, uphill) == NOTHING);
}

bool prove_footing(world *w, const subject_shape *body, vec centre)
{
    const double reach = 2 * SKIN;
    triangle_list near = world_near(w, body, centre, reach);
    for (uint32_t i = 0; i < near.count; i++)
        if (!is_walkable(near.at[i]) && triangle_clearance(near.at[i], body, centre) < reach)
            return false;
    /* The contact must point upward too: a capsule may roll off the rim of a flat triangle. */
    double now = world_clearance(w, body, centre, reach);
    double lower = world_clearance(w, body, sub(centre, up(MM)), reach);
    return now < reach && now - lower >= MM * cos(SURELY_WALKABLE);
}
