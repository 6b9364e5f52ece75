/* Draws a hull, which has only points. Starting from one two-sided triangle, each face in turn is
 * pushed out to the point farthest beyond it, until none is or the room on the stack is used up. */
#include "debug/canvas.h"

/* Relative to a hull's size: a point this near to a face is drawn as part of it. It is well above
 * the rounding in a brush's corners, and well below a pixel. */
#define DRAWN_HULL_FLAT 1e-4f

/* Cosine: faces that meet at less than a quarter of a degree are drawn as one. */
#define DRAWN_CREASE 0.99999f

enum { WRAP_MOST_CORNERS = 128, WRAP_MOST_FACES = 2 * WRAP_MOST_CORNERS };

typedef struct wrap_face {
    uint8_t corners[3];
    uint8_t state;
} wrap_face;

enum { WRAP_OPEN, WRAP_FINAL, WRAP_COVERED };

typedef struct wrap {
    convex hull; /* centred on the origin */
    float flat;  /* a point no farther than this from a plane is in it */
    int corner_count, face_count;
    vec3 corners[WRAP_MOST_CORNERS];
    wrap_face faces[WRAP_MOST_FACES];
} wrap;

static vec3 wrap_corner(const wrap *w, int face, int corner)
{
    return w->corners[w->faces[face].corners[corner % 3]];
}

static vec3 wrap_normal(const wrap *w, int face)
{
    vec3 a = wrap_corner(w, face, 0);
    vec3 along = colli_unit(v_sub(wrap_corner(w, face, 1), a));
    return colli_unit(v_cross(along, v_sub(wrap_corner(w, face, 2), a)));
}

static float wrap_height(const wrap *w, int face, vec3 point)
{
    return v_dot(wrap_normal(w, face), v_sub(point, wrap_corner(w, face, 0)));
}

/* The face across an edge. Only rounding can leave none, and then it is the face itself. */
static int wrap_neighbour(const wrap *w, int face, int edge)
{
    uint8_t from = w->faces[face].corners[edge], to = w->faces[face].corners[(edge + 1) % 3];
    for (int other = 0; other < w->face_count; other++)
        for (int i = 0; i < 3; i++)
            if (w->faces[other].corners[i] == to && w->faces[other].corners[(i + 1) % 3] == from)
                return other;
    return face;
}

/* Replaces the faces that a point is above with a fan from their rim to it. */
static void wrap_add(wrap *w, vec3 point)
{
    uint8_t rim[WRAP_MOST_CORNERS][2], tip = (uint8_t)w->corner_count++;
    int rim_count = 0, kept = 0;
    w->corners[tip] = point;
    for (int face = 0; face < w->face_count; face++)
        if (wrap_height(w, face, point) > 0.25f * w->flat) w->faces[face].state = WRAP_COVERED;
    for (int face = 0; face < w->face_count; face++)
        for (int edge = 0; edge < 3 && w->faces[face].state == WRAP_COVERED; edge++) {
            if (w->faces[wrap_neighbour(w, face, edge)].state == WRAP_COVERED) continue;
            if (rim_count == WRAP_MOST_CORNERS) break;
            rim[rim_count][0] = w->faces[face].corners[edge];
            rim[rim_count++][1] = w->faces[face].corners[(edge + 1) % 3];
        }
    for (int face = 0; face < w->face_count; face++)
        if (w->faces[face].state != WRAP_COVERED) w->faces[kept++] = w->faces[face];
    for (int i = 0; i < rim_count && kept < WRAP_MOST_FACES; i++)
        w->faces[kept++] = (wrap_face){{rim[i][0], rim[i][1], tip}, WRAP_OPEN};
    w->face_count = kept;
}

/* The oldest faces go first, so that a hull with too many corners is still even. */
static void wrap_grow(wrap *w)
{
    for (int face = 0; face < w->face_count && w->corner_count < WRAP_MOST_CORNERS; face++) {
        if (w->faces[face].state == WRAP_FINAL) continue;
        vec3 farthest = colli_convex_support(&w->hull, wrap_normal(w, face));
        w->faces[face].state = WRAP_FINAL;
        if (wrap_height(w, face, farthest) <= w->flat) continue;
        wrap_add(w, farthest);
        face = -1;
    }
}

