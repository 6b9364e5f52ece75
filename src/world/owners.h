/* The scenes and solid characters that own colliders. A world lists those that still exist, so that
 * restoring a snapshot can give them their colliders back. */
#ifndef COLLI_SRC_OWNERS_H
#define COLLI_SRC_OWNERS_H

#include "world/world.h"

/* Puts an owner that is in no list into a world's. Does nothing for one that is listed. */
static inline void list_owner(colli_world *world, collider_owner *owner)
{
    if (owner->back) return;
    owner->serial = ++world->last_serial;
    owner->next = world->owners;
    if (owner->next) owner->next->back = &owner->next;
    owner->back = &world->owners;
    world->owners = owner;
}

static inline void unlist_owner(collider_owner *owner)
{
    if (!owner->back) return;
    *owner->back = owner->next;
    if (owner->next) owner->next->back = owner->back;
    owner->back = NULL;
}

#endif
