/* Draws a hull. A hull stores only points, so Quickhull finds its faces: start from one two-sided
 * triangle, and push each face out to the farthest point beyond it. Stop when no point is outside,
 * or when the fixed arrays are full. */
#include "debug/canvas.h"

/* A point counts as on a face within this fraction of the hull's size. That is well above the
 * rounding in a brush's corners, and well below a pixel. */
#define DRAWN_HULL_TOLERANCE 1e-4f

/* Faces that meet at less than a quarter of a degree are drawn as one. */
#define DRAWN_CREASE_COSINE 0.99999f

enum { QUICKHULL_MAX_CORNERS = 128, QUICKHULL_MAX_FACES = 2 * QUICKHULL_MAX_CORNERS };

typedef struct quickhull_face {
    uint8_t corners[3];
    uint8_t state;
} quickhull_face;

enum { QUICKHULL_OPEN, QUICKHULL_FINAL, QUICKHULL_COVERED };

typedef struct quickhull {
    convex hull;     /* centred on the origin */
    float tolerance; /* a point within this distance of a plane lies in the plane */
    int corner_count, face_count;
    vec3 corners[QUICKHULL_MAX_CORNERS];
    quickhull_face faces[QUICKHULL_MAX_FACES];
} quickhull;

static vec3 quickhull_corner(const quickhull *q, int face, int corner)
{
    return q->corners[q->faces[face].corners[corner % 3]];
}

static vec3 quickhull_normal(const quickhull *q, int face)
{
    vec3 a = quickhull_corner(q, face, 0);
    vec3 along = colli_unit(v_sub(quickhull_corner(q, face, 1), a));
    return colli_unit(v_cross(along, v_sub(quickhull_corner(q, face, 2), a)));
}

static float quickhull_height(const quickhull *q, int face, vec3 point)
{
    return v_dot(quickhull_normal(q, face), v_sub(point, quickhull_corner(q, face, 0)));
}

/* The face across an edge. If rounding has left none, returns `face` itself. */
static int quickhull_neighbour(const quickhull *q, int face, int edge)
{
    uint8_t from = q->faces[face].corners[edge], to = q->faces[face].corners[(edge + 1) % 3];
    for (int other = 0; other < q->face_count; other++)
        for (int i = 0; i < 3; i++)
            if (q->faces[other].corners[i] == to && q->faces[other].corners[(i + 1) % 3] == from)
                return other;
    return face;
}

/* Replaces the faces that can see a point with a fan from their horizon to that point. */
static void quickhull_add(quickhull *q, vec3 point)
{
    uint8_t horizon[QUICKHULL_MAX_CORNERS][2], tip = (uint8_t)q->corner_count++;
    int edge_count = 0, kept = 0;
    q->corners[tip] = point;
    for (int face = 0; face < q->face_count; face++)
        if (quickhull_height(q, face, point) > 0.25f * q->tolerance)
            q->faces[face].state = QUICKHULL_COVERED;
    for (int face = 0; face < q->face_count; face++)
        for (int edge = 0; edge < 3 && q->faces[face].state == QUICKHULL_COVERED; edge++) {
            if (q->faces[quickhull_neighbour(q, face, edge)].state == QUICKHULL_COVERED) continue;
            if (edge_count == QUICKHULL_MAX_CORNERS) break;
            horizon[edge_count][0] = q->faces[face].corners[edge];
            horizon[edge_count++][1] = q->faces[face].corners[(edge + 1) % 3];
        }
    for (int face = 0; face < q->face_count; face++)
        if (q->faces[face].state != QUICKHULL_COVERED) q->faces[kept++] = q->faces[face];
    for (int i = 0; i < edge_count && kept < QUICKHULL_MAX_FACES; i++)
        q->faces[kept++] = (quickhull_face){{horizon[i][0], horizon[i][1], tip}, QUICKHULL_OPEN};
    q->face_count = kept;
}

/* Expands the oldest faces first, so that a hull with too many corners is still refined evenly. */
static void quickhull_grow(quickhull *q)
{
    for (int face = 0; face < q->face_count && q->corner_count < QUICKHULL_MAX_CORNERS; face++) {
        if (q->faces[face].state == QUICKHULL_FINAL) continue;
        vec3 farthest = colli_convex_support(&q->hull, quickhull_normal(q, face));
        q->faces[face].state = QUICKHULL_FINAL;
        if (quickhull_height(q, face, farthest) <= q->tolerance) continue;
        quickhull_add(q, farthest);
        face = -1;
    }
}

