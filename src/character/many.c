/* Moving many characters on the caller's threads.
 *
 * Two solid characters that cannot come near each other may move at the same time. Greedy graph
 * colouring sorts them into such waves. A wave moves while nobody writes to the world, and then its
 * colliders follow. The result equals that of single moves, made wave by wave. */
#include "character/crowd.h"
#include "character/loads.h"

#define JOB_SIZE 32 /* characters */

/* Waves 0 to 31 are the shared ones. A character that may push others, or go further than can be
 * foreseen, is moved alone on the calling thread. Characters that are not solid move last. */
enum { WAVE_ALONE = 32, WAVE_UNSEEN };

typedef struct batch {
    colli_move *moves;
    uint32_t count;
    float dt;
    vec3 reach; /* the largest of any character in a shared wave */
    uint32_t wave;
    const colli_threads *threads;
    void (*each)(const struct batch *b, const colli_move *move); /* what the jobs do */
} batch;

static void move_one(const batch *b, const colli_move *move)
{
    colli_character *c = move->character;
    c->is_isolated = move->wave < WAVE_ALONE && !c->body.world->observer;
    if (move->gravity > 0)
        colli_character_walk(c, &move->velocity, move->jump_speed, move->gravity, b->dt,
                             move->flags, NULL);
    else colli_character_slide(c, &move->velocity, b->dt, move->flags, NULL);
    c->is_isolated = false;
}

/* How far from its body a move can go or look, along each axis. */
static vec3 reach_of(const colli_move *move, float dt)
{
    const colli_character *c = move->character;
    const walk_limits *limits = &c->body.walker.limits;
    const float rise = (f_abs(c->flight.rise_speed) + move->jump_speed + move->gravity * dt) * dt;
    const float length =
        (v_length(move->velocity) + v_length(c->flight.momentum) + v_length(c->flight.drift)) * dt +
        v_length(c->flight.drifted) + rise;
    const float drop = limits->snap_distance + limits->bulge;
    const float level =
        length + 4 * limits->stride + drop * limits->slope_cosine / limits->slope_sine;
    return v_along(v_splat(level), v_abs(c->body.walker.mover.up),
                   length / limits->slope_cosine + limits->step_height + drop);
}

static bool can_share_a_wave(const colli_character *c, vec3 reach)
{
    const collider *carrier = colli_world_find(c->body.world, c->carrier.id);
    const body *b = &c->body;
    const bool may_jump_far = b->state.spawning || c->crush.crushed || c->carrier.held ||
                              v_smallest(reach) >= rebase_distance(b);
    const bool may_push =
        b->options.strength || b->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND;
    const bool rides_in_move =
        carrier && (carrier->is_body || !v_is_zero(carrier->given.surface_velocity));
    return !may_jump_far && !may_push && !rides_in_move;
}

static void run_job(void *data, uint32_t index)
{
    const batch *b = data;
    for (uint32_t i = index * JOB_SIZE; i < b->count && i / JOB_SIZE == index; i++)
        if (b->moves[i].wave == b->wave) b->each(b, &b->moves[i]);
}

static void run_wave(batch *b, void (*each)(const batch *b, const colli_move *move))
{
    const uint32_t jobs = (b->count + JOB_SIZE - 1) / JOB_SIZE;
    b->each = each;
    if (b->threads && jobs > 1) b->threads->run(b->threads->user, run_job, b, jobs);
    else
        for (uint32_t i = 0; i < jobs; i++) run_job(b, i);
}

typedef struct neighbour_search {
    visitor base;
    colli_character *character;
} neighbour_search;

static void note_neighbour(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    colli_character *c = ((neighbour_search *)v)->character;
    const colli_character *other = character_of(&world->colliders[slot]);
    (void)origin;
    if (!other || !other->batch_place || other->batch_place >= c->batch_place) return;
    if (c->neighbour_count < MAX_NEIGHBOURS)
        c->neighbours[c->neighbour_count] = other->batch_place - 1;
    c->neighbour_count++;
}

static void list_neighbours(const batch *b, const colli_move *move)
{
    static const colli_filter everything = {.layers = UINT32_MAX};
    colli_character *c = move->character;
    neighbour_search search = {colli_body_visitor(&c->body.walker.mover, v_splat(0), v_splat(0), 0),
                               c};
    world_view view = colli_world_view(c->body.world, &everything, false);
    search.base.half = v_add(v_add(search.base.half, b->reach), reach_of(move, b->dt));
    view.any_order = true;
    c->neighbour_count = 0;
    colli_world_each(&view, c->body.position, &search.base, note_neighbour);
}

