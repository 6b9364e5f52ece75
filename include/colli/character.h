/** @file
 * A character controller: a body that walks, climbs steps and rides platforms in a world.
 *
 * A character's position is the centre of its shape. A character with `layers` in its options is
 * *solid*: it has a collider of its own, which blocks others. Moving a solid character may carry or
 * push other solid characters, whose reports then show their new positions. Characters that are not
 * solid only read the world, so each may move on its own thread.
 */
#ifndef COLLI_CHARACTER_H
#define COLLI_CHARACTER_H

#include "world.h"

/** A character in a world. */
typedef struct colli_character colli_character;

/** The values of colli_character_options::flags. */
enum {
    /** Keep the speed along a slope, instead of the horizontal speed. */
    COLLI_CHARACTER_SLOPE_SPEED = 1,
    /** After leaving a platform, keep its velocity until landing. */
    COLLI_CHARACTER_KEEP_VELOCITY = 2,
    /** When the shape changes in the air, keep the head in place, not the feet. */
    COLLI_CHARACTER_TUCK = 4,
    COLLI_CHARACTER_TURN_WITH_GROUND = 8 /**< Turn the body with the platform that it stands on. */
};

/** How to make a character. The defaults scale with the shape, so any unit works. */
typedef struct colli_character_options {
    colli_filter filter; /**< Chooses the colliders and triggers that the character sees. */
    colli_vec3 up;   /**< The up direction, to which the shape's Y axis is turned; default +Y. */
    float max_slope; /**< The steepest ground, in radians, up to 1.5; default 45 degrees. */
    /** The highest step, or ::COLLI_OFF; default a fifth of the body's height. */
    float step_height;
    /** The deepest drop to follow without falling, or ::COLLI_OFF; default `step_height`, or with
     * steps off a fifth of the body's height. */
    float snap_distance;
    /** The gap to keep from surfaces; default a 60th of the body's smallest half size. */
    float skin;
    /** If not zero, the character is solid, and its collider is on these layers. */
    uint32_t layers;
    uint32_t key; /**< The key of a solid character's collider. */
    /** If not zero, locks the character to the plane with this normal. It must be at right angles
     * to `up`. */
    colli_vec3 plane_normal;
    uint32_t flags;    /**< ::COLLI_CHARACTER_SLOPE_SPEED and the others. */
    uint32_t strength; /**< A solid character pushes solid characters that have less strength. */
    /** The character slides off parts whose material has one of these bits. */
    uint32_t no_walk_materials;
    /** The character does not step up onto parts whose material has one of these bits. */
    uint32_t no_step_materials;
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
    COLLI_ON_GROUND = 1,      /**< Standing, and able to jump. `ground` is set. */
    COLLI_ON_STEEP = 2,       /**< On a slope too steep to stand on. `ground` is set. */
    COLLI_ON_WALL = 4,        /**< Touched a wall. `wall` is set. */
    COLLI_ON_CEILING = 8,     /**< Touched a ceiling. `ceiling` is set. */
    COLLI_CRUSHED = 16,       /**< Overlaps a collider, with no way out. `crusher` is set. */
    COLLI_MORE_TRIGGERS = 32, /**< Met more than ::COLLI_MAX_TRIGGERS triggers at once. */
    COLLI_MORE_CONTACTS = 64  /**< Had more than ::COLLI_MAX_MOVE_CONTACTS contacts. */
};

/** The most triggers that a character keeps track of at once. */
#define COLLI_MAX_TRIGGERS 16

/** The most contacts that a report lists. Contacts past this number still block. */
#define COLLI_MAX_MOVE_CONTACTS 16

/** Something that a character pushed against, stood on or was pushed by. */
typedef struct colli_contact {
    colli_id collider; /**< As in a hit. */
    uint32_t part;     /**< As in a hit. */
    uint32_t material; /**< As in a hit. */
    colli_vec3 normal; /**< The contact normal, which points toward the character. */
    float speed;       /**< The speed of the impact along the normal; zero if `dt` was zero. */
} colli_contact;

