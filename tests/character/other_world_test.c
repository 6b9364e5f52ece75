/* States and motion records mean the same in a world that was built in another way. */
#include "support/reference.h"
#include "support/stage.h"

#include <string.h>

enum { PROPS = 30, MOVERS = 3, HITBOXES = 4 };

typedef struct peer {
    colli_world *world;
    colli_character *player;
    const colli_character_report *report;
    colli_id ids[PROPS], hitboxes[HITBOXES];
} peer;

static peer open_peer(const stage *s, const colli_vec3 *start)
{
    peer p = {.world = NULL};
    assert_ok(colli_world_create(NULL, NULL, &p.world));
    assert_ok(colli_character_create(p.world, &s->body, start, &s->options, NULL, &p.player));
    p.report = colli_character_get_report(p.player);
    return p;
}

static void close_peer(const peer *p)
{
    colli_character_destroy(p->player);
    colli_world_destroy(p->world);
}

static colli_id add_box(const peer *p, const colli_vec3 *centre, const colli_vec3 *half,
                        uint32_t flags)
{
    return add_collider(p->world,
                        (colli_collider){.shape = colli_shape_box(half->x, half->y, half->z),
                                         .placement.position = *centre,
                                         .flags = flags});
}

static void place(const peer *p, colli_id id, const colli_vec3 *position, uint32_t flags)
{
    assert_ok(colli_world_place(p->world, id, &(colli_transform){.position = *position}, flags));
}

static void idle(const peer *p, int ticks)
{
    while (ticks--)
        assert_ok(colli_character_walk(p->player, VEC(0, 0, 0), 0, GRAVITY, 1.0f / 60, 0, NULL));
}

static colli_character_state state_of(const peer *p)
{
    colli_character_state state;
    assert_ok(colli_character_save(p->player, &state));
    return state;
}

static colli_character_motion motion_of(const peer *p)
{
    colli_character_motion motion;
    assert_ok(colli_character_get_motion(p->player, &motion));
    return motion;
}

static void send_state(const peer *from, const peer *to)
{
    const colli_character_state state = state_of(from);
    assert_ok(colli_character_restore(to->player, &state));
}

/* A tiled floor with clutter, triggers and platforms on it. */
static colli_collider prop(uint64_t seed, uint32_t n, int tick)
{
    rng r = {seed * PROPS + n};
    colli_collider c = {
        .key = 1 + n / 4, .key_index = n % 4, .placement.position = random_point(&r, 3)};
    c.placement.position.y = 0.1f;
    c.shape = colli_shape_make(COLLI_SHAPE_SPHERE + random_below(&r, 4), 0.6f, 0.6f, 0.6f);
    c.placement.rotation = turn_about(VEC(n % 2, 1, 0), n);
    if (n < MOVERS) {
        c.shape = colli_shape_box(1.5f, 0.1f + 0.4f * (float)(n == 2), 1);
        c.placement.position.x += 2 * sinf((float)tick * 0.03f);
        c.placement.rotation = turn_about(VEC(0, 1, 0), 0.02 * tick * n);
    } else if (n < MOVERS + 9) {
        const uint32_t row = n / 3 % 3;
        c.shape = colli_shape_box(2, 1, 2);
        c.placement =
            (colli_transform){.position = {4 * (float)(n % 3) - 4, -1, 4 * (float)row - 4}};
    } else if (n % 3 == 0) {
        c.shape = colli_shape_sphere(2), c.flags = COLLI_COLLIDER_TRIGGER;
    }
    return c;
}

static void build_in_order(peer *p, uint64_t seed, uint32_t stride, uint32_t count)
{
    for (uint32_t i = 0; i < PROPS; i++) {
        const uint32_t n = i * stride % PROPS;
        const colli_collider c = prop(seed, n, 0);
        if (stride > 1)
            assert_ok(colli_world_remove(p->world, add_box(p, VEC(0, 0, 0), VEC(1, 1, 1), 0)));
        if (n < count) assert_ok(colli_world_add(p->world, &c, &p->ids[n]));
    }
}

static void place_props(const peer *p, uint64_t seed, int tick, uint32_t flags)
{
    for (uint32_t n = 0; n < MOVERS; n++) {
        const colli_collider c = prop(seed, n, tick);
        assert_ok(colli_world_place(p->world, p->ids[n], &c.placement, flags));
    }
}

