/* The start and the end of a body's move. */
#include "character/body.h"

void colli_body_use_scene(body *b, const obstacles *scene)
{
    mover *m = &b->walker.mover;
    m->scene = scene ? scene : &b->view.base;
    if (b->state.form.kind != FORM_BOXES)
        m->enumerate = scene ? colli_mover_stream : colli_cache_enumerate;
}

void colli_body_refresh(body *b)
{
    const colli_world *world = b->world;
    const mover *m = &b->walker.mover;
    /* A filter's callback may change its answers, and voxels their cells, unknown to the world. */
    if (b->revision == world->revision && !b->options.filter.accept && !is_near_editable(b)) return;
    const uint64_t last_revision = b->revision;
    b->revision = world->revision;
    /* The game may have removed the body's collider, and a snapshot may have given it back. */
    if (b->collider && character_of(&world->colliders[slot_of(b->collider)]) != b->character)
        b->collider = 0;
    if (b->view.ignored != (uint32_t)b->collider) forget_surroundings(b);
    b->view.ignored = (uint32_t)b->collider;
    if (m->scene != &b->view.base || !colli_cache_covers(m, m->at, BOX_TOUCH_SEARCH * m->skin))
        forget_surroundings(b);
    else if (colli_cache_update(m, last_revision)) b->knows_contacts = b->resting = false;
}

static bool has_surface_rule(const walker *w, const contact *c, surface_rule rule)
{
    const body *b = (const body *)w;
    const uint32_t material = c->with.piece.name.material, flags = collider_of(b, c)->flags;
    return rule == SURFACE_NO_WALK
               ? material & b->options.no_walk_materials || flags & COLLI_COLLIDER_NO_WALK
               : material & b->options.no_step_materials || flags & COLLI_COLLIDER_NO_STEP;
}

void colli_body_begin_move(body *b, float length, uint32_t flags)
{
    walker *w = &b->walker;
    mover *m = &w->mover;
    /* Ordinary moves all get one range, so they have the same skin and can share contacts. */
    const float skin = m->skin, noise = m->noise, range = rebase_distance(b);
    const bool drops = flags & COLLI_MOVE_DROP_THROUGH;
    m->origin = b->state.origin;
    m->at = b->state.at;
    colli_mover_set_skin(m, b->options.skin, range + f_max(range, length));
    if (drops != m->passes_one_way || float_bits(skin) != float_bits(m->skin) ||
        float_bits(noise) != float_bits(m->noise))
        b->knows_contacts = false;
    m->passes_one_way = drops;
    const bool has_rules = b->options.no_walk_materials || b->options.no_step_materials ||
                           b->world->flags_seen & (COLLI_COLLIDER_NO_WALK | COLLI_COLLIDER_NO_STEP);
    w->surface_has = has_rules ? has_surface_rule : NULL;
    w->progress = (walk_progress){.footing_height = height_of(w, m->at) - b->state.footing_depth,
                                  .distance_since_footing = b->state.distance_since_footing,
                                  .perched = b->state.perched};
    mark_path(w);
}

float colli_body_begin_own_move(body *b, float length, float ride, uint32_t flags)
{
    colli_body_begin_move(b, length + ride, flags);
    if (length <= rebase_distance(b)) return 1;
    const float fraction = colli_mover_safe_fraction(&b->walker.mover, b->options.skin, length);
    b->knows_contacts = false;
    colli_body_begin_move(b, fraction * length + ride, flags);
    return fraction;
}

bool colli_body_store_footing(body *b, bool grounded)
{
    const walker *w = &b->walker;
    body_state *s = &b->state;
    const bool perched = grounded && w->progress.perched;
    const float distance = grounded ? w->progress.distance_since_footing : 0;
    const float depth =
        grounded ? height_of(w, w->mover.at) - w->progress.footing_height : w->limits.feet_depth;
    const bool same = v_equal(w->mover.at, s->at) && grounded == s->grounded &&
                      perched == s->perched && depth == s->footing_depth &&
                      distance == s->distance_since_footing;
    s->grounded = grounded, s->perched = perched;
    s->footing_depth = depth, s->distance_since_footing = distance;
    return !same;
}

void colli_body_end_move(body *b)
{
    mover *m = &b->walker.mover;
    m->contacts.count = m->contacts.search_count;
    b->knows_contacts = !mover_is_cramped(m);
    b->resting = false;
    b->position = v_add(m->origin, m->at);
    if (v_max_norm(m->at) > rebase_distance(b)) {
        m->at = v_sub(m->at, v_sub(b->position, m->origin));
        m->origin = b->state.origin = b->position;
        b->position = v_add(m->origin, m->at);
        forget_surroundings(b);
    }
    b->state.at = m->at;
}

void colli_body_leave_riders(body *b, vec3 position)
{
    if (!b->collider) return;
    colli_transform placement = b->world->colliders[slot_of(b->collider)].placement;
    placement.position = position;
    colli_world_place(b->world, b->collider, &placement, COLLI_PLACE_TELEPORT);
}

void colli_body_update_collider(body *b)
{
    const uint32_t slot = slot_of(b->collider);
    if (!b->collider || v_equal(b->position, b->world->colliders[slot].placement.position)) return;
    /* A body never meets its own collider, so this change leaves its cache as good as it was. */
    const bool was_current = b->revision == b->world->revision;
    colli_world_move_body(b->world, slot, b->position);
    if (was_current) b->revision = b->world->revision;
}
