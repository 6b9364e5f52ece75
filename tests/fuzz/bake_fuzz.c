/* Any bytes as baked data, with the checksum mended so that the checks behind it are reached.
 * Seeds: tests/bake/mesh-little.colli tests/bake/brush-big.colli tests/bake/boxset-little.colli
 */
#include "fuzz/mend_checksum.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_valid(colli_status status, const colli_hit *hit)
{
    if (status < 0 || !(hit->fraction >= 0 && hit->fraction <= 1) || !isfinite(hit->distance) ||
        !isfinite(v_dot(hit->point, hit->normal)) || check_vec(hit->surface_normal) < 0)
        abort();
}

static void query_loaded(const colli_geometry *geometry)
{
    const colli_shape bodies[] = {colli_shape_capsule(0.3f, 1.8f), colli_shape_box(1, 0.5f, 1),
                                  colli_shape_cylinder(1, 1)};
    colli_filter filter = {.skip_materials = 4};
    colli_hit hit = {0};
    for (int i = 0; i < 6; i++) {
        vec3 from = v_make(2 * (float)i, i % 2 ? 9 : 0.5f, 0.5f), move = v_make(3, -12, 0.1f);
        const colli_shape *body = &bodies[i % 3];
        require_valid(colli_geometry_ray(geometry, NULL, &from, &move, &filter, &hit), &hit);
        require_valid(colli_geometry_sweep(geometry, NULL, body, &from, &move, NULL, &hit), &hit);
        require_valid(colli_geometry_closest(geometry, NULL, body, &from, 1e9f, NULL, &hit), &hit);
        require_valid(colli_geometry_overlap(geometry, NULL, body, &from, NULL, &hit, 1), &hit);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t *words = mended_copy(data, size);
    if (!words) return 0;
    colli_bake_storage storage;
    colli_geometry *geometry;
    if (colli_bake_convert(words, size, COLLI_ORDER_NATIVE) == COLLI_OK &&
        colli_bake_load(words, size, &storage, &geometry) == COLLI_OK) {
        query_loaded(geometry);
        colli_geometry_destroy(geometry);
    }
    free(words);
    return 0;
}
