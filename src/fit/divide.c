/* Cuts the most wasteful box in two, and shrinks each half onto its share of the solid, until the
 * budget is spent or the precision is met.
 *
 * The solid within a box lies in the convex hull of the clipped triangles and of the box's corners
 * that are inside the mesh. So any box that holds those points holds all of that solid. */
#include "fit/fit.h"

enum { DIVIDE_SAMPLES = 96, DIVIDE_SLABS = 16, WASTE_SAMPLES = 12 };

/* Fractions of a box's volume. A turned box sticks out of the region that it replaces, so a turn
 * must save this much. A cut that saves less is made in the middle, which helps later cuts. */
#define MIN_TURN_SAVING 0.05f
#define MIN_CUT_SAVING 0.04f
#define WASTE_WEIGHT 0.2f /* how much a box's empty volume adds to the worth of its cut */

typedef struct planned_cut {
    float worth; /* zero if the box is to stay whole */
    float at;
    int axis;
} planned_cut;

/* The solid within a box. It is visited as polygons: inside corners, then clipped triangles. */
typedef struct solid_share {
    const fit_mesh *mesh;
    const colli_obb *box;
    unsigned inner_corners;
} solid_share;

static solid_share share_of(const fit_mesh *mesh, const colli_obb *box)
{
    solid_share share = {mesh, box, 0};
    for (unsigned i = 0; i < 8; i++)
        share.inner_corners |= (unsigned)colli_fit_inside(mesh, colli_obb_corner(box, i)) << i;
    return share;
}

static bool visit_share(const solid_share *share, fit_polygon_sink *sink, void *user)
{
    for (unsigned i = 0; i < 8; i++)
        if (share->inner_corners >> i & 1)
            sink(user, &(fit_polygon){{colli_obb_corner(share->box, i)}, 1});
    return colli_fit_surface_in(share->mesh, share->box, sink, user);
}

/* ---- Shrinking ---- */

typedef struct share_outline {
    colli_obb space;
    colli_aabb local;
    vec3 samples[6 + DIVIDE_SAMPLES]; /* the six extreme points, then a reservoir sample */
    uint32_t seen, seed;
} share_outline;

static void outline_polygon(void *user, const fit_polygon *polygon)
{
    share_outline *o = user;
    for (int i = 0; i < polygon->count; i++) {
        vec3 point = polygon->points[i], local = obb_to_local(&o->space, point);
        if (!aabbs_meet(&o->local, &(colli_aabb){local, local})) {
            for (int k = 0; k < 3; k++) {
                if (v_at(local, k) < v_at(o->local.min, k)) o->samples[k] = point;
                if (v_at(local, k) > v_at(o->local.max, k)) o->samples[3 + k] = point;
            }
            o->local = aabb_with_point(o->local, local);
        }
        uint32_t slot =
            o->seen < DIVIDE_SAMPLES ? o->seen : fit_random_below(&o->seed, o->seen + 1);
        if (slot < DIVIDE_SAMPLES) o->samples[6 + slot] = point;
        o->seen++;
    }
}

static bool outline_share(const solid_share *share, const colli_obb *space, share_outline *o)
{
    o->space = *space;
    o->local = aabb_nothing();
    o->seen = o->seed = 0;
    return visit_share(share, outline_polygon, o);
}

/* Shrinks and turns a box to fit the solid within it. Returns false if the box holds nothing. */
static bool shrink_onto_share(const fit_job *job, colli_obb *box)
{
    const colli_obb region = *box;
    solid_share share = share_of(&job->mesh, &region);
    share_outline outline;
    if (!outline_share(&share, &region, &outline))
        return share.inner_corners || colli_fit_inside(&job->mesh, region.centre);
    *box = colli_obb_part(&region, &outline.local);
    if (fit_is_aligned(job)) return true;

    float to_beat = (1 - MIN_TURN_SAVING) * padded_volume(box->half);
    uint32_t count = 6 + (outline.seen < DIVIDE_SAMPLES ? outline.seen : DIVIDE_SAMPLES);
    colli_obb turned = colli_fit_enclose_turning(box, outline.samples, count);
    if (padded_volume(turned.half) >= to_beat) return true;
    outline_share(&share, &turned, &outline);
    turned = colli_obb_part(&turned, &outline.local);
    if (padded_volume(turned.half) < to_beat) *box = turned;
    return true;
}

/* ---- Choosing a cut ---- */

typedef struct box_slab {
    colli_aabb held;
    float ledge_at, ledge_area; /* the largest polygon at right angles to the axis */
} box_slab;

typedef struct box_slabs {
    const colli_obb *box;
    float width[3];
    box_slab along[3][DIVIDE_SLABS];
} box_slabs;

static bool holds_nothing(colli_aabb held) { return held.min.x > held.max.x; }

