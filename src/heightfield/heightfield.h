/* Terrain over the caller's samples. Nothing is built: queries walk the cells. */
#ifndef COLLI_SRC_HEIGHTFIELD_H
#define COLLI_SRC_HEIGHTFIELD_H

#include "geometry/geometry.h"
#include "mesh/material.h"

#include <colli/heightfield.h>

typedef struct terrain {
    colli_geometry geometry;
    colli_heightfield grid;            /* with the defaults filled in */
    colli_heightfield_options options; /* with the defaults filled in */
    float cells_per_unit[2];
    colli_allocator allocator;
} terrain;

static inline float terrain_sample(const colli_heightfield *grid, uint32_t x, uint32_t z)
{
    const char *at =
        (const char *)grid->samples + (size_t)x * grid->stride[0] + (size_t)z * grid->stride[1];
    if (grid->sample_type == COLLI_SAMPLE_FLOAT) return bits_float(read_unsigned(at, 4));
    uint16_t bits = (uint16_t)read_unsigned(at, 2);
    return (float)(grid->sample_type == COLLI_SAMPLE_INT16 ? (int16_t)bits : bits);
}

static inline uint32_t terrain_material(const terrain *t, uint32_t x, uint32_t z)
{
    const colli_heightfield_options *o = &t->options;
    if (!o->materials) return 0;
    return read_unsigned((const char *)o->materials + (size_t)x * o->material_stride[0] +
                             (size_t)z * o->material_stride[1],
                         o->material_size);
}

/* query.c: the entries of geometry_class. */
void colli_terrain_visit(const colli_geometry *self, visitor *v);
colli_status colli_terrain_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit);

#endif
