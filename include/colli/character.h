/** @file
 * A character: a body that walks, climbs steps, rides platforms and never gets stuck in a world.
 *
 * Its position is the centre of its shape. Characters that are not solid only read the world, so
 * each may be moved on a thread of its own. The move of a solid one may carry or push other solid
 * ones, whose reports then give their new positions.
 */
#ifndef COLLI_CHARACTER_H
#define COLLI_CHARACTER_H

#include "world.h"

/** A character in a world. */
typedef struct colli_character colli_character;

/** The values of colli_character_options::flags. */
enum {
    COLLI_CHARACTER_SLOPE_SPEED = 1, /**< It keeps its speed along a slope, not its level speed. */
    COLLI_CHARACTER_KEEP_VELOCITY = 2,   /**< It keeps its platform's velocity until it lands. */
    COLLI_CHARACTER_TUCK = 4,            /**< In the air, a new shape keeps its head in place. */
    COLLI_CHARACTER_TURN_WITH_GROUND = 8 /**< Its body turns as its platform does. */
};

/** How to make a character. The defaults scale with the shape, so any unit works. */
typedef struct colli_character_options {
    colli_filter filter; /**< What blocks it, and which triggers it notices. */
    colli_vec3 up;       /**< The shape's own Y axis is turned to this; default +Y. */
    float max_slope;     /**< The steepest ground, in radians, up to 1.5; default 45 degrees. */
    float step_height;   /**< The highest step, or ::COLLI_OFF; default a fifth of its height. */
    float snap_distance; /**< The farthest drop it follows, or ::COLLI_OFF; default the step. */
    float skin;          /**< The gap it keeps; default a 60th of its smallest half size. */
    uint32_t layers;     /**< If not zero it is solid: a collider on these layers follows it. */
    uint32_t key;        /**< If it is solid, the key of its collider. */
    /** If not zero, nothing moves it along this direction, which is at right angles to `up`. */
    colli_vec3 plane_normal;
    uint32_t flags;             /**< ::COLLI_CHARACTER_SLOPE_SPEED and the others. */
    uint32_t strength;          /**< If it is solid, it pushes solid characters that have less. */
    uint32_t no_walk_materials; /**< It slides off parts whose material has one of these bits. */
    uint32_t no_step_materials; /**< It does not step up onto those with one of these. */
} colli_character_options;

/** The flags of a move. */
enum {
    COLLI_MOVE_NO_SNAP = 1,      /**< Do not follow the ground down. */
    COLLI_MOVE_GUARD_EDGES = 2,  /**< Do not walk off a drop deeper than the snap distance. */
    COLLI_MOVE_DROP_THROUGH = 4, /**< Pass through one-way surfaces. */
    COLLI_MOVE_FLY = 8,          /**< Fly or swim: there is no ground, slope limit, step or snap. */
    COLLI_MOVE_AIR_STEP = 16     /**< Take steps in the air too, as when jumping up stairs. */
};

/** The values of colli_character_report::flags. */
enum {
    COLLI_ON_GROUND = 1,      /**< It is supported, and may jump. `ground` is set. */
    COLLI_ON_STEEP = 2,       /**< It is on a slope too steep to stand on. `ground` is set. */
    COLLI_ON_WALL = 4,        /**< It met a wall. `wall` is set. */
    COLLI_ON_CEILING = 8,     /**< It met a ceiling. `ceiling` is set. */
    COLLI_CRUSHED = 16,       /**< Something is inside it, with no way out. `crusher` is set. */
    COLLI_MORE_TRIGGERS = 32, /**< It met more than ::COLLI_MAX_TRIGGERS triggers at once. */
    COLLI_MORE_CONTACTS = 64  /**< It had more than ::COLLI_MAX_MOVE_CONTACTS contacts. */
};

/** The most triggers that a character keeps track of at once. */
#define COLLI_MAX_TRIGGERS 16

/** The most contacts that a report lists. More still block. */
#define COLLI_MAX_MOVE_CONTACTS 16

/** Something that a character pushed against, stood on or was pushed by. */
typedef struct colli_contact {
    colli_id collider; /**< As in a hit. */
    uint32_t part;     /**< As in a hit. */
    uint32_t material; /**< As in a hit. */
    colli_vec3 normal; /**< Toward the character. */
    float speed;       /**< At which the two closed along the normal; zero if `dt` was. */
} colli_contact;

