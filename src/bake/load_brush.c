#include "bake/container.h"
#include "brush/brush.h"

FITS_BAKE_STORAGE(brush_level);

colli_status colli_bake_load_brush(const void *bytes, size_t size, colli_bake_storage *storage,
                                   colli_geometry **geometry)
{
    bake_payload payload;
    brush_level level;
    TRY(colli_bake_open(bytes, size, COLLI_GEOMETRY_BRUSH, storage, geometry, &payload));
    TRY(check_general_shapes());
    TRY(colli_brush_verify(payload.words, payload.count));
    colli_brush_attach(&level, payload.words);
    *geometry = memcpy(storage, &level, sizeof level);
    return COLLI_OK;
}
