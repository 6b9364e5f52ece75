#include "support/solids.h"

#include <math.h>
#include <stdlib.h>

static void solid_add_face(test_solid *s, const uint32_t *corners, uint32_t count)
{
    double normal[3] = {0, 0, 0}, mean[3] = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const colli_vec3 p = s->corners[corners[i]], q = s->corners[corners[(i + 1) % count]];
        const double a[3] = {p.x, p.y, p.z}, b[3] = {q.x, q.y, q.z};
        for (int k = 0; k < 3; k++) {
            normal[k] += (a[(k + 1) % 3] - b[(k + 1) % 3]) * (a[(k + 2) % 3] + b[(k + 2) % 3]);
            mean[k] += a[k] / count;
        }
        if (i == 0 || i + 1 == count) continue;
        colli_vec3 *triangle = &s->triangles[3 * s->triangle_count++];
        triangle[0] = s->corners[corners[0]];
        triangle[1] = p;
        triangle[2] = q;
    }
    double length = hypot(hypot(normal[0], normal[1]), normal[2]);
    colli_vec3 n = {(float)(normal[0] / length), (float)(normal[1] / length),
                    (float)(normal[2] / length)};
    s->planes[s->plane_count++] =
        (colli_plane){n, (float)(n.x * mean[0] + n.y * mean[1] + n.z * mean[2])};
}

static void solid_add_faces(test_solid *s, uint32_t sides, int pointed)
{
    uint32_t near[SOLID_MAX_SIDES] = {0}, far[SOLID_MAX_SIDES] = {0};
    s->corner_count = pointed ? sides + 1 : 2 * sides;
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        solid_add_face(s, (uint32_t[]){i, next, sides + next, sides + i}, pointed ? 3 : 4);
        near[i] = sides - 1 - i;
        far[i] = sides + i;
    }
    solid_add_face(s, near, sides);
    if (!pointed) solid_add_face(s, far, sides);
}

test_solid solid_prism(const float outline[][2], uint32_t sides, float depth, float taper,
                       const colli_transform *placement)
{
    test_solid s = {0};
    for (uint32_t i = 0; i < sides; i++) {
        float x = outline[i][0], y = outline[i][1];
        colli_transform_to_world(placement, VEC(x, y, -depth), &s.corners[i]);
        colli_transform_to_world(placement, VEC(taper * x, taper * y, depth),
                                 &s.corners[sides + i]);
    }
    solid_add_faces(&s, sides, taper == 0);
    return s;
}

test_solid solid_box(colli_vec3 min, colli_vec3 max)
{
    test_solid s = {0};
    for (int i = 0; i < 8; i++)
        s.corners[i] = colli_vec3_make((i + 1) & 2 ? max.x : min.x, i & 2 ? max.y : min.y,
                                       i & 4 ? max.z : min.z);
    solid_add_faces(&s, 4, 0);
    return s;
}

test_solid random_solid(rng *r, colli_vec3 centre)
{
    colli_vec3 half = colli_vec3_add(random_point(r, 0.75f), *VEC(1.25, 1.25, 1.25));
    uint32_t kind = random_below(r, 4), sides = 3 + random_below(r, SOLID_MAX_SIDES - 2);
    if (kind == 0) return solid_box(colli_vec3_sub(centre, half), colli_vec3_add(centre, half));
    float outline[SOLID_MAX_SIDES][2];
    for (uint32_t i = 0; i < sides; i++) {
        float angle = ((float)i + random_between(r, 0, 0.4f)) * 6.2831853f / (float)sides;
        outline[i][0] = half.x * cosf(angle);
        outline[i][1] = half.y * sinf(angle);
    }
    colli_transform placement = {.position = centre};
    if (random_below(r, 4)) placement.rotation = random_rotation(r);
    return solid_prism((const float(*)[2])outline, sides, half.z, (float)(kind - 1) / 2,
                       &placement);
}

colli_geometry *brushes_of(const test_solid *solids, uint32_t count)
{
    colli_brush *brushes = calloc(count + 1, sizeof *brushes);
    assert_non_null(brushes);
    for (uint32_t i = 0; i < count; i++)
        brushes[i] = (colli_brush){.planes = solids[i].planes, solids[i].plane_count};
    colli_geometry *level = NULL;
    assert_int_equal(colli_brush_create(brushes, count, NULL, NULL, &level), COLLI_OK);
    free(brushes);
    return level;
}

double solid_height(const test_solid *solid, colli_vec3 point)
{
    double most = -INFINITY;
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        colli_vec3 n = solid->planes[i].normal;
        most = fmax(most, (double)n.x * point.x + (double)n.y * point.y + (double)n.z * point.z -
                              solid->planes[i].offset);
    }
    return most;
}
