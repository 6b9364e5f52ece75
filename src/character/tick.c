/* One move from start to end: catch up, make room, travel, and report. */
#include "character/character.h"

/* The nearby pieces should last for so many more such moves, but no further than so many strides.
 * Ahead of a move longer than the third figure, it is not worth gathering at all. */
#define LOOK_AHEAD_MOVES 6.0f
#define LOOK_AHEAD_STRIDES 6.0f
#define LONGEST_CACHED_STRIDES 16.0f

#define SHORTEST_TIME 1e-20f /* a speed over less would not be finite */

static float rebase_distance(const colli_character *c)
{
    return REBASE_DISTANCE * v_largest(c->mover.half);
}

void colli_use_scene(colli_character *c, const obstacles *scene)
{
    mover *m = &c->mover;
    m->scene = scene ? scene : &c->view.base;
    m->enumerate = WITH_CACHE && !scene ? colli_cache_enumerate : colli_mover_stream;
    if (c->memory.form.kind == FORM_BOXES) m->enumerate = c->store.enumerate;
}

void colli_refresh_cache(colli_character *c)
{
    const colli_world *world = c->world;
    const bool cached = WITH_CACHE && c->cache.valid;
    if (c->revision == world->revision && !c->options.filter.accept &&
        !(cached ? c->cache.colliders.has_editable : world->had_editable))
        return;
    c->revision = world->revision;
    /* If the game has removed its collider, the slot is another's now. */
    if (c->report.body && world->colliders[slot_of(c->report.body)].character != c)
        c->report.body = c->view.ignored = 0;
    if (!cached || c->mover.scene != &c->view.base ||
        !colli_cache_covers(&c->mover, c->mover.at, BOX_TOUCH_SEARCH * c->mover.skin))
        forget_surroundings(c);
    else if (colli_cache_update(&c->mover)) c->knows_contacts = c->resting = false;
}

void colli_prepare_mover(colli_character *c, float length, uint32_t flags)
{
    mover *m = &c->mover;
    const character_memory *memory = &c->memory;
    /* Ordinary moves share one range, and so one skin, which lets them share their contacts. */
    float skin = m->skin, noise = m->noise, range = rebase_distance(c);
    bool passes = flags & COLLI_MOVE_DROP_THROUGH;
    m->origin = memory->origin;
    m->at = memory->at;
    colli_mover_set_skin(m, c->options.skin, range + f_max(range, length));
    if (passes != m->passes_one_way || float_bits(skin) != float_bits(m->skin) ||
        float_bits(noise) != float_bits(m->noise))
        c->knows_contacts = false;
    m->passes_one_way = passes;
    c->heeds_surfaces = c->options.no_walk_materials || c->options.no_step_materials ||
                        c->world->flags_seen & (COLLI_COLLIDER_NO_WALK | COLLI_COLLIDER_NO_STEP);
    c->now = (progress){.footing = height_of(c, m->at) - memory->footing_depth,
                        .strayed = memory->strayed,
                        .perched = memory->flags & STATE_PERCHED};
    mark_path(c);
}

void colli_begin_move(colli_character *c, float length, uint32_t flags)
{
    colli_prepare_mover(c, length, flags);
    if (!c->knows_contacts) colli_mover_find_contacts(&c->mover);
}

void colli_update_collider(colli_character *c)
{
    const uint32_t slot = slot_of(c->report.body);
    if (!c->report.body ||
        v_is_zero(v_sub(c->report.position, c->world->colliders[slot].place.origin)))
        return;
    /* It never meets its own collider, so moving that leaves what it knows as good as it was. */
    bool current = c->revision == c->world->revision;
    colli_world_move_body(c->world, slot, c->report.position);
    if (current) c->revision = c->world->revision;
}

void colli_publish_position(colli_character *c, vec3 position)
{
    c->report.position = position;
    if (c->report.body && !c->in_wave) colli_update_collider(c);
}

void colli_end_move(colli_character *c)
{
    mover *m = &c->mover;
    character_memory *memory = &c->memory;
    vec3 position = v_add(m->origin, m->at);
    if (c->world->trigger_count) colli_cross_triggers(c);
    m->contacts.count = m->contacts.found;
    c->knows_contacts = !(memory->flags & STATE_CRUSHED) && !mover_is_cramped(m);
    c->resting = false;
    memory->at = m->at;
    if (f_less(rebase_distance(c), v_largest(v_abs(m->at)))) {
        m->at = memory->at = v_sub(m->at, v_sub(position, m->origin));
        m->origin = memory->origin = position;
        position = v_add(position, memory->at);
        forget_surroundings(c);
    }
    colli_publish_position(c, position);
}

