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

/* How much a finished box is widened, to cover the rounding in the steps that tested its cover. */
#define FIT_MARGIN (3 * FIT_ROUNDING)

/* Added to half sizes when volumes are compared, so that flat boxes compare by their area. */
#define FIT_THICKNESS 1e-3f

/* A cut, turn or search must save at least this fraction of the volume. */
#define FIT_MIN_GAIN 1e-3f

#define FIT_LEAF_SIZE 4       /* triangles in a leaf of the mesh's tree */
#define FIT_MAX_SEARCHED 128u /* larger budgets skip the search */

typedef struct fit_triangle {
    vec3 corners[3];
} fit_triangle;

/* A node of the mesh's tree. From afar, its triangles are approximated by one small patch. */
typedef struct fit_node {
    colli_aabb bounds;
    vec3 patch_centre, patch_normal; /* the normal is the sum of the triangles' area vectors */
    float area, radius_squared;
} fit_node;

/* The mesh, centred on the origin and scaled to a diagonal of 1. Its tree is that of halves.h. */
typedef struct fit_mesh {
    fit_triangle *triangles;
    fit_node *nodes;
    uint32_t count;
    vec3 origin;
    float size;
    bool closed; /* every edge has a twin that runs the other way */
} fit_mesh;

/* A job's allocations form a list, and are all freed when the job ends. */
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

/* Uniform in [0, 1). */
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

/* Point n of a low-discrepancy sequence that fills a box. */
vec3 colli_fit_sample(const colli_obb *box, uint32_t n);

static inline float fit_volume(vec3 half) { return 8 * half.x * half.y * half.z; }

static inline float padded_volume(vec3 half) { return fit_volume(v_grow(half, FIT_THICKNESS)); }

static inline colli_obb fit_aligned_obb(const colli_aabb *box)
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

/* ---- job.c ---- */

/* Checks the input and reads the mesh. Call colli_fit_end afterwards, even on an error. */
colli_status colli_fit_begin(fit_job *job, const colli_triangles *triangles,
                             const colli_fit_options *options, const colli_allocator *allocator);

void colli_fit_end(fit_job *job);

/* Allocates memory that lasts until the job ends. Returns null if there is none. */
void *colli_fit_alloc(fit_job *job, size_t count, size_t size);

/* Reports progress to the caller's callback, which may cancel the job. */
colli_status colli_fit_progress(fit_job *job, float done);

/* Transforms the boxes back to the caller's space, adds the margin, and makes a set of them. */
colli_status colli_fit_make_set(fit_job *job, fit_boxes boxes, colli_geometry **set);

/* ---- tree.c ---- */

colli_status colli_fit_read_mesh(fit_job *job, const colli_triangles *triangles);

static inline tree_span fit_root(const fit_mesh *mesh)
{
    return span_of_all((mesh->count + FIT_LEAF_SIZE - 1) / FIT_LEAF_SIZE);
}

/* One past a leaf's last triangle. Its first triangle is `FIT_LEAF_SIZE * leaf.first`. */
static inline uint32_t fit_leaf_end(const fit_mesh *mesh, tree_span leaf)
{
    uint32_t end = FIT_LEAF_SIZE * (leaf.first + 1);
    return end < mesh->count ? end : mesh->count;
}

static inline fit_polygon fit_triangle_polygon(const fit_triangle *t)
{
    fit_polygon polygon;
    memcpy(polygon.points, t->corners, sizeof t->corners);
    polygon.count = 3;
    return polygon;
}

/* Clips each triangle to a box and passes the result to `sink`. Returns whether any touched the
 * box. If `sink` is null, the search stops at the first. */
bool colli_fit_surface_in(const fit_mesh *mesh, const colli_obb *box, fit_polygon_sink *sink,
                          void *user);

/* ---- inside.c ---- */

bool colli_fit_inside(const fit_mesh *mesh, vec3 point);

/* ---- gap.c ---- */

/* The distance from a point to the surface. */
float colli_fit_distance(const fit_mesh *mesh, vec3 point);

/* Whether all of a box's surface is in the solid or within `gap` of it. */
bool colli_fit_is_tight(const fit_mesh *mesh, const colli_obb *box, float gap);

/* ---- enclose.c ---- */

/* The smallest box around one or more points that has the axes of `like`. */
colli_obb colli_fit_enclose(const colli_obb *like, const vec3 *points, uint32_t count);

/* As colli_fit_enclose, but also turns the axes for as long as that shrinks the box. */
colli_obb colli_fit_enclose_turning(const colli_obb *like, const vec3 *points, uint32_t count);

/* Enlarges a box just enough to hold the points. */
void colli_fit_grow(colli_obb *box, const vec3 *points, uint32_t count);

/* Turns a box about its centre. `turn` is a small-angle rotation vector in the box's space. */
void colli_fit_turn(colli_obb *box, vec3 turn);

/* ---- divide.c ---- */

/* Reports progress from 0 to `share`. Allocates `boxes` with room for the whole budget. */
colli_status colli_fit_divide(fit_job *job, float share, fit_boxes *boxes);

/* ---- search.c ---- */

/* Returns COLLI_HIT if it replaced the boxes with tighter ones that cover the surface and solid. */
colli_status colli_fit_search(fit_job *job, fit_boxes *boxes);

/* ---- cover.c ---- */

/* Gives `sink` each part of the surface that is in no box. Takes up to FIT_MAX_SEARCHED boxes. */
void colli_fit_uncovered_surface(const fit_mesh *mesh, fit_boxes boxes, fit_polygon_sink *sink,
                                 void *user);

/* Gives `sink` points where the solid leaks out of the boxes. `near` needs one slot per box. */
void colli_fit_uncovered_solid(const fit_mesh *mesh, fit_boxes boxes, uint16_t *near,
                               fit_polygon_sink *sink, void *user);

void colli_fit_cover_surface(const fit_mesh *mesh, fit_boxes boxes);

/* Grows boxes over the solid. They must cover the surface. `finely` affects only open meshes. */
colli_status colli_fit_cover_solid(fit_job *job, fit_boxes boxes, bool finely);

#endif