/** What the last move did. The library owns it, and later versions may add to its end. */
typedef struct colli_character_report {
    colli_vec3 position;        /**< The centre of its shape. */
    uint32_t flags;             /**< ::COLLI_ON_GROUND and the others. */
    float stepped;              /**< Height gained or lost at steps: smooth the camera by this. */
    float rise_speed;           /**< The upward speed that colli_character_walk() keeps. */
    colli_vec3 ground_velocity; /**< How fast the ground carried it; zero if `dt` was. */
    float ground_turn;      /**< Radians that the ground turned it, counter-clockwise about up. */
    uint32_t entered_count; /**< How many in `entered`. */
    uint32_t left_count;    /**< How many in `left`. */
    colli_id body;          /**< Its own collider, if it is solid. */
    colli_id crusher;       /**< What crushes it. */
    colli_hit ground;       /**< What it stands or slides on. */
    colli_hit wall;         /**< The wall that it met. */
    colli_hit ceiling;      /**< The ceiling that it met. */
    colli_id entered[COLLI_MAX_TRIGGERS]; /**< Triggers entered. One crossed is in both lists. */
    colli_id left[COLLI_MAX_TRIGGERS];    /**< Triggers left. */
    colli_contact contacts[COLLI_MAX_MOVE_CONTACTS]; /**< In the order met. */
    uint32_t contact_count;                          /**< How many of them. */
    colli_vec3 velocity; /**< What is left of the one given to colli_character_slide(). */
    float yaw; /**< Radians that its body has turned, counter-clockwise about up; within a half
                  turn. */
} colli_character_report;

/** All that a character remembers, as plain data to copy, hash, send or store. Its size never
 * changes, and every later colli restores it. It names colliders by key where they have one. */
typedef struct colli_character_state {
    uint32_t words[128]; /**< Private; swap each word to change byte order. */
} colli_character_state;

/** How a character is moving: what a server sends each tick, and what a correction changes. It is
 * 16 plain words, and its size never changes. */
typedef struct colli_character_motion {
    /** As in the report. On another character, it includes how far that one has gone since. */
    colli_vec3 position;
    /** What colli_character_walk() keeps of a fall or a launch, or else the report's `velocity`. */
    colli_vec3 velocity;
    /** Of what carries it. In the air, what it has kept of that, which each move adds. */
    colli_vec3 platform_velocity;
    float yaw;                 /**< As in the report. */
    uint32_t flags;            /**< ::COLLI_ON_GROUND. The bits from 16 up are private. */
    uint32_t ground_key;       /**< Of the collider that it stands on or holds, or zero. */
    uint32_t ground_key_index; /**< Likewise. */
    uint32_t footing[3];       /**< Private. */
} colli_character_motion;

/** Makes a character from any shape but a triangle; a hull's points are copied. One that starts
 * inside something gets out at its first move. The world must outlive it. */
COLLI_API colli_status colli_character_create(colli_world *world, const colli_shape *shape,
                                              colli_vec3_in position,
                                              const colli_character_options *options,
                                              const colli_allocator *allocator,
                                              colli_character **character);

/** Frees a character, and removes its collider. Null is allowed. */
COLLI_API void colli_character_destroy(colli_character *character);

/** Moves by a displacement that includes the game's own gravity and jumps, and writes the new
 * position to `to`, which may be null. `dt` only turns the ground's motion into a velocity. */
COLLI_API colli_status colli_character_move(colli_character *character, colli_vec3_in move,
                                            float dt, uint32_t flags, colli_vec3_out to);

/** Walks at the level part of `velocity` for `dt`, falls with `gravity` (positive), and takes off
 * at `jump_speed` if that is not zero and it is on the ground. Calls colli_character_move(). */
COLLI_API colli_status colli_character_walk(colli_character *character, colli_vec3_in velocity,
                                            float jump_speed, float gravity, float dt,
                                            uint32_t flags, colli_vec3_out to);

/** Moves at a velocity that includes the game's own gravity and jumps. The report's `velocity` is
 * what the contacts leave of it. It stays on the ground unless the velocity leads off that. */
COLLI_API colli_status colli_character_slide(colli_character *character, colli_vec3_in velocity,
                                             float dt, uint32_t flags, colli_vec3_out to);

/** Writes to `to` where colli_character_move() would end, and changes nothing: ::COLLI_HIT if that
 * is on the ground, or else ::COLLI_MISS. Other characters stay where they are, and block it. */
COLLI_API colli_status colli_character_try_move(colli_character *character, colli_vec3_in move,
                                                float dt, uint32_t flags, colli_vec3_out to);

