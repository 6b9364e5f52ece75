/* A body that is a box set. Each nearby piece is tested against each of the boxes in turn. */
#include "character/compound.h"

typedef struct part_probe {
    probe base;
    probe *asker;
} part_probe;

static void meet_with_parts(probe *self, const candidate *t)
{
    probe *asker = ((part_probe *)self)->asker;
    const body *b = (const body *)self->mover;
    colli_aabb near = colli_convex_bounds(&t->piece.solid);
    const vec3 end = v_add(self->at, asker->base.move), reach = v_splat(self->reach);
    near = (colli_aabb){v_sub(v_sub(near.min, v_max(self->at, end)), reach),
                        v_add(v_sub(near.max, v_min(self->at, end)), reach)};
    candidate pair = *t;
    for (pair.body = b->parts; pair.body < b->parts + b->part_count; pair.body++) {
        const colli_aabb bounds = colli_convex_bounds(pair.body);
        if (boxes_touch(&bounds, &near)) asker->meet(asker, &pair);
    }
    self->base.limit = asker->base.limit;
}

static void enumerate_for_parts(const mover *m, probe *p)
{
    part_probe each = {{.base = {.move = p->base.move},
                        .meet = meet_with_parts,
                        .mover = m,
                        .at = p->at,
                        .reach = p->reach},
                       p};
    p->base.screen = NULL;
    p->base.limit = 1;
    colli_mover_stream(m, &each.base);
}

typedef struct part_list {
    visitor base;
    convex *parts; /* null to count them */
    uint32_t count;
} part_list;

static void add_box_part(visitor *v, piece *p)
{
    part_list *list = (part_list *)v;
    /* The mover's rules for an aligned box assume that the box is the whole body. */
    p->solid.kind = CONVEX_BOX;
    if (list->parts) list->parts[list->count] = p->solid;
    list->count++;
}

static uint32_t list_parts(const colli_geometry *boxes, convex *parts)
{
    part_list list = {box_visitor(boxes->bounds, v_splat(0), 0), parts, 0};
    list.base.meet = add_box_part;
    boxes->type->visit(boxes, &list.base);
    return list.count;
}

static void turn_parts(body *b, colli_quat rotation)
{
    body_store *store = &b->store;
    frame turn;
    colli_read_frame(&(colli_transform){.rotation = rotation}, &turn);
    list_parts(store->boxes, store->parts);
    b->thinnest = FLT_MAX;
    colli_aabb all = {v_splat(FLT_MAX), v_splat(-FLT_MAX)};
    for (convex *part = store->parts; part < store->parts + store->part_count; part++) {
        part->centre = colli_frame_to_world(&turn, part->centre);
        for (int i = 0; i < 3; i++) {
            b->thinnest = f_min(b->thinnest, v_length(part->axes[i]));
            part->axes[i] = colli_frame_to_world(&turn, part->axes[i]);
        }
        const colli_aabb bounds = colli_convex_bounds(part);
        all = (colli_aabb){v_min(all.min, bounds.min), v_max(all.max, bounds.max)};
    }
    const vec3 middle = v_scale(v_add(all.min, all.max), 0.5f);
    convex around = aligned_box(middle, v_sub(all.max, middle));
    around.kind = CONVEX_BOX;
    colli_mover_set_body(&b->walker.mover, &around);
    b->parts = store->parts;
    b->part_count = store->part_count;
}

colli_status colli_store_boxes(body *b, const colli_geometry *boxes)
{
    if (boxes->type->kind != COLLI_GEOMETRY_BOXSET) return COLLI_ERROR_KIND;
    const uint32_t count = list_parts(boxes, NULL);
    if (!count ||
        2 / COLLI_MAX_COORDINATE >= v_smallest(v_sub(boxes->bounds.max, boxes->bounds.min)))
        return COLLI_ERROR_DEGENERATE;
    convex *parts = colli_allocate(&b->allocator, count, sizeof *parts);
    if (!parts) return COLLI_ERROR_MEMORY;
    b->store.boxes = boxes;
    b->store.parts = parts;
    b->store.part_count = count;
    b->store.turn_parts = turn_parts;
    b->store.enumerate = enumerate_for_parts;
    return COLLI_OK;
}