/* The same in a plane: pushes each edge of the ring of corners out. */
static void wrap_grow_flat(wrap *w)
{
    vec3 normal = wrap_normal(w, 0);
    for (int i = 0; i < w->corner_count && w->corner_count < WRAP_MOST_CORNERS;) {
        vec3 a = w->corners[i], b = w->corners[(i + 1) % w->corner_count];
        vec3 outward = colli_unit(v_cross(v_sub(b, a), normal));
        vec3 farthest = colli_convex_support(&w->hull, outward);
        if (v_dot(outward, v_sub(farthest, a)) > w->flat) {
            for (int j = w->corner_count++; j > i + 1; j--) w->corners[j] = w->corners[j - 1];
            w->corners[i + 1] = farthest;
        } else {
            i++;
        }
    }
}

/* Makes the next corner the extreme point that is farthest from the first corner, not counting
 * distance along `line`, which is a unit vector or zero. */
static void wrap_seed(wrap *w, vec3 line)
{
    vec3 *best = &w->corners[w->corner_count++];
    float farthest = -1;
    for (int i = 0; i < 6; i++) {
        vec3 direction = v_across(v_on_axis(i / 2, i % 2 ? 1 : -1), line);
        vec3 point = colli_convex_support(&w->hull, direction);
        float distance = v_length(v_across(v_sub(point, w->corners[0]), line));
        if (distance <= farthest) continue;
        farthest = distance;
        *best = point;
    }
}

static void wrap_start(wrap *w, const convex *hull)
{
    w->hull = *hull;
    w->hull.centre = v_splat(0);
    colli_aabb bounds = colli_convex_bounds(&w->hull);
    w->flat = DRAWN_HULL_FLAT * v_largest(v_max(v_abs(bounds.min), v_abs(bounds.max)));
    w->corners[0] = colli_convex_support(&w->hull, v_make(0.6f, 0.7f, 0.4f));
    w->corner_count = 1;
    wrap_seed(w, v_splat(0));
    wrap_seed(w, colli_unit(v_sub(w->corners[1], w->corners[0])));
    w->faces[0] = (wrap_face){{0, 1, 2}, WRAP_OPEN};
    w->faces[1] = (wrap_face){{0, 2, 1}, WRAP_OPEN};
    w->face_count = 2;
}

static void wrap_draw_flat(const canvas *c, const wrap *w, vec3 centre)
{
    for (int i = 0; i < w->corner_count; i++) {
        vec3 a = v_add(centre, w->corners[i]);
        vec3 b = v_add(centre, w->corners[(i + 1) % w->corner_count]);
        colli_canvas_line(c, a, b);
        if (i && i + 1 < w->corner_count)
            colli_canvas_triangle(c, v_add(centre, *w->corners), a, b);
    }
}

/* An edge between two triangles of one flat face is not drawn. */
static void wrap_draw(const canvas *c, const wrap *w, vec3 centre)
{
    for (int face = 0; face < w->face_count; face++) {
        vec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = v_add(centre, wrap_corner(w, face, i));
        colli_canvas_triangle(c, corners[0], corners[1], corners[2]);
        for (int edge = 0; edge < 3 && c->pen.line; edge++) {
            int other = wrap_neighbour(w, face, edge);
            if (other > face && v_dot(wrap_normal(w, face), wrap_normal(w, other)) < DRAWN_CREASE)
                colli_canvas_line(c, corners[edge], corners[(edge + 1) % 3]);
        }
    }
}

void colli_canvas_hull(const canvas *c, const convex *hull)
{
    wrap w;
    wrap_start(&w, hull);
    wrap_grow(&w);
    if (w.corner_count > 3) {
        wrap_draw(c, &w, hull->centre);
    } else {
        wrap_grow_flat(&w);
        wrap_draw_flat(c, &w, hull->centre);
    }
}