static void move_player(const peer *p, uint64_t seed, int tick)
{
    rng r = {seed * 100 + (uint64_t)tick / 20};
    colli_vec3 wish = colli_vec3_sub(random_point(&r, 4), p->report->position);
    const float jump = random_below(&r, 4) ? 0 : 5;
    wish.y = p->report->flags & COLLI_ON_GROUND ? jump - 0.3f : p->report->velocity.y - 0.3f;
    assert_ok(seed % 2 ? colli_character_slide(p->player, &wish, 1.0f / 60, 0, NULL)
                       : colli_character_walk(p->player, &wish, jump, GRAVITY, 1.0f / 60, 0, NULL));
}

/* Only the server has hitboxes, far away. Now and then the client loses its place, and takes the
 * server's state, from before or after the placements. The smallest worlds have no index. */
SCENE(keyed_worlds_give_the_same_bits_in_any_order)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        s->options = (colli_character_options){
            .layers = seed % 3 ? 2 : 0, .key = 99, .flags = (uint32_t)seed % 16};
        peer server = open_peer(s, VEC(0, 2.5, 0)), client = open_peer(s, VEC(0, 2.5, 0));
        const uint32_t count = seed == 0 ? 8 : PROPS;
        for (int i = 0; i < HITBOXES; i++)
            server.hitboxes[i] = add_box(&server, VEC(500, 0, i), VEC(0.2, 0.2, 0.2), 0);
        build_in_order(&server, seed, 1, count);
        build_in_order(&client, seed, 7, count);
        for (int tick = 1; tick <= 400; tick++) {
            place_props(&server, seed, tick, 0), place_props(&client, seed, tick, 0);
            if (tick % 50 == 0) colli_character_teleport(client.player, VEC(0, 9, 0));
            if (tick % 100 == 50) send_state(&server, &client);
            move_player(&server, seed, tick), move_player(&client, seed, tick);
            for (int i = 0; i < HITBOXES; i++)
                place(&server, server.hitboxes[i], VEC(500, 0.01 * tick, i), 0);
            if (tick % 100 == 0) send_state(&server, &client);
            const colli_character_state theirs = state_of(&server), ours = state_of(&client);
            assert_memory_equal(&theirs, &ours, sizeof ours);
        }
        close_peer(&server), close_peer(&client);
    }
}

/* The client has never seen the player, and follows it from one record. */
SCENE(a_motion_record_is_enough_to_follow_a_player)
{
    int followed = 0, tries = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        s->options = (colli_character_options){.flags = (uint32_t)seed % 16};
        peer server = open_peer(s, VEC(0, 2.5, 0)), client = open_peer(s, VEC(0, 50, 0));
        build_in_order(&server, seed, 1, PROPS);
        build_in_order(&client, seed, 7, PROPS);
        for (int tick = 1; tick <= 400; tick++) {
            place_props(&server, seed, tick, 0), move_player(&server, seed, tick);
            place_props(&client, seed, tick, 0), move_player(&client, seed, tick);
            if (tick % 10 == 5)
                tries++, followed += length_of(colli_vec3_sub(server.report->position,
                                                              client.report->position)) < 0.002;
            if (tick % 10) continue;
            const colli_character_motion sent = motion_of(&server);
            place_props(&client, seed, tick + 6, 0);
            colli_character_teleport(client.player, VEC(0, 2.5, 0)), idle(&client, 1);
            place_props(&client, seed, tick, tick % 20 ? 0 : COLLI_PLACE_TELEPORT);
            assert_ok(colli_character_set_motion(client.player, &sent));
            assert_memory_equal(&client.report->position, &sent.position, sizeof sent.position);
        }
        close_peer(&server), close_peer(&client);
    }
    /* The first try of each run has had no record. A position is rounded to a float, and in a tight
     * place that can grow. */
    assert_true(followed >= (tries - 12) * 97 / 100);
}

SCENE(setting_the_motion_that_it_has_changes_nothing)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        s->options =
            (colli_character_options){.layers = seed % 3 ? 2 : 0, .flags = (uint32_t)seed * 3 % 16};
        peer p = open_peer(s, VEC(0, 2.5, 0));
        build_in_order(&p, seed, 1, PROPS);
        for (int tick = 1; tick <= 300; tick++) {
            const colli_character_state before = state_of(&p);
            const colli_character_motion motion = motion_of(&p);
            assert_ok(colli_character_set_motion(p.player, &motion));
            const colli_character_state after = state_of(&p);
            assert_memory_equal(&before, &after, sizeof after);
            place_props(&p, seed, tick, 0), move_player(&p, seed, tick);
        }
        close_peer(&p);
    }
}

