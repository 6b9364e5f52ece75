#include "geometry/geometry.h"

colli_status colli_read_filter(const colli_filter *given, colli_filter *checked)
{
    *checked = given ? *given : (colli_filter){0};
    if (!checked->layers) checked->layers = UINT32_MAX;
    if (checked->flags & ~(uint32_t)(COLLI_FILTER_ANY | COLLI_FILTER_TRIGGERS))
        return COLLI_ERROR_OPTION;
    return CHECK_RESERVED(checked);
}
