#include "bake/container.h"
#include "boxset/boxset.h"

FITS_BAKE_STORAGE(boxset);

colli_status colli_bake_load_boxset(const void *bytes, size_t size, colli_bake_storage *storage,
                                    colli_geometry **geometry)
{
    bake_payload payload;
    boxset set;
    TRY(colli_bake_open(bytes, size, COLLI_GEOMETRY_BOXSET, storage, geometry, &payload));
    const uint32_t *count = payload.words;
    if (*count > COLLI_MAX_BOXES || payload.count != 1 + (size_t)boxset_word_count(*count))
        return COLLI_ERROR_CORRUPT;
    colli_boxset_attach(&set, count + 1, *count);
    if (colli_boxset_check(&set) < 0) return COLLI_ERROR_CORRUPT;
    *geometry = memcpy(storage, &set, sizeof set);
    return COLLI_OK;
}
