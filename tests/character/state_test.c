/* Saved states replay to the same bits, and nothing that a character caches changes a result. */
#include "support/arenas.h"

enum { TICKS = 400, SAVE_EVERY = 20 };

typedef struct command {
    colli_vec3 wish;
    float jump, dt;
    uint32_t flags, change;
    int lift_phase;
} command;

typedef struct recording {
    colli_id lift;
    colli_vec3 start;
    command commands[TICKS];
    colli_character_report reports[TICKS];
    colli_character_state states[TICKS]; /* after each tick */
} recording;

static void place_lift(stage *s, const recording *tape, int tick)
{
    const double t = tape->commands[tick].lift_phase / 30.0;
    stage_place(s, tape->lift, tape->start.x + sin(t), 0.8 + 0.5 * sin(2 * t), tape->start.z);
    stage_turn(s, tape->lift, VEC(0, 1, 0), t);
}

static void play(stage *s, const recording *tape, int tick)
{
    const command *c = &tape->commands[tick];
    const colli_shape body = colli_shape_make(s->kind, 0.3f, c->change % 2 ? 0.5f : 0.9f, 0.3f);
    if (!tick || c->lift_phase != c[-1].lift_phase) place_lift(s, tape, tick);
    if (c->change < 2) colli_character_set_shape(s->character, &body);
    if (c->change == 2) colli_character_set_up(s->character, VEC(tick % 2 * 0.2, 1, 0));
    if (c->change == 3) colli_character_teleport(s->character, &tape->start);
    assert_ok(
        colli_character_walk(s->character, &c->wish, c->jump, GRAVITY, c->dt, c->flags, NULL));
}

static void write_commands(recording *tape, rng *r)
{
    command c = {.dt = 1.0f / 60};
    bool lift_runs = true;
    for (int tick = 0; tick < TICKS; tick++) {
        if (!random_below(r, 25)) {
            c.wish = random_point(r, random_below(r, 8) ? 4 * (float)random_below(r, 3) : 200);
            c.jump = random_below(r, 5) ? 0 : 6;
            c.flags = random_below(r, 3) ? 0 : random_below(r, 8);
            lift_runs = !random_below(r, 3);
        }
        c.change = random_below(r, 300);
        c.lift_phase += lift_runs;
        tape->commands[tick] = c;
    }
}

static void add_furniture(stage *s, recording *tape, rng *r)
{
    tape->lift = stage_box(s, -1, 0, -1, 1, 0.2, 1);
    for (int i = 0; i < 8; i++) {
        const colli_vec3 p = random_point(r, 5);
        s->next.flags = i % 4 ? COLLI_COLLIDER_TRIGGER : COLLI_COLLIDER_ONE_WAY;
        stage_shape(s, colli_shape_box(1.5f, 0.1f, 1.5f), p.x, 0.7, p.z);
    }
    s->next.flags = 0;
}

static void spawn(stage *s, const recording *tape)
{
    stage_spawn(s, tape->start.x, tape->start.y - s->body.half.y, tape->start.z);
}

static recording *record(stage *s, unsigned long run)
{
    recording *tape = test_calloc(1, sizeof *tape);
    rng r = {run * 8 + s->kind};
    arena *a = arena_create((int)(run % ARENA_KINDS), &r);
    arena_install(a, PLAIN_SPACE, s);
    const walker_body body = body_of_shape(s->body);
    tape->start = to_game(PLAIN_SPACE, arena_free_place(a, &body, &r));
    arena_destroy(a);
    add_furniture(s, tape, &r);
    write_commands(tape, &r);
    s->options.layers = run % 2 ? 2 : 0;
    spawn(s, tape);
    for (int tick = 0; tick < TICKS; tick++) {
        play(s, tape, tick);
        tape->reports[tick] = *s->report;
        assert_ok(colli_character_save(s->character, &tape->states[tick]));
    }
    return tape;
}

#define assert_same(field) assert_memory_equal(&now->field, &then->field, sizeof now->field)

static void replay(stage *s, const recording *tape, int first, int end)
{
    for (int tick = first; tick < end; tick++) {
        const colli_character_report *now = s->report, *then = &tape->reports[tick];
        colli_character_state state;
        play(s, tape, tick);
        assert_same(position);
        assert_same(flags);
        assert_same(stepped);
        assert_same(rise_speed);
        assert_same(ground_velocity);
        assert_same(ground_turn);
        assert_same(crusher);
        assert_same(entered_count);
        assert_same(left_count);
        if (now->flags & (COLLI_ON_GROUND | COLLI_ON_STEEP)) assert_same(ground);
        if (now->flags & COLLI_ON_WALL) assert_same(wall);
        if (now->flags & COLLI_ON_CEILING) assert_same(ceiling);
        for (uint32_t i = 0; i < now->entered_count; i++) assert_same(entered[i]);
        for (uint32_t i = 0; i < now->left_count; i++) assert_same(left[i]);
        assert_ok(colli_character_save(s->character, &state));
        assert_memory_equal(&state, &tape->states[tick], sizeof state);
    }
}

