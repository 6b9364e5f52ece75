/* One geometry of each kind and one shape of each kind, all within a few units of the origin. */
#ifndef COLLI_TESTS_ZOO_H
#define COLLI_TESTS_ZOO_H

#include <colli/colli.h>

enum { ZOO_GEOMETRIES = COLLI_GEOMETRY_HEIGHTFIELD, ZOO_SHAPES = COLLI_SHAPE_HULL };

/* `kind` is COLLI_GEOMETRY_MESH or another. The caller destroys it. */
colli_geometry *zoo_geometry(uint32_t kind);

/* `kind` is COLLI_SHAPE_SPHERE or another. */
colli_shape zoo_shape(uint32_t kind);

#endif
