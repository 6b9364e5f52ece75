/* Finds by clipping what the boxes leave uncovered, and grows them over it.
 *
 * Once the surface is covered, the winding number is harmonic outside the boxes, so it is largest
 * on their exposed faces. If no exposed face is in the solid, then the whole solid is covered. */
#include "fit/fit.h"

/* ---- The surface ---- */

typedef struct uncovered_search {
    const fit_mesh *mesh;
    fit_boxes boxes;
    fit_polygon_sink *sink;
    void *user;
} uncovered_search;

static void search_uncovered(const uncovered_search *search, tree_span s,
                             const uint16_t *candidates, uint32_t candidate_count)
{
    const fit_mesh *mesh = search->mesh;
    const colli_obb bounds = fit_aligned_obb(&mesh->nodes[s.node].bounds);
    uint16_t near[FIT_MAX_SEARCHED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidate_count; i++) {
        const colli_obb *box = &search->boxes.at[candidates[i]];
        const vec3 sizes[3] = {v_abs(box->axes[0]), v_abs(box->axes[1]), v_abs(box->axes[2])};
        vec3 beyond = v_sub(v_abs(obb_to_local(box, bounds.centre)), box->half);
        vec3 reach = axes_project(sizes, bounds.half);
        if (v_largest(v_add(beyond, reach)) <= 0) return;
        if (v_largest(v_sub(beyond, reach)) <= FIT_MARGIN) near[count++] = candidates[i];
    }
    if (s.count > 1) {
        search_uncovered(search, span_lower(s), near, count);
        search_uncovered(search, span_upper(s), near, count);
        return;
    }
    for (uint32_t t = FIT_LEAF_SIZE * s.first; t < fit_leaf_end(mesh, s); t++) {
        fit_polygon polygon = fit_triangle_polygon(&mesh->triangles[t]);
        colli_polygon_subtract(&polygon, search->boxes.at, near, count, search->sink, search->user);
    }
}

void colli_fit_uncovered_surface(const fit_mesh *mesh, fit_boxes boxes, fit_polygon_sink *sink,
                                 void *user)
{
    uint16_t all[FIT_MAX_SEARCHED];
    for (uint16_t i = 0; i < FIT_MAX_SEARCHED; i++) all[i] = i;
    uncovered_search search = {.mesh = mesh, .boxes = boxes, .sink = sink, .user = user};
    search_uncovered(&search, fit_root(mesh), all, boxes.count);
}

static void grow_cheapest_box(void *user, const fit_polygon *polygon)
{
    const fit_boxes *boxes = user;
    colli_obb *cheapest = boxes->at;
    float min_added = FLT_MAX;
    for (colli_obb *box = boxes->at; box < boxes->at + boxes->count; box++) {
        colli_obb grown = *box;
        colli_fit_grow(&grown, polygon->points, (uint32_t)polygon->count);
        float added = padded_volume(grown.half) - padded_volume(box->half);
        if (added >= min_added) continue;
        min_added = added;
        cheapest = box;
    }
    colli_fit_grow(cheapest, polygon->points, (uint32_t)polygon->count);
}

void colli_fit_cover_surface(const fit_mesh *mesh, fit_boxes boxes)
{
    colli_fit_uncovered_surface(mesh, boxes, grow_cheapest_box, &boxes);
}

/* ---- The solid ---- */

/* The spacing of probes on exposed faces if the mesh is open, as a fraction of its diagonal. */
#define FINE_PROBING 0.025f
#define COARSE_PROBING 0.07f
#define MAX_PROBES 256 /* along one line: enough for a face six times as wide as the mesh */

/* A face crosses the whole mesh in 40 full steps, so even six faces in turn need far fewer. */
enum { MAX_COVER_ROUNDS = 4096 };

typedef struct face_probe {
    const fit_mesh *mesh;
    float spacing;
    fit_polygon_sink *sink; /* null to stop at the first point that is inside */
    void *user;
    vec3 outward;
    float open_area;
    bool leaks;
} face_probe;

/* Tests whether a point of a face is in the solid. The face itself counts as covered, so the sink
 * also gets a point of the solid up to `depth` beyond the face. */
static void probe_point(face_probe *probe, vec3 point, float depth)
{
    if ((probe->leaks && !probe->sink) || !colli_fit_inside(probe->mesh, point)) return;
    probe->leaks = true;
    if (!probe->sink) return;
    fit_polygon leak = {{point}, 1};
    for (int attempt = 0; attempt < 4 && leak.count == 1; attempt++) {
        leak.points[1] = v_along(point, probe->outward, depth);
        leak.count += colli_fit_inside(probe->mesh, leak.points[1]);
        depth *= 0.3f;
    }
    probe->sink(probe->user, &leak);
}

/* In a closed mesh, an exposed polygon is all inside or all outside, so its middle is enough. Near
 * a hole it may be both, so with an open mesh concentric rings are probed too. */