/* The trial is made between the placements and the move. Its twin makes no trials. */
SCENE(a_trial_ends_where_the_move_does_and_changes_nothing)
{
    int grounded = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        rng r = {seed};
        s->options =
            (colli_character_options){.layers = seed % 3 ? 2 : 0, .flags = (uint32_t)seed * 3 % 16};
        peer p = open_peer(s, VEC(0, 2.5, 0)), twin = open_peer(s, VEC(0, 2.5, 0));
        build_in_order(&p, seed, 1, PROPS), build_in_order(&twin, seed, 1, PROPS);
        for (int tick = 1; tick <= 300; tick++) {
            const colli_vec3 far = random_point(&r, 9),
                             pull = colli_vec3_sub(random_point(&r, 4), p.report->position);
            const colli_vec3 move = {0.05f * pull.x, -0.2f, 0.05f * pull.z};
            colli_vec3 to;
            place_props(&p, seed, tick, 0), place_props(&twin, seed, tick, 0);
            const colli_character_report report = *p.report;
            assert_true(
                colli_character_try_move(p.player, &far, s->dt, random_below(&r, 32), &to) >= 0);
            const colli_status status = colli_character_try_move(p.player, &move, s->dt, 0, &to);
            assert_memory_equal(&report, p.report, offsetof(colli_character_report, yaw));
            assert_ok(colli_character_move(p.player, &move, s->dt, 0, NULL));
            assert_ok(colli_character_move(twin.player, &move, s->dt, 0, NULL));
            assert_memory_equal(&to, &p.report->position, sizeof to);
            assert_int_equal(status, p.report->flags & COLLI_ON_GROUND);
            const colli_character_state tried = state_of(&p), untried = state_of(&twin);
            assert_memory_equal(&tried, &untried, sizeof tried);
            grounded += status;
        }
        close_peer(&p), close_peer(&twin);
    }
    assert_in_range(grounded, 900, 1799);
}

/* Two alike platforms and two alike triggers, with no keys. They are made in one place. */
static void build_harbour(peer *p, int way)
{
    if (way == 2)
        assert_ok(colli_world_remove(p->world, add_box(p, VEC(0, 0, 0), VEC(1, 1, 1), 0)));
    for (int i = 0; i < 2; i++) {
        const int n = way == 1 ? 1 - i : i;
        p->ids[n] = add_box(p, VEC(0, 0, 0), VEC(3, 0.1, 3), 0);
        place(p, p->ids[n], VEC(0, -0.1, 40 * n), COLLI_PLACE_TELEPORT);
        p->ids[2 + n] = add_box(p, VEC(0, 0, 40 * n), VEC(90, 3, 3), COLLI_COLLIDER_TRIGGER);
    }
}

SCENE(without_keys_a_state_or_a_motion_finds_its_ground_again)
{
    for (int way = 0; way < 6; way++) {
        peer server = open_peer(s, VEC(-2.9, 1, 0)), client = open_peer(s, VEC(0, 1, 0));
        build_harbour(&server, 0), build_harbour(&client, way % 3);
        idle(&server, 30), idle(&client, 1);
        const colli_character_motion motion = motion_of(&server);
        if (way < 3) send_state(&server, &client);
        else assert_ok(colli_character_set_motion(client.player, &motion));
        assert_int_equal(client.report->ground.collider, client.ids[0]);
        for (int tick = 1; tick <= 30; tick++) {
            place(&client, client.ids[0], VEC(0.4 * tick, -0.1, 0), 0), idle(&client, 1);
            assert_int_equal(client.report->entered_count + client.report->left_count, 0);
        }
        assert_vec_near(client.report->position, 9.1, server.report->position.y, 0, 1e-3);
        close_peer(&server), close_peer(&client);
    }
}

/* Its id names another player here. That one must not carry it, while its own crate does even if
 * the crate is restored last. */
