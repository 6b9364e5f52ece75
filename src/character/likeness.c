#include "character/likeness.h"

/* A placement counts as near within this many times the body's largest half size, plus its ride. */
#define NEAR_HALF_SIZES 8

/* A fingerprint is odd, and has OF_BODY set for a solid character. The last two stand in for one.
 */
enum { OF_BODY = 2, CARRIER_BY_KEY = 4, CARRIER_UNKNOWN = 8 };

static uint32_t hash_words(uint32_t hash, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, 4);
        hash = (hash ^ word) * 0x9e3779b1u;
        hash ^= hash >> 15;
    }
    return hash | 1;
}

uint32_t colli_hash_placement(const colli_transform *placement)
{
    return hash_words(0, placement, sizeof *placement);
}

/* Where a collider is and how large, or zero for a stale id. */
static uint32_t fingerprint(const colli_world *world, colli_id id)
{
    const collider *c = colli_world_find(world, id);
    if (!c) return 0;
    const uint32_t hash =
        hash_words(colli_hash_placement(&c->placement), &c->bounds, sizeof c->bounds);
    return c->is_body ? hash | OF_BODY : hash & ~(uint32_t)OF_BODY;
}

/* What a collider is, wherever it stands. A character may change its shape. */
static uint32_t kind_print(const colli_world *world, colli_id id)
{
    const collider *c = colli_world_find(world, id);
    if (!c || c->is_body) return c ? OF_BODY : 0;
    const colli_geometry *geometry = c->geometry;
    return geometry ? hash_words(0, &geometry->bounds, sizeof geometry->bounds)
                    : hash_words(c->shape_kind, &c->as.shape.half, sizeof(vec3));
}

bool colli_ignores_alike(const colli_world *world, colli_id id, const likeness *saved)
{
    return kind_print(world, id) == saved->ignored;
}

static uint32_t triggers_fingerprint(const colli_character *c)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < c->triggers.inside.count; i++)
        sum += fingerprint(c->body.world, c->triggers.inside.ids[i]);
    return sum;
}

typedef struct missed_search {
    visitor base;
    uint64_t since;
    uint32_t count, hash;
} missed_search;

static void count_missed(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    missed_search *search = (missed_search *)v;
    const history *h = &world->histories[slot];
    const uint32_t count = colli_movement_count(world, slot, search->since);
    (void)origin;
    for (uint32_t age = 0; age < count; age++) search->hash += colli_hash_placement(&h->from[age]);
    /* A teleport loses its riders even after the history has dropped it. */
    search->count +=
        count + (count && colli_history_time(world, slot, TIME_TELEPORTED) > search->since);
}

static missed_search find_missed(const colli_character *c, uint64_t since)
{
    const body *b = &c->body;
    const mover *m = &b->walker.mover;
    const collider *carrier = colli_world_find(b->world, c->carrier.id);
    const vec3 ride =
        carrier ? colli_carry(&c->carrier.placement, &carrier->placement, b->position, v_splat(0))
                : v_scale(c->flight.drift, c->order.dt);
    const float reach = NEAR_HALF_SIZES * v_largest(m->half) + v_l1_norm(ride);
    missed_search search = {colli_body_visitor(m, v_splat(0), v_splat(0), reach), since, 0, 0};
    colli_filter filter = b->options.filter;
    filter.accept = NULL; /* Its answers may change between a save and a restore. */
    world_view view = colli_world_view(b->world, &filter, false);
    view.trails = view.triggers = view.any_order = true;
    view.ignored = (uint32_t)b->collider;
    if (since < b->world->clock) colli_world_each(&view, b->position, &search.base, count_missed);
    if (carrier) count_missed(b->world, slot_of(c->carrier.id), b->position, &search.base);
    return search;
}

likeness colli_take_likeness(const colli_character *c)
{
    const colli_world *world = c->body.world;
    const collider *carrier = colli_world_find(world, c->carrier.id);
    const missed_search missed = find_missed(c, c->body.state.clock);
    likeness now = {0, triggers_fingerprint(c), kind_print(world, c->body.options.filter.ignore),
                    missed.count, missed.hash};
    if (carrier) now.carrier = carrier->key ? CARRIER_BY_KEY : fingerprint(world, c->carrier.id);
    if (carrier && c->carrier.awaited) now.carrier = c->carrier.awaited;
    return now;
}

likeness colli_guess_likeness(const colli_character *c)
{
    const body *b = &c->body;
    const collider *carrier = colli_world_find(b->world, c->carrier.id);
    likeness guess = {c->carrier.id ? CARRIER_UNKNOWN : 0, 0, 0, 0, 0};
    if (carrier && v_length(colli_carry(&c->carrier.placement, &carrier->placement, b->position,
                                        v_splat(0))) < rebase_distance(b))
        guess.carrier = fingerprint(b->world, c->carrier.id);
    return guess;
}

/* The latest time since which just the saved placements were made. If there is none, they belong to
 * another world or another history, and the character has missed nothing. */
static uint64_t find_clock(const colli_character *c, const likeness *saved)
{
    uint64_t early = 0, late = c->body.world->clock;
    if (!saved->missed_count) return late;
    while (early < late) {
        const uint64_t middle = late - (late - early) / 2;
        if (find_missed(c, middle).count >= saved->missed_count) early = middle;
        else late = middle - 1;
    }
    return find_missed(c, early).hash == saved->missed_hash ? early : c->body.world->clock;
}

/* Returns whether the carrier's id was right. */
static bool match_carrier(colli_character *c, uint32_t saved)
{
    body *b = &c->body;
    carrier_state *carrier = &c->carrier;
    const collider *named = colli_world_find(b->world, carrier->id);
    if (!saved ||
        (named && (saved == CARRIER_BY_KEY || saved == fingerprint(b->world, carrier->id))))
        return true;
    /* A solid character may be restored after the one that stands on it. */
    if (saved & OF_BODY && named && named->is_body && carrier->id != b->collider)
        carrier->awaited = saved;
    else colli_carrier_find_ground(carrier, b);
    return carrier->awaited != 0;
}

/* Returns whether the triggers' ids were right. */
static bool match_triggers(colli_character *c, uint32_t saved)
{
    id_set *inside = &c->triggers.inside;
    if (saved == triggers_fingerprint(c)) return true;
    /* One that can move may have moved off the character since, unless another has taken its place.
     */
    const id_set named = *inside;
    id_set entered, left;
    colli_body_begin_move(&c->body, 0, 0);
    colli_update_triggers(&c->triggers, &c->body, &entered, &left);
    bool were_right = true;
    for (uint32_t i = 0; i < left.count; i++) {
        const collider *trigger = colli_world_find(c->body.world, left.ids[i]);
        were_right &= trigger && is_trigger(trigger) &&
                      (trigger->key || (trigger->placed_at && !entered.count));
    }
    if (were_right) *inside = named;
    return were_right;
}

void colli_match_likeness(colli_character *c, const likeness *saved)
{
    const bool same_carrier = match_carrier(c, saved->carrier),
               same_triggers = match_triggers(c, saved->triggers);
    if (!same_carrier || !same_triggers)
        colli_report_footing(&c->reporter, &c->body, c->carrier.id);
    c->body.state.clock = find_clock(c, saved);
    c->restored_as = fingerprint(c->body.world, c->body.collider);
}
