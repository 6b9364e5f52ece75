/* Reads boxes drawn in a modelling program: each connected part of the mesh must be one box. */
#include "boxset/boxset.h"
#include "math/triangles.h"

/* How far a vertex may be from its box's faces, as a fraction of the box's diagonal. Modelling
 * programs write as few as four decimals. */
#define DRAWN_BOX_TOLERANCE 2e-3f

#define NO_TRIANGLE UINT32_MAX

typedef struct drawn_mesh {
    colli_triangles triangles;
    uint32_t *parent; /* by triangle: an earlier triangle of its part, or itself if it is first */
    uint32_t *next;   /* by triangle: the next triangle of its part */
    uint32_t *slots;  /* a hash table of corners, each stored as 3 * triangle + corner */
    uint32_t slot_count;
    bool by_index;
} drawn_mesh;

static uint32_t find_part_root(drawn_mesh *m, uint32_t triangle)
{
    while (m->parent[triangle] != triangle) {
        m->parent[triangle] = m->parent[m->parent[triangle]];
        triangle = m->parent[triangle];
    }
    return triangle;
}

static void corner_identity(const drawn_mesh *m, uint32_t place, uint32_t identity[3])
{
    uint32_t index = triangles_index(&m->triangles, place);
    vec3 p = triangles_vertex(&m->triangles, index);
    for (int k = 0; k < 3; k++) identity[k] = m->by_index ? index : (uint32_t)float_key(v_at(p, k));
}

/* Returns the first corner seen with the same index or position. A new corner joins the table. */
static uint32_t matching_corner(drawn_mesh *m, uint32_t place)
{
    uint32_t identity[3], other[3], hash = 0;
    corner_identity(m, place, identity);
    for (int k = 0; k < 3; k++) {
        hash = (hash ^ identity[k]) * 0x9e3779b1u;
        hash ^= hash >> 15;
    }
    for (uint32_t slot = (uint32_t)((uint64_t)hash * m->slot_count >> 32);; slot++) {
        if (slot == m->slot_count) slot = 0;
        if (m->slots[slot] == NO_TRIANGLE) m->slots[slot] = place;
        corner_identity(m, m->slots[slot], other);
        if (memcmp(identity, other, sizeof other) == 0) return m->slots[slot];
    }
}