SCENE(without_keys_only_the_right_character_carries_it)
{
    for (int same_order = 0; same_order < 2; same_order++) {
        const colli_shape box = colli_shape_box(0.5f, 0.5f, 0.5f);
        peer peers[2] = {open_peer(s, VEC(0, 2, 0)), open_peer(s, VEC(9, 2, 0))};
        colli_character *crates[2][2];
        colli_character_state crate_state;
        for (int n = 0; n < 4; n++) {
            const int side = n / 2, which = side && !same_order ? 1 - n % 2 : n % 2;
            assert_ok(colli_character_create(
                peers[side].world, &box, VEC(5 * side, 0.5, 40 * which),
                &(colli_character_options){.layers = 1}, NULL, &crates[side][which]));
        }
        idle(&peers[0], 30);
        assert_ok(colli_character_save(crates[0][0], &crate_state));
        send_state(&peers[0], &peers[1]);
        assert_ok(colli_character_restore(crates[1][0], &crate_state));
        assert_ok(colli_character_move(crates[1][0], VEC(0.1, 0, 0), s->dt, COLLI_MOVE_FLY, NULL));
        idle(&peers[1], 1);
        assert_vec_near(peers[1].report->position, same_order ? 0.1 : 0, 1.905, 0, 1e-3);
        for (int n = 0; n < 4; n++) colli_character_destroy(crates[n / 2][n % 2]);
        close_peer(&peers[0]), close_peer(&peers[1]);
    }
}

static colli_id add_shield(const peer *p)
{
    const colli_id shield = add_box(p, VEC(0.4, 1, 0), VEC(0.05, 0.5, 0.5), 0);
    assert_ok(colli_character_set_options(
        p->player, &(colli_character_options){.filter.ignore = shield, .layers = 2}));
    return shield;
}

/* The server's ids of the ferry, the shield and the pool name the player, the ferry and a far
 * trigger. */
SCENE(without_keys_no_id_is_taken_for_another_kind_of_thing)
{
    peer server = open_peer(s, VEC(0, 1, 0));
    add_box(&server, VEC(0, -0.1, 0), VEC(0.5, 0.1, 3), 0);
    add_shield(&server);
    add_box(&server, VEC(0, 0, 0), VEC(90, 3, 3), COLLI_COLLIDER_TRIGGER);
    s->options.layers = 2;
    peer client = open_peer(s, VEC(0, 1, 0));
    const colli_id ferry = add_box(&client, VEC(0, -0.1, 0), VEC(0.5, 0.1, 3), 0);
    add_shield(&client);
    place(&client, add_box(&client, VEC(0, 0, 0), VEC(90, 3, 3), COLLI_COLLIDER_TRIGGER),
          VEC(0, 0, 500), 0);
    add_box(&client, VEC(0, 0, 0), VEC(90, 3, 3), COLLI_COLLIDER_TRIGGER);
    idle(&server, 30);
    send_state(&server, &client);
    for (int tick = 1; tick <= 10; tick++) {
        place(&client, ferry, VEC(tick, -0.1, 0), 0), idle(&client, 1);
        assert_int_equal(client.report->entered_count + client.report->left_count, 0);
    }
    assert_vec_near(client.report->position, 10, 0.905, 0, 1e-3);
    close_peer(&server), close_peer(&client);
}

static colli_character *add_keyed(const peer *p, colli_shape body, const colli_vec3 *at,
                                  uint32_t key)
{
    colli_character *made;
    assert_ok(colli_character_create(
        p->world, &body, at, &(colli_character_options){.layers = 1, .key = key}, NULL, &made));
    return made;
}

static void send_motion(const colli_character *from, colli_character *to)
{
    colli_character_motion motion;
    assert_ok(colli_character_get_motion(from, &motion));
    assert_ok(colli_character_set_motion(to, &motion));
}

SCENE(motion_records_follow_the_rider_of_a_cart_in_either_order_of_moves)
{
    for (int rider_first = 0; rider_first < 2; rider_first++) {
        peer peers[2] = {open_peer(s, VEC(0, 1.91, 0)), open_peer(s, VEC(0, 1.91, 0))};
        colli_character *carts[2];
        for (int side = 0; side < 2; side++)
            carts[side] = add_keyed(&peers[side], colli_shape_box(1, 0.5f, 1), VEC(0, 0.5, 0), 1);
        idle(&peers[0], 5);
        for (int tick = 0; tick < 20; tick++) {
            if (tick == 10)
                send_motion(carts[0], carts[1]), send_motion(peers[0].player, peers[1].player);
            for (int side = 0; side < (tick < 10 ? 1 : 2); side++) {
                idle(&peers[side], rider_first);
                assert_ok(colli_character_move(carts[side], VEC(0.15, 0, 0), s->dt, COLLI_MOVE_FLY,
                                               NULL));
                idle(&peers[side], !rider_first);
            }
        }
        assert_near(peers[1].report->position.x, peers[0].report->position.x, 1e-4);
        for (int side = 0; side < 2; side++)
            colli_character_destroy(carts[side]), close_peer(&peers[side]);
    }
}

