/** @file
 * Vectors, rotations, transforms and planes: only what collision needs.
 *
 * The inline functions check nothing: NaN in gives NaN out. The library also exports each of them,
 * for other languages.
 */
#ifndef COLLI_MATH_H
#define COLLI_MATH_H

#include "base.h"

/** @cond */
#ifdef COLLI_EXPORT_INLINE
#define COLLI_INLINE COLLI_API inline
#else
#define COLLI_INLINE static inline
#endif
/** @endcond */

/** No coordinate, size or displacement may be larger than this, in any unit. */
#define COLLI_MAX_COORDINATE 1e9f

#ifdef COLLI_VEC3_TYPE
typedef COLLI_VEC3_TYPE colli_vec3;
typedef char colli_vec3_must_be_three_floats[sizeof(colli_vec3) == 3 * sizeof(float) ? 1 : -1];
#else
/** A vector in colli's structs. Define `COLLI_VEC3_TYPE` as your own type with the floats x, y and
 * z before including colli, and the structs hold that type instead. The library needs no rebuild.
 */
typedef struct colli_vec3 {
    float x; /**< The X coordinate. */
    float y; /**< The Y coordinate. */
    float z; /**< The Z coordinate. */
} colli_vec3;
#endif

/** The address of three floats that a call reads. Pass `&position` for a struct or a `glm::vec3`,
 * and plain `position` for an array such as cglm's `vec3`. See checks.h for what the compiler
 * refuses. */
typedef const void *colli_vec3_in;

/** The address of three floats that a call writes. */
typedef void *colli_vec3_out;

/** A rotation, as a quaternion. Calls normalise it, and take all zeros as no rotation. */
typedef struct colli_quat {
    float x; /**< The axis's x times the sine of half the angle. */
    float y; /**< Likewise y. */
    float z; /**< Likewise z. */
    float w; /**< The cosine of half the angle. */
} colli_quat;

/** Scales, then rotates, then translates. A zeroed transform, or a null pointer, is the
 * identity. */
typedef struct colli_transform {
    colli_vec3 position; /**< The translation. */
    colli_quat rotation; /**< All zeros for none. */
    colli_vec3 scale;    /**< All zeros for (1, 1, 1). A negative factor mirrors. */
} colli_transform;

/** The points p with dot(normal, p) = offset. The normal points to the outside. */
typedef struct colli_plane {
    colli_vec3 normal; /**< Of unit length, unless a call says otherwise. */
    float offset;      /**< Along the normal, from the origin. */
} colli_plane;

/** Describes the caller's vertex and index buffers. */
typedef struct colli_triangles {
    const void *vertices;    /**< Three floats for each vertex. */
    const void *indices;     /**< Three for each triangle; null takes the vertices in threes. */
    uint32_t vertex_count;   /**< How many vertices. */
    uint32_t vertex_stride;  /**< Bytes from one vertex to the next; default 12. */
    uint32_t triangle_count; /**< How many triangles. */
    uint32_t index_size;     /**< Bytes in an index: 2, or the default 4. */
    uint32_t reserved[4];    /**< Zero. */
} colli_triangles;

/** The most triangles that a call takes. */
#define COLLI_MAX_TRIANGLES (1u << 26)

/** The vector (x, y, z). */
COLLI_INLINE colli_vec3 colli_vec3_make(float x, float y, float z)
{
    colli_vec3 v;
    v.x = x;
    v.y = y;
    v.z = z;
    return v;
}

/** a + b. */
COLLI_INLINE colli_vec3 colli_vec3_add(colli_vec3 a, colli_vec3 b)
{
    return colli_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

/** a - b. */
COLLI_INLINE colli_vec3 colli_vec3_sub(colli_vec3 a, colli_vec3 b)
{
    return colli_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** v times a number. */
COLLI_INLINE colli_vec3 colli_vec3_scale(colli_vec3 v, float factor)
{
    return colli_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

/** from + fraction * move: where a cast ends. */
COLLI_INLINE colli_vec3 colli_vec3_along(colli_vec3 from, colli_vec3 move, float fraction)
{
    return colli_vec3_add(from, colli_vec3_scale(move, fraction));
}

/** The dot product. */
COLLI_INLINE float colli_vec3_dot(colli_vec3 a, colli_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The cross product. */
COLLI_INLINE colli_vec3 colli_vec3_cross(colli_vec3 a, colli_vec3 b)
{
    return colli_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** How far a point is outside a plane; negative inside. */
COLLI_INLINE float colli_plane_distance(colli_plane plane, colli_vec3 point)
{
    return colli_vec3_dot(plane.normal, point) - plane.offset;
}

/** The plane through three points, facing the side from which they run counter-clockwise. */
COLLI_API colli_status colli_plane_from_points(colli_vec3_in a, colli_vec3_in b, colli_vec3_in c,
                                               colli_plane *plane);

/** Makes a counter-clockwise rotation about `axis`, by up to 10,000 radians. Unlike `sinf` and
 * `cosf`, it gives the same bits on every CPU. */
COLLI_API colli_status colli_quat_from_axis_angle(colli_vec3_in axis, float radians,
                                                  colli_quat *rotation);

/** The rotation that does `first` and then `second`. */
COLLI_API colli_status colli_quat_combine(const colli_quat *first, const colli_quat *second,
                                          colli_quat *rotation);

/** Converts a 4x4 matrix of floats whose translation is in elements 12 to 14, as OpenGL, cglm, glm
 * and Direct3D store it. Returns ::COLLI_ERROR_DEGENERATE if the matrix shears, projects or
 * flattens. */
COLLI_API colli_status colli_transform_from_matrix(const void *matrix, colli_transform *transform);

/** Takes a point from a transform's own space to the world. */
COLLI_API colli_status colli_transform_to_world(const colli_transform *transform,
                                                colli_vec3_in point, colli_vec3_out result);

/** Takes a point from the world to a transform's own space. */
COLLI_API colli_status colli_transform_to_local(const colli_transform *transform,
                                                colli_vec3_in point, colli_vec3_out result);

/** The values of colli_hit::flags. */
enum {
    COLLI_HIT_INSIDE = 1, /**< The query started inside what it hit. */
    COLLI_HIT_TRIGGER = 2 /**< The collider is a trigger, and blocks nothing. */
};

/** The result of a query. A miss or an error leaves it unchanged.
 *
 * If the query starts inside something, `fraction` is 0, and a move of `-distance` along `normal`
 * gets the shape out. */
typedef struct colli_hit {
    colli_id collider;         /**< What was hit; zero outside a world. */
    float fraction;            /**< How much of the move is made before contact: 0 to 1. */
    float distance;            /**< The remaining gap, or minus the depth of an overlap. */
    colli_vec3 point;          /**< The contact point, on the surface that was hit. */
    colli_vec3 normal;         /**< The contact normal, toward the query's shape. */
    colli_vec3 surface_normal; /**< The normal of the face that was hit, even at an edge. */
    uint32_t part;             /**< The triangle, box or brush, in the caller's numbering. */
    uint32_t material;         /**< The part's material, contents or block type. */
    int32_t cell[3];           /**< The cell, in voxels and heightfields. */
    uint32_t flags;            /**< ::COLLI_HIT_INSIDE and ::COLLI_HIT_TRIGGER. */
    uint32_t reserved[5];      /**< Zero. */
} colli_hit;

#endif
