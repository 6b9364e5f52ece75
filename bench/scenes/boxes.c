#include "scenes.h"

colli_obb bench_turned_box(bench_rng *rng, float reach, colli_aabb halves)
{
    colli_transform place = {.position = bench_point(rng, reach)};
    place.rotation = bench_rotation(rng);
    place.scale = bench_point_in(rng, halves);
    colli_obb box;
    BENCH_MUST(colli_obb_from_aabb(&(colli_aabb){{-1, -1, -1}, {1, 1, 1}}, &place, &box));
    return box;
}

bool bench_edge_meets_box(const colli_obb *edges_of, const colli_obb *box)
{
    colli_vec3 corners[8];
    BENCH_MUST(colli_obb_corners(edges_of, corners));
    for (int i = 0; i < 8 * 3; i++) {
        colli_vec3 edge = colli_vec3_sub(corners[i / 3 ^ 1 << i % 3], corners[i / 3]);
        if (BENCH_MUST(colli_obb_ray(box, &corners[i / 3], &edge, NULL))) return true;
    }
    return false;
}
