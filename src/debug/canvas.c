/* Transforms lines and triangles to world space, and gives those in the region to the pen. */
#include "debug/canvas.h"

#define DEFAULT_NORMAL_LENGTH 0.5f

/* The default region's half size: it holds anything that can be placed, yet has a finite square. */
#define CANVAS_EVERYWHERE 1e19f

colli_status colli_canvas_start(canvas *c, const colli_pen *pen, const colli_transform *placement,
                                uint32_t colour)
{
    if (!pen) return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(pen));
    if (pen->normal_length != COLLI_OFF) TRY(check_size(pen->normal_length));
    if (pen->region) TRY(colli_check_aabb(pen->region));
    c->region = pen->region ? *pen->region : aabb_about(v_splat(0), v_splat(CANVAS_EVERYWHERE));
    c->pen = *pen;
    if (pen->normal_length == 0) c->pen.normal_length = DEFAULT_NORMAL_LENGTH;
    c->colour = colour;
    return colli_read_frame(placement, &c->place);
}

/* Transforms the points to world space. Returns whether their bounds touch the region. */
static bool canvas_place(const canvas *c, vec3 *points, int count)
{
    colli_aabb bounds = aabb_nothing();
    for (int i = 0; i < count; i++) {
        points[i] = v_add(colli_frame_to_world(&c->place, points[i]), c->place.origin);
        bounds = aabb_with_point(bounds, points[i]);
    }
    return canvas_boxes_touch(bounds, c->region);
}

static uint32_t canvas_colour(const canvas *c) { return c->pen.colour ? c->pen.colour : c->colour; }

void colli_canvas_line(const canvas *c, vec3 a, vec3 b)
{
    vec3 ends[2] = {a, b};
    if (c->pen.line && canvas_place(c, ends, 2)) c->pen.line(c->pen.user, ends, canvas_colour(c));
}

void colli_canvas_triangle(const canvas *c, vec3 a, vec3 b, vec3 d)
{
    vec3 scale = c->place.scale;
    bool mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    vec3 corners[3] = {a, mirrored ? d : b, mirrored ? b : d};
    if (c->pen.triangle && canvas_place(c, corners, 3))
        c->pen.triangle(c->pen.user, corners, canvas_colour(c));
}

bool colli_canvas_local_region(const canvas *c, colli_aabb bounds, colli_aabb *region)
{
    *region = bounds;
    if (!c->pen.region) return true;
    vec3 half = aabb_half_size(&c->region);
    vec3 centre =
        colli_frame_to_local(&c->place, v_sub(v_add(c->region.min, half), c->place.origin));
    half = colli_frame_half_to_local(&c->place, half);
    /* With the arguments in this order, NaN from an overflow leaves `bounds` unclipped. */
    region->min = v_max(v_sub(centre, half), bounds.min);
    region->max = v_min(v_add(centre, half), bounds.max);
    return v_smallest(v_sub(region->max, region->min)) >= 0;
}