/* A new crush this near the rim would let it slip out. */
SCENE(a_motion_record_says_that_it_is_crushed)
{
    peer peers[2] = {open_peer(s, VEC(0, 0.905, 0)), open_peer(s, VEC(5, 0.905, 0))};
    for (int side = 0; side < 2; side++) {
        add_box(&peers[side], VEC(0, -1, 0), VEC(9, 1, 9), 0);
        peers[side].ids[0] = add_box(&peers[side], VEC(-1.9, 2.82, 0), VEC(2, 1, 2), 0);
        idle(&peers[side], 2);
    }
    for (int tick = 1; tick <= 12; tick++) {
        if (tick == 12) colli_character_teleport(peers[1].player, VEC(5, 1, 0));
        if (tick >= 11) send_motion(peers[0].player, peers[1].player);
        for (int side = 0; side < 2; side++)
            place(&peers[side], peers[side].ids[0],
                  VEC(-1.9, tick < 11 ? 2.82 - 0.01 * tick : 2.5, 0), 0),
                idle(&peers[side], 1);
    }
    assert_true(peers[0].report->flags & peers[1].report->flags & COLLI_CRUSHED);
    assert_near(peers[1].report->position.x, peers[0].report->position.x, 1e-4);
    close_peer(&peers[0]), close_peer(&peers[1]);
}

SCENE(a_keyed_crowd_is_pushed_alike_in_whatever_order_it_was_made)
{
    enum { CROWD = 6 };
    colli_character_state states[2][CROWD];
    for (int side = 0; side < 2; side++) {
        const peer p = open_peer(s, VEC(50, 1, 0));
        colli_character *crowd[CROWD];
        add_collider(p.world, (colli_collider){.shape = colli_shape_box(20, 1, 20),
                                               .placement.position.y = -1,
                                               .key = 20});
        const colli_id door = add_box(&p, VEC(-1, 1, 0), VEC(0.1, 1, 9), 0);
        for (uint32_t i = 0; i < CROWD; i++) {
            const uint32_t n = side ? CROWD - 1 - i : i;
            crowd[n] = add_keyed(&p, colli_shape_capsule(0.3f, 1.8f),
                                 VEC(0.7 * (n % 2), 0.905, 0.33 * n), n + 1);
        }
        for (int tick = 0; tick < 60; tick++) {
            place(&p, door, VEC(0.05 * tick - 1, 1, 0), 0);
            for (int n = 0; n < CROWD; n++)
                assert_ok(colli_character_walk(crowd[n], VEC(-1, 0, 1 - 0.4 * n), 0, GRAVITY, s->dt,
                                               0, NULL));
        }
        for (int n = 0; n < CROWD; n++) assert_ok(colli_character_save(crowd[n], &states[side][n]));
        for (int n = 0; n < CROWD; n++) colli_character_destroy(crowd[n]);
        close_peer(&p);
    }
    assert_memory_equal(states[0], states[1], sizeof states[0]);
}

static void correct(stage *s, const colli_vec3 *by)
{
    colli_character_motion motion;
    assert_ok(colli_character_get_motion(s->character, &motion));
    motion.position = colli_vec3_add(motion.position, *by);
    assert_ok(colli_character_set_motion(s->character, &motion));
}

SCENE(a_motion_that_puts_it_far_away_leaves_its_carrier)
{
    stage_floor(s);
    s->next.key = 1;
    const colli_id table = stage_box(s, -2, 0, -2, 2, 0.1, 2);
    stage_stand(s, 0, 0.1, 0);
    stage_turn(s, table, VEC(0, 1, 0), 0.1);
    correct(s, VEC(50, -0.1, 0));
    stage_walk(s, 0, 0);
    assert_vec_near(s->at, 50, 0.905, 0, 1e-3);
}

/* On a ferry, before or after it is placed, and before or during a jump. */
SCENE(a_correction_leaves_a_jump_and_a_ride_as_they_were)
{
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    for (int way = 0; way < 16; way++) {
        stage_clear(s);
        const colli_id ferry = stage_box(s, -9, -0.2, -3, 9, 0, 3);
        s->options.layers = (uint32_t)way / 8;
        stage_stand(s, 0, 0, 0);
        for (int tick = -10; tick < 30; tick++) {
            const bool corrects = tick == way / 2 % 4 * 8;
            if (corrects && way % 2) correct(s, VEC(0, 0, 0.01));
            stage_place(s, ferry, 0.2 * (tick + 11), -0.1, 0);
            if (corrects && way % 2 == 0) correct(s, VEC(0, 0, 0.01));
            stage_jump(s, 0, 0, tick ? 0 : 7);
        }
        assert_vec_near(s->at, 8, s->body.half.y + 0.005 + 7 * 0.5 - 10 * 0.25, 0.01, 2e-3);
    }
}