/* Quickhull in two dimensions, for a flat hull: pushes out each edge of the polygon. */
static void quickhull_grow_flat(quickhull *q)
{
    vec3 normal = quickhull_normal(q, 0);
    for (int i = 0; i < q->corner_count && q->corner_count < QUICKHULL_MAX_CORNERS;) {
        vec3 a = q->corners[i], b = q->corners[(i + 1) % q->corner_count];
        vec3 outward = colli_unit(v_cross(v_sub(b, a), normal));
        vec3 farthest = colli_convex_support(&q->hull, outward);
        if (v_dot(outward, v_sub(farthest, a)) > q->tolerance) {
            for (int j = q->corner_count++; j > i + 1; j--) q->corners[j] = q->corners[j - 1];
            q->corners[i + 1] = farthest;
        } else {
            i++;
        }
    }
}

/* Adds the extreme point that is farthest from the first corner. Distance along `line`, a unit
 * vector or zero, does not count. */
static void quickhull_seed(quickhull *q, vec3 line)
{
    vec3 *best = &q->corners[q->corner_count++];
    float farthest = -1;
    for (int i = 0; i < 6; i++) {
        vec3 direction = v_across(v_on_axis(i / 2, i % 2 ? 1 : -1), line);
        vec3 point = colli_convex_support(&q->hull, direction);
        float distance = v_length(v_across(v_sub(point, q->corners[0]), line));
        if (distance <= farthest) continue;
        farthest = distance;
        *best = point;
    }
}

static void quickhull_start(quickhull *q, const convex *hull)
{
    q->hull = *hull;
    q->hull.centre = v_splat(0);
    colli_aabb bounds = colli_convex_bounds(&q->hull);
    q->tolerance = DRAWN_HULL_TOLERANCE * v_largest(v_max(v_abs(bounds.min), v_abs(bounds.max)));
    q->corners[0] = colli_convex_support(&q->hull, v_make(0.6f, 0.7f, 0.4f));
    q->corner_count = 1;
    quickhull_seed(q, v_splat(0));
    quickhull_seed(q, colli_unit(v_sub(q->corners[1], q->corners[0])));
    q->faces[0] = (quickhull_face){{0, 1, 2}, QUICKHULL_OPEN};
    q->faces[1] = (quickhull_face){{0, 2, 1}, QUICKHULL_OPEN};
    q->face_count = 2;
}

static void quickhull_draw_flat(const canvas *c, const quickhull *q, vec3 centre)
{
    for (int i = 0; i < q->corner_count; i++) {
        vec3 a = v_add(centre, q->corners[i]);
        vec3 b = v_add(centre, q->corners[(i + 1) % q->corner_count]);
        colli_canvas_line(c, a, b);
        if (i && i + 1 < q->corner_count)
            colli_canvas_triangle(c, v_add(centre, *q->corners), a, b);
    }
}

/* An edge between two triangles of one flat face is not drawn. */
static void quickhull_draw(const canvas *c, const quickhull *q, vec3 centre)
{
    for (int face = 0; face < q->face_count; face++) {
        vec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = v_add(centre, quickhull_corner(q, face, i));
        colli_canvas_triangle(c, corners[0], corners[1], corners[2]);
        for (int edge = 0; edge < 3 && c->pen.line; edge++) {
            int other = quickhull_neighbour(q, face, edge);
            if (other > face &&
                v_dot(quickhull_normal(q, face), quickhull_normal(q, other)) < DRAWN_CREASE_COSINE)
                colli_canvas_line(c, corners[edge], corners[(edge + 1) % 3]);
        }
    }
}

void colli_canvas_hull(const canvas *c, const convex *hull)
{
    quickhull q;
    quickhull_start(&q, hull);
    quickhull_grow(&q);
    if (q.corner_count > 3) {
        quickhull_draw(c, &q, hull->centre);
    } else {
        quickhull_grow_flat(&q);
        quickhull_draw_flat(c, &q, hull->centre);
    }
}
