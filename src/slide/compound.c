/* A body that is a box set. Each nearby piece is tested against each of the boxes in turn. */
#include "slide/compound.h"

#include "bounds/bounds.h"
#include "geometry/search.h"

typedef struct part_probe {
    probe base;
    probe *asker;
} part_probe;

static void meet_with_parts(probe *self, const candidate *t)
{
    probe *asker = ((part_probe *)self)->asker;
    const mover *m = self->mover;
    colli_aabb near = colli_convex_bounds(&t->piece.solid);
    const vec3 end = v_add(self->at, asker->base.move), reach = v_splat(self->reach);
    near = (colli_aabb){v_sub(v_sub(near.min, v_max(self->at, end)), reach),
                        v_add(v_sub(near.max, v_min(self->at, end)), reach)};
    candidate pair = *t;
    for (pair.body = m->parts; pair.body < m->parts + m->part_count; pair.body++) {
        const colli_aabb bounds = colli_convex_bounds(pair.body);
        if (aabbs_meet(&bounds, &near)) asker->meet(asker, &pair);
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

static float take_compound(const compound *self, colli_quat rotation, mover *m)
{
    frame turn;
    colli_read_frame(&(colli_transform){.rotation = rotation}, &turn);
    list_parts(self->boxes, self->parts);
    float thinnest = FLT_MAX;
    colli_aabb all = aabb_nothing();
    for (convex *part = self->parts; part < self->parts + self->part_count; part++) {
        part->centre = colli_frame_to_world(&turn, part->centre);
        for (int i = 0; i < 3; i++) {
            thinnest = f_min(thinnest, v_length(part->axes[i]));
            part->axes[i] = colli_frame_to_world(&turn, part->axes[i]);
        }
        all = aabb_with_box(all, colli_convex_bounds(part));
    }
    const vec3 middle = v_midpoint(all.min, all.max);
    convex around = aligned_box(middle, v_sub(all.max, middle));
    around.kind = CONVEX_BOX;
    colli_mover_set_body(m, &around);
    m->parts = self->parts;
    m->part_count = self->part_count;
    m->enumerate = enumerate_for_parts;
    return thinnest;
}

colli_status colli_compound_create(const colli_geometry *boxes, const colli_allocator *allocator,
                                   compound *made)
{
    TRY(check_general_shapes());
    if (boxes->type->kind != COLLI_GEOMETRY_BOXSET) return COLLI_ERROR_KIND;
    const uint32_t count = list_parts(boxes, NULL);
    if (!count || !has_size(v_sub(boxes->bounds.max, boxes->bounds.min)))
        return COLLI_ERROR_DEGENERATE;
    convex *parts = colli_allocate(allocator, count, sizeof *parts);
    if (!parts) return COLLI_ERROR_MEMORY;
    *made = (compound){boxes, parts, count, take_compound};
    return COLLI_OK;
}
