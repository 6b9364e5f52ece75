/* One move from start to end: ride, make room, travel, and report. */
#include "character/character.h"

/* The nearby pieces should last for so many more such moves, but no further than so many strides.
 * Ahead of a move longer than the third figure, it is not worth gathering at all. */
#define LEAD_MOVES 6.0f
#define LEAD_STRIDES 6.0f
#define LONGEST_LED_STRIDES 16.0f

static bool world_is_unchanged(const colli_character *c)
{
    return c->revision == c->world->revision && !c->world->editable_count && !c->filter.accept;
}

static float leash_of(const colli_character *c) { return ORIGIN_LEASH * v_largest(c->mover.half); }

void colli_character_begin(colli_character *c, float length, uint32_t flags)
{
    mover *m = &c->mover;
    const character_memory *memory = &c->memory;
    if (!world_is_unchanged(c)) {
        forget_surroundings(c);
        /* If the game has removed its collider, the slot is another's now. */
        if (c->report.body && !colli_world_find(c->world, c->report.body))
            c->report.body = m->ignored[0] = 0;
    }
    c->revision = c->world->revision;

    /* Ordinary moves share one range, and so one skin, which lets them share their contacts. */
    float skin = m->skin, noise = m->noise, leash = leash_of(c);
    bool passes = flags & COLLI_MOVE_DROP_THROUGH;
    m->origin = memory->origin;
    m->at = memory->at;
    colli_mover_set_skin(m, c->skin, leash + f_max(leash, length));
    if (!c->knows_contacts || passes != m->passes_one_way ||
        float_bits(skin) != float_bits(m->skin) || float_bits(noise) != float_bits(m->noise)) {
        m->passes_one_way = passes;
        colli_mover_touch(m);
    }
    c->now = (progress){height_of(c, m->at) - memory->footing_depth, memory->strayed, 0,
                        memory->flags & STATE_PERCHED, 0};
    mark_path(c);
}

void colli_character_end(colli_character *c)
{
    mover *m = &c->mover;
    character_memory *memory = &c->memory;
    vec3 position = v_add(m->origin, m->at);
    m->touching.count = m->touching.found;
    c->knows_contacts = !(memory->flags & STATE_CRUSHED) && !mover_is_cramped(m);
    memory->at = m->at;
    if (f_less(leash_of(c), v_largest(v_abs(m->at)))) {
        memory->at = v_sub(m->at, v_sub(position, m->origin));
        memory->origin = position;
        position = v_add(position, memory->at);
        forget_surroundings(c);
    }
    bool moved = !v_is_zero(v_sub(position, c->report.position));
    c->report.position = position;
    if (!c->report.body || !moved) return;

    /* It never meets its own collider, so moving that leaves what it knows as good as it was. */
    const colli_transform placement = {.position = position};
    bool current = c->revision == c->world->revision;
    colli_world_move(c->world, c->report.body, &placement);
    if (current) c->revision = c->world->revision;
}

static void describe_contact(const colli_character *c, vec3 at, const contact *t, colli_hit *hit)
{
    colli_mover_describe(&c->mover, at, t, hit);
    hit->collider = colli_world_id(c->world, t->with.piece.name.collider);
}

/* A contact at the end of the move, or else one on the way. */
static uint32_t report_side(colli_character *c, const contact *last, const meeting *earlier,
                            colli_hit *hit, uint32_t flag)
{
    if (last) describe_contact(c, c->mover.at, last, hit);
    else if (earlier->happened) describe_contact(c, earlier->at, &earlier->with, hit);
    else return 0;
    return flag;
}

static void report_contacts(colli_character *c, vec3 move, bool grounded)
{
    colli_character_report *report = &c->report;
    const contact *under = colli_underfoot(c), *sides[2] = {NULL, NULL};
    if (under && !grounded && (is_floor(c, under) || !f_less(PLUMB_COSINE, uprightness(c, under))))
        under = NULL;
    for (uint32_t i = 0; i < c->mover.touching.count; i++) {
        const contact *t = &c->mover.touching.list[i];
        if (t == under || is_floor(c, t)) continue;
        const contact **kind = &sides[is_ceiling(c, t)];
        if (!*kind || f_less(v_dot(t->apart.normal, move), v_dot((*kind)->apart.normal, move)))
            *kind = t;
    }
    report->flags = grounded ? COLLI_ON_GROUND : under ? COLLI_ON_STEEP : 0u;
    report->flags |= report_side(c, sides[0], &c->met[0], &report->wall, COLLI_ON_WALL);
    report->flags |= report_side(c, sides[1], &c->met[1], &report->ceiling, COLLI_ON_CEILING);
    if (under) describe_contact(c, c->mover.at, under, &report->ground);
    colli_remember_ground(c, grounded && under ? report->ground.collider : 0);
}

