/** @file
 * Recording a world with every change, query and move, and running a recording again.
 *
 * With the same version of colli, a recording made on one CPU replays to the same bits on another
 * (x87 aside), so it is a complete bug report. A later version opens it whole, and names the
 * answers that have changed.
 * docs/formats.md describes its bytes.
 */
#ifndef COLLI_RECORD_H
#define COLLI_RECORD_H

#include "debug.h"

/** The version of the format that this header knows. Every later colli reads it too. */
#define COLLI_RECORD_VERSION 1u

/** Writes down what happens in one world. */
typedef struct colli_recorder colli_recorder;

/** Where a recording goes. */
typedef struct colli_recorder_options {
    /** Writes the next bytes, and returns zero if that failed. Required. Each call on the world is
     * written before it runs, and its answer before it returns. */
    int32_t (*write)(void *user, const void *bytes, size_t size);
    /** Locks a recursive mutex. Needed only if several threads use the world. */
    void (*lock)(void *user);
    void (*unlock)(void *user); /**< Unlocks that mutex. Set both callbacks or neither. */
    void *user;                 /**< Passed to all three. */
    uint32_t reserved[8];       /**< Zero. */
} colli_recorder_options;

/** Starts recording a world, which may already hold colliders and characters. Starting and stopping
 * count as changes to the world. Returns ::COLLI_ERROR_IN_USE if the world already has a recorder.
 *
 * From now on, any call on the world may use `allocator`. If an allocation or a `write` fails, the
 * recording ends and the world goes on unharmed. */
COLLI_API colli_status colli_recorder_create(colli_world *world,
                                             const colli_recorder_options *options,
                                             const colli_allocator *allocator,
                                             colli_recorder **recorder);

/** Ends the recording and frees the recorder. Call it before destroying the world. Null is
 * allowed. */
COLLI_API void colli_recorder_destroy(colli_recorder *recorder);

/** Marks the end of a game tick. If the recording has ended early, returns the cause:
 * ::COLLI_ERROR_CANCELLED if `write` failed, or ::COLLI_ERROR_MEMORY. */
COLLI_API colli_status colli_recorder_tick(colli_recorder *recorder);

/** The most bytes in a note. */
#define COLLI_MAX_NOTE 4096u

/** Adds a line of UTF-8, such as "fell through here". Returns as colli_recorder_tick() does. */
COLLI_API colli_status colli_recorder_note(colli_recorder *recorder, const char *text);

/** Runs a recording again, in a world of its own. */
typedef struct colli_replay colli_replay;

/** The values of colli_replay_options::flags. */
enum {
    /** Also runs a last call that has no answer: the one that the game crashed in. */
    COLLI_REPLAY_UNANSWERED = 1
};

/** How to replay. */
typedef struct colli_replay_options {
    uint32_t flags;       /**< ::COLLI_REPLAY_UNANSWERED. */
    uint32_t reserved[7]; /**< Zero. */
} colli_replay_options;

/** The values of colli_event::kind. Skip any that you do not know. */
enum {
    COLLI_EVENT_TICK = 1,     /**< A tick ended. */
    COLLI_EVENT_NOTE = 2,     /**< The game left a note. */
    COLLI_EVENT_COLLIDER = 3, /**< A collider was there at the start, or was changed. */
    COLLI_EVENT_QUERY = 4,    /**< A query or a slide. */
    COLLI_EVENT_CHARACTER = 5 /**< A character was first seen, or was called. */
};

/** One of the sweeps that a slide or a character's move is made of. */
typedef struct colli_event_sweep {
    colli_hit hit;        /**< Set if `status` is ::COLLI_HIT. */
    colli_vec3 from;      /**< Where the body started. */
    colli_vec3 move;      /**< Its whole displacement. */
    colli_status status;  /**< ::COLLI_MISS or ::COLLI_HIT. */
    uint32_t reserved[5]; /**< Zero. */
} colli_event_sweep;

/** The most sweeps that an event lists. */
#define COLLI_MAX_EVENT_SWEEPS 128

/** One recorded event, with the answer that was recorded. The event and all that it points to are
 * valid until the next colli_replay_next(). Later versions may add fields to its end. */
typedef struct colli_event {
    uint32_t kind;      /**< ::COLLI_EVENT_TICK or another. */
    uint32_t tick;      /**< How many ticks ended before it. */
    colli_id collider;  /**< The collider that changed, or a solid character's own. */
    const char *text;   /**< The note, or the name of the function that was called. */
    uint32_t character; /**< Characters count from 1, in the order that they were first seen. */
    /** What the call returned, or ::COLLI_ERROR_TRUNCATED if the recording ends within it. */
    colli_status status;
    /** The shape of a query or of a living character; otherwise null. A box-set body is given as a
     * hull of the corners of its bounding box. */
    const colli_shape *shape;
    colli_vec3 from;                      /**< Where the query or the character started. */
    colli_vec3 move;                      /**< The displacement that was asked for. */
    colli_vec3 to;                        /**< Where it ended. */
    colli_vec3 up;                        /**< A character's up direction. */
    uint32_t hit_count;                   /**< How many `hits`. */
    uint32_t sweep_count;                 /**< How many `sweeps`. */
    const colli_hit *hits;                /**< A query's hits, or a slide's contacts. */
    const colli_character_report *report; /**< A character's, after the call; or null. */
    /** The sweeps of the call. They come from the replay, and are not stored. */
    const colli_event_sweep *sweeps;
    /** Null if the replay gave the same bits. Otherwise it names the first number that differs,
     * such as "ground.normal.y". */
    const char *difference;
    double recorded; /**< That number in the recording. */
    double replayed; /**< That number now. */
} colli_event;

/** Opens a recording, which may be cut short. The bytes must outlive the replay. Whatever they
 * hold, the replay's memory stays in proportion to `size`. */
COLLI_API colli_status colli_replay_create(const void *bytes, size_t size,
                                           const colli_replay_options *options,
                                           const colli_allocator *allocator, colli_replay **replay);

/** Frees a replay, with its world and geometry. Null is allowed. */
COLLI_API void colli_replay_destroy(colli_replay *replay);

/** Runs up to the next event: ::COLLI_HIT, or ::COLLI_MISS at the end. A recording that was cut
 * short ends with ::COLLI_ERROR_TRUNCATED instead, and a damaged one with ::COLLI_ERROR_CORRUPT.
 * An end or an error is final.
 *
 * An answer that differs is no error. A character is then put where the recording has it, so that
 * the rest still replays. */
COLLI_API colli_status colli_replay_next(colli_replay *replay, const colli_event **event);

/** The replay's world as it is now, to query or draw. Colliders have their recorded ids, and its
 * geometry lasts as long as the replay. Null for a null replay. */
COLLI_API const colli_world *colli_replay_world(const colli_replay *replay);

/** The colli_version() that made the recording. Zero for a null replay. */
COLLI_API uint32_t colli_replay_recorded_by(const colli_replay *replay);

/** As colli_debug_geometry(), for geometry of a replay's world. A recording holds only the voxel
 * cells that were read. This call draws those read so far, however far apart they lie. */
COLLI_API colli_status colli_replay_draw(const colli_replay *replay, const colli_geometry *geometry,
                                         const colli_transform *placement, const colli_pen *pen);

#endif
