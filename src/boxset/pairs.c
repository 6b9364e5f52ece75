/* The touching boxes of two sets, found in the first set's space. */
#include "boxset/boxset.h"

typedef struct set_pairing {
    const boxset *set, *other;
    vec3 origin, axes[3]; /* the other set's space; the axes carry its scale */
    vec3 turn[3];         /* `axes` without the scale; unused if slanted */
    float scale, slack;
    bool slanted;
    box_test *test;
    colli_box_pair *pairs;
    uint32_t capacity, found;
} set_pairing;

static bool has_uniform_scale(const frame *f)
{
    vec3 size = v_abs(f->scale);
    return v_smallest(size) >= v_largest(size);
}

static colli_status relate_placements(set_pairing *p, const colli_transform *placement,
                                      const colli_transform *other_placement)
{
    frame own, other;
    TRY(colli_read_frame(placement, &own));
    TRY(colli_read_frame(other_placement, &other));
    p->origin = colli_frame_to_local(&own, v_sub(other.origin, own.origin));
    p->slanted = !has_uniform_scale(&own) || !has_uniform_scale(&other);
    p->scale = f_abs(other.scale.x / own.scale.x);
    bool unscaled = float_bits(p->scale) == float_bits(1); /* saves work without an FPU */
    for (int i = 0; i < 3; i++) {
        p->axes[i] = colli_frame_to_local(&own, v_scale(other.axes[i], v_at(other.scale, i)));
        p->turn[i] = unscaled ? p->axes[i] : v_scale(p->axes[i], 1 / p->scale);
    }
    const colli_aabb *bounds = &p->other->geometry.bounds;
    vec3 reach = colli_axes_reach(p->axes, v_max(v_abs(bounds->min), v_abs(bounds->max)));
    p->slack = BOXSET_SLACK * v_largest(v_add(v_abs(p->origin), reach));
    return COLLI_OK;
}

static colli_aabb place_other_node(const set_pairing *p, uint32_t node)
{
    const colli_aabb *bounds = &p->other->nodes[node];
    vec3 half = v_grow(colli_axes_reach(p->axes, aabb_half_size(bounds)), p->slack);
    return aabb_about(v_add(p->origin, axes_combine(p->axes, aabb_middle(bounds))), half);
}

static colli_obb place_other_box(const set_pairing *p, uint32_t index)
{
    const colli_obb *box = &p->other->boxes[index];
    colli_obb placed = {.centre = v_add(p->origin, axes_combine(p->axes, box->centre))};
    if (!p->slanted) {
        for (int i = 0; i < 3; i++) placed.axes[i] = axes_combine(p->turn, box->axes[i]);
        placed.half = v_scale(box->half, p->scale);
        return placed;
    }
    float stretch[3];
    for (int i = 0; i < 3; i++) {
        vec3 axis = axes_combine(p->axes, box->axes[i]);
        placed.axes[i] = colli_unit(axis);
        stretch[i] = v_dot(axis, placed.axes[i]);
    }
    placed.half = v_mul(box->half, v_make(stretch[0], stretch[1], stretch[2]));
    return placed;
}

/* Descends the other set's tree, skipping nodes that touch no leaf of the first set. */
static void pair_trees(set_pairing *p)
{
    tree_span waiting[BOXSET_DEPTH];
    waiting[0] = span_of_all(p->other->count);
    for (int left = 1; left;) {
        tree_span s = waiting[--left];
        leaf_search near;
        start_leaf_search(&near, p->set, place_other_node(p, s.node));
        uint32_t index;
        if (!colli_boxset_next_leaf(&near, &index)) continue;
        if (s.count > 1) {
            COLLI_ASSERT(left + 2 <= BOXSET_DEPTH);
            waiting[left++] = span_upper(s);
            waiting[left++] = span_lower(s);
            continue;
        }
        uint32_t other_index = p->other->leaves[s.first];
        colli_obb other_box = place_other_box(p, other_index);
        do {
            if (!p->test(&p->set->boxes[index], &other_box, p->slanted)) continue;
            if (p->found < p->capacity) p->pairs[p->found] = (colli_box_pair){index, other_index};
            if (++p->found == INT32_MAX || !p->capacity) return;
        } while (colli_boxset_next_leaf(&near, &index));
    }
}

colli_status colli_boxset_pairs(const colli_geometry *set, const colli_transform *placement,
                                const colli_geometry *other, const colli_transform *other_placement,
                                box_test *test, colli_box_pair *pairs, uint32_t capacity)
{
    set_pairing p = {.test = test, .pairs = pairs, .capacity = capacity};
    TRY(read_boxset(set, &p.set));
    TRY(read_boxset(other, &p.other));
    if (capacity && !pairs) return COLLI_ERROR_NULL;
    TRY(relate_placements(&p, placement, other_placement));
    if (p.set->count && p.other->count) pair_trees(&p);
    return (colli_status)p.found;
}
