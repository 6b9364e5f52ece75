/* What a saved state says about the world around a character, so that a restore can tell whether it
 * finds the same. None of it depends on ids, on the world's clock or on what is far away. */
#ifndef COLLI_SRC_LIKENESS_H
#define COLLI_SRC_LIKENESS_H

#include "character/character.h"

typedef struct likeness {
    uint32_t carrier;  /* its fingerprint, or zero if there is none */
    uint32_t triggers; /* the sum of the fingerprints of those that the character is in */
    uint32_t ignored;  /* of what its filter ignores, wherever that is */
    /* The placements near the character that it has yet to go through. */
    uint32_t missed_count, missed_hash;
} likeness;

/* Never zero. */
uint32_t colli_hash_placement(const colli_transform *placement);

likeness colli_take_likeness(const colli_character *c);

/* Whether an id names a collider like the one that the saved filter ignored. */
bool colli_ignores_alike(const colli_world *world, colli_id id, const likeness *saved);

/* For a character that has just been restored: sets its clock, and replaces the carrier and the
 * triggers if their ids now name something else. */
void colli_match_likeness(colli_character *c, const likeness *saved);

/* States before version 3 have no likeness. This guesses one from what they do have. */
likeness colli_guess_likeness(const colli_character *c);

#endif
