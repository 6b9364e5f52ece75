/* A server and a predicting client, as two worlds with a slow and lossy line between them.
 *
 * The client sends its inputs, and plays them at once. The server plays each input when it arrives,
 * and answers with a motion record. The client then goes back to that tick, takes the record, and
 * plays its later inputs again. The worlds differ in all but their keys: only the client streams
 * its chunks, and only the server has hitboxes, which it rewinds for a shot. */
#include <colli/colli.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1.0f / 60)
#define DELAY 6 /* ticks each way, which is 100 ms */
#define LOSS 10 /* percent */
#define HISTORY 64
#define QUIET_TICKS 10000 /* Then a blast, which the client cannot foresee, throws the player. */
#define LAST_TICK (QUIET_TICKS + 600)

#define CHUNKS 6
#define CHUNK_LENGTH 16.0f
#define CHUNK_PARTS 4
#define WATER_CHUNK 2
#define HITBOXES 3

enum { KEY_PLAYER = 1, KEY_FERRY, KEY_FIRST_CHUNK };
enum { LAYER_LEVEL = 1, LAYER_PLAYERS = 2, LAYER_HITBOXES = 4 };

typedef struct input {
    colli_vec3 velocity;
    bool jumps, fires;
    int seen_tick; /* the server's tick that was on the screen */
} input;

/* What the server and the client both have. */
typedef struct game {
    colli_world *world;
    colli_character *player;
    colli_id ferry;
    int tick;
    input inputs[HISTORY];
} game;

/* Every input since the last that the server has confirmed, so that a lost packet needs no reply.
 */
typedef struct input_packet {
    int last_tick;
    input inputs[HISTORY];
} input_packet;

typedef struct motion_packet {
    int tick;
    colli_character_motion motion;
} motion_packet;

typedef struct snapshot {
    unsigned char bytes[32 * 1024];
} snapshot;

typedef struct server {
    game game;
    colli_id hitboxes[HITBOXES];
    snapshot past[HISTORY];
    int shots, hits;
} server;

typedef struct client {
    game game;
    colli_character_state states[HISTORY];
    int confirmed_tick, mispredictions, ferry_ticks;
    float heading;
} client;

static void check(colli_status status)
{
    if (status >= 0) return;
    fprintf(stderr, "%s\n", colli_status_text(status));
    exit(1);
}

static int random_below(int limit)
{
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (int)(state >> 16) % limit;
}

/* From 0 to 1 and back in `period` ticks. */
static float there_and_back(int tick, int period)
{
    return (float)abs(2 * (tick % period) - period) / (float)period;
}

static void add_chunk(colli_world *world, uint32_t chunk)
{
    const float x = ((float)chunk + 0.5f) * CHUNK_LENGTH, half = CHUNK_LENGTH / 2;
    const bool is_water = chunk == WATER_CHUNK;
    colli_collider parts[CHUNK_PARTS] = {
        {.shape = colli_shape_box(half, 1, 4), .placement.position = {x, is_water ? -1.3f : -1, 0}},
        {.shape = colli_shape_box(half, 4, 1), .placement.position = {x, 2, -4}},
        {.shape = colli_shape_box(half, 4, 1), .placement.position = {x, 2, 4}},
        {.shape = colli_shape_sphere(2), .placement.position = {x, is_water ? -9 : -1.4f, 1}}};
    for (uint32_t i = 0; i < CHUNK_PARTS; i++) {
        parts[i].key = KEY_FIRST_CHUNK + chunk;
        parts[i].key_index = i;
        check(colli_world_add(world, &parts[i], NULL));
    }
}

static void place_ferry(const game *g, int tick, uint32_t flags)
{
    const colli_transform placement = {.position = {36 + 8 * there_and_back(tick, 500), -0.15f, 0}};
    check(colli_world_place(g->world, g->ferry, &placement, flags));
}