SCENE(a_restored_state_replays_to_the_same_bits)
{
    for (unsigned long run = 0; run < ARENA_KINDS * seeds_wanted(); run++) {
        recording *tape = record(s, run);
        for (int tick = TICKS - SAVE_EVERY - 1; tick >= 0; tick -= SAVE_EVERY) {
            if (tick / SAVE_EVERY % 2) spawn(s, tape);
            place_lift(s, tape, tick);
            assert_ok(colli_character_restore(s->character, &tape->states[tick]));
            assert_memory_equal(&s->report->position, &tape->reports[tick].position, sizeof s->at);
            replay(s, tape, tick + 1, tick + 1 + SAVE_EVERY);
        }
        test_free(tape);
    }
}

/* A restore makes it forget all that it has seen. */
SCENE(caches_change_no_result)
{
    for (unsigned long run = 0; run < ARENA_KINDS * seeds_wanted(); run++) {
        recording *tape = record(s, run + 1000);
        place_lift(s, tape, 0);
        for (int tick = 1; tick < TICKS; tick++) {
            assert_ok(colli_character_restore(s->character, &tape->states[tick - 1]));
            replay(s, tape, tick, tick + 1);
        }
        test_free(tape);
    }
}

SCENE(a_restore_brings_the_report_back)
{
    s->next.material = 7;
    colli_id raft = stage_box(s, -3, -1, -3, 3, 0, 3);
    stage_box(s, 1, 0, -3, 2, 3, 3);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    colli_id zone = stage_shape(s, colli_shape_sphere(0.1f), 0.5, 0.5, 9);
    stage_turn(s, raft, VEC(1, 0, 0), 0.3);
    stage_stand(s, 0.6, 0.2, 0);
    stage_place(s, raft, 0, -0.5, 0.05);
    stage_place(s, zone, 0.5, 0.5, 0);
    assert_ok(colli_character_slide(s->character, VEC(9, -1, 1), s->dt, 0, NULL));
    const colli_character_report before = *s->report, *now = s->report, *then = &before;
    assert_reports(s, COLLI_ON_GROUND | COLLI_ON_WALL);
    assert_true(before.entered_count == 1 && before.contact_count >= 2 &&
                before.ground_velocity.z > 2.9f);
    colli_character_state state;
    assert_ok(colli_character_save(s->character, &state));
    assert_ok(colli_character_teleport(s->character, VEC(0, 9, 0)));
    stage_walk(s, 0, 0);
    assert_ok(colli_character_restore(s->character, &state));
    assert_same(position), assert_same(flags), assert_same(ground), assert_same(wall);
    assert_same(ground_velocity), assert_same(velocity), assert_same(stepped);
    assert_same(entered_count), assert_same(entered[0]), assert_same(contact_count);
    assert_same(contacts[0]), assert_same(contacts[1]);
}

/* The report does not fit whole, but all that decides a move does. */
SCENE(a_state_holds_all_its_triggers)
{
    stage_floor(s);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    for (int i = 0; i < 4 * COLLI_MAX_TRIGGERS; i++) { /* so that no word of an id is zero */
        colli_id id =
            stage_shape(s, colli_shape_sphere(1), i < 2 * COLLI_MAX_TRIGGERS ? 0 : 9, 1, 0);
        if (i % 2 == 0) assert_ok(colli_world_remove(s->world, id));
    }
    stage_stand(s, 9, 0, 0);
    stage_move(s, -9, 0, 0);
    assert_true(s->report->entered_count == COLLI_MAX_TRIGGERS &&
                s->report->left_count == COLLI_MAX_TRIGGERS);
    colli_character_state state;
    assert_ok(colli_character_save(s->character, &state));
    stage_spawn(s, 0, 9, 0);
    assert_ok(colli_character_restore(s->character, &state));
    assert_reports(s, COLLI_ON_GROUND | COLLI_MORE_CONTACTS);
    stage_move(s, -3, 0, 0);
    assert_int_equal(s->report->entered_count, 0);
    assert_int_equal(s->report->left_count, COLLI_MAX_TRIGGERS);
}

