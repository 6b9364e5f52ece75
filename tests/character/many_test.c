/* Many characters move at once as they would one by one, on any number of threads. */
#include "support/stage.h"

#include <pthread.h>
#include <string.h>

#define WALKERS 120
#define MOST_THREADS 4

typedef struct share {
    void (*job)(void *data, uint32_t index);
    void *data;
    uint32_t first, stride, count;
} share;

static void *run_share(void *argument)
{
    const share *s = argument;
    for (uint32_t i = s->first; i < s->count; i += s->stride) s->job(s->data, s->count - 1 - i);
    return NULL;
}

static void run_on_threads(void *user, void (*job)(void *, uint32_t), void *data, uint32_t count)
{
    const uint32_t thread_count = *(const uint32_t *)user;
    pthread_t threads[MOST_THREADS];
    share shares[MOST_THREADS];
    for (uint32_t i = 0; i < thread_count; i++) {
        shares[i] = (share){job, data, i, thread_count, count};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < thread_count; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
}

static int32_t discard(void *user, const void *bytes, size_t size) { return user || bytes || size; }

static colli_character *respawn_first(stage *s)
{
    const colli_character_options solid = {.layers = 2};
    colli_character_destroy(s->extras[0]);
    s->extras[0] = NULL;
    assert_ok(colli_character_create(s->world, &s->body, VEC(50, 1, 0), &solid, NULL, s->extras));
    return s->extras[0];
}

/* A crowd presses toward a paddle, over a step and a conveyor. With no threads it is recorded,
 * which makes each move a single one. Returns how many moves shared the first wave. */
static int play(stage *s, uint32_t thread_count, colli_character_state *ends)
{
    colli_move moves[WALKERS];
    colli_recorder *recorder = NULL;
    rng r = {5};
    stage_clear(s);
    s->next = (colli_collider){.flags = 0};
    stage_floor(s);
    stage_box(s, 3, 0, -9, 5, 0.2, 9);
    colli_id paddle = stage_box(s, -3, 0, -0.05, 3, 2, 0.05);
    s->next.surface_velocity.z = 1;
    stage_box(s, -6, 0, -9, -5, 0.1, 9);
    for (uint32_t i = 0; i < WALKERS; i++) {
        const colli_vec3 at = random_point(&r, 12);
        s->options.layers = i % 7 == 3 ? 0 : 2;
        s->options.strength = i % 19 == 0;
        moves[i] = (colli_move){.character = stage_extra(s, s->body, at.x, 1.2, at.z),
                                .gravity = i % 3 ? GRAVITY : 0};
    }
    if (!thread_count)
        assert_ok(colli_recorder_create(s->world, &(colli_recorder_options){.write = discard}, NULL,
                                        &recorder));
    int shared = 0;
    for (int tick = 0; tick < 100; tick++) {
        stage_turn(s, paddle, VEC(0, 1, 0), 0.03 * tick);
        /* The first of the batch is solid, and has often just been made or teleported. */
        if (tick % 4 == 1)
            assert_ok(colli_character_teleport(moves[0].character, VEC(50, 1, tick)));
        if (tick % 8 == 3) moves[0].character = respawn_first(s);
        for (colli_move *m = moves; m < moves + WALKERS; m++) {
            const colli_vec3 at = colli_character_get_report(m->character)->position;
            m->velocity = *VEC(-0.7 * at.x, -3, -0.7 * at.z);
            m->jump_speed = random_below(&r, 60) ? 0 : 7;
        }
        assert_ok(colli_character_move_many(moves, WALKERS, s->dt,
                                            &(colli_threads){run_on_threads, &thread_count}));
        for (int i = 0; i < WALKERS; i++) {
            const colli_character_report *report = colli_character_get_report(moves[i].character);
            const colli_filter others = {.ignore = report->body, .layers = 2};
            shared += moves[i].wave == 0;
            if (report->body && tick > 1)
                assert_int_equal(
                    colli_world_overlap(s->world, &s->body, &report->position, &others, NULL, 0),
                    0);
        }
    }
    colli_recorder_destroy(recorder);
    for (int i = 0; i < WALKERS; i++) assert_ok(colli_character_save(moves[i].character, &ends[i]));
    return shared;
}

SCENE(no_bit_depends_on_the_threads)
{
    static colli_character_state single[WALKERS], ends[WALKERS];
    assert_true(play(s, 0, single) > 100 * WALKERS / 10);
    for (uint32_t thread_count = 1; thread_count <= MOST_THREADS; thread_count += 3) {
        play(s, thread_count, ends);
        assert_memory_equal(ends, single, sizeof ends);
    }
}

SCENE(one_that_has_fallen_out_of_range_stops_nobody_else)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    colli_move moves[] = {{.character = stage_extra(s, s->body, 200, 0, 0), .gravity = 1e5f},
                          {.character = s->character, .velocity.x = 0.1f}};
    for (int tick = 0; tick < 300; tick++) assert_ok(colli_character_move_many(moves, 2, 1, NULL));
    const float depth = -colli_character_get_report(moves[0].character)->position.y;
    assert_between(depth, 0.9 * COLLI_MAX_COORDINATE, COLLI_MAX_COORDINATE);
    assert_near(s->report->position.x, 30, 0.01);
}

