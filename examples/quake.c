/* A mover in the manner of Quake, played by a script: it runs, launches off a ramp, steers in the
 * air, surfs along a steep face, falls into water, swims up, and throws a grenade. The game has
 * friction and acceleration, and colli does all of the clipping. Z is up, and a player is 56 units
 * high. */
#include <colli/colli.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define DT (1.0f / 60)
#define GRAVITY 800.0f
#define RUN_SPEED 320.0f
#define AIR_SPEED                                                                                  \
    30.0f /* the most that steering adds along the wish, which is what makes a surf                \
           */
#define SWIM_SPEED 200.0f
#define STOP_SPEED 100.0f
#define WATER_LEVEL (-600.0f)

typedef colli_vec3 vec;

typedef struct player {
    colli_character *body;
    const colli_character_report *report;
    vec velocity;
    bool in_water;
} player;

static float length(vec v) { return sqrtf(colli_vec3_dot(v, v)); }

static void apply_friction(player *p, float friction)
{
    float speed = length(p->velocity),
          loss = friction * DT * (speed < STOP_SPEED ? STOP_SPEED : speed);
    p->velocity = colli_vec3_scale(p->velocity, speed > loss ? 1 - loss / speed : 0);
}

/* Speeds up along a unit vector, until the speed that way is `most`. */
static void accelerate(player *p, vec wish, float most)
{
    float lack = most - colli_vec3_dot(p->velocity, wish), gain = 10 * RUN_SPEED * DT;
    if (lack > 0) p->velocity = colli_vec3_along(p->velocity, wish, lack < gain ? lack : gain);
}

static void move_player(player *p, vec wish, colli_id water)
{
    const bool grounded = p->report->flags & COLLI_ON_GROUND;
    if (grounded || p->in_water) apply_friction(p, 4);
    accelerate(p, wish, p->in_water ? SWIM_SPEED : grounded ? RUN_SPEED : AIR_SPEED);
    if (!p->in_water) p->velocity.z -= GRAVITY * DT;

    /* Going up a ramp at speed, it does not cling to the crest. */
    uint32_t flags = COLLI_MOVE_AIR_STEP | (p->velocity.z > 100 ? COLLI_MOVE_NO_SNAP : 0);
    colli_character_slide(p->body, &p->velocity, DT, p->in_water ? COLLI_MOVE_FLY : flags, NULL);
    p->velocity = p->report->velocity;
    if (p->report->entered_count && p->report->entered[0] == water) p->in_water = true;
    if (p->report->left_count && p->report->left[0] == water) p->in_water = false;
}

/* Returns the ticks that it takes to come to rest. */
static int throw_grenade(const colli_world *world, vec at, vec velocity)
{
    const colli_shape ball = colli_shape_sphere(4);
    colli_slide_result result = {.velocity = velocity};
    int ticks = 0;
    for (; ticks < 600 && length(result.velocity) > 0; ticks++) {
        colli_slide_options options = {
            .velocity = result.velocity, .restitution = 0.5f, .friction = 0.4f};
        options.velocity.z -= GRAVITY * DT;
        const vec move = colli_vec3_scale(options.velocity, DT);
        if (colli_world_slide(world, &ball, &at, &move, &options, &at, &result) < 0) return -1;
    }
    printf("The grenade comes to rest after %d ticks, at %.0f %.0f %.0f.\n", ticks, at.x, at.y,
           at.z);
    return ticks;
}

static colli_id add_box(colli_world *world, vec middle, vec half, vec axis, float degrees,
                        uint32_t flags)
{
    colli_collider box = {.shape = colli_shape_box(half.x, half.y, half.z),
                          .placement.position = middle,
                          .flags = flags};
    colli_id id = 0;
    colli_quat_from_axis_angle(&axis, degrees * 0.017453293f, &box.placement.rotation);
    colli_world_add(world, &box, &id);
    return id;
}

/* Returns the water. */
static colli_id build_level(colli_world *world)
{
    const vec x = {1, 0, 0}, y = {0, 1, 0};
    add_box(world, (vec){0, 0, -8}, (vec){400, 200, 8}, x, 0, 0);
    add_box(world, (vec){440, 0, 14}, (vec){64, 200, 8}, y, -25, 0);      /* the ramp */
    add_box(world, (vec){1000, 90, -150}, (vec){420, 400, 8}, x, 60, 0);  /* the face to surf */
    add_box(world, (vec){1500, 0, -1000}, (vec){2000, 2000, 8}, x, 0, 0); /* the bottom */
    return add_box(world, (vec){1500, 0, WATER_LEVEL - 200}, (vec){2000, 2000, 200}, x, 0,
                   COLLI_COLLIDER_TRIGGER);
}

int main(void)
{
    colli_world *world;
    player p = {.in_water = false};
    const colli_shape box = colli_shape_box(16, 28, 16);
    const colli_character_options options = {.up = {0, 0, 1}, .step_height = 18};
    if (colli_world_create(NULL, NULL, &world) < 0) return 1;
    const colli_id water = build_level(world);
    if (colli_character_create(world, &box, &(vec){0, 0, 30}, &options, NULL, &p.body) < 0)
        return 1;
    p.report = colli_character_get_report(p.body);

    int surfed = 0, swum = 0;
    float highest = 0;
    for (int tick = 0; tick < 900 && (!swum || p.in_water); tick++) {
        bool launched = p.report->position.x > 520;
        move_player(&p,
                    p.in_water ? (vec){0, 0, 1}
                    : launched ? (vec){0, 1, 0}
                               : (vec){1, 0, 0},
                    water);
        surfed += (p.report->flags & COLLI_ON_STEEP) != 0;
        swum += p.in_water;
        if (p.report->position.z > highest) highest = p.report->position.z;
    }
    printf("It flies %.0f high, surfs for %d ticks and swims for %d.\n", highest, surfed, swum);
    const int rested = throw_grenade(world, (vec){-300, 0, 50}, (vec){200, 30, 200});

    const bool surfaced = swum && !p.in_water;
    colli_character_destroy(p.body);
    colli_world_destroy(world);
    return highest > 85 && surfed > 60 && surfaced && rested > 60 && rested < 600 ? 0 : 1;
}
