#include "tool/commands/crowd.h"

#include "tool/common/report.h"

#include <math.h>
#include <stdlib.h>

/* In metres and seconds. */
#define GRAVITY 20.0f
#define JUMP_SPEED 6.5f
#define MIN_SPEED 1.0f
#define MAX_SPEED 10.0f

/* To spawn a walker, try the level's start points first, then random spots under a roof (so as not
 * to start on top of a closed level), and then any spot. */
enum { TRIES_AT_STARTS = 200, TRIES_UNDER_ROOF = 250, MAX_TRIES = 20000 };

/* A random number in [0, 1). */
static float random_fraction(crowd *c)
{
    c->random = c->random * 2862933555777941757u + 3037000493u;
    return (float)(c->random >> 40) / (1 << 24);
}

static float random_between(crowd *c, float low, float high)
{
    return low + (high - low) * random_fraction(c);
}

static uint32_t random_below(crowd *c, uint32_t limit)
{
    return (uint32_t)((double)random_fraction(c) * limit);
}

static colli_vec3 random_point(crowd *c, colli_aabb box)
{
    float x = random_between(c, box.min.x, box.max.x), y = random_between(c, box.min.y, box.max.y);
    return colli_vec3_make(x, y, random_between(c, box.min.z, box.max.z));
}

static colli_vec3 random_spot(crowd *c, uint32_t attempt)
{
    const crowd_rules *r = &c->rules;
    colli_vec3 spot = attempt < TRIES_AT_STARTS ? r->starts[random_below(c, r->start_count)]
                                                : random_point(c, c->bounds);
    return colli_vec3_along(spot, c->rules.up, 0.1f * c->rules.body.half.y);
}

static colli_shape upright_body(const crowd_rules *rules)
{
    colli_shape body = rules->body;
    colli_vec3 up = rules->up;
    body.rotation = (colli_quat){up.z, 0, -up.x, 1 + up.y}; /* takes +Y to `up` */
    return body;
}

/* Finds a centre for the body just above the ground under `spot`. False if there is no room. */
static bool find_footing(const crowd *c, colli_vec3 spot, bool needs_roof, colli_vec3 *centre)
{
    colli_vec3 up = c->rules.up, half = c->rules.body.half;
    float height = colli_vec3_dot(colli_vec3_sub(c->bounds.max, c->bounds.min), up) + half.y;
    colli_vec3 rise = colli_vec3_scale(up, height), drop = colli_vec3_scale(up, -height);
    colli_hit ground;
    if (colli_world_ray(c->world, &spot, &drop, NULL, &ground) != COLLI_HIT) return false;
    if (needs_roof && colli_world_ray(c->world, &spot, &rise, NULL, NULL) <= 0) return false;
    float level = colli_vec3_dot(ground.normal, up);
    if (level < 0.72f) return false;
    float slope = sqrtf(fmaxf(1 - level * level, 0)) / level;
    *centre = colli_vec3_along(ground.point, up, 1.05f * half.y + 1.5f * slope * half.x);
    colli_shape body = upright_body(&c->rules);
    return colli_world_overlap(c->world, &body, centre, NULL, NULL, 0) == 0;
}

bool place_walker(crowd *c, walker *w)
{
    colli_vec3 at;
    uint32_t attempt = c->rules.start_count ? 0 : TRIES_AT_STARTS;
    while (!find_footing(c, random_spot(c, attempt),
                         attempt >= TRIES_AT_STARTS && attempt < TRIES_UNDER_ROOF, &at))
        if (++attempt == MAX_TRIES) return false;
    w->last_ground = at;
    if (w->character) return colli_character_teleport(w->character, &at) >= 0;
    colli_character_options options = {.up = c->rules.up, .step_height = c->rules.step_height};
    require(colli_character_create(c->world, &c->rules.body, &at, &options, NULL, &w->character),
            "the body");
    return true;
}

bool gather_crowd(crowd *c, colli_world *world, colli_aabb bounds, const crowd_rules *rules)
{
    *c = (crowd){.rules = *rules,
                 .world = world,
                 .bounds = bounds,
                 .random = rules->seed * 0x9e3779b97f4a7c15u};
    c->walkers = resize_or_fail(NULL, rules->walker_count, sizeof *c->walkers);
    for (uint32_t i = 0; i < rules->walker_count; i++) c->walkers[i] = (walker){0};
    for (uint32_t i = 0; i < rules->walker_count; i++)
        if (!place_walker(c, &c->walkers[i])) return false;
    return true;
}

void free_crowd(crowd *c)
{
    for (uint32_t i = 0; i < c->rules.walker_count; i++)
        colli_character_destroy(c->walkers[i].character);
    free(c->walkers);
}

static colli_vec3 random_velocity(crowd *c)
{
    colli_vec3 way, up = c->rules.up;
    float squared;
    do {
        way = random_point(c, (colli_aabb){{-1, -1, -1}, {1, 1, 1}});
        way = colli_vec3_along(way, up, -colli_vec3_dot(way, up));
        squared = colli_vec3_dot(way, way);
    } while (squared < 0.01f || squared > 1);
    float speed = random_between(c, MIN_SPEED, MAX_SPEED) * c->rules.metre;
    return colli_vec3_scale(way, speed / sqrtf(squared));
}

void steer_crowd(crowd *c)
{
    for (walker *w = c->walkers; w < c->walkers + c->rules.walker_count; w++) {
        const colli_character_report *report = colli_character_get_report(w->character);
        if (report->flags & COLLI_ON_GROUND) w->last_ground = report->position;
        if (!w->ticks_to_turn--) {
            w->velocity = random_velocity(c);
            w->ticks_to_turn = 20 + random_below(c, 120);
        }
        w->jump_speed = random_below(c, 200) ? 0 : JUMP_SPEED * c->rules.metre;
    }
}

void move_crowd(crowd *c)
{
    for (walker *w = c->walkers; w < c->walkers + c->rules.walker_count; w++)
        require(colli_character_walk(w->character, &w->velocity, w->jump_speed,
                                     GRAVITY * c->rules.metre, CROWD_TICK, 0, NULL),
                "a step");
}

bool has_fallen_out(const crowd *c, const walker *w)
{
    colli_vec3 at = colli_character_get_report(w->character)->position;
    return colli_vec3_dot(colli_vec3_sub(c->bounds.min, at), c->rules.up) > c->rules.body.half.y;
}