void colli_sync_with_world(colli_character *c, bool always)
{
    chain own = {0, 0};
    if (c->chain) return;
    if (c->report.body) colli_update_crowd(c->world);
    /* A solid one that any placement came near has caught up with the crowd. */
    if (!c->report.body || always || c->memory.flags & STATE_HOLDING)
        colli_bring_up_to_date(c, &own);
    colli_refresh_cache(c);
}

vec3 colli_conveyor_velocity(const colli_character *c)
{
    const colli_hit *ground = &c->report.ground;
    if (!c->world->had_conveyor || !(c->memory.flags & STATE_GROUNDED)) return v_splat(0);
    const collider *belt = colli_world_find(c->world, ground->collider);
    if (!belt ||
        (belt->given.conveyor_materials && !(belt->given.conveyor_materials & ground->material)))
        return v_splat(0);
    const vec3 velocity = axes_combine(belt->place.axes, belt->given.surface_velocity);
    return v_across(velocity, ground->surface_normal);
}

/* It may only go where it gets no deeper into anything. */
static bool move_while_crushed(colli_character *c)
{
    mover *m = &c->mover;
    m->leaving = true;
    c->kept = colli_mover_project(m, c->move.move);
    colli_mover_move(m, c->kept);
    m->leaving = false;
    mark_path(c);
    colli_depenetrate(c, NO_STRENGTH);
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        contact *t = &m->contacts.list[i];
        if (f_less(t->separation.gap, 0) && id_of(c, t) == c->memory.crusher)
            t->separation.normal = c->memory.crush_normal;
    }
    c->now.perched = false;
    return !(c->move.flags & COLLI_MOVE_FLY) && colli_find_footing(c);
}

/* Terrain and voxels are gathered for this move alone, since they may be edited before the next. */
static void plan_gathering(colli_character *c, vec3 move, float length)
{
    float moves =
        f_clamp(LOOK_AHEAD_STRIDES * c->stride / (length + c->options.skin), 1, LOOK_AHEAD_MOVES);
    if (c->cache.colliders.has_editable) moves = 1;
    c->cache.look_ahead =
        v_scale(move, f_less(LONGEST_CACHED_STRIDES * c->stride, length) ? 0 : moves);
    c->cache.spare = v_along(v_splat(c->stride), v_abs(c->mover.up), c->step_height);
}

/* Reports the velocity that is left, and keeps what it takes into the air from its platform. */
static void keep_momentum(colli_character *c, const move_order *order, bool was_grounded)
{
    character_memory *memory = &c->memory;
    const bool grounded = memory->flags & STATE_GROUNDED;
    if (!v_is_zero(memory->momentum) && !grounded)
        memory->momentum = colli_mover_project(&c->mover, memory->momentum);
    if (order->flags & MOVE_BY_VELOCITY) {
        const vec3 own = v_along(c->kept, memory->momentum, -order->dt);
        c->kept = grounded ? colli_along_ground(c, own) : own;
    }
    if (grounded || order->flags & COLLI_MOVE_FLY) memory->momentum = v_splat(0);
    else if (was_grounded && c->options.flags & COLLI_CHARACTER_KEEP_VELOCITY)
        memory->momentum = order->flags & MOVE_BY_WALK ? level_part(c, c->report.ground_velocity)
                                                       : c->report.ground_velocity;
}

/* What it holds may be far off, and so may the platform under a character that it stands on. */
static bool may_be_carried_unseen(const colli_character *c)
{
    return c->memory.flags & STATE_HOLDING ||
           (c->memory.carrier && c->world->colliders[slot_of(c->memory.carrier)].is_body);
}

