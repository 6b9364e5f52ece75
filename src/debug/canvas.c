/* Takes lines and triangles to the world, and hands those in the region to the pen. */
#include "debug/canvas.h"

#define DEFAULT_NORMAL_LENGTH 0.5f

/* Holds anything that can be placed, and still has a finite square. */
#define CANVAS_EVERYWHERE 1e19f

static colli_status canvas_read_region(const colli_aabb *given, colli_aabb *region)
{
    *region = (colli_aabb){v_splat(-CANVAS_EVERYWHERE), v_splat(CANVAS_EVERYWHERE)};
    if (!given) return COLLI_OK;
    TRY(check_vec(given->min));
    TRY(check_vec(given->max));
    *region = *given;
    return v_smallest(v_sub(given->max, given->min)) < 0 ? COLLI_ERROR_NEGATIVE : COLLI_OK;
}

colli_status colli_canvas_start(canvas *c, const colli_pen *pen, const colli_transform *placement,
                                uint32_t colour)
{
    if (!pen) return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(pen));
    if (pen->normal_length != COLLI_OFF) TRY(check_size(pen->normal_length));
    TRY(canvas_read_region(pen->region, &c->region));
    c->pen = *pen;
    if (pen->normal_length == 0) c->pen.normal_length = DEFAULT_NORMAL_LENGTH;
    c->colour = colour;
    return colli_read_frame(placement, &c->place);
}

/* Takes the points to the world, and says whether their bounds touch the region. */
static bool canvas_place(const canvas *c, vec3 *points, int count)
{
    vec3 low = v_splat(FLT_MAX), high = v_splat(-FLT_MAX);
    for (int i = 0; i < count; i++) {
        points[i] = v_add(colli_frame_to_world(&c->place, points[i]), c->place.origin);
        low = v_min(low, points[i]);
        high = v_max(high, points[i]);
    }
    return canvas_boxes_touch((colli_aabb){low, high}, c->region);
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
    vec3 half = v_scale(v_sub(c->region.max, c->region.min), 0.5f);
    vec3 centre =
        colli_frame_to_local(&c->place, v_sub(v_add(c->region.min, half), c->place.origin));
    half = colli_frame_half_to_local(&c->place, half);
    /* In this order, an overflow to NaN leaves the bounds. */
    region->min = v_max(v_sub(centre, half), bounds.min);
    region->max = v_min(v_add(centre, half), bounds.max);
    return v_smallest(v_sub(region->max, region->min)) >= 0;
}
