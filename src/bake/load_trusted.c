/* Opens baked geometry of any kind without reading its payload. */
#include "bake/container.h"
#include "boxset/boxset.h"
#include "brush/brush.h"

colli_status colli_bake_load_trusted(const void *bytes, size_t size, colli_bake_storage *storage,
                                     colli_geometry **geometry)
{
    bake_payload payload;
    colli_status status = colli_bake_load_trusted_mesh(bytes, size, storage, geometry);
    if (status != COLLI_ERROR_KIND) return status;
    status =
        colli_bake_open_trusted(bytes, size, COLLI_GEOMETRY_BRUSH, storage, geometry, &payload);
    if (status == COLLI_ERROR_KIND) {
        boxset set;
        TRY(colli_bake_open_trusted(bytes, size, COLLI_GEOMETRY_BOXSET, storage, geometry,
                                    &payload));
        const uint32_t *count = payload.words;
        colli_boxset_attach(&set, count + 1, *count);
        *geometry = memcpy(storage, &set, sizeof set);
    } else {
        brush_level level;
        TRY(status);
        TRY(check_general_shapes());
        colli_brush_attach(&level, payload.words);
        *geometry = memcpy(storage, &level, sizeof level);
    }
    return COLLI_OK;
}