/* Everything that happens to it before its own move. Returns whether anything carried it. */
static bool be_moved(colli_character *c, const move_order *order)
{
    character_memory *memory = &c->memory;
    if (!c->knows_contacts || memory->seen != c->world->clock || may_be_carried_unseen(c))
        colli_catch_up(c, order->flags);
    if (c->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND) colli_turn(c, memory->turned);

    const vec3 conveyed = v_scale(colli_conveyor_velocity(c), order->dt);
    colli_prepare_mover(c, v_l1_norm(c->move.move) + v_l1_norm(conveyed), order->flags);
    const bool placed = memory->flags & STATE_PLACED, spread = !placed || colli_spread(c);
    if (!c->knows_contacts) colli_mover_find_contacts(&c->mover);
    if (placed && spread) {
        memory->flags &= ~(uint32_t)STATE_PLACED;
        colli_mover_find_room(&c->mover, true);
    }
    if (placed) c->scratch.path[0] = c->mover.at;
    /* If it has just caught up, it has pushed the others as far as they go. */
    if (!c->knows_contacts)
        colli_depenetrate(c, memory->flags & STATE_DISTURBED ? NO_STRENGTH : FORCED);
    if (!v_is_zero(conveyed) && !(memory->flags & STATE_CRUSHED)) colli_ride(c, conveyed, CARRIED);
    c->now.footing = height_of(c, c->mover.at) - memory->footing_depth;
    c->now.stepped = 0;

    const vec3 carried = v_add(memory->carried, conveyed);
    bool rides = !v_is_zero(carried) || float_bits(memory->turned);
    c->report.ground_velocity = rides ? v_scale(carried, c->per_second) : carried;
    c->report.ground_turn = memory->turned;
    memory->carried = v_splat(0);
    memory->turned = 0;
    return rides;
}

void colli_character_tick(colli_character *c, const move_order *order)
{
    character_memory *memory = &c->memory;
    colli_character_report *report = &c->report;
    chain own = {0, 0};
    if (c->report.body && memory->seen != c->world->clock && !c->in_wave) {
        colli_update_crowd(c->world);
        colli_update_carrier(c, &own);
    }
    colli_refresh_cache(c);
    if (c->resting &&
        memcmp((const void *)order, (const void *)&c->resting_move, sizeof *order) == 0) {
        memory->seen = c->world->clock;
        return;
    }

    c->chain = &own;
    c->move = *order;
    if (c->options.flags & COLLI_CHARACTER_SLOPE_SPEED && !(order->flags & MOVE_BY_VELOCITY))
        c->move.flags |= MOVE_SLOPE_SPEED;
    const bool coasts = !v_is_zero(memory->momentum);
    if (coasts) c->move.move = v_along(order->move, memory->momentum, order->dt);
    c->per_second = f_less(0, order->dt) ? 1 / f_max(order->dt, SHORTEST_TIME) : 0;
    if (!(memory->flags & STATE_DISTURBED)) forget_contacts(c);
    report->entered_count = report->left_count = 0;
    if (WITH_CACHE) plan_gathering(c, order->move, v_l1_norm(order->move));

    const vec3 start = memory->at;
    const uint32_t flags_before = memory->flags;
    const float depth_before = memory->footing_depth, strayed_before = memory->strayed;
    const bool rides = be_moved(c, order), crushed = memory->flags & STATE_CRUSHED;
    const bool disturbed = memory->flags & STATE_DISTURBED;
    c->sides[0].happened = c->sides[1].happened = false;
    const bool grounded = crushed ? move_while_crushed(c) : colli_travel(c);

    colli_report_contacts(c, grounded);
    report->stepped = c->now.stepped;
    report->crusher = memory->flags & (STATE_CRUSHED | STATE_RUN_OVER) ? memory->crusher : 0;
    if (report->crusher) report->flags |= COLLI_CRUSHED;
    memory->flags &= ~(uint32_t)(STATE_GROUNDED | STATE_PERCHED | STATE_RUN_OVER | STATE_DISTURBED |
                                 STATE_HINDERED);
    if (grounded) memory->flags |= STATE_GROUNDED | (c->now.perched ? STATE_PERCHED : 0u);
    memory->footing_depth = grounded ? height_of(c, c->mover.at) - c->now.footing : c->half_height;
    memory->strayed = grounded ? c->now.strayed : 0;
    const colli_id carrier = grounded ? report->ground.collider : 0;
    if (carrier != memory->carrier && !(memory->flags & STATE_HOLDING))
        colli_remember_carrier(c, carrier);
    keep_momentum(c, order, flags_before & STATE_GROUNDED);

    const bool stayed = v_is_zero(v_sub(c->mover.at, start));
    colli_end_move(c);
    if (c->world->trigger_count || memory->triggers.count || memory->crossed.count)
        colli_report_triggers(c);
    c->chain = NULL;
    c->move = (move_order){.flags = 0};

    /* A move that changed nothing will change nothing again, until its surroundings do. */
    c->resting = stayed && c->knows_contacts && !disturbed && !rides && !coasts && !own.pushes &&
                 memory->flags == flags_before && !may_be_carried_unseen(c) &&
                 float_bits(memory->footing_depth) == float_bits(depth_before) &&
                 float_bits(memory->strayed) == float_bits(strayed_before) &&
                 !report->entered_count && !report->left_count &&
                 v_is_zero(colli_conveyor_velocity(c));
    c->resting_move = *order;
}
