#include "reference/cast_judge.h"

#include "reference/rules.h"

const char *const cast_fault_names[CAST_FAULT_KINDS] = {"missed", "late", "early", "invalid"};

/* A ray that clips an outline may fairly hit or miss. It must stop only once it and a ring of
 * rays around it have each gone `depth` beyond a surface, which still holds at a shared edge. */
static double latest_for_ray(world *w, vec from, vec move, double depth)
{
    enum { RING = 8 };
    vec u = unit(cross(move, fabs(unit(move).y) < 0.9 ? up(1) : heading(0)));
    vec v = unit(cross(move, u));
    double latest = 0;
    for (int i = 0; i <= RING; i++) {
        double angle = 0.1 + 2 * PI * i / RING, radius = i ? depth : 0;
        vec start = along(along(from, u, radius * cos(angle)), v, radius * sin(angle));
        hit h = world_ray(w, start, move, BINDING_FACES);
        if (!h.triangle) return NO_HIT;
        latest = greater(latest, h.fraction + depth / fabs(dot(h.triangle->normal, move)));
    }
    return latest <= 1 ? latest : NO_HIT;
}

void cast_prepare(cast *c, world *w, const subject_shape *shape)
{
    vec from = from_floats(c->from), move = from_floats(c->move);
    double depth = INSIDE_DEPTH + w->grain;
    c->latest = shape->half[0] > 0 ? world_sweep(w, shape, from, move, depth).fraction
                                   : latest_for_ray(w, from, move, depth);
}

/* How far a ray ends behind the first surface, or the deepest overlap of a shape on its way. */
static double depth_reached(world *w, const subject_shape *shape, vec from, vec move)
{
    if (shape->half[0] == 0) {
        const triangle *t = world_ray(w, from, move, BINDING_FACES).triangle;
        return t ? fabs(triangle_height(t, add(from, move))) : 0;
    }
    double reached = 0;
    for (double step = shape->half[0] / 2; step > 0.02 * MM; step /= 2)
        if (world_sweep(w, shape, from, move, reached + step).triangle) reached += step;
    return reached;
}

cast_verdict cast_judge(const cast *c, world *w, const subject_shape *shape, float answer)
{
    vec from = from_floats(c->from), move = from_floats(c->move);
    if (isnan(answer) || answer > 1) return (cast_verdict){INVALID, 0};
    double fraction = answer < 0 ? 1 : answer;
    if (fraction > c->latest)
        return (cast_verdict){answer < 0 ? MISSED : LATE,
                              depth_reached(w, shape, from, scale(move, fraction))};
    if (answer >= 0) {
        double gap = world_clearance(w, shape, along(from, move, fraction), 5 * EARLY_GAP);
        if (gap > EARLY_GAP + w->grain) return (cast_verdict){EARLY, gap};
    }
    return (cast_verdict){CAST_FAULT_KINDS, 0};
}
