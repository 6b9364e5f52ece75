/* A very small engine. It has its own vector type, and colli's structs use that type too. */
#ifndef PLAYGROUND_ENGINE_H
#define PLAYGROUND_ENGINE_H

#include <math.h>
#include <stdbool.h>

typedef struct Vector {
    float x, y, z;
} Vector;

#define COLLI_VEC3_TYPE Vector
#include <colli/colli.h>

#define TICK_SECONDS (1.0f / 60)

static inline Vector along(Vector from, Vector direction, float distance)
{
    return (Vector){from.x + direction.x * distance, from.y + direction.y * distance,
                    from.z + direction.z * distance};
}

static inline Vector between(Vector a, Vector b, float part)
{
    return along(a, along(b, a, -1), part);
}

/* End the program with a message: always, or if a status is an error. */
#ifdef __GNUC__
__attribute__((noreturn))
#endif
void give_up(const char *subject, const char *cause);
colli_status check(colli_status status, const char *doing);

/* ---- The level: course.c makes the built-in one, and level.c loads the user's. ---- */

enum { LAYER_SOLID = 1, LAYER_TRIGGER = 2, MOST_PROPS = 96 };

typedef struct Prop {
    colli_id id;
    uint32_t colour;
    Vector home;
    Vector travel; /* it swings between home and home + travel */
    float spin;    /* radians a second */
} Prop;

/* An object of a scene. Its offsets are in its own space, from where it was drawn. */
typedef struct Entity {
    colli_scene_object object;
    Vector offset, closed, open;
    float speed, rested;
    struct Entity *next_corner; /* of a train */
    int uses;
    bool is_open, is_firing;
} Entity;

typedef struct Level {
    colli_world *world;
    colli_geometry *geometry; /* the user's, or null */
    colli_scene *scene;       /* likewise */
    void *baked;              /* the bytes that either uses */
    Entity *entities;
    int entity_count;
    Prop props[MOST_PROPS];
    int prop_count;
    Vector start;
    float start_yaw;
    float step_height; /* zero for the default */
    float bottom;      /* whoever falls below this starts again */
} Level;

static inline bool prop_moves(const Prop *prop)
{
    return prop->spin != 0 || colli_vec3_dot(prop->travel, prop->travel) > 0;
}

void build_course(Level *level);
void load_level(Level *level, const char *path, float scale, char up); /* zero for the defaults */
Prop *add_prop(Level *level, const colli_collider *collider, uint32_t colour);
void move_props(Level *level, float seconds);
void free_level(Level *level);

/* ---- player.c ---- */

typedef struct Controls {
    float forward, right; /* from -1 to 1 */
    bool run, jump, crouch;
    bool rise; /* in a liquid */
} Controls;

typedef struct Player {
    colli_character *character;
    colli_shape shape;
    Vector head, last_head; /* now and a tick ago, smoothed over steps */
    float head_lag;
    float yaw, pitch;
    bool crouching;
    bool flying, coasting; /* the second: it has momentum, and so can surf and launch off ramps */
    int leap_ticks;        /* left of a leap out of a liquid */
    int triggers;          /* how many it is in */
} Player;

void spawn_player(Player *player, const Level *level);
void move_player(Player *player, const Level *level, Controls controls);
Vector player_gaze(const Player *player);

/* swim.c: false on dry land, where it leaves the velocity as it is. */
bool swim(Player *player, const Level *level, Controls controls, Vector *velocity);

/* ---- entities.c: the doors, lifts and teleporters of a scene ---- */

void start_entities(Level *level);
void move_entities(Level *level);
void touch_entities(Level *level, Player *player); /* after the player's move */
void shoot_entities(Level *level, const Player *player);
bool is_in_liquid(const Level *level, Vector point);

/* The player's yaw that looks along an object's own X axis. */
float yaw_of(const colli_scene_object *object);

/* ---- render.c ---- */

typedef struct View {
    int width, height;
    bool first_person, debug;
    uint32_t tree_depth;  /* zero for no tree */
    unsigned still_props; /* a display list */
} View;

void start_rendering(View *view, const Level *level);

/* `blend` is how far the frame is from the last tick to the next. */
void render(const View *view, const Level *level, const Player *player, float blend);

#endif