/* Union-find: triangles that share a corner join one part. Returns how many parts there are. */
static uint32_t connect_parts(drawn_mesh *m)
{
    uint32_t count = m->triangles.triangle_count, parts = 0;
    for (uint32_t i = 0; i < m->slot_count; i++) m->slots[i] = NO_TRIANGLE;
    for (uint32_t t = 0; t < count; t++) {
        m->parent[t] = t;
        m->next[t] = NO_TRIANGLE;
        for (uint32_t place = 3 * t; place < 3 * t + 3; place++) {
            uint32_t a = find_part_root(m, t), b = find_part_root(m, matching_corner(m, place) / 3);
            m->parent[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (uint32_t t = count; t-- > 0;) {
        uint32_t first = find_part_root(m, t);
        parts += first == t;
        if (first == t) continue;
        m->next[t] = m->next[first];
        m->next[first] = t;
    }
    return parts;
}

static vec3 drawn_normal(const drawn_mesh *m, uint32_t t)
{
    vec3 a = triangles_corner(&m->triangles, t, 0);
    return v_cross(v_sub(triangles_corner(&m->triangles, t, 1), a),
                   v_sub(triangles_corner(&m->triangles, t, 2), a));
}

/* The largest of the part's triangle normals once the unit axis `known` is projected out. */
static vec3 largest_part_normal(const drawn_mesh *m, uint32_t first, vec3 known)
{
    vec3 best = v_splat(0);
    for (uint32_t t = first; t != NO_TRIANGLE; t = m->next[t]) {
        vec3 normal = v_across(drawn_normal(m, t), known);
        if (v_max_norm(normal) > v_max_norm(best)) best = normal;
    }
    return colli_unit(v_across(colli_unit(best), known));
}

static colli_aabb triangle_in_box(const drawn_mesh *m, uint32_t t, const colli_obb *box)
{
    colli_aabb local = aabb_nothing();
    for (uint32_t k = 0; k < 3; k++)
        local = aabb_with_point(local, obb_to_local(box, triangles_corner(&m->triangles, t, k)));
    return local;
}

/* Whether every triangle lies in a face of the box, and together they reach all eight corners. */
static bool part_fills_box(const drawn_mesh *m, uint32_t first, const colli_obb *box)
{
    float tolerance =
        DRAWN_BOX_TOLERANCE * 2 * v_length(box->half) + BOXSET_SLACK * v_max_norm(box->centre);
    vec3 inner = v_sub(box->half, v_splat(tolerance));
    unsigned reached = 0;
    uint32_t count = 0;
    for (uint32_t t = first; t != NO_TRIANGLE; t = m->next[t], count++) {
        colli_aabb local = triangle_in_box(m, t, box);
        if (v_largest(v_sub(v_max(local.min, v_neg(local.max)), inner)) < 0) return false;
        for (unsigned k = 0; k < 3 * 8; k++) {
            vec3 gap =
                v_sub(triangles_corner(&m->triangles, t, k / 8), colli_obb_corner(box, k % 8));
            if (v_max_norm(gap) <= 2 * tolerance) reached |= 1u << k % 8;
        }
    }
    return reached == 0xff && count > 2; /* two triangles are a quad that rounding has bent */
}

static bool recognise_box(const drawn_mesh *m, uint32_t first, colli_obb *box)
{
    colli_obb axes = {.centre = triangles_corner(&m->triangles, first, 0)};
    axes.axes[0] = largest_part_normal(m, first, v_splat(0));
    axes.axes[1] = largest_part_normal(m, first, axes.axes[0]);
    axes.axes[2] = v_cross(axes.axes[0], axes.axes[1]);
    if (v_length_squared(axes.axes[2]) < 1 - SHEAR_LIMIT) return false;
    colli_aabb local = aabb_nothing();
    for (uint32_t t = first; t != NO_TRIANGLE; t = m->next[t])
        local = aabb_with_box(local, triangle_in_box(m, t, &axes));
    *box = colli_obb_part(&axes, &local);
    /* A lone quad is flat to within rounding, and does not count as a box. */
    float rounding = BOXSET_SLACK * (v_largest(box->half) + v_max_norm(box->centre));
    return v_smallest(box->half) > rounding && part_fills_box(m, first, box);
}

static colli_status boxes_of_parts(drawn_mesh *m, const uint32_t *triangle_materials,
                                   const colli_allocator *memory, colli_geometry **set)
{
    const size_t box_bytes = sizeof(colli_obb) + sizeof(uint32_t);
    uint32_t count = connect_parts(m), made = 0;
    if (count > COLLI_MAX_BOXES) return m->by_index ? COLLI_ERROR_DEGENERATE : COLLI_ERROR_LIMIT;
    colli_obb *boxes = colli_allocate(memory, count, box_bytes);
    if (!boxes) return COLLI_ERROR_MEMORY;
    uint32_t *materials = (void *)(boxes + count);
    for (uint32_t t = 0; made < count; t++) {
        if (m->parent[t] != t) continue;
        if (!recognise_box(m, t, &boxes[made])) break;
        materials[made++] = triangle_materials ? triangle_materials[t] : 0;
    }
    colli_boxset_options options = {.materials = materials};
    colli_status status = made < count ? COLLI_ERROR_DEGENERATE
                                       : colli_boxset_create(boxes, count, &options, memory, set);
    colli_release(memory, boxes, count, box_bytes);
    return status;
}

colli_status colli_boxset_from_mesh(const colli_triangles *triangles,
                                    const colli_boxset_options *options,
                                    const colli_allocator *allocator, colli_geometry **set)
{
    drawn_mesh m = {0};
    colli_allocator memory;
    if (!set) return COLLI_ERROR_NULL;
    if (options) TRY(CHECK_RESERVED(options));
    TRY(colli_allocator_choose(allocator, &memory));
    TRY(colli_read_triangles(triangles, &m.triangles));

    uint32_t count = m.triangles.triangle_count;
    m.slot_count = 4 * count; /* three corners per triangle, and slack */
    m.parent = colli_allocate(&memory, 2 * count + m.slot_count, sizeof(uint32_t));
    if (!m.parent) return COLLI_ERROR_MEMORY;
    m.next = m.parent + count;
    m.slots = m.next + count;

    /* Connect by index first, which keeps apart boxes that share a corner. Then try by position,
     * since some exporters give each face its own vertices. */
    colli_status status = COLLI_ERROR_DEGENERATE;
    for (int attempt = 0; attempt < 2 && status == COLLI_ERROR_DEGENERATE; attempt++) {
        m.by_index = attempt == 0;
        status = boxes_of_parts(&m, options ? options->materials : NULL, &memory, set);
    }
    colli_release(&memory, m.parent, 2 * count + m.slot_count, sizeof(uint32_t));
    return status;
}