static void add_ferry_and_player(game *g)
{
    const colli_collider ferry = {.shape = colli_shape_box(3, 0.15f, 2.9f), .key = KEY_FERRY};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_character_options options = {.filter.layers = LAYER_LEVEL | LAYER_PLAYERS,
                                             .layers = LAYER_PLAYERS,
                                             .key = KEY_PLAYER,
                                             .flags = COLLI_CHARACTER_KEEP_VELOCITY};
    check(colli_world_add(g->world, &ferry, &g->ferry));
    place_ferry(g, 0, COLLI_PLACE_TELEPORT);
    check(colli_character_create(g->world, &body, (float[]){4, 1, 0}, &options, NULL, &g->player));
}

/* The one piece of game logic that both sides must share. */
static void play_tick(const game *g, int tick)
{
    const input *in = &g->inputs[tick % HISTORY];
    place_ferry(g, tick, 0);
    check(colli_character_walk(g->player, &in->velocity, in->jumps ? 6 : 0, 20, DT, 0, NULL));
}

/* Where a target's hitbox is. It runs along the top of a wall. */
static colli_vec3 hitbox_at(int tick, int hitbox)
{
    return colli_vec3_make(96 * there_and_back(tick, 1500), 7 + 0.5f * (float)hitbox, 4);
}

/* ---- The server ---- */

static void start_server(server *s)
{
    const colli_collider hitbox = {.shape = colli_shape_sphere(0.2f), .layers = LAYER_HITBOXES};
    check(colli_world_create(NULL, NULL, &s->game.world));
    for (int i = 0; i < HITBOXES; i++)
        check(colli_world_add(s->game.world, &hitbox, &s->hitboxes[i]));
    for (uint32_t chunk = CHUNKS; chunk--;) add_chunk(s->game.world, chunk);
    add_ferry_and_player(&s->game);
}

/* The player aimed at where the target was on his screen, so the world goes back there. */
static void judge_shot(server *s, int seen_tick)
{
    colli_world *world = s->game.world;
    const colli_vec3 eye = colli_character_get_report(s->game.player)->position;
    const colli_vec3 shot = colli_vec3_sub(hitbox_at(seen_tick, 0), eye);
    check(colli_world_restore(world, &s->past[seen_tick % HISTORY], sizeof(snapshot)));
    s->shots++;
    s->hits +=
        colli_world_ray(world, &eye, &shot, &(colli_filter){.layers = LAYER_HITBOXES}, NULL) > 0;
    check(colli_world_restore(world, &s->past[s->game.tick % HISTORY], sizeof(snapshot)));
}

static void blast(colli_character *player)
{
    colli_character_motion motion;
    check(colli_character_get_motion(player, &motion));
    motion.velocity = colli_vec3_make(0, 9, 3);
    check(colli_character_set_motion(player, &motion));
}

static motion_packet serve(server *s, const input_packet *packet)
{
    game *g = &s->game;
    while (g->tick < packet->last_tick) {
        const int tick = ++g->tick;
        const input *in = &packet->inputs[tick % HISTORY];
        g->inputs[tick % HISTORY] = *in;
        if (tick == QUIET_TICKS + 1) blast(g->player);
        play_tick(g, tick);
        for (int i = 0; i < HITBOXES; i++)
            check(colli_world_move(g->world, s->hitboxes[i],
                                   &(colli_transform){.position = hitbox_at(tick, i)}));
        check(colli_world_save(g->world, &s->past[tick % HISTORY], sizeof(snapshot), NULL));
        if (in->fires) judge_shot(s, in->seen_tick);
    }
    motion_packet answer = {.tick = g->tick};
    check(colli_character_get_motion(g->player, &answer.motion));
    return answer;
}

/* ---- The client ---- */

