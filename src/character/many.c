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
    const float drop = limits->snap_distance + limits->max_touch_height;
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
        carrier && (carrier->is_body || !v_is_zero(carrier->surface_velocity));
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

/* Two characters are neighbours if their bounds, each grown by its reach, meet. Each searches as if
 * no other reached further than itself, so at least one of the two finds the other. */
static colli_aabb reach_box(const colli_character *c, float searches)
{
    const mover *m = &c->body.walker.mover;
    const vec3 half = v_grow(v_add(m->half, c->batch_reach), searches * v_largest(c->batch_reach));
    return aabb_about(v_add(c->body.position, m->middle), half);
}

/* The later of two neighbours lists the earlier, if its search can find that one. */
static bool note_neighbour(void *context, uint32_t slot)
{
    colli_character *c = context;
    const collider *colliders = c->body.world->colliders;
    const colli_character *other = character_of(&colliders[slot]);
    if (!other || !other->batch_place || other == c) return true;
    /* The index may offer more than the search meets, and which depends on its past. */
    const colli_aabb search = reach_box(c, 1);
    if (!aabbs_meet(&search, &colliders[slot].bounds)) return true;
    const colli_aabb own = reach_box(c, 0), its = reach_box(other, 0),
                     its_search = reach_box(other, 1);
    const bool is_listed_by_other =
        other->batch_place > c->batch_place &&
        aabbs_meet(&its_search, &colliders[slot_of(c->body.collider)].bounds);
    if (is_listed_by_other || !aabbs_meet(&own, &its)) return true;
    if (c->neighbour_count < MAX_NEIGHBOURS)
        c->neighbours[c->neighbour_count] = other->batch_place - 1;
    return ++c->neighbour_count <= MAX_NEIGHBOURS;
}

static void list_neighbours(const batch *b, const colli_move *move)
{
    colli_character *c = move->character;
    const colli_aabb search = reach_box(c, 1);
    (void)b;
    colli_world_each_slot(c->body.world, INDEX_BODIES, &search, note_neighbour, c);
}

/* Each character takes the first wave that none of its earlier neighbours is in. Returns a bit for
 * each wave in use. */
static uint32_t choose_waves(const batch *b)
{
    uint32_t used = 0;
    for (uint32_t place = 0; place < b->count; place++) {
        colli_move *move = &b->moves[place];
        colli_character *c = move->character;
        c->batch_place = 0;
        if (c->neighbour_count > MAX_NEIGHBOURS) move->wave = WAVE_ALONE;
        if (move->wave) continue;
        for (uint32_t i = 0; i < c->neighbour_count; i++) {
            const uint32_t wave = b->moves[c->neighbours[i]].wave;
            if (c->neighbours[i] < place && wave < WAVE_ALONE) c->taken_waves |= 1u << wave;
        }
        while (move->wave < WAVE_ALONE && c->taken_waves >> move->wave & 1) move->wave++;
        if (move->wave == WAVE_ALONE) continue;
        used |= 1u << move->wave;
        for (uint32_t i = 0; i < c->neighbour_count; i++)
            b->moves[c->neighbours[i]].character->taken_waves |= 1u << move->wave;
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

static void sort_out(const batch *b)
{
    for (colli_move *move = b->moves; move < b->moves + b->count; move++) {
        colli_character *c = move->character;
        c->batch_reach = reach_of(move, b->dt);
        c->neighbour_count = c->taken_waves = 0;
        move->wave = can_share_a_wave(c, c->batch_reach) ? 0 : WAVE_ALONE;
        if (!c->body.collider) move->wave = WAVE_UNSEEN;
        if (move->wave) c->batch_place = 0;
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