SCENE(a_motion_launches_it_from_the_ground_or_the_air)
{
    stage_floor(s);
    for (int height = 0; height < 2; height++) {
        colli_character_motion motion;
        stage_spawn(s, 0, 0.005 + 5 * height, 0);
        stage_walk_for(s, 0, 0, 0.2);
        const colli_vec3 start = s->at;
        assert_ok(colli_character_get_motion(s->character, &motion));
        assert_near(motion.velocity.y, -4 * height, 1e-4);
        motion.velocity = *VEC(3, 10, 0);
        assert_ok(colli_character_set_motion(s->character, &motion));
        assert_lacks(s, COLLI_ON_GROUND);
        stage_walk_for(s, 0, 1, 0.5);
        assert_vec_near(s->at, 1.5, start.y + 2.5, 0.5, 1e-3);
    }
}

SCENE(bad_motions_and_trials_are_refused_and_change_nothing)
{
    colli_character_motion good, bad[8];
    colli_character_state before, after;
    colli_vec3 to = {7, 7, 7};
    assert_int_equal(sizeof good, 64);
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    assert_ok(colli_character_save(s->character, &before));
    assert_ok(colli_character_get_motion(s->character, &good));
    good.position.x = 3;
    for (int i = 0; i < 8; i++) bad[i] = good;
    bad[0].position.y = NAN, bad[1].velocity.x = 2e9f, bad[2].platform_velocity.z = INFINITY,
    bad[3].yaw = 4;
    bad[4].flags = COLLI_ON_WALL, bad[5].ground_key_index = 1, bad[6].footing[0] = UINT32_MAX,
    bad[7].footing[1] = 0xbf800000;
    const colli_status causes[8] = {
        COLLI_ERROR_NOT_FINITE, COLLI_ERROR_LIMIT,  COLLI_ERROR_NOT_FINITE, COLLI_ERROR_LIMIT,
        COLLI_ERROR_OPTION,     COLLI_ERROR_OPTION, COLLI_ERROR_CORRUPT,    COLLI_ERROR_CORRUPT};
    for (int i = 0; i < 8; i++)
        assert_int_equal(colli_character_set_motion(s->character, &bad[i]), causes[i]);
    assert_int_equal(colli_character_set_motion(s->character, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_set_motion(NULL, &good), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_get_motion(NULL, &good), COLLI_ERROR_NULL);
    assert_int_equal(colli_character_try_move(s->character, VEC(1, 0, 0), 1, 0, NULL),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_character_try_move(s->character, VEC(NAN, 0, 0), 1, 0, &to),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_character_try_move(s->character, VEC(1, 0, 0), -1, 0, &to),
                     COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_character_try_move(s->character, VEC(1, 0, 0), 1, 64, &to),
                     COLLI_ERROR_OPTION);
    assert_ok(colli_character_save(s->character, &after));
    assert_memory_equal(&before, &after, sizeof after);
    assert_true(to.x == 7);
}

#define ON_SHAPES(name) STAGED(name, CAPSULE, "shapes", false), STAGED(name, BOX, "shapes", false)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_SHAPES(keyed_worlds_give_the_same_bits_in_any_order),
        ON_SHAPES(a_motion_record_is_enough_to_follow_a_player),
        ON_SHAPES(setting_the_motion_that_it_has_changes_nothing),
        ON_SHAPES(a_trial_ends_where_the_move_does_and_changes_nothing),
        ON_SHAPES(without_keys_a_state_or_a_motion_finds_its_ground_again),
        ON_SHAPES(without_keys_only_the_right_character_carries_it),
        ON_SHAPES(without_keys_no_id_is_taken_for_another_kind_of_thing),
        ON_SHAPES(motion_records_follow_the_rider_of_a_cart_in_either_order_of_moves),
        ON_SHAPES(a_motion_record_says_that_it_is_crushed),
        ON_SHAPES(a_keyed_crowd_is_pushed_alike_in_whatever_order_it_was_made),
        ON_SHAPES(a_motion_that_puts_it_far_away_leaves_its_carrier),
        ON_SHAPES(a_correction_leaves_a_jump_and_a_ride_as_they_were),
        ON_SHAPES(a_motion_launches_it_from_the_ground_or_the_air),
        ON_SHAPES(bad_motions_and_trials_are_refused_and_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