/* Saved by version 1.0.0, crouched and in a trigger on a raft. It must open for ever. */
static const colli_character_state first_version = {
    {1,          1,          0,          0x3f800000, 0,          0x3f7ffffb, 0xbefd70a3, 0x3ffffffb,
     2,          0x3e99999a, 0x3f000000, 0x3e99999a, 0,          0,          0,          0,
     0,          0,          0,          0,          0,          0x3f800000, 0,          0x3f0147ae,
     0,          1,          1,          0,          0xbf000000, 0,          0x3f800000, 0,
     0,          0,          0x3f800000, 0,          0,          0,          0x3f800000, 0x3f800000,
     0x3f800000, 0x3f800000, 0,          0,          0,          0,          0,          1,
     2,          1}};

static colli_id add_raft(stage *s)
{
    colli_id raft = stage_box(s, -3, -1, -3, 3, 0, 3);
    s->next.flags = COLLI_COLLIDER_TRIGGER;
    stage_box(s, 0, 0, 0, 2, 2, 3);
    return raft;
}

SCENE(a_state_of_the_first_version_opens)
{
    colli_id raft = add_raft(s);
    stage_spawn(s, 9, 9, 9);
    assert_ok(colli_character_restore(s->character, &first_version));
    s->body.half.y = 0.5f;
    stage_look(s);
    assert_vec_near(s->at, 1, 0.505, 2, 1e-4);
    assert_stands_at(s, 0);
    stage_place(s, raft, 2, -0.5, 0);
    stage_walk(s, 0, 0);
    assert_vec_near(s->at, 3, 0.505, 2, 0.003);
    assert_int_equal(s->report->entered_count, 0);
    assert_int_equal(s->report->left_count, 1);
}

/* Saved by version 1.1.0 in a trigger, a tenth of a second after a jump at 6 from a raft that went
 * along x at 3. */
static const colli_character_state second_version = {
    {2,          0xd400ef4,  2,          0x3f67ae14, 0x40000000, 0x3f800000, 0x3f000000, 0x3e99999a,
     0x3f666666, 0x3e99999a, 0x3f800000, 0x3f666666, 0x407ffffd, 0x40400002, 0x2f230,    1,
     2,          0xffffffff, 0x3f490fdb, 0x3eb33333, 0x3eb33333, 0x3ba3d70b, 2}};

SCENE(a_state_of_the_second_version_opens)
{
    add_raft(s);
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    stage_spawn(s, 9, 9, 9);
    assert_ok(colli_character_restore(s->character, &second_version));
    stage_look(s);
    assert_vec_near(s->at, 1, 1.405, 2, 1e-4);
    assert_near(s->report->rise_speed, 4, 1e-4);
    stage_walk(s, 0, 0);
    assert_int_equal(s->report->entered_count + s->report->left_count, 0);
    stage_walk_for(s, 0, 0, 0.2 - s->dt);
    assert_vec_near(s->at, 1.6, 1.805, 2, 1e-3);
}

SCENE(a_damaged_state_is_refused_or_harmless)
{
    static const uint32_t damage[] = {0,          1,          17,         0x7fc00000,
                                      0xff800000, 0x4e000000, 0xbf800000, 0xffffffff};
    colli_character_state state = {{0}}, before, after;
    add_raft(s);
    stage_spawn(s, 0, 0, 0);
    assert_int_equal(colli_character_restore(s->character, &state), COLLI_ERROR_CORRUPT);
    state = first_version;
    state.words[0] = 1000;
    assert_int_equal(colli_character_restore(s->character, &state), COLLI_ERROR_VERSION);
    int refused = 0;
    for (int i = 0; i < 2 * 128 * 8; i++) {
        assert_ok(colli_character_restore(s->character, &first_version));
        if (i >= 128 * 8) stage_move(s, 0.05, -0.01, 0.02);
        assert_ok(colli_character_save(s->character, &before));
        state = i < 128 * 8 ? first_version : before;
        state.words[i / 8 % 128] = damage[i % 8];
        if (colli_character_restore(s->character, &state) < 0) {
            assert_ok(colli_character_save(s->character, &after));
            assert_memory_equal(&after, &before, sizeof after);
            refused++;
        }
        for (int tick = 0; tick < 3; tick++) stage_move(s, 0.05, -0.01, 0.02);
    }
    assert_true(refused > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_ALL_BODIES(a_restored_state_replays_to_the_same_bits),
        WITH_ALL_BODIES(caches_change_no_result),
        WITH_WALKERS(a_restore_brings_the_report_back),
        WITH_BODY(a_state_holds_all_its_triggers, CAPSULE),
        WITH_BODY(a_state_of_the_first_version_opens, CAPSULE),
        WITH_BODY(a_state_of_the_second_version_opens, CAPSULE),
        WITH_BODY(a_damaged_state_is_refused_or_harmless, CAPSULE),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
