/* A load goes with its carrier. The carrier moves as if the characters on top of it were not there.
 * They follow at their own moves, or at once if they would be in its way. Only if one of them
 * cannot follow does the carrier have to avoid them. */
#include "character/loads.h"

/* A scene without a stack of characters. The first is the one at the bottom. */
typedef struct stack {
    world_view view;
    colli_character *members[MAX_STACKED];
    uint32_t count, searched;
    bool is_ring;
} stack;

static void add_load(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    stack *s = (stack *)view;
    colli_character *c = character_of(&view->world->colliders[slot]);
    (void)origin, (void)v;
    if (!c || c->carrier.id != s->members[s->searched]->body.collider) return;
    /* Characters that lean on each other can form a ring. Then none is a load. */
    if (c->body.collider == s->members[0]->carrier.id) s->is_ring = true;
    else if (s->count < MAX_STACKED) s->members[s->count++] = c;
}

static void visit_others(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    const stack *s = (const stack *)view;
    for (uint32_t i = 0; i < s->count; i++)
        if (character_of(&view->world->colliders[slot]) == s->members[i]) return;
    colli_collider_visit(view->world, slot, origin, v);
}

static void find_stack(colli_character *bottom, stack *s)
{
    *s = (stack){bottom->body.view, {bottom}, 1, 0, false};
    s->view.take = add_load;
    for (; s->searched < s->count; s->searched++) {
        const body *b = &s->members[s->searched]->body;
        visitor near =
            colli_body_visitor(&b->walker.mover, v_splat(0), v_splat(0), b->world->body_reach);
        colli_world_each(&s->view, b->position, &near, NULL);
    }
    if (s->is_ring) s->count = 1;
}

bool colli_has_loads(const colli_character *c)
{
    stack s;
    if (!may_have_loads(c)) return false;
    find_stack((colli_character *)c, &s);
    return s.count > 1;
}

static void leave_out_stack(stack *s, body *b)
{
    s->view = b->view;
    s->view.take = visit_others;
    colli_body_use_scene(b, &s->view.base);
}

static bool meets_a_load(const stack *s, const body *b)
{
    const mover *m = &b->walker.mover;
    for (uint32_t i = 1; i < s->count; i++) {
        const collider *load = &b->world->colliders[slot_of(s->members[i]->body.collider)];
        if (colli_body_meets(b->world, m, load, m->at, m->at, CRAMPED_GAP * m->skin)) return true;
    }
    return false;
}

static bool loads_can_move(stack *s, vec3 move)
{
    bool can = !v_is_zero(move);
    for (uint32_t i = 1; can && i < s->count; i++) {
        body *b = &s->members[i]->body;
        colli_body_begin_move(b, v_l1_norm(move), 0);
        leave_out_stack(s, b);
        const mover *m = &b->walker.mover;
        can = mover_reach(m, m->at, move) == 1 && f_abs(v_dot(move, m->plane_normal)) <= m->noise;
        colli_body_use_scene(b, NULL);
    }
    return can;
}

bool colli_move_with_loads(colli_character *c, bool (*move)(colli_character *c))
{
    walker *w = &c->body.walker;
    const vec3 start = w->mover.at;
    const walk_progress before = w->progress;
    stack s;
    find_stack(c, &s);
    if (s.count == 1) return move(c);
    leave_out_stack(&s, &c->body);
    colli_mover_find_contacts(&w->mover);
    const bool grounded = move(c);
    colli_body_use_scene(&c->body, NULL);
    if (!meets_a_load(&s, &c->body)) return grounded;
    vec3 moved = v_sub(w->mover.at, start);
    if (!loads_can_move(&s, moved)) {
        colli_go_back(w, start, &before);
        return move(c);
    }
    for (uint32_t i = 1; i < s.count; i++) {
        colli_character *load = s.members[i];
        mover *m = &load->body.walker.mover;
        mover_lock(m, &moved);
        m->at = v_add(m->at, moved);
        mark_path(&load->body.walker);
        colli_end_move(load);
        load->body.knows_contacts = false;
        carry_ahead(&load->carrier, moved);
    }
    return grounded;
}
