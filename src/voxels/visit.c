/* Finds the blocks near a box. A moving box is followed slice by slice along its main axis, so
 * the cells read grow with the length of the move, and not with the volume around it. */
#include "voxels/voxels.h"

/* A still box over more cells than this is searched from its middle outward, because a search for
 * the closest point starts with a huge box and shrinks it at the first block. */
#define VOXEL_PLAIN_SEARCH 32768

/* The cells from `low` up to but not including `high`. */
typedef struct cell_range {
    int32_t low[3], high[3];
} cell_range;

typedef struct voxel_search {
    const voxel_world *world;
    visitor *v;
    corridor path;
    uint64_t reads_left;
} voxel_search;

uint32_t colli_voxels_boxes(const voxel_world *world, uint32_t type, const colli_aabb **boxes)
{
    static const colli_aabb whole = {{0, 0, 0}, {1, 1, 1}};
    bool listed = type < world->block_count;
    *boxes = listed ? world->boxes + world->first_box[type] : &whole;
    return listed ? world->first_box[type + 1] - world->first_box[type] : 1;
}

static uint32_t voxel_type_at(const voxel_world *world, const int32_t cell[3])
{
    const colli_voxels *source = &world->source;
    if (!source->cells) return source->block_at(source->user, cell[0], cell[1], cell[2]);
    const unsigned char *at = source->cells;
    for (int axis = 0; axis < 3; axis++)
        at += (size_t)(cell[axis] - source->first[axis]) * world->strides[axis];
    if (source->type_size == 1) return *at;
    uint16_t narrow;
    uint32_t wide;
    if (source->type_size == 2) {
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, at, sizeof wide);
    return wide;
}

/* Saturates: two sides alone stay below 2^47. */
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

/* Rounds down, after clamping to what an integer holds. */
static int32_t voxel_floor(float at)
{
    at = f_clamp(at, -2 * COLLI_MAX_CELL, 2 * COLLI_MAX_CELL);
    int32_t whole = (int32_t)at;
    return whole - f_less(at, (float)whole);
}

/* Keeps the cells that the box touches along one axis during a stretch. */
static void voxel_narrow(const corridor *c, int axis, stretch when, cell_range *r)
{
    float start = (1 - CORRIDOR_SLACK) * when.enter * c->move[axis];
    float end = (1 + CORRIDOR_SLACK) * when.leave * c->move[axis];
    int32_t low = voxel_floor(c->low[axis] + f_min(start, end));
    int32_t high = voxel_floor(c->high[axis] + f_max(start, end)) + 1;
    if (low > r->low[axis]) r->low[axis] = low;
    if (high < r->high[axis]) r->high[axis] = high;
}

static void voxel_offer(voxel_search *s, colli_aabb box, piece_name name)
{
    stretch when = {0, s->v->limit};
    if (f_less(when.leave, 0) || !corridor_clip_box(&s->path, &box, &when)) return;
    piece p = {box_between(box.min, box.max), name, {0, 0, 0}};
    s->v->meet(s->v, &p);
}

static void voxel_offer_cell(voxel_search *s, const int32_t cell[3], uint32_t type)
{
    const colli_aabb *boxes;
    uint32_t count = colli_voxels_boxes(s->world, type, &boxes);
    for (uint32_t i = 0; i < count; i++)
        voxel_offer(s, voxel_box(&boxes[i], cell),
                    (piece_name){0, i, type, {cell[0], cell[1], cell[2]}});
}

/* Offers the blocks in a range, or the whole range as one solid if it may not read that many. */
static void voxel_offer_range(voxel_search *s, const cell_range *r)
{
    uint64_t count = voxel_count(r);
    if (!count) return;
    if (count > s->reads_left) {
        s->reads_left = 0;
        voxel_offer(s, (colli_aabb){voxel_corner(r->low), voxel_corner(r->high)},
                    (piece_name){0, COLLI_VOXELS_UNREAD, 0, {r->low[0], r->low[1], r->low[2]}});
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

static void voxel_follow(voxel_search *s, cell_range rest)
{
    const corridor *c = &s->path;
    int axis = f_less(f_abs(c->move[0]), f_abs(c->move[1]));
    if (f_less(f_abs(c->move[axis]), f_abs(c->move[2]))) axis = 2;
    while (rest.low[axis] < rest.high[axis]) {
        cell_range slice = rest;
        if (!s->reads_left) rest.high[axis] = rest.low[axis]; /* one solid stands for all of it */
        else if (corridor_goes_back(c, axis)) slice.low[axis] = --rest.high[axis];
        else slice.high[axis] = ++rest.low[axis];

        stretch when = {0, FLT_MAX};
        if (!corridor_clip(c, axis, (float)slice.low[axis], (float)slice.high[axis], &when))
            continue;
        if (f_less(s->v->limit, when.enter)) return;
        when.leave = f_min(when.leave, s->v->limit);
        voxel_narrow(c, (axis + 1) % 3, when, &slice);
        voxel_narrow(c, (axis + 2) % 3, when, &slice);
        voxel_offer_range(s, &slice);
    }
}

/* Offers the cells of `outer` that are not in `inner`, as six slabs. */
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

static void voxel_spread(voxel_search *s, cell_range all)
{
    cell_range done;
    for (int axis = 0; axis < 3; axis++) {
        float middle = v_at(s->v->from, axis);
        middle = f_clamp(middle, (float)all.low[axis], (float)all.high[axis]);
        done.low[axis] = done.high[axis] = voxel_floor(middle);
    }
    for (bool more = true; more && !f_less(s->v->limit, 0);) {
        int32_t step = 1 + (done.high[0] - done.low[0]) / 16;
        cell_range grown = done, shell;
        corridor_fit(&s->path, s->v);
        more = false;
        for (int axis = 0; axis < 3; axis++) {
            voxel_narrow(&s->path, axis, (stretch){0, 0}, &all);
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
    stretch when = {0, v->limit};
    corridor_start(&s.path, v);
    if (!corridor_clip_box(&s.path, &self->bounds, &when)) return;
    cell_range all;
    for (int axis = 0; axis < 3; axis++) {
        all.low[axis] = world->source.first[axis];
        all.high[axis] = all.low[axis] + (int32_t)world->source.size[axis];
        voxel_narrow(&s.path, axis, when, &all);
    }
    uint64_t count = voxel_count(&all);
    if (s.path.moves[0] || s.path.moves[1] || s.path.moves[2]) voxel_follow(&s, all);
    else if (count > VOXEL_PLAIN_SEARCH || count > s.reads_left) voxel_spread(&s, all);
    else voxel_offer_range(&s, &all);
}
