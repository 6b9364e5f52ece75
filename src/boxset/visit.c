/* Searching a box set's tree: for the pieces near a moving box, and for the boxes at a point. */
#include "boxset/boxset.h"
#include "geometry/swept_box.h"

static bool is_along_one_axis(vec3 a)
{
    return (float_key(a.x) != 0) + (float_key(a.y) != 0) + (float_key(a.z) != 0) == 1;
}

static void emit_box(const boxset *set, uint32_t index, visitor *v)
{
    if (set->materials[index] & v->skip_materials) return;
    const colli_obb *box = &set->boxes[index];
    piece p = {.solid = {.kind = CONVEX_BOX, .centre = box->centre},
               .name = {.part = index, .material = set->materials[index]}};
    bool aligned = true;
    for (int i = 0; i < 3; i++) {
        p.solid.axes[i] = v_scale(box->axes[i], v_at(box->half, i));
        aligned &= is_along_one_axis(box->axes[i]);
    }
    if (aligned) p.solid = aligned_box(box->centre, colli_axes_reach(box->axes, box->half));
    v->meet(v, &p);
}

static bool upper_comes_first(const boxset *set, tree_span s, vec3 move)
{
    if (v_is_zero(move)) return false;
    vec3 between = v_sub(aabb_middle(&set->nodes[span_upper(s).node]),
                         aabb_middle(&set->nodes[span_lower(s).node]));
    return v_dot(between, move) < 0;
}

void colli_boxset_visit(const colli_geometry *self, visitor *v)
{
    const boxset *set = (const boxset *)(const void *)self;
    swept_box path;
    colli_swept_box_start(&path, v);
    tree_span waiting[BOXSET_DEPTH] = {span_of_all(set->count)};
    for (int left = set->count != 0; left && v->limit >= 0;) {
        tree_span s = waiting[--left];
        if (!colli_swept_box_clip_box(&path, &set->nodes[s.node], &(interval){0, v->limit}))
            continue;
        if (s.count == 1) {
            emit_box(set, set->leaves[s.first], v);
            colli_swept_box_fit(&path, v);
            continue;
        }
        bool swap = upper_comes_first(set, s, v->move);
        COLLI_ASSERT(left + 2 <= BOXSET_DEPTH);
        waiting[left++] = swap ? span_lower(s) : span_upper(s);
        waiting[left++] = swap ? span_upper(s) : span_lower(s);
    }
}

bool colli_boxset_next_leaf(leaf_search *search, uint32_t *index)
{
    while (search->left) {
        tree_span s = search->waiting[--search->left];
        while (aabbs_meet(&search->set->nodes[s.node], &search->region)) {
            if (s.count == 1) {
                *index = search->set->leaves[s.first];
                return true;
            }
            COLLI_ASSERT(search->left < BOXSET_DEPTH);
            search->waiting[search->left++] = span_upper(s);
            s = span_lower(s);
        }
    }
    return false;
}

colli_status colli_boxset_contains(const colli_geometry *set, const colli_transform *placement,
                                   colli_vec3_in point, uint32_t *boxes, uint32_t capacity)
{
    const boxset *searched;
    frame f;
    vec3 p;
    TRY(read_boxset(set, &searched));
    TRY(colli_read_frame(placement, &f));
    TRY(read_vec(point, &p));
    if (capacity && !boxes) return COLLI_ERROR_NULL;
    p = colli_frame_to_local(&f, v_sub(p, f.origin));

    leaf_search near;
    start_leaf_search(&near, searched, aabb_about(p, v_splat(BOXSET_SLACK * v_max_norm(p))));
    uint32_t found = 0;
    for (uint32_t index; colli_boxset_next_leaf(&near, &index);) {
        if (!obb_holds(&searched->boxes[index], p)) continue;
        if (!capacity) return COLLI_HIT;
        if (found < capacity) boxes[found] = index;
        found++;
    }
    return (colli_status)found;
}