/* Keeps only the chunks around the player. */
static void stream_chunks(const game *g)
{
    const int middle = (int)(colli_character_get_report(g->player)->position.x / CHUNK_LENGTH);
    for (uint32_t chunk = 0; chunk < CHUNKS; chunk++) {
        const bool is_wanted = abs((int)chunk - middle) <= 1;
        colli_id id;
        if (is_wanted && !colli_world_find_key(g->world, KEY_FIRST_CHUNK + chunk, 0, &id))
            add_chunk(g->world, chunk);
        for (uint32_t i = 0; !is_wanted && i < CHUNK_PARTS; i++)
            if (colli_world_find_key(g->world, KEY_FIRST_CHUNK + chunk, i, &id))
                check(colli_world_remove(g->world, id));
    }
}

/* Stands in for a player, who runs from end to end and now and then rests. */
static input read_controls(client *c)
{
    const float x = colli_character_get_report(c->game.player)->position.x;
    input in = c->game.inputs[c->game.tick % HISTORY];
    if (x < 8 || x > CHUNKS * CHUNK_LENGTH - 8) in.velocity.x = c->heading = x < 8 ? 5 : -5;
    if (!random_below(40))
        in.velocity =
            colli_vec3_make(random_below(4) ? c->heading : 0, 0, (float)(random_below(7) - 3));
    in.jumps = !random_below(90);
    in.fires = c->confirmed_tick && !random_below(60);
    in.seen_tick = c->confirmed_tick;
    return in;
}

static void predict(client *c, int tick)
{
    play_tick(&c->game, tick);
    check(colli_character_save(c->game.player, &c->states[tick % HISTORY]));
}

static void reconcile(client *c, const motion_packet *packet)
{
    const game *g = &c->game;
    if (packet->tick <= c->confirmed_tick) return;
    c->confirmed_tick = packet->tick;
    place_ferry(g, packet->tick, COLLI_PLACE_TELEPORT);
    check(colli_character_restore(g->player, &c->states[packet->tick % HISTORY]));
    const colli_vec3 error =
        colli_vec3_sub(colli_character_get_report(g->player)->position, packet->motion.position);
    c->mispredictions += colli_vec3_dot(error, error) > 0.001f * 0.001f;
    check(colli_character_set_motion(g->player, &packet->motion));
    for (int tick = packet->tick + 1; tick <= g->tick; tick++) predict(c, tick);
}

static input_packet run_client(client *c)
{
    game *g = &c->game;
    const input in = read_controls(c);
    g->inputs[++g->tick % HISTORY] = in;
    stream_chunks(g);
    predict(c, g->tick);
    c->ferry_ticks += colli_character_get_report(g->player)->ground.collider == g->ferry;
    input_packet packet = {.last_tick = g->tick};
    for (int tick = c->confirmed_tick + 1; tick <= g->tick; tick++)
        packet.inputs[tick % HISTORY] = g->inputs[tick % HISTORY];
    return packet;
}

int main(void)
{
    static server s;
    static client c;
    static input_packet to_server[DELAY];
    static motion_packet to_client[DELAY];
    int unprovoked = 0;
    start_server(&s);
    check(colli_world_create(NULL, NULL, &c.game.world));
    add_ferry_and_player(&c.game);

    for (int now = 0; now < LAST_TICK; now++) {
        const int slot = now % DELAY; /* It holds what was sent DELAY ticks ago. */
        if (random_below(100) >= LOSS) reconcile(&c, &to_client[slot]);
        if (random_below(100) >= LOSS) to_client[slot] = serve(&s, &to_server[slot]);
        to_server[slot] = run_client(&c);
        if (c.confirmed_tick <= QUIET_TICKS) unprovoked = c.mispredictions;
    }

    printf("%d mispredictions in %d ticks, %d of them on the ferry\n", unprovoked, QUIET_TICKS,
           c.ferry_ticks);
    printf("%d after the blast; %d of %d shots hit\n", c.mispredictions - unprovoked, s.hits,
           s.shots);
    colli_character_destroy(s.game.player);
    colli_character_destroy(c.game.player);
    colli_world_destroy(s.game.world);
    colli_world_destroy(c.game.world);
    return !unprovoked && c.mispredictions == 1 && c.ferry_ticks && s.shots && s.hits == s.shots
               ? 0
               : 1;
}
