/* What a kind of level geometry must provide: its convex pieces near a moving box. */
#ifndef COLLI_SRC_GEOMETRY_H
#define COLLI_SRC_GEOMETRY_H

#include "shape/local_ray.h"

#include <colli/geometry.h>

/* Identifies a piece, as a hit reports it. */
typedef struct piece_name {
    uint32_t collider; /* the collider's slot plus one; zero outside a world */
    uint32_t part, material;
    int32_t cell[3];
    uint32_t rank; /* A mover takes colliders by rank, and then by slot. See key_rank(). */
} piece_name;

typedef struct piece {
    convex solid;
    piece_name name;
    /* Zero, or the solid side of a one-way piece, of any length. A one-way piece blocks only a body
     * that does not overlap it yet, and only if the contact's normal points to this side. */
    vec3 front;
} piece;

/* The handle from which geometry_class::fetch rebuilds a triangle, or zero. Such a triangle has no
 * `points`, so the handle reuses their stride. That keeps the contacts on the stack small. */
#define triangle_handle point_stride

static inline uint32_t piece_handle(const piece *p)
{
    return p->solid.points ? 0 : p->solid.triangle_handle;
}

/* Fills in a triangle piece except for its name, field by field so nothing is written twice. */
HOT_INLINE void triangle_piece(piece *p, vec3 a, vec3 b, vec3 c, bool one_way)
{
    convex *solid = &p->solid;
    solid->kind = CONVEX_TRIANGLE;
    solid->radius = 0;
    solid->centre = v_splat(0);
    solid->axes[0] = a, solid->axes[1] = b, solid->axes[2] = c;
    solid->points = solid->planes = NULL;
    solid->point_stride = solid->point_count = solid->plane_count = 0;
    p->front = one_way ? v_cross(v_sub(b, a), v_sub(c, a)) : v_splat(0);
}

/* Asks for every piece that touches the box of half sizes `half` around from + t * move, for t from
 * 0 to `limit`. Other pieces may be emitted too. Each piece is emitted once.
 *
 * With no move, pieces come in an order that does not depend on the box, so that a list gathered
 * for a larger box can stand in for the query. With a move, near pieces should come first. */
typedef struct visitor {
    /* May change the piece, lower `limit` and shrink `half`. A negative limit ends the visit. */
    void (*meet)(struct visitor *self, piece *p);
    vec3 from, move, half;
    float limit;
    uint32_t skip_materials;
    float radius; /* a hint: the box's edges and corners are rounded off by this much */
    /* A hint, or null: pieces wholly behind this plane, which is relative to `from`, may be left
     * out. `meet` may change the plane. */
    const colli_plane *screen;
} visitor;

/* Anything that can be swept against. The pieces, like the visitor's box, use the world's axes and
 * are relative to `origin`. That point is near the query, so floats stay precise far out. */
typedef struct obstacles {
    void (*visit)(const struct obstacles *self, vec3 origin, visitor *v);
} obstacles;

/* The methods of one kind of geometry. A program links only the kinds that it creates. */
typedef struct geometry_class {
    int32_t kind;
    /* Visits pieces in the geometry's own space. A mesh's triangles have a zero centre. */
    void (*visit)(const colli_geometry *self, visitor *v);
    /* If null, rays are cast at the visited pieces. A hit fills in the whole record, in the
     * geometry's own space, and a miss leaves it alone. `hit` is null if only the status counts. */
    colli_status (*ray)(const colli_geometry *self, const local_ray *ray, colli_hit *hit);
    void (*destroy)(colli_geometry *self);
    /* As `visit`, but includes the parts that block nothing. Null if there are no such parts. */
    void (*visit_all)(const colli_geometry *self, visitor *v);
    /* Rebuilds the piece that a visit emitted with this handle. Null if no piece has a handle. */
    void (*fetch)(const colli_geometry *self, uint32_t handle, piece *p);
    bool editable; /* the pieces may change between queries, so none may be cached */
} geometry_class;

/* The first member of each kind's own struct. */
struct colli_geometry {
    const geometry_class *type;
    colli_aabb bounds;
};

/* place.c: visits geometry placed by a frame, as struct obstacles describes. */
void colli_geometry_visit(const colli_geometry *geometry, const frame *f, vec3 origin, visitor *v);

/* place.c: rotates and scales a piece by a frame, and then moves it by `shift`. */
void colli_place_piece(const frame *f, const vec3 *shift, piece *p);

/* place.c: geometry and its placement, as obstacles. */
typedef struct placed_geometry {
    obstacles base;
    const colli_geometry *geometry;
    const frame *place;
} placed_geometry;

placed_geometry colli_placed_geometry(const colli_geometry *geometry, const frame *place);

/* place.c: the aligned box around a placed box, rounded outward. Fails if the scale enlarges the
 * box past COLLI_MAX_COORDINATE. */
colli_status colli_place_bounds(const colli_aabb *local, const frame *f, colli_aabb *bounds);

/* filter.c: checks a filter, which may be null, and fills in its defaults. */
colli_status colli_read_filter(const colli_filter *given, colli_filter *checked);

#endif
