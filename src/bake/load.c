#include "bake/container.h"

colli_status colli_bake_load(const void *bytes, size_t size, colli_bake_storage *storage,
                             colli_geometry **geometry)
{
    colli_status status = colli_bake_load_mesh(bytes, size, storage, geometry);
    if (status == COLLI_ERROR_KIND) status = colli_bake_load_brush(bytes, size, storage, geometry);
    if (status == COLLI_ERROR_KIND) status = colli_bake_load_boxset(bytes, size, storage, geometry);
    return status;
}
