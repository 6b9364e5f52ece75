/* Finds the blocks near a box. A moving box is followed slice by slice along its main axis, so
 * the cells read grow with the length of the move, and not with the volume around it. */
#include "voxels/voxels.h"

/* A still box over more cells than this is searched from its middle outward, because a search for
 * the closest point starts with a huge box and shrinks it at the first block. */
#define VOXEL_MAX_SCANNED 32768

/* The cells from `low` up to but not including `high`. */
typedef struct cell_range {
    int32_t low[3], high[3];
} cell_range;

#define VOXEL_FRACTION 28 /* bits after the point */
#define VOXEL_ZERO ((uint64_t)1 << (30 + VOXEL_FRACTION))

/* The box's extent along one cross axis of a slice, and its step per slice, in fixed point. The two
 * ends drift apart by a little more than the rounding of the slope. */
typedef struct voxel_track {
    uint64_t low, high, low_step, high_step;
} voxel_track;

typedef struct voxel_search {
    const voxel_world *world;
    visitor *v;
    swept_box path;
    uint64_t reads_left;
} voxel_search;

uint32_t colli_voxels_boxes(const voxel_world *world, uint32_t type, const colli_aabb **boxes)
{
    static const colli_aabb whole = {{0, 0, 0}, {1, 1, 1}};
    bool listed = type < world->block_count;
    *boxes = listed ? world->boxes + world->first_box[type] : &whole;
    return listed ? world->first_box[type + 1] - world->first_box[type] : 1;
}

/* The number of cells in a range. It saturates; the product of two sides stays below 2^47. */
static uint64_t voxel_count(const cell_range *r)
{
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (r->high[axis] <= r->low[axis]) return 0;
        if (count >> 40) count = (uint64_t)1 << 40;
        count *= (uint64_t)(r->high[axis] - r->low[axis]);
    }
    return count;
}

/* The cell that holds a coordinate, clamped to a range. */
static int32_t voxel_floor(float at, int32_t least, int32_t most)
{
    at = f_clamp(at, (float)least, (float)most);
    int32_t whole = (int32_t)at;
    return whole - f_less(at, (float)whole);
}

/* Narrows a range, along one axis, to the cells that the box touches during an interval. */
static void voxel_narrow(const swept_box *c, int axis, interval when, cell_range *r)
{
    float start = (1 - SWEPT_BOX_SLACK) * when.enter * c->move[axis];
    float end = (1 + SWEPT_BOX_SLACK) * when.leave * c->move[axis];
    int32_t low = r->low[axis], high = r->high[axis];
    r->low[axis] = voxel_floor(c->low[axis] + f_min(start, end), low, high);
    r->high[axis] = voxel_floor(c->high[axis] + f_max(start, end), low - 1, high - 1) + 1;
}

static void voxel_offer(voxel_search *s, colli_aabb box, piece_name name)
{
    interval when = {0, s->v->limit};
    if (f_less(when.leave, 0) || !colli_swept_box_clip_box(&s->path, &box, &when)) return;
    piece p = {box_between(box.min, box.max), name, {0, 0, 0}};
    s->v->meet(s->v, &p);
}

static void voxel_offer_cell(voxel_search *s, const int32_t cell[3], uint32_t type)
{
    const colli_aabb *boxes;
    uint32_t count = colli_voxels_boxes(s->world, type, &boxes);
    for (uint32_t i = 0; i < count; i++)
        voxel_offer(s, voxel_box(&boxes[i], cell),
                    (piece_name){.part = i, .material = type, .cell = {cell[0], cell[1], cell[2]}});
}