/** What the last move did. The library owns it, and later versions may add to its end. */
typedef struct colli_character_report {
    colli_vec3 position; /**< The centre of the character's shape. */
    uint32_t flags;      /**< ::COLLI_ON_GROUND and the others. */
    /** The height gained or lost at steps in this move. Use it to smooth the camera. */
    float stepped;
    float rise_speed; /**< The upward speed that colli_character_walk() keeps. */
    /** The velocity at which the ground carried the character; zero if `dt` was zero. */
    colli_vec3 ground_velocity;
    /** How far the ground turned under the character, in radians counter-clockwise about up. */
    float ground_turn;
    uint32_t entered_count; /**< How many in `entered`. */
    uint32_t left_count;    /**< How many in `left`. */
    colli_id body;          /**< A solid character's own collider. */
    colli_id crusher;       /**< The collider that crushes the character. */
    colli_hit ground;       /**< The surface that the character stands or slides on. */
    colli_hit wall;         /**< The wall that was touched. */
    colli_hit ceiling;      /**< The ceiling that was touched. */
    /** The triggers entered. A trigger that was crossed within the move is in `left` too. */
    colli_id entered[COLLI_MAX_TRIGGERS];
    colli_id left[COLLI_MAX_TRIGGERS];               /**< The triggers left. */
    colli_contact contacts[COLLI_MAX_MOVE_CONTACTS]; /**< The contacts, in order. */
    uint32_t contact_count;                          /**< How many in `contacts`. */
    /** The velocity given to colli_character_slide(), clipped against the contacts. */
    colli_vec3 velocity;
    float yaw; /**< The body's heading, in radians counter-clockwise about up, from -pi to pi. */
} colli_character_report;

/** A character's whole state, as plain data to copy, hash, send or store. Its size never changes,
 * and every later colli can restore it. It refers to colliders by key where they have one. */
typedef struct colli_character_state {
    uint32_t words[128]; /**< Private; swap each word to change byte order. */
} colli_character_state;

/** A character's position and velocity: what a server sends each tick, and what a correction
 * changes. It is 16 plain words, and its size never changes. */
typedef struct colli_character_motion {
    /** As in the report. If the character stands on another character, this includes how far that
     * one has moved since. */
    colli_vec3 position;
    /** With colli_character_walk(), the velocity of a fall or a launch. Otherwise the report's
     * `velocity`. */
    colli_vec3 velocity;
    /** The velocity of the platform. In the air, the part of it that the character has kept, which
     * is added to each move. */
    colli_vec3 platform_velocity;
    float yaw;      /**< As in the report. */
    uint32_t flags; /**< ::COLLI_ON_GROUND. The bits from 16 up are private. */
    /** The key of the collider that the character stands on or holds, or zero. */
    uint32_t ground_key;
    uint32_t ground_key_index; /**< That collider's `key_index`. */
    uint32_t footing[3];       /**< Private. */
} colli_character_motion;

/** Makes a character from any shape but a triangle. A hull's points are copied. A character that
 * starts inside something gets out at its first move. The world must outlive the character. */
COLLI_API colli_status colli_character_create(colli_world *world, const colli_shape *shape,
                                              colli_vec3_in position,
                                              const colli_character_options *options,
                                              const colli_allocator *allocator,
                                              colli_character **character);

/** Frees a character, and removes its collider. Null is allowed. */
COLLI_API void colli_character_destroy(colli_character *character);

/** Moves a character by a displacement, which includes your own gravity and jumps. Writes the new
 * position to `to`, which may be null. `dt` is used only to turn the ground's motion into a
 * velocity. */
COLLI_API colli_status colli_character_move(colli_character *character, colli_vec3_in move,
                                            float dt, uint32_t flags, colli_vec3_out to);

/** Moves a character for `dt` seconds at the horizontal part of `velocity`, and applies `gravity`,
 * which is positive. If `jump_speed` is not zero and the character is on the ground, it jumps. The
 * character keeps its vertical speed between calls. Otherwise as colli_character_move(). */
COLLI_API colli_status colli_character_walk(colli_character *character, colli_vec3_in velocity,
                                            float jump_speed, float gravity, float dt,
                                            uint32_t flags, colli_vec3_out to);

/** Moves a character for `dt` seconds at a velocity that includes your own gravity and jumps. The
 * report's `velocity` is that velocity, clipped against the contacts. The character stays on the
 * ground unless the velocity leads away from it. */
COLLI_API colli_status colli_character_slide(colli_character *character, colli_vec3_in velocity,
                                             float dt, uint32_t flags, colli_vec3_out to);

/** Writes to `to` where colli_character_move() would end, and changes nothing. Returns ::COLLI_HIT
 * if that place is on the ground, and otherwise ::COLLI_MISS. Other characters block the trial,
 * and are not pushed. */
COLLI_API colli_status colli_character_try_move(colli_character *character, colli_vec3_in move,
                                                float dt, uint32_t flags, colli_vec3_out to);