static void probe_polygon(void *user, const fit_polygon *polygon)
{
    face_probe *probe = user;
    vec3 middle = colli_polygon_middle(polygon);
    float area = v_length(colli_polygon_area(polygon)), depth = 0.5f * sqrtf(area);
    probe->open_area += area;
    probe_point(probe, middle, depth);
    for (int i = 0; i < polygon->count && !probe->mesh->closed; i++) {
        vec3 spoke = v_sub(polygon->points[i], middle);
        vec3 edge = v_sub(polygon->points[(i + 1) % polygon->count], polygon->points[i]);
        float height = v_length(v_across(spoke, colli_unit(edge)));
        int rings = (int)f_min(height / probe->spacing + 0.8f, MAX_PROBES);
        for (int ring = 1; ring <= rings; ring++) {
            float out = (float)ring / ((float)rings + 0.1f);
            int steps = (int)f_min(out * v_length(edge) / probe->spacing, MAX_PROBES) + 1;
            for (int step = 0; step < steps; step++) {
                vec3 toward = v_along(spoke, edge, (float)step / (float)steps);
                probe_point(probe, v_along(middle, toward, out), depth);
            }
        }
    }
}

/* A box, widened so that its faces clear its own rounding, and the other boxes that touch it. */
typedef struct probed_box {
    colli_obb box;
    const colli_obb *all;
    const uint16_t *near;
    uint32_t near_count;
} probed_box;

static probed_box boxes_near_box(fit_boxes boxes, uint32_t index, uint16_t *near)
{
    probed_box b = {.box = boxes.at[index], .all = boxes.at, .near = near};
    b.box.half = v_grow(b.box.half, 2 * FIT_ROUNDING);
    float radius = v_length(b.box.half);
    for (uint32_t i = 0; i < boxes.count; i++) {
        const colli_obb *other = &boxes.at[i];
        float reach = radius + other->half.x + other->half.y + other->half.z;
        if (i == index || v_max_norm(v_sub(other->centre, b.box.centre)) > reach) continue;
        if (colli_obbs_touch(&b.box, other)) near[b.near_count++] = (uint16_t)i;
    }
    return b;
}

static void probe_face(face_probe *probe, const probed_box *b, int face)
{
    static const unsigned around[3][4] = {{0, 2, 6, 4}, {0, 4, 5, 1}, {0, 1, 3, 2}};
    fit_polygon polygon = {.count = 4};
    unsigned side = (unsigned)(face & 1) << face / 2;
    for (int i = 0; i < 4; i++)
        polygon.points[i] = colli_obb_corner(&b->box, around[face / 2][i] | side);
    probe->outward = axes_combine(b->box.axes, fit_face_direction(face));
    probe->leaks = false;
    /* Give a hidden face some area too, because moving it exposes part of the box. */
    probe->open_area = 0.1f * v_length(colli_polygon_area(&polygon)) + 1e-4f;
    colli_polygon_subtract(&polygon, b->all, b->near, b->near_count, probe_polygon, probe);
}

void colli_fit_uncovered_solid(const fit_mesh *mesh, fit_boxes boxes, uint16_t *near,
                               fit_polygon_sink *sink, void *user)
{
    face_probe probe = {.mesh = mesh, .spacing = COARSE_PROBING, .sink = sink, .user = user};
    for (uint32_t i = 0; i < boxes.count; i++) {
        probed_box b = boxes_near_box(boxes, i, near);
        for (int face = 0; face < 6; face++) probe_face(&probe, &b, face);
    }
}

/* Pushes out each of `faces` that leaks, far enough to add `volume`. Returns the faces pushed. */
static unsigned push_leaking_faces(face_probe *probe, const probed_box *b, unsigned faces,
                                   float volume, colli_obb *box)
{
    for (int face = 0; face < 6; face++) {
        if (!(faces >> face & 1)) continue;
        probe_face(probe, b, face);
        if (probe->leaks) fit_push_face(box, face, f_min(volume / probe->open_area, FINE_PROBING));
        else faces &= ~(1u << face);
    }
    return faces;
}

/* Leaking faces advance by equal volumes, so a hollow is closed in the cheapest way. The volume
 * doubles each round, and a face stops leaking once it is past the mesh. Pushing one face enlarges
 * the four beside it, so a box is done only when all six faces pass in the same round. */
colli_status colli_fit_cover_solid(fit_job *job, fit_boxes boxes, bool finely)
{
    enum { ALL_FACES = 63, UNCHANGED = 64 };
    uint16_t *near = colli_fit_alloc(job, boxes.count, sizeof *near);
    uint8_t *suspects = colli_fit_alloc(job, boxes.count, sizeof *suspects);
    if (!near || !suspects) return COLLI_ERROR_MEMORY;
    memset(suspects, ALL_FACES | UNCHANGED, boxes.count);
    face_probe probe = {.mesh = &job->mesh, .spacing = finely ? FINE_PROBING : COARSE_PROBING};
    float volume = (job->mesh.closed ? 1e-6f : 2e-5f) / (float)boxes.count;
    for (uint32_t left = boxes.count, round = 0; left; round++) {
        if (round == MAX_COVER_ROUNDS) return COLLI_ERROR_LIMIT;
        for (uint32_t i = 0; i < boxes.count; i++) {
            if (!suspects[i]) continue;
            TRY(colli_fit_progress(job, job->done));
            probed_box b = boxes_near_box(boxes, i, near);
            unsigned leaking =
                push_leaking_faces(&probe, &b, suspects[i] & ALL_FACES, volume, &boxes.at[i]);
            if (leaking || (suspects[i] & UNCHANGED)) suspects[i] = (uint8_t)leaking;
            else suspects[i] = ALL_FACES | UNCHANGED;
            left -= !suspects[i];
        }
        volume = f_min(2 * volume, 1);
    }
    return COLLI_OK;
}
