/** @file
 * Saving a mesh, a brush level or a box set as bytes, and using those bytes where they lie: with
 * no build and no allocation, also from ROM. docs/formats.md describes them.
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
    COLLI_ORDER_NATIVE = 0, /**< That of the CPU that is running. */
    COLLI_ORDER_LITTLE = 1, /**< The low byte first: x86, most ARM, WebAssembly. */
    COLLI_ORDER_BIG = 2     /**< The high byte first: PowerPC, some MIPS. */
};

/** How to save. */
typedef struct colli_bake_options {
    uint32_t byte_order;  /**< Of the CPU that will load it; default ::COLLI_ORDER_NATIVE. */
    uint32_t reserved[7]; /**< Zero. */
} colli_bake_options;

/** What baked bytes hold. */
typedef struct colli_bake_info {
    uint64_t size;        /**< How many of the bytes it takes. */
    uint32_t kind;        /**< ::COLLI_GEOMETRY_MESH or another: which call loads it. */
    uint32_t version;     /**< Of the format. */
    uint32_t byte_order;  /**< ::COLLI_ORDER_LITTLE or ::COLLI_ORDER_BIG. */
    uint32_t checksum;    /**< The same in both byte orders. */
    uint32_t part_count;  /**< How many triangles, brushes or boxes. */
    uint32_t reserved[7]; /**< Zero. */
} colli_bake_info;

/** Room for the handle of loaded geometry. It must not move while that is in use. */
typedef struct colli_bake_storage {
    uint64_t opaque[24]; /**< For colli alone. */
} colli_bake_storage;

/** Saves a mesh, a brush level or a box set, and tells in `size`, which may be null, how many bytes
 * that takes. With null `bytes` it only measures. Too few is ::COLLI_ERROR_CAPACITY. */
COLLI_API colli_status colli_bake_save(const colli_geometry *geometry,
                                       const colli_bake_options *options, void *bytes,
                                       size_t capacity, size_t *size);

/** Checks the header and the checksum of bytes in either order, aligned or not, and describes them.
 * Here and below, more bytes may follow the baked ones. */
COLLI_API colli_status colli_bake_describe(const void *bytes, size_t size, colli_bake_info *info);

/** Puts baked bytes into a byte order, such as ::COLLI_ORDER_NATIVE, where they are. */
COLLI_API colli_status colli_bake_convert(void *bytes, size_t size, uint32_t byte_order);

/** Makes a handle in `storage` for a baked mesh, once every byte is checked. The bytes are aligned
 * to 4 and in this CPU's order, and stay as they are for as long as the handle is in use.
 * Destroying it is allowed, and frees nothing. */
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

/** As colli_bake_load_mesh(), in constant time, for bytes that are known to be good, as in ROM. It
 * checks only the header: a query on damaged bytes may read any memory. The bounds that it reports
 * are wider by rounding. */
COLLI_API colli_status colli_bake_load_trusted_mesh(const void *bytes, size_t size,
                                                    colli_bake_storage *storage,
                                                    colli_geometry **geometry);

/** The same for whichever kind the bytes hold. It links the code of all three. */
COLLI_API colli_status colli_bake_load_trusted(const void *bytes, size_t size,
                                               colli_bake_storage *storage,
                                               colli_geometry **geometry);

#endif
