/** @file
 * Version, status codes and memory: what every other header builds on.
 *
 * Rules that hold for the whole interface:
 * - A function that can fail returns a ::colli_status. Below zero is an error, and nothing changed.
 * - Arguments come in one order: the object, the query, its filter or options, the allocator, and
 *   last the outputs.
 * - A function that fills a list returns the number of items found, and writes at most `capacity`
 *   of them. To only count the items, pass a null list and a `capacity` of zero. A few functions
 *   say that they then stop at the first item.
 * - A callback that decides something returns nonzero to go on or accept, and zero to refuse.
 * - In options, zero means the default, and a null pointer means all defaults. Start from a zeroed
 *   struct: its `reserved` fields are where later versions grow.
 * - A struct with no `reserved` field never grows, unless its comment says so. Later versions may
 *   add statuses, kinds and result flags, so test only the bits that you know.
 */
#ifndef COLLI_BASE_H
#define COLLI_BASE_H

#include <stddef.h>
#include <stdint.h>

/** @cond */
#ifdef __cplusplus
#define COLLI_LINKAGE extern "C"
#else
#define COLLI_LINKAGE extern
#endif

#if defined(_WIN32) && defined(COLLI_BUILD_SHARED)
#define COLLI_API COLLI_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && defined(COLLI_BUILD_SHARED)
#define COLLI_API COLLI_LINKAGE __attribute__((visibility("default")))
#else
#define COLLI_API COLLI_LINKAGE
#endif
/** @endcond */

#define COLLI_VERSION_MAJOR 1 /**< Never changes while the interface only grows. */
#define COLLI_VERSION_MINOR 2 /**< Rises when the interface grows. */
#define COLLI_VERSION_PATCH 0 /**< Rises with a fix. */

/** The headers' version as one number: 1.2.3 is 10203. */
#define COLLI_VERSION                                                                              \
    (COLLI_VERSION_MAJOR * 10000 + COLLI_VERSION_MINOR * 100 + COLLI_VERSION_PATCH)

/** The version of the library that is running, in the form of ::COLLI_VERSION. */
COLLI_API uint32_t colli_version(void);

/** The vector instructions that the library was built with: "sse2", "neon" or "scalar". */
COLLI_API const char *colli_simd_name(void);

/** Below zero: an error. Zero: done, or nothing found. Above zero: found, or how many. */
typedef int32_t colli_status;

/** The values of ::colli_status. */
enum {
    COLLI_OK = 0,     /**< Done. */
    COLLI_MISS = 0,   /**< The query found nothing. */
    COLLI_HIT = 1,    /**< The query found something. */
    COLLI_INSIDE = 2, /**< The query started inside something. */

    COLLI_ERROR_NULL = -1,        /**< A required pointer is null. */
    COLLI_ERROR_NOT_FINITE = -2,  /**< A number is NaN or infinite. */
    COLLI_ERROR_NEGATIVE = -3,    /**< A size is negative, or a box's min is past its max. */
    COLLI_ERROR_INDEX = -4,       /**< An index or key is out of range. */
    COLLI_ERROR_STALE_ID = -5,    /**< The id, key or scene is unknown, or was removed. */
    COLLI_ERROR_LIMIT = -6,       /**< A coordinate, size or count is past a stated limit. */
    COLLI_ERROR_MEMORY = -7,      /**< The allocator had no memory. */
    COLLI_ERROR_KIND = -8,        /**< The shape or geometry is of a kind the call does not take. */
    COLLI_ERROR_OPTION = -9,      /**< An unknown flag, a bad stride, or `reserved` is not zero. */
    COLLI_ERROR_DEGENERATE = -10, /**< No direction, no volume, or a matrix that shears. */
    COLLI_ERROR_NO_ROOM = -11,    /**< The body does not fit there. */
    COLLI_ERROR_CANCELLED = -12,  /**< A callback asked to stop. */
    COLLI_ERROR_CAPACITY = -13,   /**< The caller's buffer is too small. */
    COLLI_ERROR_TRUNCATED = -14,  /**< Stored data ends early. */
    COLLI_ERROR_CORRUPT = -15,    /**< Stored data is damaged, or is not colli's. */
    COLLI_ERROR_VERSION = -16,    /**< Stored data is from a newer colli. */
    COLLI_ERROR_BYTE_ORDER = -17, /**< Stored data is in the other byte order. */
    COLLI_ERROR_ALIGNMENT = -18,  /**< A buffer is not aligned as the call requires. */
    COLLI_ERROR_IN_USE = -19,     /**< The key is taken, or the object is busy. */
    COLLI_ERROR_LEFT_OUT = -20,   /**< This build leaves the feature out. */
    COLLI_ERROR_OTHER_WORLD = -21 /**< The snapshot or character is of another world. */
};

/** A short phrase in English for a status. Never null. */
COLLI_API const char *colli_status_text(colli_status status);

/** Turns off a length whose zero means the default, where the option's comment allows that. */
#define COLLI_OFF (-1.0f)

/** Identifies a collider in a world. Zero is no collider. An id goes stale when its collider is
 * removed. */
typedef uint64_t colli_id;

/** Where an object gets its memory. Objects copy it; a null pointer means malloc and free. */
typedef struct colli_allocator {
    /** Returns `size` bytes aligned to 8, or null. */
    void *(*allocate)(void *user, size_t size);
    /** Frees a block. `size` is the size that was allocated. May be null. */
    void (*release)(void *user, void *block, size_t size);
    void *user; /**< Passed to both. */
} colli_allocator;

/** Makes an allocator that allocates and frees within the caller's `buffer`. Its bookkeeping is in
 * the buffer too. Use it from one thread at a time. */
COLLI_API colli_status colli_arena_init(void *buffer, size_t size, colli_allocator *allocator);

/** Gets the bytes of an arena that are in use now, and the buffer size that would have been enough
 * so far. Either output may be null. */
COLLI_API colli_status colli_arena_usage(const colli_allocator *allocator, size_t *used,
                                         size_t *peak);

#endif
