/* The table of keys has two links for each slot of the world's capacity: first the head of each
 * chain, and then each slot's successor in its chain. A link is a slot plus one, or zero. */
#include "world/keys.h"

/* The link that leads to a key's collider, or else the zero at the end of its chain. */
static uint32_t *find_link(const colli_world *world, uint32_t key, uint32_t index)
{
    uint32_t *link = &world->key_links[(uint64_t)key_rank(key, index) * world->slot_capacity >> 32];
    while (*link && !same_key(&world->colliders[*link - 1], key, index))
        link = &world->key_links[world->slot_capacity + *link - 1];
    return link;
}

uint32_t colli_key_holder(const colli_world *world, uint32_t key, uint32_t index)
{
    return key && world->had_key ? *find_link(world, key, index) : 0;
}

void colli_key_add(colli_world *world, uint32_t slot)
{
    const collider *c = &world->colliders[slot];
    if (!c->key) return;
    *find_link(world, c->key, c->key_index) = slot + 1;
    world->key_links[world->slot_capacity + slot] = 0;
    world->had_key = true;
}

void colli_key_remove(colli_world *world, uint32_t slot)
{
    const collider *c = &world->colliders[slot];
    if (c->key)
        *find_link(world, c->key, c->key_index) = world->key_links[world->slot_capacity + slot];
}

void colli_keys_rebuild(colli_world *world)
{
    memset(world->key_links, 0, world->slot_capacity * sizeof *world->key_links);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) colli_key_add(world, slot);
}

colli_status colli_world_find_key(const colli_world *world, uint32_t key, uint32_t key_index,
                                  colli_id *id)
{
    if (!world || !id) return COLLI_ERROR_NULL;
    TRY(check_key(key, key_index));
    *id = world_id(world, colli_key_holder(world, key, key_index));
    return *id ? COLLI_HIT : COLLI_MISS;
}
