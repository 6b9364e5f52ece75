/* Running a query against many pieces, for either the best hit or a sorted list of hits. */
#ifndef COLLI_SRC_SEARCH_H
#define COLLI_SRC_SEARCH_H

#include "geometry/geometry.h"
#include "shape/query.h"

/* A visitor of a box that stands still, rounded outward, with no `meet` yet. */
static inline visitor box_visitor(colli_aabb box, vec3 origin, uint32_t skip_materials)
{
    vec3 low = v_sub(box.min, origin), high = v_sub(box.max, origin);
    vec3 half = v_along(v_scale(v_sub(high, low), 0.5f), v_max(v_abs(box.min), v_abs(box.max)),
                        2 * TOUCH_ROUNDING);
    return (visitor){
        .from = v_midpoint(low, high), .half = half, .limit = 1, .skip_materials = skip_materials};
}

/* The box in which a query can find something, with no `meet` yet. */
static inline visitor query_visitor(const query *q, const colli_filter *filter)
{
    visitor v = {.from = q->middle,
                 .move = q->move,
                 .half = q->half,
                 .limit = q->limit,
                 .skip_materials = filter->skip_materials,
                 .radius = q->body.radius};
    if (q->kind == QUERY_NEAR) {
        v.half = v_grow(v.half, q->limit);
        v.limit = 1;
    }
    return v;
}

/* ---- search.c ---- */

/* Finds the deepest piece that the query starts inside, or else the first or nearest piece. A tie
 * goes to the face that agrees best with the contact, and then to the lowest name, so the order of
 * the visit does not matter. `hit` and `rank` may be null. The hit's collider is that of the
 * piece_name. With a cast's hit, `rank` gets the fraction plus the finding's delay. */
colli_status colli_search_ranked(const obstacles *among, const query *q, const colli_filter *filter,
                                 colli_hit *hit, float *rank);

static inline colli_status colli_search(const obstacles *among, const query *q,
                                        const colli_filter *filter, colli_hit *hit)
{
    return colli_search_ranked(among, q, filter, hit, NULL);
}

void colli_report_piece(const query *q, const piece *p, const finding *found, colli_hit *hit);

/* ---- geometry_ray.c ---- */

/* A ray in the world's space at placed geometry. The hit may be null. */
colli_status colli_placed_ray(const colli_geometry *geometry, const frame *place,
                              const local_ray *ray, colli_hit *hit);

/* ---- hit_list.c ---- */

/* Keeps the first `capacity` hits, in sorted order, of all that are added. `count` counts all. */
typedef struct hit_list {
    colli_hit *hits;
    uint32_t capacity, count;
} hit_list;

void colli_hit_list_add(hit_list *list, const colli_hit *hit);

/* Puts the hits in order, and returns how many were added. */
colli_status colli_hit_list_finish(hit_list *list);

#endif
