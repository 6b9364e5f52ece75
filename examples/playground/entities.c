/* Brings a scene's doors, lifts, buttons, trains and teleporters to life, much as Quake does. There
 * are no keys or monsters here, so any door also opens for a player who walks into it. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

#define DOOR_REACH 60    /* map units around a door at which it opens by itself */
#define ARRIVAL_RISE 27  /* map units above its destination that a teleporter puts the player */
#define LONGEST_CHAIN 16 /* of relays that fire one another */
#define SHOT_RANGE 100   /* metres */
#define MOST_SHOT_HITS 16

enum { STARTS_OPEN = 1, NOT_AT_NORMAL_SKILL = 512 }; /* in spawnflags */

static bool is_a(const Entity *e, const char *start)
{
    return strncmp(e->object.class_name, start, strlen(start)) == 0;
}

static float number(const Level *level, const Entity *e, const char *key, float otherwise)
{
    colli_scene_numbers(level->scene, e->object.index, key, &otherwise, 1);
    return otherwise;
}

static bool has_flag(const Level *level, const Entity *e, int flag)
{
    return (int)fmodf(number(level, e, "spawnflags", 0), 65536) & flag;
}

static Entity *target_of(const Level *level, const Entity *e)
{
    const char *name = colli_scene_text(level->scene, e->object.index, "target");
    colli_scene_object found;
    if (!name || !*name || colli_scene_find(level->scene, name, NULL, &found, 1) < 1) return NULL;
    return &level->entities[found.index];
}

static Entity *owner_of(const Level *level, colli_id collider)
{
    colli_scene_object found;
    if (colli_scene_find_collider(level->scene, collider, &found) != COLLI_HIT) return NULL;
    return &level->entities[found.index];
}

/* In its own space, the way from where it is drawn to its other end. */
static Vector travel_of(const Level *level, const Entity *e)
{
    const Vector size = along(e->object.bounds.max, e->object.bounds.min, -1);
    Vector way = {0, 0, 0};
    if (colli_scene_numbers(level->scene, e->object.index, "travel", &way, 3) == 3) return way;
    if (is_a(e, "func_plat")) return (Vector){0, 0, -number(level, e, "height", size.z - 8)};
    if (!is_a(e, "func_door") && !is_a(e, "func_button")) return way;
    const float angle = number(level, e, "angle", 0);
    const float yaw = (is_a(e, "func_door_secret") ? angle - 90 : angle) * 0.017453292f;
    way = angle == -1 || angle == -2 ? (Vector){0, 0, 2 * angle + 3}
                                     : (Vector){cosf(yaw), sinf(yaw), 0};
    const float width = fabsf(way.x) * size.x + fabsf(way.y) * size.y + fabsf(way.z) * size.z;
    return colli_vec3_scale(way, width - number(level, e, "lip", is_a(e, "func_door") ? 8 : 4));
}

/* A train's lowest corner goes from one path_corner to the next. */
static Vector offset_at(const Entity *train, const Entity *corner)
{
    Vector at;
    check(
        colli_transform_to_local(&train->object.placement, &corner->object.placement.position, &at),
        "routing a train");
    return along(at, train->object.bounds.min, -1);
}

static void place(const Level *level, const Entity *e)
{
    colli_transform now = e->object.placement;
    check(colli_transform_to_world(&e->object.placement, &e->offset, &now.position),
          e->object.class_name);
    check(colli_scene_move(level->scene, e->object.index, &now), e->object.class_name);
}

static void start_mover(const Level *level, Entity *e)
{
    const Vector travel = travel_of(level, e);
    const bool is_lift = is_a(e, "func_plat");
    /* A map's lift is drawn at the top, and waits at the bottom. */
    const bool is_drawn_open = is_lift ? travel.z < 0
                                       : is_a(e, "func_door") && !is_a(e, "func_door_secret") &&
                                             has_flag(level, e, STARTS_OPEN);
    *(is_drawn_open ? &e->closed : &e->open) = travel;
    e->speed = number(level, e, "speed", is_lift ? 150 : is_a(e, "func_button") ? 40 : 100);
    e->next_corner = is_a(e, "func_train") ? target_of(level, e) : NULL;
    if (e->next_corner) e->closed = e->open = offset_at(e, e->next_corner);
    e->is_open = e->next_corner && !*e->object.name;
    e->offset = e->closed;
    place(level, e);
}

void start_entities(Level *level)
{
    level->entity_count =
        check(colli_scene_find(level->scene, NULL, NULL, NULL, 0), "counting objects");
    level->entities = calloc((size_t)level->entity_count, sizeof *level->entities);
    if (!level->entities) give_up("the scene", "out of memory");
    for (int i = 0; i < level->entity_count; i++)
        check(colli_scene_get(level->scene, (uint32_t)i, &level->entities[i].object),
              "reading an object");
    for (Entity *e = level->entities; e < level->entities + level->entity_count; e++) {
        if (e > level->entities && has_flag(level, e, NOT_AT_NORMAL_SKILL)) {
            for (uint32_t i = 0; i < e->object.id_count; i++)
                colli_world_remove(level->world, e->object.ids[i]);
            e->object = (colli_scene_object){.name = "", .class_name = ""};
        }
        if (e->object.role == COLLI_ROLE_MOVING) start_mover(level, e);
    }
}

static void activate(Level *level, Entity *e, int depth);

static void fire_targets(Level *level, const Entity *source, int depth)
{
    const char *name = colli_scene_text(level->scene, source->object.index, "target");
    for (int i = 0; name && *name && depth < LONGEST_CHAIN && i < level->entity_count; i++)
        if (strcmp(level->entities[i].object.name, name) == 0)
            activate(level, &level->entities[i], depth + 1);
}