/* Emits the blocks in a range, or the range as one solid if it would exceed the read limit. */
static void voxel_offer_range(voxel_search *s, const cell_range *r)
{
    uint64_t count = voxel_count(r);
    if (!count) return;
    if (count > s->reads_left) {
        s->reads_left = 0;
        voxel_offer(
            s, (colli_aabb){voxel_corner(r->low), voxel_corner(r->high)},
            (piece_name){.part = COLLI_VOXELS_UNREAD, .cell = {r->low[0], r->low[1], r->low[2]}});
        return;
    }
    s->reads_left -= count;
    int32_t cell[3];
    for (cell[2] = r->low[2]; cell[2] < r->high[2]; cell[2]++)
        for (cell[1] = r->low[1]; cell[1] < r->high[1]; cell[1]++)
            for (cell[0] = r->low[0]; cell[0] < r->high[0]; cell[0]++) {
                uint32_t type = voxel_type_at(s->world, cell);
                if (!type || type & s->v->skip_materials) continue;
                voxel_offer_cell(s, cell, type);
                if (f_less(s->v->limit, 0)) return;
            }
}

/* Most slices of a long cast are a few cells of air. If the cells are an array of bytes, this skips
 * such a slice without a call. Returns whether it did. */
HOT_INLINE bool voxel_skip_air(voxel_search *s, const cell_range *slice, int axis, int u, int w)
{
    const voxel_world *world = s->world;
    const int32_t *first = world->source.first;
    const unsigned char *row = world->source.cells;
    int32_t wide = slice->high[u] - slice->low[u], tall = slice->high[w] - slice->low[w];
    if (wide <= 0 || tall <= 0) return true;
    if (!row || world->source.type_size != 1 || wide > 2 || tall > 2 || s->reads_left < 4)
        return false;
    row += (size_t)(slice->low[axis] - first[axis]) * world->strides[axis] +
           (size_t)(slice->low[u] - first[u]) * world->strides[u] +
           (size_t)(slice->low[w] - first[w]) * world->strides[w];
    size_t right = (size_t)(wide - 1) * world->strides[u];
    size_t up = (size_t)(tall - 1) * world->strides[w];
    if (row[0] | row[right] | row[up] | row[right + up]) return false;
    s->reads_left -= (uint32_t)(wide * tall);
    return true;
}

/* Converts to fixed point, clamped far outside any world, and biased so that it is positive. */
static uint64_t voxel_fixed(float cells)
{
    const float most = (float)(VOXEL_ZERO >> VOXEL_FRACTION) / 2;
    return VOXEL_ZERO + (uint64_t)(int64_t)(f_clamp(cells, -most, most) * (1 << VOXEL_FRACTION));
}

/* The box is in the first slice between the distances `enter` and `leave` along the main axis. */
static voxel_track voxel_start_track(const swept_box *c, int axis, float speed, float enter,
                                     float leave)
{
    float slope = c->move[axis] / speed, slack = SWEPT_BOX_SLACK * f_abs(slope);
    float room = slack * (f_abs(enter) + f_abs(leave)), start = enter * slope, end = leave * slope;
    uint64_t grain = c->moves[axis]; /* covers the truncation of each step */
    return (voxel_track){voxel_fixed(c->low[axis] + (f_min(start, end) - room)) - 1,
                         voxel_fixed(c->high[axis] + (f_max(start, end) + room)) + 1,
                         voxel_fixed(slope - slack) - VOXEL_ZERO - grain,
                         voxel_fixed(slope + slack) - VOXEL_ZERO + grain};
}

/* Sets a slice's range along one cross axis, and advances the track to the next slice. */
HOT_INLINE void voxel_step_track(voxel_track *t, int axis, const cell_range *all, cell_range *slice)
{
    const int32_t zero = (int32_t)(VOXEL_ZERO >> VOXEL_FRACTION);
    int32_t low = (int32_t)(t->low >> VOXEL_FRACTION) - zero;
    int32_t high = (int32_t)(t->high >> VOXEL_FRACTION) - zero + 1;
    slice->low[axis] = low > all->low[axis] ? low : all->low[axis];
    slice->high[axis] = high < all->high[axis] ? high : all->high[axis];
    t->low += t->low_step;
    t->high += t->high_step;
}

