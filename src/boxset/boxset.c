/* Making a box set, and reading it back. */
#include "boxset/boxset.h"

static size_t boxset_bytes(uint32_t count)
{
    return sizeof(boxset) + boxset_word_count(count) * sizeof(uint32_t);
}

static void boxset_destroy(colli_geometry *self)
{
    boxset *set = (boxset *)(void *)self;
    colli_allocator allocator = set->allocator;
    colli_release(&allocator, set, 1, boxset_bytes(set->count));
}

static const geometry_class boxset_class = {
    .kind = COLLI_GEOMETRY_BOXSET, .visit = colli_boxset_visit, .destroy = boxset_destroy};

static uint32_t boxset_node_count(uint32_t count) { return count ? 2 * count - 1 : 0; }

void colli_boxset_attach(boxset *set, const void *words, uint32_t count)
{
    *set = (boxset){.geometry.type = &boxset_class, .nodes = words, .count = count};
    set->boxes = (const void *)(set->nodes + boxset_node_count(count));
    set->leaves = (const void *)(set->boxes + count);
    set->materials = set->leaves + count;
    if (count) set->geometry.bounds = set->nodes[0];
}

static colli_aabb bounds_of_obb(const colli_obb *box)
{
    return aabb_about(box->centre, colli_axes_reach(box->axes, box->half));
}

static colli_status check_set_box(const colli_obb *box)
{
    TRY(colli_check_obb(box));
    for (int i = 0; i < 3; i++) {
        vec3 error = v_sub(axes_project(box->axes, box->axes[i]), v_on_axis(i, 1));
        if (v_max_norm(error) > SHEAR_LIMIT) return COLLI_ERROR_DEGENERATE;
    }
    colli_aabb bounds = bounds_of_obb(box);
    return colli_check_aabb(&bounds);
}

colli_status colli_boxset_check(const boxset *set)
{
    for (uint32_t i = 0; i < boxset_node_count(set->count); i++)
        TRY(colli_check_aabb(&set->nodes[i]));
    for (uint32_t i = 0; i < set->count; i++) {
        TRY(check_set_box(&set->boxes[i]));
        if (set->leaves[i] >= set->count) return COLLI_ERROR_INDEX;
    }
    return COLLI_OK;
}

static void bound_box_nodes(colli_aabb *nodes, tree_span s, const colli_obb *boxes,
                            const uint32_t *leaves)
{
    if (s.count == 1) {
        nodes[s.node] = bounds_of_obb(&boxes[leaves[s.first]]);
        return;
    }
    bound_box_nodes(nodes, span_lower(s), boxes, leaves);
    bound_box_nodes(nodes, span_upper(s), boxes, leaves);
    nodes[s.node] = aabb_with_box(nodes[span_lower(s).node], nodes[span_upper(s).node]);
}

/* The tree's items are sorted in the nodes' memory, before the nodes are written. */
static void write_boxset_words(void *words, const colli_obb *boxes, uint32_t count,
                               const uint32_t *materials)
{
    colli_aabb *nodes = words;
    colli_obb *copies = (void *)(nodes + boxset_node_count(count));
    uint32_t *leaves = (void *)(copies + count);
    tree_item *items = words;
    for (uint32_t i = 0; i < count; i++) items[i] = (tree_item){boxes[i].centre, i};
    colli_order_by_halves(items, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        leaves[i] = items[i].index;
        leaves[count + i] = materials ? materials[i] : 0;
    }
    memcpy(copies, boxes, count * sizeof *boxes);
    bound_box_nodes(nodes, span_of_all(count), copies, leaves);
}

colli_status colli_boxset_create(const colli_obb *boxes, uint32_t count,
                                 const colli_boxset_options *options,
                                 const colli_allocator *allocator, colli_geometry **set)
{
    colli_allocator memory;
    if (!set || (count && !boxes)) return COLLI_ERROR_NULL;
    if (count > COLLI_MAX_BOXES) return COLLI_ERROR_LIMIT;
    if (options) TRY(CHECK_RESERVED(options));
    TRY(colli_allocator_choose(allocator, &memory));
    for (uint32_t i = 0; i < count; i++) TRY(check_set_box(&boxes[i]));

    boxset *made = colli_allocate(&memory, 1, boxset_bytes(count));
    if (!made) return COLLI_ERROR_MEMORY;
    if (count) write_boxset_words(made + 1, boxes, count, options ? options->materials : NULL);
    colli_boxset_attach(made, made + 1, count);
    made->allocator = memory;
    *set = &made->geometry;
    return COLLI_OK;
}

colli_status colli_boxset_boxes(const colli_geometry *set, colli_obb *boxes, uint32_t capacity)
{
    const boxset *s;
    TRY(read_boxset(set, &s));
    if (capacity && !boxes) return COLLI_ERROR_NULL;
    for (uint32_t i = 0; i < s->count && i < capacity; i++) boxes[i] = s->boxes[i];
    return (colli_status)s->count;
}