/** One character's move, for colli_character_move_many(). */
typedef struct colli_move {
    colli_character *character; /**< List each character at most once, and all from one world. */
    /** As for colli_character_walk(). If `gravity` is zero, as for colli_character_slide(). */
    colli_vec3 velocity;
    float jump_speed;     /**< As for colli_character_walk(). */
    float gravity;        /**< As for colli_character_walk(). */
    uint32_t flags;       /**< ::COLLI_MOVE_NO_SNAP and the others. */
    uint32_t wave;        /**< Private: the call writes it. */
    uint32_t reserved[3]; /**< Zero. */
} colli_move;

/** The caller's threads. */
typedef struct colli_threads {
    /** Calls `job(data, index)` once for each index below `count`, in any order and on any threads,
     * and returns when all are done. */
    void (*run)(void *user, void (*job)(void *data, uint32_t index), void *data, uint32_t count);
    void *user; /**< Passed to `run`. */
} colli_threads;

/** Moves many characters, solid or not, with the result of single moves in some order. `threads`
 * may be null. Neither the order nor the result depends on the threads. A filter's callback may be
 * called on any of them. */
COLLI_API colli_status colli_character_move_many(colli_move *moves, uint32_t count, float dt,
                                                 const colli_threads *threads);

/** Turns the body counter-clockwise about up, by a full turn at most. If the turn brings the body
 * against something, the body is moved clear. Returns ::COLLI_OK, or ::COLLI_HIT if there was room
 * for only a part of the turn. */
COLLI_API colli_status colli_character_turn(colli_character *character, float radians);

/** Attaches a character to a collider, such as a ladder or a ledge, which then carries it in place
 * of the ground. Meanwhile, move the character with ::COLLI_MOVE_FLY. To let go, pass zero or
 * teleport. */
COLLI_API colli_status colli_character_hold(colli_character *character, colli_id collider);

/** Gets the plane through the ground under the body's front, back and sides, for tilting a model.
 * Returns ::COLLI_HIT. If the character is not on the ground, it returns ::COLLI_MISS, with the
 * horizontal plane at the feet. */
COLLI_API colli_status colli_character_get_footprint(const colli_character *character,
                                                     colli_plane *plane);

/** Returns the report of the last move. The pointer stays valid, and up to date, until the
 * character is destroyed. Returns null for a null character. */
COLLI_API const colli_character_report *
colli_character_get_report(const colli_character *character);

/** Puts a character at a position. Returns ::COLLI_OK, or ::COLLI_INSIDE if the nearest free place
 * had to be taken instead, or ::COLLI_ERROR_NO_ROOM. */
COLLI_API colli_status colli_character_teleport(colli_character *character, colli_vec3_in position);

/** Changes the shape and keeps the feet in place, as for crouching. Returns ::COLLI_ERROR_NO_ROOM
 * if the new shape does not fit. */
COLLI_API colli_status colli_character_set_shape(colli_character *character,
                                                 const colli_shape *shape);

/** As colli_character_set_shape(), for a body that is a box set. The set must exist for as long as
 * the character uses it. Before the first move, the call keeps the position instead of the feet.
 * The position is the origin of the boxes. */
COLLI_API colli_status colli_character_set_boxes(colli_character *character,
                                                 const colli_geometry *boxes);

/** Gets a character's options, with the defaults filled in. */
COLLI_API colli_status colli_character_get_options(const colli_character *character,
                                                   colli_character_options *options);

/** Changes every option but `up`. The character keeps its collider, and stays in its triggers. */
COLLI_API colli_status colli_character_set_options(colli_character *character,
                                                   const colli_character_options *options);

/** Adds `offset` to the position, with no carry, push or trigger event. Call it after
 * colli_world_shift(). */
COLLI_API colli_status colli_character_shift(colli_character *character, colli_vec3_in offset);

/** Changes the up direction, and turns the shape with it. Returns ::COLLI_ERROR_NO_ROOM if the
 * turned shape does not fit. */
COLLI_API colli_status colli_character_set_up(colli_character *character, colli_vec3_in up);

/** Gets a character's motion, as of its last move. */
COLLI_API colli_status colli_character_get_motion(const colli_character *character,
                                                  colli_character_motion *motion);

/** Sets a motion that colli_character_get_motion() wrote, in this process or another. You may
 * change any public field first. If the character then overlaps something, it gets out at its next
 * move. */
COLLI_API colli_status colli_character_set_motion(colli_character *character,
                                                  const colli_character_motion *motion);

/** Saves a character's state. */
COLLI_API colli_status colli_character_save(const colli_character *character,
                                            colli_character_state *state);

/** Restores a saved state, and the report of that time. If the options and the colliders are as
 * they were, the same calls then give the same bits. If a collider with no key has changed, the
 * character takes the ground and the triggers that it finds. */
COLLI_API colli_status colli_character_restore(colli_character *character,
                                               const colli_character_state *state);

#endif
