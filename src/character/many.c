/* Moving many characters on the caller's threads.
 *
 * Two solid characters that cannot come near each other may move at once. So they are sorted into
 * waves of such, by greedy graph colouring. A wave moves in a world that nobody writes, and then
 * its colliders follow. The result is that of single moves, wave by wave. */
#include "character/character.h"
#include "world/observer.h"

#define JOB_SIZE 32 /* characters */

/* Beside the waves 0 to 31. Those that may push, or go further than can be foreseen, move one by
 * one. Those that are not solid come last, since nobody meets them. */
enum { WAVE_ALONE = 32, WAVE_UNSEEN, WAVE_DONE };

typedef struct batch {
    colli_move *moves;
    uint32_t count;
    float dt;
    vec3 reach; /* the most of any that moves in a wave */
    uint32_t wave;
    const colli_threads *threads;
} batch;

static void move_one(const batch *b, const colli_move *move)
{
    if (f_less(0, move->gravity))
        colli_character_walk(move->character, &move->velocity, move->jump_speed, move->gravity,
                             b->dt, move->flags, NULL);
    else colli_character_slide(move->character, &move->velocity, b->dt, move->flags, NULL);
}

/* How far from its body a move can go or look, along each axis. */
static vec3 reach_of(const colli_move *move, float dt)
{
    const colli_character *c = move->character;
    const float rise = (f_abs(c->memory.rise_speed) + move->jump_speed + move->gravity * dt) * dt;
    const float length = (v_length(move->velocity) + v_length(c->memory.momentum)) * dt + rise;
    const float drop = c->snap_distance + c->bulge;
    const float level = length + 4 * c->stride + drop * c->slope_cosine / c->slope_sine;
    return v_along(v_splat(level), v_abs(c->mover.up),
                   length / c->slope_cosine + c->step_height + drop);
}

static bool can_share_a_wave(const colli_character *c, vec3 reach)
{
    const collider *carrier = colli_world_find(c->world, c->memory.carrier);
    return !(c->memory.flags & (STATE_PLACED | STATE_CRUSHED | STATE_HOLDING)) &&
           !c->options.strength && !(c->options.flags & COLLI_CHARACTER_TURN_WITH_GROUND) &&
           !(carrier && (carrier->is_body || !v_is_zero(carrier->given.surface_velocity))) &&
           f_less(v_smallest(reach), REBASE_DISTANCE * v_largest(c->mover.half));
}

static void run_jobs(batch *b, void (*job)(void *data, uint32_t index))
{
    const uint32_t jobs = (b->count + JOB_SIZE - 1) / JOB_SIZE;
    if (b->threads && jobs > 1) b->threads->run(b->threads->user, job, b, jobs);
    else
        for (uint32_t i = 0; i < jobs; i++) job(b, i);
}

static colli_move *job_end(const batch *b, uint32_t index)
{
    return b->moves + (b->count - index * JOB_SIZE < JOB_SIZE ? b->count : (index + 1) * JOB_SIZE);
}

typedef struct neighbour_search {
    visitor base;
    colli_character *character;
} neighbour_search;

static void note_neighbour(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    colli_character *c = ((neighbour_search *)v)->character;
    const colli_character *other = world->colliders[slot].character;
    (void)origin;
    if (!other || !other->batch_place || other->batch_place >= c->batch_place) return;
    if (c->neighbour_count < COUNT_OF(c->scratch.neighbours))
        c->scratch.neighbours[c->neighbour_count] = other->batch_place - 1;
    c->neighbour_count++;
}

static void list_neighbours(void *data, uint32_t index)
{
    static const colli_filter everything = {.layers = UINT32_MAX};
    const batch *b = data;
    for (const colli_move *move = b->moves + index * JOB_SIZE; move < job_end(b, index); move++) {
        colli_character *c = move->character;
        if (move->wave) continue;
        world_view view = colli_world_view(c->world, &everything, false);
        neighbour_search search = {
            {.from = c->mover.middle,
             .half = v_add(v_add(c->mover.half, b->reach), reach_of(move, b->dt)),
             .limit = 1},
            c};
        view.any_order = true;
        c->neighbour_count = 0;
        colli_world_each(&view, c->report.position, &search.base, note_neighbour);
    }
}

