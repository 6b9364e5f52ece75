#include "record/call.h"

enum {
    ASKS_CAST = ASKS_FROM | ASKS_MOVE | ASKS_FILTER,
    ASKS_PLACE = ASKS_SHAPE | ASKS_FROM | ASKS_FILTER,
    ON_CHARACTER = ASKS_CHARACTER | GIVES_REPORT
};

const call_form *colli_call_form(call_kind kind)
{
    static const call_form forms[CALL_KINDS] = {
        [CALL_NONE] = {"", 0, 0},
        [CALL_ADD] = {"colli_world_add", ASKS_COLLIDER | GIVES_ID, 0},
        [CALL_REMOVE] = {"colli_world_remove", ASKS_ID, 0},
        [CALL_MOVE] = {"colli_world_move", ASKS_ID | ASKS_PLACEMENT, 0},
        [CALL_SET] = {"colli_world_set", ASKS_ID | ASKS_COLLIDER, 0},
        [CALL_RAY] = {"colli_world_ray", ASKS_CAST | GIVES_HIT, 0},
        [CALL_RAY_ALL] = {"colli_world_ray_all", ASKS_CAST | ASKS_WORD | GIVES_HITS, 0},
        [CALL_SWEEP] = {"colli_world_sweep", ASKS_SHAPE | ASKS_CAST | GIVES_HIT, 0},
        [CALL_SWEEP_ALL] = {"colli_world_sweep_all",
                            ASKS_SHAPE | ASKS_CAST | ASKS_WORD | GIVES_HITS, 0},
        [CALL_OVERLAP] = {"colli_world_overlap", ASKS_PLACE | ASKS_WORD | GIVES_HITS, 0},
        [CALL_CLOSEST] = {"colli_world_closest", ASKS_PLACE | GIVES_HIT, 1},
        [CALL_PAIRS] = {"colli_world_pairs", ASKS_FILTER | ASKS_WORD | GIVES_PAIRS, 0},
        [CALL_SWEEP_TURNING] = {"colli_world_sweep_turning", ASKS_PLACE | ASKS_MOTION | GIVES_HIT,
                                0},
        [CALL_SWEEP_GEOMETRY] = {"colli_world_sweep_geometry",
                                 ASKS_FILTER | ASKS_GEOMETRY | ASKS_PLACEMENT | ASKS_MOTION |
                                     GIVES_HIT | GIVES_OWN_PART,
                                 0},
        [CALL_SLIDE] = {"colli_world_slide",
                        ASKS_SHAPE | ASKS_CAST | ASKS_SLIDE_OPTIONS | ASKS_SINCE | GIVES_SLIDE |
                            GIVES_TO,
                        0},
        [CALL_CHARACTER_CREATE] = {"colli_character_create",
                                   ON_CHARACTER | ASKS_PLACE | ASKS_CHARACTER_OPTIONS, 0},
        [CALL_CHARACTER_DESTROY] = {"colli_character_destroy", ASKS_CHARACTER, 0},
        [CALL_CHARACTER_MOVE] = {"colli_character_move", ON_CHARACTER | ASKS_MOVE | ASKS_WORD, 1},
        [CALL_CHARACTER_WALK] = {"colli_character_walk", ON_CHARACTER | ASKS_MOVE | ASKS_WORD, 3},
        [CALL_CHARACTER_TELEPORT] = {"colli_character_teleport", ON_CHARACTER | ASKS_FROM, 0},
        [CALL_CHARACTER_SET_SHAPE] = {"colli_character_set_shape", ON_CHARACTER | ASKS_SHAPE, 0},
        [CALL_CHARACTER_SET_UP] = {"colli_character_set_up", ON_CHARACTER | ASKS_MOVE, 0},
        [CALL_CHARACTER_RESTORE] = {"colli_character_restore", ON_CHARACTER | ASKS_STATE, 0},
        [CALL_PLACE] = {"colli_world_place", ASKS_ID | ASKS_WORD | ASKS_PLACEMENT, 0},
        [CALL_CHARACTER_SLIDE] = {"colli_character_slide", ON_CHARACTER | ASKS_MOVE | ASKS_WORD, 1},
        [CALL_CHARACTER_SET_OPTIONS] = {"colli_character_set_options",
                                        ON_CHARACTER | ASKS_FILTER | ASKS_CHARACTER_OPTIONS, 0},
        [CALL_CHARACTER_SET_BOXES] = {"colli_character_set_boxes", ON_CHARACTER | ASKS_GEOMETRY, 0},
        [CALL_CHARACTER_TURN] = {"colli_character_turn", ON_CHARACTER, 1},
        [CALL_CHARACTER_HOLD] = {"colli_character_hold", ON_CHARACTER | ASKS_ID, 0},
        [CALL_CHARACTER_SHIFT] = {"colli_character_shift", ON_CHARACTER | ASKS_MOVE, 0},
        [CALL_CHARACTER_SET_MOTION] = {"colli_character_set_motion",
                                       ON_CHARACTER | ASKS_CHARACTER_MOTION, 0},
        [CALL_CHARACTER_TRY_MOVE] = {"colli_character_try_move",
                                     ASKS_CHARACTER | ASKS_MOVE | ASKS_WORD | GIVES_TO, 1},
        [CALL_VELOCITY] = {"colli_world_velocity", ASKS_ID | ASKS_FROM | ASKS_SINCE | GIVES_TO, 1}};
    return &forms[kind];
}
