#include "math/triangles.h"

colli_status colli_read_triangles(const colli_triangles *given, colli_triangles *checked)
{
    if (!given) return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(given));
    colli_triangles t = *given;
    if (!t.vertex_stride) t.vertex_stride = sizeof(vec3);
    if (!t.index_size) t.index_size = 4;
    if (t.vertex_stride < sizeof(vec3) || (t.index_size != 2 && t.index_size != 4))
        return COLLI_ERROR_OPTION;
    if (t.triangle_count > COLLI_MAX_TRIANGLES || t.vertex_count > 3 * COLLI_MAX_TRIANGLES)
        return COLLI_ERROR_LIMIT;
    if (t.triangle_count && !t.vertices) return COLLI_ERROR_NULL;
    for (uint32_t place = 0; place < 3 * t.triangle_count; place++) {
        uint32_t index = triangles_index(&t, place);
        if (index >= t.vertex_count) return COLLI_ERROR_INDEX;
        TRY(check_vec(triangles_vertex(&t, index)));
    }
    *checked = t;
    return COLLI_OK;
}