/** One character's move, for colli_character_move_many(). */
typedef struct colli_move {
    colli_character *character; /**< Each at most once, and all in one world. */
    colli_vec3 velocity;        /**< As for colli_character_walk(), or with no gravity as for
                                   colli_character_slide(). */
    float jump_speed;           /**< As for colli_character_walk(). */
    float gravity;              /**< Likewise. */
    uint32_t flags;             /**< ::COLLI_MOVE_NO_SNAP and the others. */
    uint32_t wave;              /**< Private: the call writes it. */
    uint32_t reserved[3];       /**< Zero. */
} colli_move;

/** The caller's threads. */
typedef struct colli_threads {
    /** Calls `job(data, index)` once for each index below `count`, in any order and on any threads,
     * and returns when all are done. */
    void (*run)(void *user, void (*job)(void *data, uint32_t index), void *data, uint32_t count);
    void *user; /**< Passed to `run`. */
} colli_threads;

/** Moves many characters, solid or not, as single moves would in some order. `threads` may be null.
 * Neither that order nor any bit depends on them. A filter's callback may be called on any. */
COLLI_API colli_status colli_character_move_many(colli_move *moves, uint32_t count, float dt,
                                                 const colli_threads *threads);

/** Turns its body counter-clockwise about up, and shoulders it off what that brings it against:
 * ::COLLI_OK, or ::COLLI_HIT if there was room for only a part of the turn. */
COLLI_API colli_status colli_character_turn(colli_character *character, float radians);

/** Has a collider carry it in place of its ground, as on a ladder or a ledge. Zero lets go, and so
 * does a teleport. Move it with ::COLLI_MOVE_FLY meanwhile. */
COLLI_API colli_status colli_character_hold(colli_character *character, colli_id collider);

/** The plane through the ground under its front, back and sides, for tilting a model: ::COLLI_HIT,
 * or ::COLLI_MISS if it is not on the ground, with the level plane at its feet. */
COLLI_API colli_status colli_character_get_footprint(const colli_character *character,
                                                     colli_plane *plane);

/** What the last move did; valid for as long as the character is. Null for a null character. */
COLLI_API const colli_character_report *
colli_character_get_report(const colli_character *character);

/** Puts it at a position, or the nearest free one: ::COLLI_OK, ::COLLI_INSIDE if it had to be
 * moved, or ::COLLI_ERROR_NO_ROOM. */
COLLI_API colli_status colli_character_teleport(colli_character *character, colli_vec3_in position);

/** Changes its shape with its feet in place, to crouch or stand: ::COLLI_ERROR_NO_ROOM if the new
 * one does not fit. */
COLLI_API colli_status colli_character_set_shape(colli_character *character,
                                                 const colli_shape *shape);

/** As colli_character_set_shape(), for a body that is a box set. That must outlive its use here.
 * Before the first move it keeps its position instead, which is the origin of the boxes. */
COLLI_API colli_status colli_character_set_boxes(colli_character *character,
                                                 const colli_geometry *boxes);

/** Reads its options back, with their defaults filled in. */
COLLI_API colli_status colli_character_get_options(const colli_character *character,
                                                   colli_character_options *options);

/** Changes all of its options but `up`. It keeps its collider and the triggers that it is in. */
COLLI_API colli_status colli_character_set_options(colli_character *character,
                                                   const colli_character_options *options);

/** Adds `offset` to its position, with no carry, push or event, after colli_world_shift(). */
COLLI_API colli_status colli_character_shift(colli_character *character, colli_vec3_in offset);

/** Changes its up direction, and turns its shape with it: ::COLLI_ERROR_NO_ROOM if it cannot. */
COLLI_API colli_status colli_character_set_up(colli_character *character, colli_vec3_in up);

/** Copies out its motion, as of its last move. */
COLLI_API colli_status colli_character_get_motion(const colli_character *character,
                                                  colli_character_motion *motion);

/** Gives it a motion that colli_character_get_motion() wrote, in any process, with any public field
 * changed. It gets out of what it then overlaps at its next move. */
COLLI_API colli_status colli_character_set_motion(colli_character *character,
                                                  const colli_character_motion *motion);

/** Copies out its state. */
COLLI_API colli_status colli_character_save(const colli_character *character,
                                            colli_character_state *state);

/** Returns to a saved state, and to the report of that time. With the same options, and the
 * colliders as they were then, the same calls give the same bits. If a collider with no key is not
 * as it was, the character takes the ground and the triggers that it finds. */
COLLI_API colli_status colli_character_restore(colli_character *character,
                                               const colli_character_state *state);

#endif
