#include "cases/casts.h"

#define TRIES 20000 /* places to try for one start */

colli_shape cast_body(const cast_scene *s, uint32_t shape)
{
    float radius = shape == CAST_RAY ? 0 : 0.3f * s->metre;
    if (shape <= CAST_SPHERE) return colli_shape_sphere(radius);
    colli_shape body = colli_shape_make(shape == CAST_BOX ? COLLI_SHAPE_BOX : COLLI_SHAPE_CAPSULE,
                                        radius, 3 * radius, radius);
    if (s->up.y == 0) body.rotation = (colli_quat){s->up.z, 0, -s->up.x, 1};
    return body;
}

/* A place just above level ground, with room for any of the bodies. */
static bool find_start(const cast_scene *s, bench_rng *rng, colli_vec3 *start)
{
    colli_aabb box;
    colli_hit hit;
    BENCH_MUST(colli_geometry_bounds(s->geometry, NULL, &box));
    box.max = colli_vec3_along(box.max, s->up, s->metre);
    colli_vec3 from = bench_point_in(rng, box);
    float height = colli_vec3_dot(colli_vec3_sub(box.max, box.min), s->up);
    colli_vec3 down = colli_vec3_scale(s->up, -height);
    if (colli_geometry_ray(s->geometry, NULL, &from, &down, NULL, &hit) != COLLI_HIT) return false;
    *start = colli_vec3_along(hit.point, s->up, bench_between(rng, 1, 1.6f) * s->metre);
    colli_shape room = cast_body(s, CAST_BOX);
    return colli_vec3_dot(hit.normal, s->up) > 0.7f &&
           !colli_geometry_closest(s->geometry, NULL, &room, start, 0.02f * s->metre, NULL, NULL);
}

void plan_casts(cast_scene *s)
{
    bench_rng rng = {1};
    s->from = bench_allocate(s->count, sizeof *s->from);
    s->move = bench_allocate(s->count, sizeof *s->move);
    for (uint32_t i = 0; i < s->count; i++) {
        for (int tries = 0; !find_start(s, &rng, &s->from[i]); tries++)
            if (tries == TRIES) bench_fail("found no ground to stand on; try --scale or --up");
        s->move[i] = colli_vec3_scale(bench_direction(&rng), s->length * s->metre);
    }
}

cast_scene *make_casts(const colli_geometry *geometry, const colli_triangles *triangles,
                       uint32_t variant, uint32_t count)
{
    cast_scene *s = bench_allocate(1, sizeof *s);
    *s = (cast_scene){.geometry = geometry,
                      .triangles = triangles,
                      .metre = 1,
                      .up = {0, 1, 0},
                      .length = variant & CAST_SHORT ? 0.5f : 20,
                      .shape = variant % CAST_SHAPES,
                      .count = count};
    plan_casts(s);
    return s;
}

static colli_status run_cast(const cast_scene *s, uint32_t index, colli_hit *hit)
{
    const colli_vec3 *from = &s->from[index % s->count], *move = &s->move[index % s->count];
    if (s->shape == CAST_RAY)
        return BENCH_MUST(colli_geometry_ray(s->geometry, NULL, from, move, NULL, hit));
    colli_shape body = cast_body(s, s->shape);
    return BENCH_MUST(colli_geometry_sweep(s->geometry, NULL, &body, from, move, NULL, hit));
}

/* Moller and Trumbore's test, as textbooks give it. */
static float plain_ray(const colli_vec3 c[3], colli_vec3 from, colli_vec3 move)
{
    colli_vec3 ab = colli_vec3_sub(c[1], c[0]), ac = colli_vec3_sub(c[2], c[0]);
    colli_vec3 start = colli_vec3_sub(from, c[0]), p = colli_vec3_cross(move, ac);
    float volume = colli_vec3_dot(ab, p), u = volume != 0 ? colli_vec3_dot(start, p) / volume : -1;
    if (u < 0 || u > 1) return 1;
    colli_vec3 q = colli_vec3_cross(start, ab);
    float v = colli_vec3_dot(move, q) / volume, t = colli_vec3_dot(ac, q) / volume;
    return v >= 0 && u + v <= 1 && t >= 0 ? t : 1;
}

float cast_at_every_triangle(const cast_scene *s, uint32_t index)
{
    const colli_vec3 *vertices = s->triangles->vertices, origin = {0, 0, 0};
    const uint32_t *corner = s->triangles->indices;
    colli_vec3 from = s->from[index % s->count], move = s->move[index % s->count];
    colli_shape body = cast_body(s, s->shape);
    float first = 1;
    for (uint32_t i = 0; i < s->triangles->triangle_count; i++, corner += 3) {
        const colli_vec3 c[3] = {vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]};
        colli_hit hit;
        hit.fraction = 1;
        if (s->shape == CAST_RAY) {
            hit.fraction = plain_ray(c, from, move);
        } else {
            colli_shape triangle = colli_shape_triangle(c);
            BENCH_MUST(colli_shape_sweep(&body, &from, &move, &triangle, &origin, NULL, &hit));
        }
        if (hit.fraction < first) first = hit.fraction;
    }
    return first;
}

uint32_t operate_cast(void *scene, uint32_t index)
{
    colli_hit hit;
    return (uint32_t)run_cast(scene, index, &hit);
}

/* A cast that hits must end at the surface, and no cast may end inside it. The first few are also
 * compared with trying every triangle. */
bool check_casts(void *scene)
{
    const cast_scene *s = scene;
    colli_shape body = cast_body(s, s->shape);
    for (uint32_t i = 0; i < 32; i++) {
        colli_hit hit = {.fraction = 1}, near = {.distance = s->metre};
        colli_status status = run_cast(s, i, &hit);
        colli_vec3 end =
            colli_vec3_along(s->from[i % s->count], s->move[i % s->count], hit.fraction);
        BENCH_MUST(colli_geometry_closest(s->geometry, NULL, &body, &end, s->metre, NULL, &near));
        float gap = near.distance / s->metre;
        if (status == COLLI_INSIDE || gap < -0.005f || (status == COLLI_HIT && gap > 0.005f))
            return false;
        if (s->triangles && i < 3 && !bench_near(hit.fraction, cast_at_every_triangle(s, i), 1e-3f))
            return false;
    }
    return true;
}

void hash_casts(bench_hash *hash, cast_scene *s)
{
    for (uint32_t i = 0; i < s->count; i++) {
        colli_hit hit;
        s->shape = i % CAST_SHAPES;
        bench_hash_hit(hash, run_cast(s, i, &hit), &hit);
        colli_shape body = cast_body(s, s->shape);
        colli_vec3 end = colli_vec3_along(s->from[i], s->move[i], 0.1f);
        bench_hash_hit(hash, colli_geometry_closest(s->geometry, NULL, &body, &end, 1, NULL, &hit),
                       &hit);
    }
}
