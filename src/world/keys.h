/* Finding a collider by the game's key. */
#ifndef COLLI_SRC_KEYS_H
#define COLLI_SRC_KEYS_H

#include "world/world.h"

static inline colli_status check_key(uint32_t key, uint32_t index)
{
    if (index && !key) return COLLI_ERROR_OPTION;
    return index < COLLI_MAX_COLLIDERS ? COLLI_OK : COLLI_ERROR_LIMIT;
}

static inline bool same_key(const collider *c, uint32_t key, uint32_t index)
{
    return c->key == key && c->key_index == index;
}

/* The slot plus one of the collider with a key. Zero if there is none, or the key is zero. */
uint32_t colli_key_holder(const colli_world *world, uint32_t key, uint32_t index);

/* These enter a slot's present key in the table, or take it out. */
void colli_key_add(colli_world *world, uint32_t slot);
void colli_key_remove(colli_world *world, uint32_t slot);

/* Fills the table anew, after many slots have changed. */
void colli_keys_rebuild(colli_world *world);

#endif
