/* The container for baked geometry. Header and payload are all 32-bit words, so the checksum and
 * the byte swap work the same for every kind.
 *
 * Each kind has a case in save.c that finds its words, and a load_KIND.c that gets them from
 * colli_bake_open, checks them all, and makes a handle in the caller's storage. */
#ifndef COLLI_SRC_BAKE_CONTAINER_H
#define COLLI_SRC_BAKE_CONTAINER_H

#include "geometry/geometry.h"

#include <colli/bake.h>

#define BAKE_MAGIC 0x4c4c43c0u /* not valid text, and different when byte-swapped */

/* The header's words. The payload follows, and begins with its number of parts. */
enum {
    BAKE_WORD_MAGIC,
    BAKE_WORD_VERSION,
    BAKE_WORD_CHECKSUM, /* of all the words after it */
    BAKE_WORD_KIND,
    BAKE_WORD_LENGTH, /* of the payload, in words */
    BAKE_WORD_TEXT,   /* how many words at the end are a scene's text, which is never swapped */
    BAKE_WORD_SPARE,  /* zeros from here on */
    BAKE_HEADER_WORDS = 8
};

/* The start of a mesh's payload. The block of mesh_lay_out follows. */
typedef struct baked_mesh_header {
    uint32_t triangle_count, node_count, vertex_count, leaf_count;
    uint32_t flags, has_materials;
    uint32_t reserved[2];
} baked_mesh_header;

/* Stops the build if a kind's handle outgrows the caller's storage. */
#define FITS_BAKE_STORAGE(type)                                                                    \
    typedef char type##_fits_storage[sizeof(type) <= sizeof(colli_bake_storage) ? 1 : -1]

typedef struct bake_payload {
    const void *words;
    size_t count;
} bake_payload;

static inline uint32_t native_byte_order(void)
{
    return is_little_endian() ? COLLI_ORDER_LITTLE : COLLI_ORDER_BIG;
}

static inline uint32_t swap_word(uint32_t word)
{
    return word << 24 | (word & 0xff00u) << 8 | (word >> 8 & 0xff00u) | word >> 24;
}

/* The bytes need not be aligned. */
HOT_INLINE uint32_t stored_word(const void *bytes, size_t index, bool swapped)
{
    uint32_t word;
    memcpy(&word, (const char *)bytes + index * sizeof word, sizeof word);
    return swapped ? swap_word(word) : word;
}

/* What the checksum word should be, for a header and payload of `count` words in all. */
uint32_t colli_bake_checksum(const void *bytes, size_t count, bool swapped);

/* The checks that every load begins with. `storage` and `geometry` are only tested for null. */
colli_status colli_bake_open(const void *bytes, size_t size, uint32_t kind, const void *storage,
                             const void *geometry, bake_payload *payload);

/* As colli_bake_open, but skips the checksum, and so takes constant time. */
colli_status colli_bake_open_trusted(const void *bytes, size_t size, uint32_t kind,
                                     const void *storage, const void *geometry,
                                     bake_payload *payload);

#endif
