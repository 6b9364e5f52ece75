/* Reading the caller's materials, and other unsigned integers of 1, 2 or 4 bytes. */
#ifndef COLLI_SRC_MESH_MATERIAL_H
#define COLLI_SRC_MESH_MATERIAL_H

#include "base/base.h"

/* Checks a material's size and stride, and fills in their defaults. */
static inline colli_status read_material_layout(uint32_t *size, uint32_t *stride)
{
    if (!*size) *size = 4;
    if (!*stride) *stride = *size;
    return *size == 3 || *size > 4 || *stride < *size ? COLLI_ERROR_OPTION : COLLI_OK;
}

static inline uint32_t read_unsigned(const void *at, uint32_t size)
{
    uint16_t narrow;
    uint32_t wide;
    if (size == 1) return *(const uint8_t *)at;
    if (size == 2) return memcpy(&narrow, at, sizeof narrow), narrow;
    return memcpy(&wide, at, sizeof wide), wide;
}

#endif