static int slab_of(const box_slabs *s, int axis, vec3 local)
{
    return (int)f_clamp(v_at(local, axis) / s->width[axis] + 0.5f * DIVIDE_SLABS, 0,
                        DIVIDE_SLABS - 1);
}

static float slab_start(const box_slabs *s, int axis, int slab)
{
    return ((float)slab - 0.5f * DIVIDE_SLABS) * s->width[axis];
}

/* Adds an edge's end point, and each point where the edge crosses from one slab to the next. */
static void add_edge_to_slabs(box_slabs *s, int axis, vec3 from, vec3 to)
{
    box_slab *slabs = s->along[axis];
    int first = slab_of(s, axis, from), last = slab_of(s, axis, to);
    slabs[last].held = aabb_with_point(slabs[last].held, to);
    for (int i = (first < last ? first : last) + 1; i <= (first < last ? last : first); i++) {
        vec3 edge = v_sub(to, from);
        float fraction = (slab_start(s, axis, i) - v_at(from, axis)) / v_at(edge, axis);
        vec3 crossing = v_along(from, edge, f_clamp(fraction, 0, 1));
        slabs[i - 1].held = aabb_with_point(slabs[i - 1].held, crossing);
        slabs[i].held = aabb_with_point(slabs[i].held, crossing);
    }
}

static void add_polygon_to_slabs(void *user, const fit_polygon *polygon)
{
    box_slabs *s = user;
    vec3 from = obb_to_local(s->box, polygon->points[polygon->count - 1]);
    for (int i = 0; i < polygon->count; i++) {
        vec3 to = obb_to_local(s->box, polygon->points[i]);
        for (int axis = 0; axis < 3; axis++) add_edge_to_slabs(s, axis, from, to);
        from = to;
    }
    vec3 shadows = v_abs(axes_project(s->box->axes, colli_polygon_area(polygon)));
    int axis = v_largest_axis(shadows);
    float area = v_at(shadows, axis);
    box_slab *slab = &s->along[axis][slab_of(s, axis, from)];
    if (area > slab->ledge_area && shadows.x + shadows.y + shadows.z < area * (1 + SHEAR_LIMIT)) {
        slab->ledge_at = v_at(from, axis);
        slab->ledge_area = area;
    }
}

/* A run of slabs with no surface is all inside or all outside. If it is inside, add the box's full
 * cross-section at each of its slab boundaries, to the slabs on both sides. */
static void fill_inner_slabs(box_slabs *s, const fit_mesh *mesh, int axis)
{
    box_slab *slabs = s->along[axis];
    vec3 across = v_sub(s->box->half, v_on_axis(axis, v_at(s->box->half, axis)));
    for (int first = 0, end; first < DIVIDE_SLABS; first = end + 1) {
        for (end = first; end < DIVIDE_SLABS && holds_nothing(slabs[end].held);) end++;
        vec3 middle =
            v_on_axis(axis, 0.5f * (slab_start(s, axis, first) + slab_start(s, axis, end)));
        if (end == first || !colli_fit_inside(mesh, obb_to_world(s->box, middle))) continue;
        for (int i = first; i <= end; i++) {
            colli_aabb section = aabb_about(v_on_axis(axis, slab_start(s, axis, i)), across);
            if (i > 0) slabs[i - 1].held = aabb_with_box(slabs[i - 1].held, section);
            if (i < DIVIDE_SLABS) slabs[i].held = aabb_with_box(slabs[i].held, section);
        }
    }
}

static colli_aabb slabs_hold(const box_slab *slabs, int first, int end)
{
    colli_aabb held = aabb_nothing();
    for (int i = first; i < end; i++) held = aabb_with_box(held, slabs[i].held);
    return held;
}

static float held_volume(colli_aabb held)
{
    return holds_nothing(held) ? 0 : padded_volume(aabb_half_size(&held));
}

/* Returns where to cut before a slab. The cut snaps to a ledge beside it, just far enough past that
 * the ledge belongs to the wider side. */
static float snap_cut(const box_slabs *s, int axis, int slab)
{
    const box_slab *slabs = s->along[axis], *below = &slabs[slab - 1], *above = &slabs[slab];
    bool wider_below = held_volume(slabs_hold(slabs, 0, slab)) * (float)(DIVIDE_SLABS - slab) >
                       held_volume(slabs_hold(slabs, slab, DIVIDE_SLABS)) * (float)slab;
    const box_slab *wider = wider_below ? below : above;
    float at = wider->ledge_at + (wider_below ? 4 : -4) * FIT_MARGIN;
    bool at_the_end = f_abs(wider->ledge_at) > v_at(s->box->half, axis) - 8 * FIT_MARGIN;
    return wider->ledge_area > 0 && !at_the_end ? at : slab_start(s, axis, slab);
}

