/* What the steps of a fit share.
 *
 *     divide.c   cuts one box around the mesh into many, each covering its share exactly
 *     search.c   moves boxes to where they save most, judged on sample points
 *     relax.c    shrinks boxes under pressure while the points hold them open
 *     cover.c    finds what the boxes leave uncovered, exactly, and grows them over it */
#ifndef COLLI_SRC_FIT_H
#define COLLI_SRC_FIT_H

#include "boxset/halves.h"
#include "fit/polygon.h"

#include <colli/fit.h>

/* How much a finished box is widened: the rounding of each step that judged it to cover. */
#define FIT_MARGIN (3 * FIT_ROUNDING)

/* Added to half sizes when volumes are compared, so that flat boxes are judged by their area. */
#define FIT_THICKNESS 1e-3f

/* Relative: a cut that promises less of a box's volume than this is not worth another box. */
#define FIT_LEAST_GAIN 1e-3f

#define FIT_LEAF 4        /* triangles in a leaf of the mesh's tree */
#define FIT_SEARCHED 128u /* the most boxes that the search takes on */

typedef struct fit_triangle {
    vec3 corners[3];
} fit_triangle;

/* From afar, a node's triangles look like one small patch. */
typedef struct fit_node {
    colli_aabb bounds;
    vec3 patch_centre, patch_normal; /* the normal is the sum of the triangles' area vectors */
    float area, radius_squared;
} fit_node;

/* The mesh, moved to the origin and scaled to a diagonal of 1, under the tree of halves.h. */
typedef struct fit_mesh {
    fit_triangle *triangles;
    fit_node *nodes;
    uint32_t count;
    vec3 origin;
    float size;
    bool closed; /* every edge has a twin that runs the other way */
} fit_mesh;

/* Memory taken for a job is kept until it ends. */
typedef struct fit_block {
    struct fit_block *next;
    size_t size;
} fit_block;

typedef struct fit_job {
    colli_fit_options options; /* with the defaults filled in */
    colli_allocator allocator;
    fit_block *blocks;
    fit_mesh mesh;
    float done;
} fit_job;

typedef struct fit_boxes {
    colli_obb *at;
    uint32_t count;
} fit_boxes;

static inline bool fit_is_aligned(const fit_job *job)
{
    return job->options.flags & COLLI_FIT_ALIGNED;
}

/* From 0 up to, but not, 1. */
static inline float fit_random_fraction(uint32_t *seed)
{
    *seed = *seed * 747796405u + 2891336453u;
    uint32_t mixed = (*seed ^ *seed >> 15) * 0x2c1b3c6du;
    return (float)(mixed >> 8) / 16777216;
}

static inline uint32_t fit_random_below(uint32_t *seed, uint32_t limit)
{
    return (uint32_t)((double)fit_random_fraction(seed) * limit);
}

/* Point n of an evenly spread sequence in a box. */
vec3 colli_fit_spread(const colli_obb *box, uint32_t n);

static inline float fit_volume(vec3 half) { return 8 * half.x * half.y * half.z; }

/* The volume by which boxes are compared. */
static inline float fit_bulk(vec3 half) { return fit_volume(v_grow(half, FIT_THICKNESS)); }

