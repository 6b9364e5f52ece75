/* What a kind of level geometry must provide: its convex pieces near a moving box. */
#ifndef COLLI_SRC_GEOMETRY_H
#define COLLI_SRC_GEOMETRY_H

#include "shape/local_ray.h"

#include <colli/geometry.h>

/* Which piece it is, as a hit reports it. */
typedef struct piece_name {
    uint32_t collider; /* its slot in a world, plus one; zero outside a world */
    uint32_t part, material;
    int32_t cell[3];
    uint32_t rank; /* A mover takes colliders by rank, and then by slot. See key_rank(). */
} piece_name;

typedef struct piece {
    convex solid;
    piece_name name;
    /* Zero, or the solid side of a one-way piece, of any length. It then blocks only a body that
     * does not overlap it yet, at a contact whose normal has a positive part along this. */
    vec3 front;
} piece;

/* What geometry_class::fetch needs to make a triangle again, or zero. Such a triangle has no
 * `points`, so this takes the place of their stride, which keeps every contact on the stack small.
 */
#define triangle_handle point_stride

static inline uint32_t piece_handle(const piece *p)
{
    return p->solid.points ? 0 : p->solid.triangle_handle;
}

/* Makes all of a triangle but its name, field by field so that nothing is written twice. */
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

/* Asks for every piece that comes within the box `half` around from + t * move, for t from 0 to
 * `limit`. Touching counts, and more may be emitted. Each piece is emitted once.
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

/* Anything that can be swept against. It emits pieces along the world's axes and relative to
 * `origin`, a point near the query, as the visitor's own box is. That keeps floats fine far out. */
typedef struct obstacles {
    void (*visit)(const struct obstacles *self, vec3 origin, visitor *v);
} obstacles;

/* Reached only through the geometry, so a program links just the kinds that it makes. */
typedef struct geometry_class {
    int32_t kind;
    /* In the geometry's own space. A mesh's triangles have a zero centre. */
    void (*visit)(const colli_geometry *self, visitor *v);
    /* Null to have rays cast at the pieces. On a hit it fills in a whole record, in its own
     * space; otherwise it leaves the record alone. The record is null if only the answer counts. */
    colli_status (*ray)(const colli_geometry *self, const local_ray *ray, colli_hit *hit);
    void (*destroy)(colli_geometry *self);
    /* As `visit`, with the parts that block nothing too. Null if there are none such. */
    void (*visit_all)(const colli_geometry *self, visitor *v);
    /* Makes again the piece that a visit emitted with this handle. Null if no piece has one. */
    void (*fetch)(const colli_geometry *self, uint32_t handle, piece *p);
    bool editable; /* its pieces may change between queries, so none may be kept */
} geometry_class;

/* The first member of each kind's own struct. */
struct colli_geometry {
    const geometry_class *type;
    colli_aabb bounds;
};

/* place.c: visits geometry placed by a frame, as struct obstacles describes. */
void colli_geometry_visit(const colli_geometry *geometry, const frame *f, vec3 origin, visitor *v);

/* place.c: takes a piece from a frame's own space to the world's axes, and then shifts it. */
void colli_place_piece(const frame *f, const vec3 *shift, piece *p);

/* place.c: geometry and its placement, as obstacles. */
typedef struct placed_geometry {
    obstacles base;
    const colli_geometry *geometry;
    const frame *place;
} placed_geometry;

placed_geometry colli_placed_geometry(const colli_geometry *geometry, const frame *place);

/* place.c: the aligned box around a placed box, rounded outward. A scale that takes it past the
 * limit on sizes is an error. */
colli_status colli_place_bounds(const colli_aabb *local, const frame *f, colli_aabb *bounds);

/* filter.c: checks a filter, which may be null, and fills in its defaults. */
colli_status colli_read_filter(const colli_filter *given, colli_filter *checked);

#endif