SCENE(a_bad_move_moves_nobody)
{
    colli_world *elsewhere;
    colli_character *stranger;
    assert_ok(colli_world_create(NULL, NULL, &elsewhere));
    assert_ok(colli_character_create(elsewhere, &s->body, &s->at, NULL, NULL, &stranger));
    colli_character *first = stage_extra(s, s->body, 0, 0, 0),
                    *second = stage_extra(s, s->body, 5, 0, 0);
    const struct {
        colli_move move;
        colli_status why;
    } cases[] = {{{.character = NULL}, COLLI_ERROR_NULL},
                 {{.character = first}, COLLI_ERROR_IN_USE},
                 {{.character = stranger}, COLLI_ERROR_OTHER_WORLD},
                 {{.character = second, .velocity.y = NAN}, COLLI_ERROR_NOT_FINITE},
                 {{.character = second, .velocity.x = COLLI_MAX_COORDINATE}, COLLI_ERROR_LIMIT},
                 {{.character = second, .gravity = -1}, COLLI_ERROR_NEGATIVE},
                 {{.character = second, .flags = 32}, COLLI_ERROR_OPTION},
                 {{.character = second}, COLLI_OK}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        colli_move moves[] = {{.character = first, .velocity.x = 1}, cases[i].move};
        assert_int_equal(colli_character_move_many(moves, 2, 2, NULL), cases[i].why);
        assert_near(colli_character_get_report(first)->position.x, cases[i].why ? 0 : 2, 0);
    }
    assert_ok(colli_character_move_many(NULL, 0, 1, NULL));
    assert_int_equal(colli_character_move_many(NULL, 1, 1, NULL), COLLI_ERROR_NULL);
    colli_character_destroy(stranger);
    colli_world_destroy(elsewhere);
}

/* Rows of walkers at many speeds, and a giant as the last of the batch. */
static void sort_into_waves(stage *s, double giant_x, colli_move *moves)
{
    stage_clear(s);
    s->options.layers = 2;
    for (uint32_t i = 0; i < WALKERS; i++)
        moves[i] = (colli_move){.character =
                                    stage_extra(s, s->body, 1.5 * (i % 12), 1, 2 * floor(i / 12.0)),
                                .velocity = {(float)(i * 7 % 20), 0, 0}};
    moves[WALKERS] =
        (colli_move){.character = stage_extra(s, colli_shape_capsule(3, 12), giant_x, 1, 0)};
    for (uint32_t i = 0; i <= WALKERS; i++) /* A first move is always made alone. */
        assert_ok(colli_character_move(moves[i].character, VEC(0, 0, 0), s->dt, 0, NULL));
    assert_ok(colli_character_move_many(moves, WALKERS + (giant_x != 1000), s->dt, NULL));
}

SCENE(a_giant_changes_the_waves_only_of_those_near_it)
{
    colli_move without[WALKERS + 1], far[WALKERS + 1], near[WALKERS + 1];
    sort_into_waves(s, 1000, without);
    sort_into_waves(s, 2000, far);
    sort_into_waves(s, -5, near);
    for (uint32_t i = 0; i < WALKERS; i++) {
        assert_int_equal(far[i].wave, without[i].wave);
        assert_in_range(far[i].wave, 0, 15);
    }
    assert_int_equal(far[WALKERS].wave, 0);
    for (uint32_t i = 0; i < 3; i++) assert_int_not_equal(near[WALKERS].wave, near[i].wave);
}

enum { SIDE = 20, CRUSH = SIDE * SIDE };

static uint32_t hash_of_waves(colli_move *moves, int ticks)
{
    uint32_t hash = 0;
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(colli_character_move_many(moves, CRUSH, 0.05f, NULL));
        for (uint32_t i = 0; i < CRUSH; i++) hash = 33 * hash + moves[i].wave;
    }
    return hash;
}

/* Runners and dawdlers converge, so that many have about as many neighbours as a list can hold. A
 * restore leaves the index with other margins than it had. */
SCENE(a_rollback_brings_back_the_same_waves)
{
    static colli_move moves[CRUSH];
    static colli_character_state states[CRUSH];
    static char snapshot[1 << 19];
    for (uint32_t seed = 16; seed < 26; seed++) {
        rng r = {seed};
        stage_clear(s);
        stage_floor(s);
        for (uint32_t i = 0; i < CRUSH; i++) {
            const uint32_t column = i * 173 % SIDE, row = i * 173 % CRUSH / SIDE;
            const double x = column - 9.7, z = row - 9.7, gap = 0.8 + 0.08 * (seed % 6);
            const double heading = atan2(-z, -x) + random_between(&r, -1, 1),
                         speed = i < CRUSH / 2 ? 20 : 1;
            moves[i] = (colli_move){.velocity = *VEC(speed * cos(heading), 0, speed * sin(heading)),
                                    .gravity = 10};
            assert_ok(colli_character_create(s->world, &s->body, VEC(gap * x, 0.91, gap * z),
                                             &(colli_character_options){.layers = 2}, NULL,
                                             &moves[i].character));
        }
        hash_of_waves(moves, 4);
        size_t size;
        assert_ok(colli_world_save(s->world, snapshot, sizeof snapshot, &size));
        for (uint32_t i = 0; i < CRUSH; i++)
            assert_ok(colli_character_save(moves[i].character, &states[i]));
        const uint32_t first = hash_of_waves(moves, 10);
        assert_ok(colli_world_restore(s->world, snapshot, size));
        for (uint32_t i = 0; i < CRUSH; i++)
            assert_ok(colli_character_restore(moves[i].character, &states[i]));
        assert_int_equal(hash_of_waves(moves, 10), first);
        for (uint32_t i = 0; i < CRUSH; i++) colli_character_destroy(moves[i].character);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BODY(a_giant_changes_the_waves_only_of_those_near_it, CAPSULE),
        STAGED(a_rollback_brings_back_the_same_waves, CAPSULE, "shapes", false),

        STAGED(no_bit_depends_on_the_threads, CAPSULE, "meshes", true),
        STAGED(no_bit_depends_on_the_threads, BOX, "shapes", false),
        WITH_BODY(a_bad_move_moves_nobody, CAPSULE),
        WITH_BODY(one_that_has_fallen_out_of_range_stops_nobody_else, CAPSULE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