static void voxel_follow(voxel_search *s, cell_range *rest)
{
    const swept_box *c = &s->path;
    int axis = f_less(f_abs(c->move[0]), f_abs(c->move[1]));
    if (f_less(f_abs(c->move[axis]), f_abs(c->move[2]))) axis = 2;
    int u = (axis + 1) % 3, w = (axis + 2) % 3;
    bool back = swept_box_goes_back(c, axis);
    float face = (float)(back ? rest->high[axis] : rest->low[axis]), speed = f_abs(c->move[axis]);
    float enter = back ? c->low[axis] - face : face - c->high[axis];
    float leave = (back ? c->high[axis] - face : face - c->low[axis]) + 1;
    voxel_track along_u = voxel_start_track(c, u, speed, enter, leave);
    voxel_track along_w = voxel_start_track(c, w, speed, enter, leave);

    while (rest->low[axis] < rest->high[axis] && s->reads_left) {
        cell_range slice;
        slice.low[axis] = back ? --rest->high[axis] : rest->low[axis]++;
        slice.high[axis] = slice.low[axis] + 1;
        voxel_step_track(&along_u, u, rest, &slice);
        voxel_step_track(&along_w, w, rest, &slice);
        if (voxel_skip_air(s, &slice, axis, u, w)) continue;
        float limit = s->v->limit;
        voxel_offer_range(s, &slice);
        if (f_less(s->v->limit, 0)) return;
        if (f_less(s->v->limit, limit)) voxel_narrow(c, axis, (interval){0, s->v->limit}, rest);
    }
    voxel_offer_range(s, rest); /* any cells left when the read limit was reached */
}

/* Emits the cells of `outer` that are not in `inner`, as six slabs. */
static void voxel_offer_shell(voxel_search *s, cell_range outer, const cell_range *inner)
{
    for (int axis = 0; axis < 3; axis++) {
        cell_range below = outer, above = outer;
        if (inner->low[axis] < below.high[axis]) below.high[axis] = inner->low[axis];
        if (inner->high[axis] > above.low[axis]) above.low[axis] = inner->high[axis];
        voxel_offer_range(s, &below);
        voxel_offer_range(s, &above);
        if (inner->low[axis] > outer.low[axis]) outer.low[axis] = inner->low[axis];
        if (inner->high[axis] < outer.high[axis]) outer.high[axis] = inner->high[axis];
    }
}

static void voxel_search_outward(voxel_search *s, cell_range all)
{
    cell_range done;
    for (int axis = 0; axis < 3; axis++) {
        int32_t middle = voxel_floor(v_at(s->v->from, axis), all.low[axis], all.high[axis]);
        done.low[axis] = done.high[axis] = middle;
    }
    for (bool more = true; more && !f_less(s->v->limit, 0);) {
        int32_t step = 1 + (done.high[0] - done.low[0]) / 16;
        cell_range grown = done, shell;
        colli_swept_box_fit(&s->path, s->v);
        more = false;
        for (int axis = 0; axis < 3; axis++) {
            voxel_narrow(&s->path, axis, (interval){0, 0}, &all);
            grown.low[axis] -= step;
            grown.high[axis] += step;
            bool short_low = grown.low[axis] > all.low[axis];
            bool short_high = grown.high[axis] < all.high[axis];
            shell.low[axis] = short_low ? grown.low[axis] : all.low[axis];
            shell.high[axis] = short_high ? grown.high[axis] : all.high[axis];
            more |= short_low || short_high;
        }
        voxel_offer_shell(s, shell, &done);
        done = grown;
    }
}

void colli_voxels_visit(const colli_geometry *self, visitor *v)
{
    const voxel_world *world = (const voxel_world *)self;
    voxel_search s = {.world = world, .v = v, .reads_left = world->max_reads};
    interval when = {0, v->limit};
    colli_swept_box_start(&s.path, v);
    if (!colli_swept_box_clip_box(&s.path, &self->bounds, &when)) return;
    cell_range all;
    for (int axis = 0; axis < 3; axis++) {
        all.low[axis] = world->source.first[axis];
        all.high[axis] = all.low[axis] + (int32_t)world->source.size[axis];
        voxel_narrow(&s.path, axis, when, &all);
    }
    uint64_t count = voxel_count(&all);
    if (!count) return;
    if (s.path.moves[0] || s.path.moves[1] || s.path.moves[2]) voxel_follow(&s, &all);
    else if (count > VOXEL_MAX_SCANNED || count > s.reads_left) voxel_search_outward(&s, all);
    else voxel_offer_range(&s, &all);
}
