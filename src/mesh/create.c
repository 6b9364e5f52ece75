/* Builds a mesh: first the tree's shape in scratch memory, to learn the size, and then the data. */
#include "math/triangles.h"
#include "mesh/material.h"
#include "mesh/split.h"

enum {
    EVEN_DEPTH = BVH_MAX_DEPTH - 14, /* split evenly from here on, so that any mesh fits */
    WELD_BITS = 10,
    NODE_ALIGNMENT = 16 /* keeps a load of four lanes within one cache line */
};

typedef struct built_mesh {
    mesh_data data;
    colli_allocator allocator;
    size_t size;
} built_mesh;

/* A run of triangles that will become the child in links[slot]. */
typedef struct waiting_run {
    mesh_run run;
    uint32_t slot, depth;
} waiting_run;

typedef struct weld_entry {
    uint32_t bits[3];
    uint32_t vertex; /* its index plus one; zero in an empty entry */
} weld_entry;

typedef struct mesh_scratch {
    weld_entry recent[1 << WELD_BITS];
    waiting_run waiting[BVH_STACK_SIZE];
} mesh_scratch;

typedef struct mesh_builder {
    colli_triangles triangles;
    mesh_scratch *scratch;
    mesh_item *items; /* finished leaves overwrite items that are no longer needed */
    uint32_t *links;  /* four for each node */
    mesh_data counts;
} mesh_builder;

static colli_status read_mesh_options(const colli_mesh_options *given, colli_mesh_options *options)
{
    *options = given ? *given : (colli_mesh_options){0};
    TRY(CHECK_RESERVED(options));
    if (options->flags & ~(uint32_t)COLLI_MESH_ONE_WAY) return COLLI_ERROR_OPTION;
    return read_material_layout(&options->material_size, &options->material_stride);
}

static void box_triangles(mesh_builder *b)
{
    for (uint32_t part = 0; part < b->triangles.triangle_count; part++) {
        vec3 p = triangles_corner(&b->triangles, part, 0);
        vec3 q = triangles_corner(&b->triangles, part, 1);
        vec3 r = triangles_corner(&b->triangles, part, 2);
        vec3 low = v_min(v_min(p, q), r), high = v_max(v_max(p, q), r);
        b->items[part] = (mesh_item){{low.x, low.y, low.z, bits_float(MESH_ITEM_TAG | part)},
                                     {high.x, high.y, high.z, 0}};
    }
}

/* Returns the index of a recent vertex at this position, not below `first`, or of a new vertex. */
static uint32_t weld_vertex(mesh_builder *b, vec3 position, uint32_t first)
{
    uint32_t x = float_bits(position.x), y = float_bits(position.y), z = float_bits(position.z);
    uint32_t hash =
        (x ^ x >> 15) * 0x9e3779b1u + (y ^ y >> 15) * 0x85ebca6bu + (z ^ z >> 15) * 0xc2b2ae35u;
    weld_entry *entry = &b->scratch->recent[hash >> (32 - WELD_BITS)];
    uint32_t differs = (entry->bits[0] ^ x) | (entry->bits[1] ^ y) | (entry->bits[2] ^ z);
    if (differs || entry->vertex <= first)
        *entry = (weld_entry){{x, y, z}, ++b->counts.vertex_count};
    return entry->vertex - 1;
}

static uint32_t add_leaf(mesh_builder *b, mesh_run run)
{
    uint32_t max_end = b->counts.vertex_count + 3 * run.count;
    mesh_leaf leaf = {.first_vertex = max_end > MESH_WINDOW ? max_end - MESH_WINDOW : 0};
    for (uint32_t lane = 0; lane < run.count; lane++) {
        leaf.parts[lane] = float_bits(b->items[run.first + lane].low[3]) & ~MESH_ITEM_TAG;
        for (uint32_t corner = 0; corner < 3; corner++) {
            vec3 position = triangles_corner(&b->triangles, leaf.parts[lane], corner);
            uint32_t vertex = weld_vertex(b, position, leaf.first_vertex);
            leaf.corners[corner] |= (vertex - leaf.first_vertex) << 8 * lane;
        }
    }
    memcpy(&b->items[b->counts.leaf_count], &leaf, sizeof leaf);
    return b->counts.leaf_count++ << LINK_SHIFT | LINK_LEAF | ((1u << run.count) - 1);
}

/* Splits runs[0] into up to four runs, in order. The largest by area or count is split first. */
static uint32_t cut_children(mesh_item *items, mesh_run runs[4], bool evenly)
{
    uint32_t count = 1;
    for (; count < 4; count++) {
        mesh_run *worst = NULL;
        for (mesh_run *run = runs; run < runs + count; run++)
            if (run->count > 4 &&
                (!worst || (evenly ? worst->count < run->count : worst->area < run->area)))
                worst = run;
        if (!worst) break;
        for (mesh_run *run = runs + count; run > worst + 1; run--) run[0] = run[-1];
        colli_mesh_split(items, worst, worst + 1, evenly);
    }
    return count;
}

/* Adds a node and pushes its children, with the first on top. Returns the new top of the stack. */
static waiting_run *add_node(mesh_builder *b, waiting_run node, waiting_run *top)
{
    mesh_run runs[4] = {node.run};
    uint32_t count = cut_children(b->items, runs, node.depth >= EVEN_DEPTH);
    uint32_t first_slot = 4 * b->counts.node_count++;
    COLLI_ASSERT(node.depth < BVH_MAX_DEPTH);
    COLLI_ASSERT(top + count <= b->scratch->waiting + BVH_STACK_SIZE);
    for (uint32_t i = 4; i-- > 0;) {
        b->links[first_slot + i] = LINK_LEAF;
        if (i < count) *top++ = (waiting_run){runs[i], first_slot + i, node.depth + 1};
    }
    return top;
}

