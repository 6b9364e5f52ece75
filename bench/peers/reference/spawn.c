#include "reference/spawn.h"

#include "reference/rules.h"
#include "support.h"

#include <stdlib.h>

#define ATTEMPTS 20000

spawner spawner_make(world *w, bool walkable_only)
{
    spawner s = {w, allocate(w->triangle_count, sizeof *s.weight_so_far)};
    double total = 0;
    for (uint32_t i = 0; i < w->triangle_count; i++) {
        const vec *c = w->triangles[i].corner;
        if (!walkable_only || w->triangles[i].normal.y >= cos(SURELY_WALKABLE))
            total += sqrt(length(cross(sub(c[1], c[0]), sub(c[2], c[0]))));
        s.weight_so_far[i] = total;
    }
    if (total == 0) fail("the level has no ground; is it Y-up and counter-clockwise?");
    return s;
}

void spawner_free(spawner *s) { free(s->weight_so_far); }

const triangle *spawner_pick(const spawner *s, rng *r)
{
    uint32_t lo = 0, hi = s->world->triangle_count - 1;
    double target = rng_range(r, 0, s->weight_so_far[hi]);
    while (lo < hi) {
        uint32_t middle = (lo + hi) / 2;
        if (s->weight_so_far[middle] > target) hi = middle;
        else lo = middle + 1;
    }
    return &s->world->triangles[lo];
}

static vec point_on(const triangle *t, rng *r)
{
    vec on_edge = along(t->corner[1], sub(t->corner[2], t->corner[1]), rng_range(r, 0, 1));
    return along(t->corner[0], sub(on_edge, t->corner[0]), sqrt(rng_range(r, 0, 1)));
}

static vec rounded_to_floats(vec p)
{
    volatile float x = (float)p.x, y = (float)p.y,
                   z = (float)p.z; /* GCC 12 can skip the rounding */
    return (vec){x, y, z};
}

static bool is_free(world *w, const subject_shape *shape, vec centre)
{
    return world_clearance(w, shape, centre, SKIN) >= SKIN;
}

/* Seeing a back face means being inside a solid, or behind the scenery. */
static bool sees_back_face(world *w, vec p, rng *r)
{
    for (int i = 0; i < 12; i++) {
        vec look = scale(i ? rng_direction(r) : up(1), 15);
        hit first = world_ray(w, p, look, ANY_FACE);
        if (first.triangle && triangle_height(first.triangle, p) < 0 &&
            world_ray(w, p, look, BINDING_FACES).fraction > first.fraction + 1e-5)
            return true;
    }
    return false;
}

vec spawn_standing(const spawner *s, const subject_shape *body, rng *r)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const triangle *t = spawner_pick(s, r);
        double lift = (shape_reach(body, t->normal) + 1.2 * SKIN) / t->normal.y;
        vec centre = rounded_to_floats(add(point_on(t, r), up(lift)));
        if (is_free(s->world, body, centre) && !sees_back_face(s->world, centre, r)) return centre;
    }
    fail("found no room to stand; try --scale");
}

vec spawn_floating(const spawner *s, const subject_shape *shape, rng *r, const triangle **beside)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const triangle *t = *beside = spawner_pick(s, r);
        double lift = shape_reach(shape, t->normal) + rng_range(r, SKIN, 0.5);
        vec centre = rounded_to_floats(along(point_on(t, r), t->normal, lift));
        if (is_free(s->world, shape, centre)) return centre;
    }
    fail("found no free space; try --scale");
}