/* Each takes the first wave that none of its earlier neighbours is in. Returns those in use. */
static uint32_t choose_waves(const batch *b)
{
    uint32_t used = 0;
    for (colli_move *move = b->moves; move < b->moves + b->count; move++) {
        colli_character *c = move->character;
        c->batch_place = 0;
        if (move->wave) continue;
        uint32_t taken = c->neighbour_count > COUNT_OF(c->scratch.neighbours) ? UINT32_MAX : 0;
        for (uint32_t i = 0; taken != UINT32_MAX && i < c->neighbour_count; i++) {
            const uint32_t wave = b->moves[c->scratch.neighbours[i]].wave;
            if (wave < WAVE_ALONE) taken |= 1u << wave;
        }
        while (move->wave < WAVE_ALONE && taken >> move->wave & 1) move->wave++;
        if (move->wave < WAVE_ALONE) used |= 1u << move->wave;
    }
    return used;
}

static void move_in_wave(void *data, uint32_t index)
{
    const batch *b = data;
    for (const colli_move *move = b->moves + index * JOB_SIZE; move < job_end(b, index); move++) {
        if (move->wave != b->wave) continue;
        colli_character *c = move->character;
        c->in_wave = b->wave < WAVE_ALONE && !c->world->observer;
        move_one(b, move);
        c->in_wave = false;
    }
}

static colli_status check_one_move(const colli_move *move, const colli_world *world, float dt)
{
    const colli_character *c = move->character;
    if (!c) return COLLI_ERROR_NULL;
    if (c->world != world) return COLLI_ERROR_OTHER_WORLD;
    if (c->batch_place) return COLLI_ERROR_IN_USE;
    TRY(CHECK_RESERVED(move));
    TRY(check_vec(move->velocity));
    TRY(check_size(move->jump_speed));
    TRY(check_size(move->gravity));
    if (move->flags & ~(uint32_t)MOVE_FLAGS) return COLLI_ERROR_OPTION;
    const float speed = v_l1_norm(move->velocity) + v_l1_norm(colli_conveyor_velocity(c)) +
                        f_abs(c->memory.rise_speed) + move->jump_speed + move->gravity * dt;
    return check_float(f_max(speed, v_largest(v_abs(c->report.position)) + speed * dt));
}

/* On success each character knows its place among the moves. */
static colli_status check_moves(colli_move *moves, uint32_t count, float dt)
{
    for (uint32_t i = 0; i < count; i++) {
        colli_status status =
            check_one_move(&moves[i], moves->character ? moves->character->world : NULL, dt);
        while (status < 0 && i--) moves[i].character->batch_place = 0;
        TRY(status);
        moves[i].character->batch_place = i + 1;
    }
    return COLLI_OK;
}

/* The first solid one moves at once, and so has the others catch up with the colliders. */
static void sort_out(batch *b)
{
    bool caught_up = false;
    for (colli_move *move = b->moves; move < b->moves + b->count; move++) {
        const colli_character *c = move->character;
        const vec3 reach = reach_of(move, b->dt);
        move->wave = !c->report.body              ? WAVE_UNSEEN
                     : !caught_up                 ? WAVE_DONE
                     : can_share_a_wave(c, reach) ? 0
                                                  : WAVE_ALONE;
        if (move->wave == WAVE_DONE) move_one(b, move);
        caught_up |= move->wave == WAVE_DONE;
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
    colli_world *world = moves->character->world;
    /* A recording has one call after another. */
    batch b = {
        .moves = moves, .count = count, .dt = dt, .threads = world->observer ? NULL : threads};
    sort_out(&b);
    run_jobs(&b, list_neighbours);
    for (uint32_t waves = choose_waves(&b); waves; waves >>= 1, b.wave++) {
        run_jobs(&b, move_in_wave);
        for (const colli_move *move = moves; move < moves + count; move++)
            if (move->wave == b.wave) colli_update_collider(move->character);
    }
    for (const colli_move *move = moves; move < moves + count; move++)
        if (move->wave == WAVE_ALONE) move_one(&b, move);
    b.wave = WAVE_UNSEEN;
    run_jobs(&b, move_in_wave);
    return COLLI_OK;
}