/* Each character takes the first wave that none of its earlier neighbours is in. Returns a bit for
 * each wave in use. */
static uint32_t choose_waves(const batch *b)
{
    uint32_t used = 0;
    for (colli_move *move = b->moves; move < b->moves + b->count; move++) {
        colli_character *c = move->character;
        c->batch_place = 0;
        if (move->wave) continue;
        uint32_t taken = c->neighbour_count > MAX_NEIGHBOURS ? UINT32_MAX : 0;
        for (uint32_t i = 0; taken != UINT32_MAX && i < c->neighbour_count; i++) {
            const uint32_t wave = b->moves[c->neighbours[i]].wave;
            if (wave < WAVE_ALONE) taken |= 1u << wave;
        }
        while (move->wave < WAVE_ALONE && taken >> move->wave & 1) move->wave++;
        if (move->wave < WAVE_ALONE) used |= 1u << move->wave;
    }
    return used;
}

static colli_status check_one_move(const colli_move *move, const colli_world *world, float dt)
{
    const colli_character *c = move->character;
    if (!c) return COLLI_ERROR_NULL;
    if (c->body.world != world) return COLLI_ERROR_OTHER_WORLD;
    if (c->batch_place) return COLLI_ERROR_IN_USE;
    TRY(CHECK_RESERVED(move));
    TRY(check_vec(move->velocity));
    TRY(check_size(move->jump_speed));
    TRY(check_size(move->gravity));
    if (move->flags & ~(uint32_t)MOVE_FLAGS) return COLLI_ERROR_OPTION;
    /* A character that has fallen to the edge of the world is no bad input. It stays there. */
    const float speed = v_l1_norm(move->velocity) + colli_conveyor_speed(&c->carrier, world) +
                        move->jump_speed + move->gravity * dt;
    return check_float(f_max(speed, speed * dt));
}

/* On success each character knows its place among the moves. */
static colli_status check_moves(colli_move *moves, uint32_t count, float dt)
{
    for (uint32_t i = 0; i < count; i++) {
        colli_status status =
            check_one_move(&moves[i], moves->character ? moves->character->body.world : NULL, dt);
        while (status < 0 && i--) moves[i].character->batch_place = 0;
        TRY(status);
        moves[i].character->batch_place = i + 1;
    }
    return COLLI_OK;
}

static void sort_out(batch *b)
{
    for (colli_move *move = b->moves; move < b->moves + b->count; move++) {
        const vec3 reach = reach_of(move, b->dt);
        move->wave = can_share_a_wave(move->character, reach) ? 0 : WAVE_ALONE;
        if (!move->character->body.collider) move->wave = WAVE_UNSEEN;
        if (!move->wave) b->reach = v_max(b->reach, reach);
    }
}

colli_status colli_character_move_many(colli_move *moves, uint32_t count, float dt,
                                       const colli_threads *threads)
{
    if ((count && !moves) || (threads && !threads->run)) return COLLI_ERROR_NULL;
    TRY(check_size(dt));
    TRY(check_moves(moves, count, dt));
    if (!count) return COLLI_OK;
    colli_world *world = moves->character->body.world;
    /* A recording needs one call after another, so it rules out threads. */
    batch b = {moves, count, dt, .threads = world->observer ? NULL : threads};
    /* A single move would begin with this. It may move anyone, so it must come before the waves. */
    for (const colli_move *move = moves; move < moves + count; move++)
        if (move->character->body.collider) colli_update_crowd(world);
    sort_out(&b);
    run_wave(&b, list_neighbours);
    for (uint32_t waves = choose_waves(&b); waves; waves >>= 1, b.wave++) {
        for (colli_move *move = moves; move < moves + count; move++)
            if (move->wave == b.wave && colli_has_loads(move->character)) move->wave = WAVE_ALONE;
        run_wave(&b, move_one);
        for (const colli_move *move = moves; move < moves + count; move++)
            if (move->wave == b.wave) colli_publish_position(move->character);
    }
    for (const colli_move *move = moves; move < moves + count; move++)
        if (move->wave == WAVE_ALONE) move_one(&b, move);
    b.wave = WAVE_UNSEEN;
    run_wave(&b, move_one);
    return COLLI_OK;
}
