/* Draws convex solids. A round solid is drawn as a surface of revolution, or "lathe". */
#include "debug/canvas.h"

enum { LATHE_SIDES = 24, LATHE_QUARTER = LATHE_SIDES / 4, LATHE_MAX_RINGS = 2 * LATHE_QUARTER + 2 };

/* The solid's axes, made right-handed so that its triangles face outward. */
static void right_handed_axes(const convex *solid, vec3 axes[3])
{
    memcpy(axes, solid->axes, sizeof solid->axes);
    if (v_dot(v_cross(axes[0], axes[1]), axes[2]) < 0) axes[0] = v_neg(axes[0]);
}

/* Corner i is on the high side of each axis whose bit is set in i. */
static void draw_corners(const canvas *c, const vec3 corners[8])
{
    for (int axis = 0; axis < 3; axis++) {
        int along = 1 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
        for (int i = 0; i < 8; i++)
            if (!(i & along)) colli_canvas_line(c, corners[i], corners[i | along]);
        colli_canvas_triangle(c, corners[0], corners[v], corners[u | v]);
        colli_canvas_triangle(c, corners[0], corners[u | v], corners[u]);
        colli_canvas_triangle(c, corners[along], corners[along | u], corners[7]);
        colli_canvas_triangle(c, corners[along], corners[7], corners[along | v]);
    }
}

static void draw_box(const canvas *c, const convex *box)
{
    vec3 axes[3], corners[8];
    right_handed_axes(box, axes);
    for (int i = 0; i < 8; i++) {
        vec3 signs = v_make(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corners[i] = v_add(box->centre, axes_combine(axes, signs));
    }
    draw_corners(c, corners);
}

void colli_canvas_outline(const canvas *c, colli_aabb box)
{
    canvas lines = *c;
    vec3 corners[8];
    lines.pen.triangle = NULL;
    for (int i = 0; i < 8; i++)
        corners[i] = v_make(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                            i & 4 ? box.max.z : box.min.z);
    draw_corners(&lines, corners);
}

static void draw_triangle(const canvas *c, const convex *triangle)
{
    vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = v_add(triangle->centre, triangle->axes[i]);
    colli_canvas_triangle(c, corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; i++) colli_canvas_line(c, corners[i], corners[(i + 1) % 3]);
}

/* Rings about axes[1], from the bottom up. The first and the last have no radius. */
typedef struct lathe {
    vec3 axes[3];
    vec3 centres[LATHE_MAX_RINGS];
    float radii[LATHE_MAX_RINGS];
    int count;
} lathe;

/* The sine of `step` 24ths of a turn. */
static float lathe_sine(int step)
{
    static const float quarter[LATHE_QUARTER + 1] = {0,          0.25881905f, 0.5f, 0.70710678f,
                                                     0.8660254f, 0.96592583f, 1};
    int within = step % (2 * LATHE_QUARTER);
    float size = quarter[within > LATHE_QUARTER ? 2 * LATHE_QUARTER - within : within];
    return step % LATHE_SIDES == within ? size : -size;
}

static void lathe_add(lathe *l, vec3 base, float height, float radius)
{
    l->centres[l->count] = v_along(base, l->axes[1], height);
    l->radii[l->count++] = radius;
}

static vec3 lathe_point(const lathe *l, int ring, int side)
{
    vec3 spoke = v_make(lathe_sine(side), 0, lathe_sine(side + LATHE_QUARTER));
    return v_along(l->centres[ring], axes_combine(l->axes, spoke), l->radii[ring]);
}

/* The outline is the widest rings and four lines from pole to pole. */
static void lathe_draw(const canvas *c, const lathe *l)
{
    for (int ring = 0; ring + 1 < l->count; ring++)
        for (int side = 0; side < LATHE_SIDES; side++) {
            vec3 low = lathe_point(l, ring, side), next_low = lathe_point(l, ring, side + 1);
            vec3 high = lathe_point(l, ring + 1, side);
            vec3 next_high = lathe_point(l, ring + 1, side + 1);
            if (ring > 0) colli_canvas_triangle(c, low, next_low, next_high);
            if (ring + 2 < l->count) colli_canvas_triangle(c, low, next_high, high);
            if (l->radii[ring] == 1) colli_canvas_line(c, low, next_low);
            if (side % LATHE_QUARTER == 0) colli_canvas_line(c, low, high);
        }
}

/* Adds two hemispheres, one at centre - half_spine and one at centre + half_spine. */
static void lathe_add_domes(lathe *l, vec3 centre, vec3 half_spine)
{
    for (int i = 0; i <= LATHE_QUARTER; i++)
        lathe_add(l, v_sub(centre, half_spine), -lathe_sine(LATHE_QUARTER - i), lathe_sine(i));
    for (int i = v_is_zero(half_spine); i <= LATHE_QUARTER; i++)
        lathe_add(l, v_add(centre, half_spine), lathe_sine(i), lathe_sine(LATHE_QUARTER - i));
}

static void draw_round(const canvas *c, const convex *solid)
{
    lathe l = {.count = 0};
    right_handed_axes(solid, l.axes);
    if (solid->kind == CONVEX_ROUND) {
        vec3 spine = v_is_zero(solid->axes[1]) ? v_make(0, 1, 0) : colli_unit(solid->axes[1]);
        vec3 across = colli_perpendicular(spine);
        l.axes[0] = v_scale(across, solid->radius);
        l.axes[1] = v_scale(spine, solid->radius);
        l.axes[2] = v_scale(v_cross(across, spine), solid->radius);
        lathe_add_domes(&l, solid->centre, solid->axes[1]);
    } else if (solid->kind == CONVEX_ELLIPSOID) {
        lathe_add_domes(&l, solid->centre, v_splat(0));
    } else {
        for (int i = 0; i < 4; i++) lathe_add(&l, solid->centre, i < 2 ? -1 : 1, i % 3 ? 1 : 0);
    }
    lathe_draw(c, &l);
}

void colli_canvas_solid(const canvas *c, const convex *solid)
{
    switch (solid->kind) {
    case CONVEX_ALIGNED_BOX:
    case CONVEX_BOX: draw_box(c, solid); break;
    case CONVEX_TRIANGLE: draw_triangle(c, solid); break;
    case CONVEX_HULL: colli_canvas_hull(c, solid); break;
    default: draw_round(c, solid);
    }
}

colli_status colli_debug_shape(const colli_shape *shape, colli_vec3_in position,
                               const colli_pen *pen)
{
    canvas c;
    convex solid;
    TRY(colli_read_shape(shape, &solid));
    TRY(colli_canvas_start(&c, pen, NULL, COLLI_COLOUR_SHAPE));
    TRY(read_vec(position, &c.place.origin));
    colli_canvas_solid(&c, &solid);
    return COLLI_OK;
}
