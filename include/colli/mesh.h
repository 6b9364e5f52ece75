/** @file
 * A static soup of triangles under a compact tree. Query it with geometry.h, or put it in a world.
 *
 * Slivers, zero-area and doubled triangles, T-junctions and mixed winding are all accepted.
 */
#ifndef COLLI_MESH_H
#define COLLI_MESH_H

#include "geometry.h"

/** The values of colli_mesh_options::flags. */
enum {
    /** Triangles block only from their front, where the corners run counter-clockwise. */
    COLLI_MESH_ONE_WAY = 1
};

/** How to make a mesh. Zeroed, or a null pointer, both faces are solid and each material is 0. */
typedef struct colli_mesh_options {
    const void *materials;    /**< An unsigned integer for each triangle, or null. */
    uint32_t material_size;   /**< Bytes in a material: 1, 2, or the default 4. */
    uint32_t material_stride; /**< Bytes from one material to the next; default its size. */
    uint32_t flags;           /**< ::COLLI_MESH_ONE_WAY. */
    uint32_t reserved[5];     /**< Zero. */
} colli_mesh_options;

/** Makes a mesh from a copy of up to ::COLLI_MAX_TRIANGLES triangles, which may be none.
 * A hit's `part` is the triangle's number. Free it with colli_geometry_destroy(). */
COLLI_API colli_status colli_mesh_create(const colli_triangles *triangles,
                                         const colli_mesh_options *options,
                                         const colli_allocator *allocator, colli_geometry **mesh);

#endif
