/** @file
 * Saves a mesh, a brush level or a box set as bytes, and uses those bytes in place, with no build
 * and no allocation, also from ROM. docs/formats.md describes the bytes.
 */
#ifndef COLLI_BAKE_H
#define COLLI_BAKE_H

#include "geometry.h"

/** The newest version of baked geometry that this header knows. Every later colli reads it too. */
#define COLLI_BAKE_VERSION 1u

/** The colli_bake_info::kind of a scene, whose parts are its objects. See scene.h. */
#define COLLI_BAKE_SCENE 256u

/** The order of the bytes in a word. */
enum {
    COLLI_ORDER_NATIVE = 0, /**< The order of the CPU that is running. */
    COLLI_ORDER_LITTLE = 1, /**< The low byte first: x86, most ARM, WebAssembly. */
    COLLI_ORDER_BIG = 2     /**< The high byte first: PowerPC, some MIPS. */
};

/** How to save. */
typedef struct colli_bake_options {
    /** The order of the CPU that will load the bytes; default ::COLLI_ORDER_NATIVE. */
    uint32_t byte_order;
    uint32_t reserved[7]; /**< Zero. */
} colli_bake_options;

/** What baked bytes hold. */
typedef struct colli_bake_info {
    uint64_t size;        /**< The size of the baked data, in bytes. */
    uint32_t kind;        /**< ::COLLI_GEOMETRY_MESH or another: which call loads it. */
    uint32_t version;     /**< The version of the format. */
    uint32_t byte_order;  /**< ::COLLI_ORDER_LITTLE or ::COLLI_ORDER_BIG. */
    uint32_t checksum;    /**< The same in both byte orders. */
    uint32_t part_count;  /**< How many triangles, brushes or boxes. */
    uint32_t reserved[7]; /**< Zero. */
} colli_bake_info;

/** Room for the handle of loaded geometry. It must not move while the geometry is in use. */
typedef struct colli_bake_storage {
    uint64_t opaque[24]; /**< For colli alone. */
} colli_bake_storage;

/** Saves a mesh, a brush level or a box set. `size`, which may be null, gets the bytes needed. With
 * null `bytes` the call only measures. Returns ::COLLI_ERROR_CAPACITY if `capacity` is too
 * small. */
COLLI_API colli_status colli_bake_save(const colli_geometry *geometry,
                                       const colli_bake_options *options, void *bytes,
                                       size_t capacity, size_t *size);

/** Checks the header and the checksum of baked bytes, and describes them. They may be unaligned,
 * and in either byte order. Here and below, `size` may be more than the baked data takes. */
COLLI_API colli_status colli_bake_describe(const void *bytes, size_t size, colli_bake_info *info);

/** Converts baked bytes in place to a byte order, such as ::COLLI_ORDER_NATIVE. */
COLLI_API colli_status colli_bake_convert(void *bytes, size_t size, uint32_t byte_order);

/** Checks every byte of a baked mesh, and makes a handle for it in `storage`. The bytes must be
 * aligned to 4 and in this CPU's byte order, and must stay unchanged while the handle is in use.
 * Destroying the handle is allowed, and frees nothing. */
COLLI_API colli_status colli_bake_load_mesh(const void *bytes, size_t size,
                                            colli_bake_storage *storage, colli_geometry **geometry);

/** As colli_bake_load_mesh(), for a level of brushes. */
COLLI_API colli_status colli_bake_load_brush(const void *bytes, size_t size,
                                             colli_bake_storage *storage,
                                             colli_geometry **geometry);

/** As colli_bake_load_mesh(), for a box set. */
COLLI_API colli_status colli_bake_load_boxset(const void *bytes, size_t size,
                                              colli_bake_storage *storage,
                                              colli_geometry **geometry);

/** As colli_bake_load_mesh(), for whichever kind the bytes hold. It links the code of all three. */
COLLI_API colli_status colli_bake_load(const void *bytes, size_t size, colli_bake_storage *storage,
                                       colli_geometry **geometry);

/** As colli_bake_load_mesh(), in constant time, for bytes that are known to be good, as in ROM.
 * Only the header is checked, so a query on damaged bytes may read any memory. The geometry's
 * bounds may be wider by a rounding error. */
COLLI_API colli_status colli_bake_load_trusted_mesh(const void *bytes, size_t size,
                                                    colli_bake_storage *storage,
                                                    colli_geometry **geometry);

/** As colli_bake_load_trusted_mesh(), for whichever kind the bytes hold. It links the code of all
 * three. */
COLLI_API colli_status colli_bake_load_trusted(const void *bytes, size_t size,
                                               colli_bake_storage *storage,
                                               colli_geometry **geometry);

#endif