/* It may only go where it gets no deeper into anything. */
static bool squirm(colli_character *c, vec3 move)
{
    mover *m = &c->mover;
    m->leaving = true;
    colli_mover_leg(m, colli_mover_project(m, move));
    m->leaving = false;
    mark_path(c);
    for (uint32_t i = 0; i < m->touching.count; i++) {
        contact *t = &m->touching.list[i];
        if (f_less(t->apart.gap, 0) &&
            t->with.piece.name.collider == piece_collider(id_joined(c->memory.crusher)))
            t->apart.normal = c->memory.crush_normal;
    }
    c->now.perched = false;
    return colli_find_footing(c);
}

/* In a world that keeps changing, pieces are gathered for this move alone. */
static void plan_gathering(colli_character *c, vec3 move, float length)
{
    float moves = world_is_unchanged(c)
                      ? f_clamp(LEAD_STRIDES * c->stride / (length + c->skin), 1, LEAD_MOVES)
                      : 1;
    c->cache.lead = v_scale(move, f_less(LONGEST_LED_STRIDES * c->stride, length) ? 0 : moves);
    c->cache.spare = v_along(v_splat(c->stride), v_abs(c->mover.up), c->step_height);
}

void colli_character_tick(colli_character *c, vec3 move, float dt, uint32_t flags)
{
    character_memory *memory = &c->memory;
    colli_character_report *report = &c->report;
    bool unchanged = world_is_unchanged(c);
    if (c->resting && unchanged && flags == c->resting_flags &&
        v_is_zero(v_sub(move, c->resting_move)))
        return;

    report->ground_turn = 0;
    c->met[0].happened = c->met[1].happened = false;
    report->entered_count = report->left_count = 0;
    vec3 carried = unchanged && c->knows_contacts ? v_splat(0) : colli_ground_motion(c);
    bool rides = !v_is_zero(carried);
    report->ground_velocity =
        rides && f_less(0, dt) ? v_scale(carried, 1 / f_max(dt, 1e-20f)) : v_splat(0);

    float length = sum_of_sizes(move);
    plan_gathering(c, move, length);
    colli_character_begin(c, length + sum_of_sizes(carried), flags);
    const vec3 start = c->mover.at;
    const uint32_t flags_before = memory->flags;
    const float depth_before = memory->footing_depth, strayed_before = memory->strayed;
    if (rides) colli_ride(c, carried);
    colli_make_room(c);
    if (!v_is_zero(v_sub(c->mover.at, start))) {
        c->now.footing = height_of(c, c->mover.at) - memory->footing_depth;
        mark_path(c);
    }

    bool crushed = memory->flags & STATE_CRUSHED;
    bool grounded = crushed ? squirm(c, move) : colli_travel(c, move, flags);
    memory->flags = (crushed ? STATE_CRUSHED : 0u) | (grounded ? STATE_GROUNDED : 0u) |
                    (grounded && c->now.perched ? STATE_PERCHED : 0u);
    memory->footing_depth = grounded ? height_of(c, c->mover.at) - c->now.footing : c->half_height;
    memory->strayed = grounded ? c->now.strayed : 0;
    report_contacts(c, move, grounded);
    report->stepped = c->now.stepped;
    report->crusher = crushed ? id_joined(memory->crusher) : 0;
    if (crushed) report->flags |= COLLI_CRUSHED;
    if (c->world->trigger_count || memory->trigger_count) colli_track_triggers(c);

    /* A move that changed nothing will change nothing again. */
    c->resting = v_is_zero(v_sub(c->mover.at, start)) && !rides && !crushed &&
                 memory->flags == flags_before &&
                 float_bits(memory->footing_depth) == float_bits(depth_before) &&
                 float_bits(memory->strayed) == float_bits(strayed_before) &&
                 !report->entered_count && !report->left_count &&
                 !f_less(0, f_abs(report->ground_turn));
    c->resting_move = move;
    c->resting_flags = flags;
    colli_character_end(c);
}
