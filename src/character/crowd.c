/* Solid characters among each other. Only this file and loads.c change another character.
 *
 * After the game has placed its colliders, nobody knows where a solid character is until it has
 * caught up. So they all catch up before any makes its own move.
 *
 * This file also holds the library's one recursion. A character that is carried or pushed into
 * another calls colli_clear_way(), which has the other catch up and then pushes it, which may call
 * colli_clear_way() again. join_chain() limits the depth. */
#include "character/crowd.h"

#include "character/platforms.h"
#include "walk/ground.h"

#define MAX_CHAIN_DEPTH 16 /* A character further along the row does not give way. */
#define MAX_PUSHES 128     /* in one move */

/* A mark counts once in each round of updates, or characters that lean on each other would go on
 * marking each other for ever. */
static bool is_marked(const colli_character *c)
{
    const colli_world *world = c->body.world;
    return c->body.collider && world->colliders[slot_of(c->body.collider)].needs_update &&
           c->updated_in != world->update_round + 1;
}

static bool is_up_to_date(const colli_character *c)
{
    return c->body.state.clock == c->body.world->clock && !is_marked(c);
}

/* Returns false if the character is already in the middle of a move, or the chain is too long. */
static bool join_chain(colli_character *c, push_chain *chain)
{
    if (c->chain || chain->depth == MAX_CHAIN_DEPTH) return false;
    c->chain = chain;
    chain->depth++;
    colli_body_refresh(&c->body);
    return true;
}

static void leave_chain(colli_character *c) { c->chain->depth--, c->chain = NULL; }

/* The solid character that carries another solid one, or null. */
static colli_character *carrying_character(const colli_character *c)
{
    const collider *carrier = colli_world_find(c->body.world, c->carrier.id);
    return carrier && c->body.collider ? character_of(carrier) : NULL;
}

/* Does nothing if the character, or one that carries it, is in the middle of a move. An unmarked
 * one does not follow a character that carries it, or a placement far away would decide when it
 * does. */
static NO_INLINE void bring_up_to_date(colli_character *c, push_chain *chain)
{
    body *b = &c->body;
    if (is_up_to_date(c) || c->chain || !colli_update_carrier(c, chain)) return;
    if (is_up_to_date(c) || !join_chain(c, chain)) return; /* Its carrier may have updated it. */
    const vec3 position = b->position;
    colli_aabb bounds = {position, position};
    if (b->collider) bounds = b->world->colliders[slot_of(b->collider)].bounds;
    const bool marked = is_marked(c);
    colli_catch_up(c, 0, marked);
    if (marked) c->updated_in = b->world->update_round + 1;
    /* If it has moved, anyone who stood on it must catch up too. */
    if (b->collider && !v_equal(b->position, position)) colli_world_mark_near(b->world, &bounds);
    leave_chain(c);
}

bool colli_update_carrier(const colli_character *c, push_chain *chain)
{
    colli_character *carrier = carrying_character(c);
    if (!carrier || is_up_to_date(carrier)) return true;
    if (chain->depth < MAX_CHAIN_DEPTH) {
        chain->depth++;
        bring_up_to_date(carrier, chain);
        chain->depth--;
    }
    return is_up_to_date(carrier);
}

/* The loop ends because a character catches up once in a round, and only that marks others. */
void colli_update_crowd(colli_world *world)
{
    if (!world->marked_count) return;
    while (world->marked_count) {
        collider *next = &world->colliders[colli_world_next_marked(world)];
        if (next->needs_update && character_of(next))
            bring_up_to_date(character_of(next), &(push_chain){0, 0});
        next->needs_update = false;
    }
    world->update_round++;
}

void colli_sync_with_world(colli_character *c, bool always)
{
    if (c->chain) return;
    if (c->body.collider) colli_update_crowd(c->body.world);
    if (!c->body.collider || always || c->carrier.held) bring_up_to_date(c, &(push_chain){0, 0});
    colli_body_refresh(&c->body);
}

/* Has `other` catch up. If that does not move it, and it is weak enough, readies it for a push by
 * the displacement `push`, and returns true. */
static NO_INLINE bool begin_push(colli_character *c, colli_character *other, vec3 push,
                                 uint64_t strength, colli_plane *plane)
{
    body *b = &other->body;
    const vec3 before = b->position;
    c->body.position = v_add(c->body.walker.mover.origin, c->body.walker.mover.at);
    colli_publish_position(c);
    bring_up_to_date(other, c->chain);
    const bool has_own_ground = b->state.grounded && !carrying_character(other);
    const bool gives_way =
        b->options.strength < strength && !(strength == STRENGTH_CARRIED && has_own_ground);
    if (!gives_way || v_is_zero(push) || !v_equal(b->position, before)) return false;
    if (c->chain->pushes == MAX_PUSHES || !join_chain(other, c->chain)) return false;
    c->chain->pushes++;
    colli_body_begin_move(b, v_length(push), 0);
    if (!b->knows_contacts) colli_mover_find_contacts(&b->walker.mover);
    plane->normal = colli_unit(push);
    plane->offset = v_dot(plane->normal, b->walker.mover.at) + v_length(push);
    return true;
}

static NO_INLINE void end_push(colli_character *c, colli_character *other, uint64_t strength)
{
    const colli_character *its_carrier = carrying_character(other);
    const vec3 moved = v_sub(other->body.walker.mover.at, other->body.walker.path[0]);
    colli_end_move(other);
    leave_chain(other);
    /* A rider that is lifted ahead of its carrier must not be carried the same way again. */
    if (its_carrier == c || (its_carrier && strength == STRENGTH_CARRIED))
        carry_ahead(&other->carrier, moved);
}

/* The callees do the arithmetic, which keeps this frame small. A row has one for each character. */
bool colli_clear_way(body *b, const vec3 *move, uint64_t strength)
{
    if (!b->collider || b->character->is_isolated || !b->character->chain) return false;
    mover *m = &b->walker.mover;
    const uint64_t revision = b->world->revision;
    bool moved = false;
    for (const contact *t = m->contacts.list; t < m->contacts.list + m->contacts.count; t++) {
        colli_character *other = character_of(collider_of(b, t));
        const float depth = -v_dot(t->separation.normal, *move);
        if (!other || other->chain || depth <= 0) continue;
        if (strength < STRENGTH_CARRIED && is_floor(&b->walker, t)) continue;
        const uint64_t its_revision = collider_of(b, t)->revision;
        vec3 push = strength == STRENGTH_CARRIED ? *move : v_scale(t->separation.normal, -depth);
        if (depth <= SWEEP_TOLERANCE * m->skin) push = v_splat(0);
        /* Lift a load clear, or it may turn its carrier aside. Its own ride brings it back. */
        if (other->carrier.id == b->collider && strength >= STRENGTH_CARRIED)
            push = v_along(*move, t->separation.normal, -TOUCH_REACH * m->skin);
        colli_plane plane;
        if (begin_push(b->character, other, push, strength, &plane)) {
            colli_push(&other->body, &other->crush, &plane, 1, strength);
            end_push(b->character, other, strength);
        }
        moved |= collider_of(b, t)->revision != its_revision;
    }
    if (revision == b->world->revision) return false;
    colli_body_refresh(b);
    colli_mover_find_contacts(m);
    return moved;
}