static inline colli_obb fit_unturned(const colli_aabb *box)
{
    return (colli_obb){aabb_middle(box), aabb_half_size(box), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

/* Face 2k is on the negative side of axis k, and face 2k + 1 on the positive. */
static inline vec3 fit_face_direction(int face)
{
    return v_on_axis(face / 2, face & 1 ? 1.0f : -1.0f);
}

/* Moves one face outward. */
static inline void fit_push_face(colli_obb *box, int face, float distance)
{
    box->centre = v_along(box->centre, box->axes[face / 2], (face & 1 ? 0.5f : -0.5f) * distance);
    box->half = v_add(box->half, v_on_axis(face / 2, 0.5f * distance));
}

/* A face as a flat box. */
static inline colli_obb fit_face(const colli_obb *box, int face)
{
    colli_obb flat = *box;
    fit_push_face(&flat, face ^ 1, -2 * v_at(box->half, face / 2));
    return flat;
}

/* ---- begin.c ---- */

/* Checks the input and reads the mesh. Whatever it returns, end with colli_fit_end. */
colli_status colli_fit_begin(fit_job *job, const colli_triangles *triangles,
                             const colli_fit_options *options, const colli_allocator *allocator);

/* ---- job.c ---- */

void colli_fit_end(fit_job *job);

/* Null if there is no memory. */
void *colli_fit_take(fit_job *job, size_t count, size_t size);

/* Tells the caller, who may cancel. */
colli_status colli_fit_progress(fit_job *job, float done);

/* Takes the boxes back to the caller's space, with room for rounding, and makes a set of them. */
colli_status colli_fit_deliver(fit_job *job, fit_boxes boxes, colli_geometry **set);

/* ---- tree.c ---- */

colli_status colli_fit_read_mesh(fit_job *job, const colli_triangles *triangles);

static inline tree_span fit_root(const fit_mesh *mesh)
{
    return span_of_all((mesh->count + FIT_LEAF - 1) / FIT_LEAF);
}

/* The triangles of a leaf are those from `FIT_LEAF * leaf.first` up to this. */
static inline uint32_t fit_leaf_end(const fit_mesh *mesh, tree_span leaf)
{
    uint32_t end = FIT_LEAF * (leaf.first + 1);
    return end < mesh->count ? end : mesh->count;
}

static inline fit_polygon fit_triangle_polygon(const fit_triangle *t)
{
    fit_polygon polygon;
    memcpy(polygon.points, t->corners, sizeof t->corners);
    polygon.count = 3;
    return polygon;
}

/* Gives `sink` the part of each triangle that is in a box, and returns whether there was any.
 * With a null `sink` it stops at the first. */
bool colli_fit_surface_in(const fit_mesh *mesh, const colli_obb *box, fit_polygon_sink *sink,
                          void *user);

/* ---- inside.c ---- */

bool colli_fit_inside(const fit_mesh *mesh, vec3 point);

/* ---- gap.c ---- */

/* From a point to the surface. */
float colli_fit_distance(const fit_mesh *mesh, vec3 point);

/* Whether all of a box's surface is in the solid or within `gap` of it. */
bool colli_fit_is_tight(const fit_mesh *mesh, const colli_obb *box, float gap);

/* ---- enclose.c ---- */

/* The smallest box around one or more points that has the axes of `like`. */
colli_obb colli_fit_enclose(const colli_obb *like, const vec3 *points, uint32_t count);

/* The same, after turning those axes as long as that helps. */
colli_obb colli_fit_enclose_turning(const colli_obb *like, const vec3 *points, uint32_t count);

/* Enlarges a box just enough to hold the points. */
void colli_fit_grow(colli_obb *box, const vec3 *points, uint32_t count);

/* Turns a box about its centre. `turn` is in its own space, and as long as the angle if small. */
void colli_fit_turn(colli_obb *box, vec3 turn);

/* ---- divide.c ---- */

/* Reports its progress up to `share`. The boxes have room for the whole budget. */
colli_status colli_fit_divide(fit_job *job, float share, fit_boxes *boxes);

/* ---- search.c ---- */

/* COLLI_HIT if it has replaced the boxes with tighter ones, which cover the surface and solid. */
colli_status colli_fit_search(fit_job *job, fit_boxes *boxes);

/* ---- cover.c ---- */

/* Gives `sink` each part of the surface that is in none of up to FIT_SEARCHED boxes. */
void colli_fit_bare_surface(const fit_mesh *mesh, fit_boxes boxes, fit_polygon_sink *sink,
                            void *user);

/* Gives `sink` points of the solid that are in no box. `near` is room for an index of each box. */
void colli_fit_bare_solid(const fit_mesh *mesh, fit_boxes boxes, uint16_t *near,
                          fit_polygon_sink *sink, void *user);

void colli_fit_cover_surface(const fit_mesh *mesh, fit_boxes boxes);

/* For boxes that cover the surface already. `finely` matters only around an open mesh. */
colli_status colli_fit_cover_solid(fit_job *job, fit_boxes boxes, bool finely);

#endif
