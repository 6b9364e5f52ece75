/* Which of two hits wins: the earlier, and then the deeper. If they are equal within rounding, the
 * hit whose face is more open to the cast wins, so a floor's top beats a side that its neighbour
 * hides. The lower name breaks any last tie, so the order of a visit never matters. */
#ifndef COLLI_SRC_ORDER_H
#define COLLI_SRC_ORDER_H

#include "geometry/geometry.h"

static inline bool name_precedes(const piece_name *a, const piece_name *b)
{
    if (a->collider != b->collider) return a->collider < b->collider;
    if (a->part != b->part) return a->part < b->part;
    int axis = a->cell[0] != b->cell[0] ? 0 : a->cell[1] != b->cell[1] ? 1 : 2;
    return a->cell[axis] < b->cell[axis];
}

/* Whether `a` wins. `lead` is positive if its face is the more open, and negative if b's is. */
static inline bool wins_tie(int32_t lead, const piece_name *a, const piece_name *b)
{
    return lead ? lead > 0 : name_precedes(a, b);
}

static inline piece_name hit_name(const colli_hit *hit)
{
    return (piece_name){.collider = (uint32_t)hit->collider,
                        .part = hit->part,
                        .cell = {hit->cell[0], hit->cell[1], hit->cell[2]}};
}

/* Orders by fraction, then by distance (negative for a depth), and then returns `by_name`. */
static inline bool time_precedes(float fraction, float distance, float other_fraction,
                                 float other_distance, bool by_name)
{
    if (f_differ(fraction, other_fraction)) return fraction < other_fraction;
    return f_differ(distance, other_distance) ? distance < other_distance : by_name;
}

static inline bool hit_precedes(const colli_hit *a, const colli_hit *b)
{
    const piece_name first = hit_name(a), second = hit_name(b);
    return time_precedes(a->fraction, a->distance, b->fraction, b->distance,
                         name_precedes(&first, &second));
}

#endif