static planned_cut best_cut(const fit_mesh *mesh, const colli_obb *box)
{
    box_slabs s = {.box = box};
    for (int axis = 0; axis < 3; axis++) {
        s.width[axis] = 2 * (v_at(box->half, axis) + FIT_ROUNDING) / DIVIDE_SLABS;
        for (int i = 0; i < DIVIDE_SLABS; i++) s.along[axis][i].held = aabb_nothing();
    }
    solid_share share = share_of(mesh, box);
    bool has_surface = visit_share(&share, add_polygon_to_slabs, &s);

    float volume = padded_volume(box->half);
    planned_cut best = {0, 0, v_largest_axis(box->half)};
    if (!has_surface) return best; /* no surface to shrink the halves onto */
    for (int axis = 0; axis < 3; axis++) {
        if (s.width[axis] < 2 * FIT_MARGIN) continue; /* clipping could not tell the sides apart */
        fill_inner_slabs(&s, mesh, axis);
        for (int i = 1; i < DIVIDE_SLABS; i++) {
            float saved = volume - held_volume(slabs_hold(s.along[axis], 0, i)) -
                          held_volume(slabs_hold(s.along[axis], i, DIVIDE_SLABS));
            if (saved <= best.worth) continue;
            best.worth = saved;
            if (saved > MIN_CUT_SAVING * volume)
                best = (planned_cut){saved, snap_cut(&s, axis, i), axis};
        }
    }
    return best;
}

static float wasted_volume(const fit_mesh *mesh, const colli_obb *box)
{
    int outside = 0;
    for (uint32_t n = 0; n < WASTE_SAMPLES; n++)
        outside += !colli_fit_inside(mesh, colli_fit_sample(box, n));
    return fit_volume(box->half) * (float)outside / WASTE_SAMPLES;
}

static planned_cut plan_cut(const fit_job *job, const colli_obb *box)
{
    const fit_mesh *mesh = &job->mesh;
    float gap = job->options.precision / mesh->size - 2 * FIT_MARGIN;
    float volume = padded_volume(box->half);
    if (gap > 0 && colli_fit_is_tight(mesh, box, gap)) return (planned_cut){0};
    planned_cut cut = best_cut(mesh, box);
    cut.worth = gap > 0 ? volume : cut.worth + WASTE_WEIGHT * wasted_volume(mesh, box);
    if (cut.worth < FIT_MIN_GAIN * volume) cut.worth = 0;
    return cut;
}

/* ---- Dividing ---- */

static void add_shrunk_box(const fit_job *job, colli_obb box, fit_boxes *boxes, planned_cut *cuts)
{
    if (!shrink_onto_share(job, &box)) return;
    cuts[boxes->count] = plan_cut(job, &box);
    boxes->at[boxes->count++] = box;
}

colli_status colli_fit_divide(fit_job *job, float share, fit_boxes *boxes)
{
    uint32_t budget = job->options.boxes;
    planned_cut *cuts = colli_fit_alloc(job, budget, sizeof *cuts);
    *boxes = (fit_boxes){colli_fit_alloc(job, budget, sizeof(colli_obb)), 0};
    if (!cuts || !boxes->at) return COLLI_ERROR_MEMORY;
    add_shrunk_box(job, fit_aligned_obb(&job->mesh.nodes[0].bounds), boxes, cuts);

    /* A cut with an empty half adds no box, so the number of cuts needs its own limit. */
    for (uint32_t made = 0;; made++) {
        uint32_t worst = 0, settled = 0;
        for (uint32_t i = 0; i < boxes->count; i++) {
            if (cuts[i].worth > cuts[worst].worth) worst = i;
            settled += cuts[i].worth <= 0;
        }
        if (settled == boxes->count) return COLLI_OK;
        bool by_precision = job->options.precision > 0;
        if (boxes->count == budget || made == 4 * budget)
            return by_precision ? COLLI_ERROR_LIMIT : COLLI_OK;
        float done =
            by_precision ? (float)settled / (float)(boxes->count + 8) : (float)made / (float)budget;
        TRY(colli_fit_progress(job, share * f_min(done, 1)));

        planned_cut cut = cuts[worst];
        colli_obb lower = boxes->at[worst], upper = lower;
        boxes->at[worst] = boxes->at[--boxes->count];
        cuts[worst] = cuts[boxes->count];
        fit_push_face(&lower, 2 * cut.axis + 1, cut.at - v_at(lower.half, cut.axis));
        fit_push_face(&upper, 2 * cut.axis, -cut.at - v_at(upper.half, cut.axis));
        add_shrunk_box(job, lower, boxes, cuts);
        add_shrunk_box(job, upper, boxes, cuts);
    }
}