static void activate(Level *level, Entity *e, int depth)
{
    if (e->object.role == COLLI_ROLE_MOVING) {
        const bool was_open = e->is_open;
        e->is_open = true;
        e->rested = 0;
        if (!was_open && !e->next_corner) fire_targets(level, e, depth);
    } else if (is_a(e, "trigger_") && !is_a(e, "trigger_teleport") && !e->is_firing) {
        const int uses = ++e->uses;
        e->is_firing = true;
        if (is_a(e, "trigger_counter") ? (float)uses == number(level, e, "count", 2)
                                       : uses == 1 || !is_a(e, "trigger_once"))
            fire_targets(level, e, depth);
        e->is_firing = false;
    }
}

static void move_entity(const Level *level, Entity *e)
{
    const Vector goal = e->is_open ? e->open : e->closed, way = along(goal, e->offset, -1);
    const float left = sqrtf(colli_vec3_dot(way, way)), step = e->speed * TICK_SECONDS;
    if (left > 0) {
        e->offset = left > step ? along(e->offset, way, step / left) : goal;
        place(level, e);
    } else if (e->is_open) {
        /* A wait below zero is for ever. */
        const float wait =
            e->next_corner ? number(level, e->next_corner, "wait", 0) : number(level, e, "wait", 3);
        e->rested += TICK_SECONDS;
        if (wait < 0 || e->rested < wait) return;
        Entity *corner = e->next_corner ? target_of(level, e->next_corner) : NULL;
        if (corner) e->open = offset_at(e, e->next_corner = corner);
        e->is_open = e->next_corner != NULL;
        e->rested = 0;
    }
}

void move_entities(Level *level)
{
    for (Entity *e = level->entities; e < level->entities + level->entity_count; e++)
        if (e->object.role == COLLI_ROLE_MOVING) move_entity(level, e);
}

static bool is_near(const Entity *e, Vector position, float reach)
{
    Vector at;
    const colli_aabb b = e->object.bounds;
    check(colli_transform_to_local(&e->object.placement, &position, &at), "nearing a door");
    return at.x > b.min.x - reach && at.x < b.max.x + reach && at.y > b.min.y - reach &&
           at.y < b.max.y + reach && at.z > b.min.z - reach && at.z < b.max.z + reach;
}

float yaw_of(const colli_scene_object *object)
{
    Vector ahead;
    check(colli_transform_to_world(&(colli_transform){.rotation = object->placement.rotation},
                                   &(Vector){1, 0, 0}, &ahead),
          "facing");
    return atan2f(-ahead.x, -ahead.z);
}

/* One with a name waits to be switched on, and is for monsters. */
static void teleport(const Level *level, const Entity *e, Player *player)
{
    const Entity *destination = target_of(level, e);
    if (!destination || *e->object.name) return;
    const colli_transform *there = &destination->object.placement;
    const Vector arrival = along(there->position, (Vector){0, ARRIVAL_RISE, 0}, there->scale.x);
    if (colli_character_teleport(player->character, &arrival) >= 0)
        player->yaw = yaw_of(&destination->object);
}

void touch_entities(Level *level, Player *player)
{
    if (!level->scene) return;
    const colli_character_report report = *colli_character_get_report(player->character);
    Entity *wall = report.flags & COLLI_ON_WALL ? owner_of(level, report.wall.collider) : NULL;
    Entity *ground =
        report.flags & COLLI_ON_GROUND ? owner_of(level, report.ground.collider) : NULL;
    if (wall && !is_a(wall, "func_plat")) activate(level, wall, 0);
    if (ground && !is_a(ground, "func_door")) activate(level, ground, 0);
    for (Entity *e = level->entities; e < level->entities + level->entity_count; e++)
        if (!*e->object.name && !strcmp(e->object.class_name, "func_door") &&
            is_near(e, report.position, DOOR_REACH))
            activate(level, e, 0);
    for (uint32_t i = 0; i < report.entered_count; i++) {
        Entity *e = owner_of(level, report.entered[i]);
        if (e && is_a(e, "trigger_teleport")) teleport(level, e, player);
        else if (e) activate(level, e, 0);
    }
}

/* Quake gives `health` to the buttons, doors and triggers that react to a shot. */
void shoot_entities(Level *level, const Player *player)
{
    const Vector shot = colli_vec3_scale(player_gaze(player), SHOT_RANGE);
    const colli_filter filter = {.skip_materials = COLLI_CONTENTS_CLIP};
    colli_hit hits[MOST_SHOT_HITS];
    const int count =
        colli_world_ray_all(level->world, &player->head, &shot, &filter, hits, MOST_SHOT_HITS);
    for (int i = 0; level->scene && i < count && i < MOST_SHOT_HITS; i++) {
        Entity *e = owner_of(level, hits[i].collider);
        if (e && (number(level, e, "health", 0) > 0 || is_a(e, "func_door_secret")))
            activate(level, e, 0);
        if (!(hits[i].flags & COLLI_HIT_TRIGGER)) return;
    }
}

bool is_in_liquid(const Level *level, Vector point)
{
    const colli_shape dot = colli_shape_sphere(0);
    colli_hit hits[COLLI_MAX_TRIGGERS];
    int count =
        colli_world_overlap(level->world, &dot, &point, &(colli_filter){.layers = LAYER_TRIGGER},
                            hits, COLLI_MAX_TRIGGERS);
    for (int i = 0; i < count && i < COLLI_MAX_TRIGGERS; i++)
        if (hits[i].material & (COLLI_CONTENTS_WATER | COLLI_CONTENTS_SLIME | COLLI_CONTENTS_LAVA))
            return true;
    return false;
}
