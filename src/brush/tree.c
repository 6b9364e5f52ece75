/* Builds a bounding interval hierarchy with the binned surface area heuristic. A node keeps the
 * extent of its two sides along one axis, so no brush is cut or listed twice. */
#include "brush/brush.h"

#define BRUSH_BINS 16

/* The number of brushes in a group, and their extent along one axis. */
typedef struct brush_side {
    uint32_t count;
    float low, high;
} brush_side;

/* A brush goes to the back if its low end (high end, if `by_high`) is in a bin before `bin`. */
typedef struct brush_cut {
    int axis, bin;
    bool by_high;
    float start, bins_per_unit;
} brush_cut;

static const brush_side brush_no_side = {0, FLT_MAX, -FLT_MAX};

static brush_side brush_join(brush_side a, brush_side b)
{
    return (brush_side){a.count + b.count, f_min(a.low, b.low), f_max(a.high, b.high)};
}

static brush_side brush_side_of(const brush_leaf *leaves, uint32_t count, int axis)
{
    brush_side side = brush_no_side;
    for (const brush_leaf *leaf = leaves; leaf < leaves + count; leaf++) {
        brush_side one = {1, v_at(leaf->bounds.min, axis), v_at(leaf->bounds.max, axis)};
        side = brush_join(side, one);
    }
    return side;
}

static int brush_bin(const brush_cut *cut, const brush_leaf *leaf)
{
    float end = v_at(cut->by_high ? leaf->bounds.max : leaf->bounds.min, cut->axis);
    return (int)f_clamp((end - cut->start) * cut->bins_per_unit, 0, BRUSH_BINS - 1);
}

/* The size of a node's box, narrowed along `axis` to the extent of one side. */
static vec3 brush_narrow(vec3 size, int axis, brush_side side)
{
    float length = side.high - side.low;
    return v_make(axis == 0 ? length : size.x, axis == 1 ? length : size.y,
                  axis == 2 ? length : size.z);
}

static float brush_side_cost(vec3 size, int axis, brush_side side)
{
    vec3 s = brush_narrow(size, axis, side);
    return (float)side.count * (s.x * s.y + s.y * s.z + s.z * s.x);
}

/* Tries a cut at each bin, with at most `room` brushes on a side. */
static void brush_try_cuts(const brush_leaf *leaves, uint32_t count, vec3 size, uint32_t room,
                           brush_cut cut, brush_cut *best, float *min_cost)
{
    brush_side bins[BRUSH_BINS], fronts[BRUSH_BINS], side = brush_no_side;
    for (int i = 0; i < BRUSH_BINS; i++) bins[i] = brush_no_side;
    for (uint32_t i = 0; i < count; i++) {
        brush_side *bin = &bins[brush_bin(&cut, &leaves[i])];
        *bin = brush_join(*bin, brush_side_of(&leaves[i], 1, cut.axis));
    }
    for (int i = BRUSH_BINS; i--;) fronts[i] = side = brush_join(side, bins[i]);
    side = brush_no_side;
    for (cut.bin = 1; cut.bin < BRUSH_BINS && fronts[cut.bin].count; cut.bin++) {
        if (!bins[cut.bin - 1].count) continue;
        side = brush_join(side, bins[cut.bin - 1]);
        if (side.count > room || fronts[cut.bin].count > room) continue;
        float cost = brush_side_cost(size, cut.axis, side) +
                     brush_side_cost(size, cut.axis, fronts[cut.bin]);
        if (cost < *min_cost) {
            *min_cost = cost;
            *best = cut;
        }
    }
}

/* Returns the cheapest cut. Its `bin` is zero if no cut separates the brushes. */
static NO_INLINE brush_cut brush_choose_cut(const brush_leaf *leaves, uint32_t count, vec3 size,
                                            uint32_t room)
{
    brush_cut best = {0};
    float min_cost = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        brush_side all = brush_side_of(leaves, count, axis);
        brush_cut cut = {.axis = axis, .start = all.low};
        cut.bins_per_unit = BRUSH_BINS / f_max(all.high - all.low, SWEPT_BOX_STILL);
        brush_try_cuts(leaves, count, size, room, cut, &best, &min_cost);
        cut.by_high = true;
        brush_try_cuts(leaves, count, size, room, cut, &best, &min_cost);
    }
    return best;
}

static uint32_t brush_partition(brush_leaf *leaves, uint32_t count, const brush_cut *cut)
{
    if (!cut->bin) return count / 2;
    uint32_t back = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (brush_bin(cut, &leaves[i]) >= cut->bin) continue;
        brush_leaf moved = leaves[i];
        leaves[i] = leaves[back];
        leaves[back++] = moved;
    }
    return back;
}

/* `room` is the most brushes on a side. It halves at each level, which bounds the depth. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void brush_split(brush_leaf *leaves, uint32_t count, vec3 size, uint32_t room,
                        brush_node *node)
{
    for (; count > 1; room /= 2) {
        brush_cut cut = brush_choose_cut(leaves, count, size, room);
        uint32_t back_count = brush_partition(leaves, count, &cut);
        brush_side back = brush_side_of(leaves, back_count, cut.axis);
        brush_side front = brush_side_of(leaves + back_count, count - back_count, cut.axis);
        *node = (brush_node){.split = 4 * back_count + (uint32_t)cut.axis,
                             .back_low = back.low,
                             .back_high = back.high,
                             .front_low = front.low,
                             .front_high = front.high};
        brush_split(leaves, back_count, brush_narrow(size, cut.axis, back), room / 2, node + 1);
        size = brush_narrow(size, cut.axis, front);
        leaves += back_count;
        node += back_count;
        count -= back_count;
    }
}

void colli_brush_build_tree(brush_leaf *leaves, uint32_t count, const colli_aabb *bounds,
                            brush_node *nodes)
{
    uint32_t room = (uint32_t)1 << (BRUSH_MAX_DEPTH - 1);
    brush_split(leaves, count, v_sub(bounds->max, bounds->min), room, nodes);
}