static void shape_tree(mesh_builder *b)
{
    memset(b->scratch->recent, 0, sizeof b->scratch->recent);
    waiting_run root = {{0, b->triangles.triangle_count, 1}, 0, 0};
    waiting_run *top = add_node(b, root, b->scratch->waiting);
    while (top > b->scratch->waiting) {
        waiting_run next = *--top;
        if (next.run.count <= 4) {
            b->links[next.slot] = add_leaf(b, next.run);
        } else {
            b->links[next.slot] = b->counts.node_count << LINK_SHIFT;
            top = add_node(b, next, top);
        }
    }
}

/* Copies in a leaf's vertices, and returns its box with the margin that rays need. */
static colli_aabb fill_leaf(const mesh_builder *b, const mesh_data *m, uint32_t link)
{
    const mesh_leaf *leaf = &m->leaves[link >> LINK_SHIFT];
    colli_aabb box = aabb_nothing();
    if (!(link & LINK_LANES)) return box;
    for (int lane = 0; lane < 4 && link >> lane & 1; lane++)
        for (int corner = 0; corner < 3; corner++) {
            vec3 p = triangles_corner(&b->triangles, leaf->parts[lane], (uint32_t)corner);
            v_store((float *)leaf_corner(m, leaf, lane, corner), p);
            box = aabb_with_point(box, p);
        }
    vec3 margin = v_splat(SEAM_WIDTH * v_largest(v_max(box.max, v_neg(box.min))));
    return (colli_aabb){v_sub(box.min, margin), v_add(box.max, margin)};
}

/* Children come after their parent, so going backward finds their boxes ready. */
static void fill_nodes(const mesh_builder *b, const mesh_data *m)
{
    for (uint32_t slot = 4 * m->node_count; slot-- > 0;) {
        bvh_node *node = (bvh_node *)&m->nodes[slot / 4];
        uint32_t link = node->links[slot % 4] = b->links[slot];
        colli_aabb box =
            link & LINK_LEAF ? fill_leaf(b, m, link) : node_bounds(&m->nodes[link >> LINK_SHIFT]);
        set_child_bounds(node, (int)(slot % 4), box);
    }
}

static void fill_mesh(const mesh_builder *b, const colli_mesh_options *options, mesh_data *m)
{
    memcpy((void *)m->leaves, b->items, m->leaf_count * sizeof(mesh_leaf));
    fill_nodes(b, m);
    for (uint32_t part = 0; m->materials && part < m->triangle_count; part++)
        ((uint32_t *)m->materials)[part] = read_unsigned(
            (const char *)options->materials + (size_t)part * options->material_stride,
            options->material_size);
    m->geometry.bounds = mesh_bounds(m);
}

static void destroy_built_mesh(colli_geometry *self)
{
    built_mesh *built = (built_mesh *)self;
    colli_allocator allocator = built->allocator;
    colli_release(&allocator, built, 1, built->size);
}

static built_mesh *build_mesh(mesh_builder *b, const colli_mesh_options *options,
                              const colli_allocator *allocator)
{
    static const geometry_class type = {.kind = COLLI_GEOMETRY_MESH,
                                        .visit = colli_mesh_visit,
                                        .fetch = colli_mesh_fetch,
                                        .ray = RAY_METHOD(colli_mesh_ray),
                                        .destroy = destroy_built_mesh};
    box_triangles(b);
    if (b->triangles.triangle_count) shape_tree(b);
    b->counts.geometry.type = &type;
    b->counts.triangle_count = b->triangles.triangle_count;
    b->counts.flags = options->flags;

    uint64_t wanted =
        sizeof(built_mesh) + NODE_ALIGNMENT + mesh_bytes(&b->counts, options->materials);
    size_t size = (size_t)wanted;
    built_mesh *built = size == wanted ? colli_allocate(allocator, 1, size) : NULL;
    if (!built) return NULL;
    *built = (built_mesh){b->counts, *allocator, size};
    char *words = (char *)(built + 1);
    words += NODE_ALIGNMENT - (uintptr_t)words % NODE_ALIGNMENT;
    mesh_lay_out(&built->data, words, options->materials);
    fill_mesh(b, options, &built->data);
    return built;
}

colli_status colli_mesh_create(const colli_triangles *triangles, const colli_mesh_options *options,
                               const colli_allocator *allocator, colli_geometry **mesh)
{
    mesh_builder b = {0};
    colli_mesh_options checked;
    colli_allocator memory;
    if (!mesh) return COLLI_ERROR_NULL;
    TRY(colli_read_triangles(triangles, &b.triangles));
    TRY(read_mesh_options(options, &checked));
    TRY(colli_allocator_choose(allocator, &memory));

    /* Each node has four children, or else five or more triangles in its own leaves. */
    size_t count = b.triangles.triangle_count, max_links = 4 * (count / 3 + 1);
    size_t size = sizeof(mesh_scratch) + count * sizeof(mesh_item) + max_links * sizeof(uint32_t);
    b.scratch = colli_allocate(&memory, 1, size);
    if (!b.scratch) return COLLI_ERROR_MEMORY;
    b.items = (mesh_item *)(b.scratch + 1);
    b.links = (uint32_t *)(b.items + count);
    built_mesh *built = build_mesh(&b, &checked, &memory);
    colli_release(&memory, b.scratch, 1, size);
    if (!built) return COLLI_ERROR_MEMORY;
    *mesh = &built->data.geometry;
    return COLLI_OK;
}
