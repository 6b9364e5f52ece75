/* The public queries on geometry without a world. */
#include "geometry/search.h"

typedef struct geometry_setting {
    frame place;
    colli_filter filter;
} geometry_setting;

static colli_status read_setting(const colli_geometry *geometry, const colli_transform *placement,
                                 const colli_filter *filter, geometry_setting *setting)
{
    colli_aabb bounds;
    if (!geometry) return COLLI_ERROR_NULL;
    TRY(colli_read_frame(placement, &setting->place));
    if (!setting->place.plain) TRY(colli_place_bounds(&geometry->bounds, &setting->place, &bounds));
    return colli_read_filter(filter, &setting->filter);
}

static colli_status search_geometry(const colli_geometry *geometry,
                                    const colli_transform *placement, const query *q,
                                    const colli_filter *filter, colli_hit *hit)
{
    static const geometry_setting usual = {
        {{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {1, 1, 1}, true}, {.layers = UINT32_MAX}};
    geometry_setting given;
    const geometry_setting *setting = geometry && !placement && !filter ? &usual : &given;
    if (setting == &given) TRY(read_setting(geometry, placement, filter, &given));
    placed_geometry placed = colli_placed_geometry(geometry, &setting->place);
    return colli_search(&placed.base, q, &setting->filter, hit);
}

colli_status colli_geometry_ray(const colli_geometry *geometry, const colli_transform *placement,
                                colli_vec3_in from, colli_vec3_in move, const colli_filter *filter,
                                colli_hit *hit)
{
    local_ray ray = {.limit = 1};
    TRY(read_ray_vectors(from, move, &ray.from, &ray.move));
    if (geometry && geometry->type->ray && !placement && !filter)
        return geometry->type->ray(geometry, &ray, hit);
    geometry_setting setting;
    TRY(read_setting(geometry, placement, filter, &setting));
    ray.skip_materials = setting.filter.skip_materials;
    return colli_placed_ray(geometry, &setting.place, &ray, hit);
}

colli_status colli_geometry_sweep(const colli_geometry *geometry, const colli_transform *placement,
                                  const colli_shape *shape, colli_vec3_in from, colli_vec3_in move,
                                  const colli_filter *filter, colli_hit *hit)
{
    query q;
    TRY(colli_read_sweep(shape, from, move, &q));
    return search_geometry(geometry, placement, &q, filter, hit);
}

colli_status colli_geometry_closest(const colli_geometry *geometry,
                                    const colli_transform *placement, const colli_shape *shape,
                                    colli_vec3_in position, float reach, const colli_filter *filter,
                                    colli_hit *hit)
{
    query q;
    TRY(colli_read_closest(shape, position, reach, &q));
    return search_geometry(geometry, placement, &q, filter, hit);
}

typedef struct part_lister {
    visitor base;
    const query *q;
    hit_list list;
    bool any;
} part_lister;

static void list_part(visitor *v, piece *p)
{
    part_lister *lister = (part_lister *)v;
    finding found = lister->q->test(lister->q, &p->solid, lister->q->limit);
    if (!found.status) return;
    colli_hit hit = {0};
    if (lister->list.capacity) colli_report_piece(lister->q, p, &found, &hit);
    colli_hit_list_add(&lister->list, &hit);
    if (lister->any) v->limit = -1;
}

colli_status colli_geometry_overlap(const colli_geometry *geometry,
                                    const colli_transform *placement, const colli_shape *shape,
                                    colli_vec3_in position, const colli_filter *filter,
                                    colli_hit *hits, uint32_t capacity)
{
    query q;
    geometry_setting setting;
    TRY(colli_read_overlap(shape, position, &q));
    TRY(read_setting(geometry, placement, filter, &setting));
    if (capacity && !hits) return COLLI_ERROR_NULL;
    part_lister lister = {.base = query_visitor(&q, &setting.filter),
                          .q = &q,
                          .list = {hits, capacity, 0},
                          .any = setting.filter.flags & COLLI_FILTER_ANY};
    lister.base.meet = list_part;
    colli_geometry_visit(geometry, &setting.place, q.origin, &lister.base);
    return colli_hit_list_finish(&lister.list);
}
