#include "reference/world.h"

#include "support.h"

#include <stdlib.h>

typedef struct cell_range {
    int lo[3], hi[3];
} cell_range;

static cell_range cells_under(const world *w, vec lo, vec hi)
{
    vec a = scale(sub(lo, w->lo), 1 / w->cell_size), b = scale(sub(hi, w->lo), 1 / w->cell_size);
    const double from[3] = {a.x, a.y, a.z}, to[3] = {b.x, b.y, b.z};
    cell_range range;
    for (int i = 0; i < 3; i++) {
        range.lo[i] = (int)clamp(from[i], 0, w->cells[i] - 1);
        range.hi[i] = (int)clamp(to[i], 0, w->cells[i] - 1);
    }
    return range;
}

static size_t cell_index(const world *w, int x, int y, int z)
{
    int index = (z * w->cells[1] + y) * w->cells[0] + x;
    return (size_t)index;
}

/* One pass of a counting sort: counts each cell's triangles, or files them once there is room. */
static void file_triangles(world *w)
{
    for (uint32_t i = 0; i < w->triangle_count; i++) {
        const triangle *t = &w->triangles[i];
        cell_range r = cells_under(w, t->lo, t->hi);
        for (int z = r.lo[2]; z <= r.hi[2]; z++)
            for (int y = r.lo[1]; y <= r.hi[1]; y++)
                for (int x = r.lo[0]; x <= r.hi[0]; x++) {
                    vec middle = along(w->lo, (vec){x + 0.5, y + 0.5, z + 0.5}, w->cell_size);
                    if (fabs(triangle_height(t, middle)) > 0.87 * w->cell_size) continue;
                    uint32_t *start = &w->cell_start[cell_index(w, x, y, z)];
                    if (w->cell_triangles) w->cell_triangles[--*start] = i;
                    else ++*start;
                }
    }
}

static void build_grid(world *w)
{
    const double most_cells = 1e6;
    vec size = sub(w->hi, w->lo);
    double s = 1;
    while ((size.x / s + 1) * (size.y / s + 1) * (size.z / s + 1) > most_cells) s *= 1.25;
    w->cell_size = s;
    w->cells[0] = (int)(size.x / s) + 1;
    w->cells[1] = (int)(size.y / s) + 1;
    w->cells[2] = (int)(size.z / s) + 1;

    size_t cell_count = cell_index(w, 0, 0, w->cells[2]);
    w->cell_start = allocate(cell_count + 1, sizeof *w->cell_start);
    file_triangles(w);
    for (size_t i = 0; i < cell_count; i++) w->cell_start[i + 1] += w->cell_start[i];
    w->cell_triangles = allocate(w->cell_start[cell_count], sizeof *w->cell_triangles);
    file_triangles(w);
}

world world_make(const level *m)
{
    world w = {.triangles = allocate(m->triangle_count, sizeof *w.triangles),
               .triangle_count = m->triangle_count,
               .lo = splat(INFINITY),
               .hi = splat(-INFINITY),
               .seen_in = allocate(m->triangle_count, sizeof *w.seen_in),
               .found = allocate(m->triangle_count, sizeof(const triangle *))};
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        triangle t =
            triangle_make(level_corner(m, i, 0), level_corner(m, i, 1), level_corner(m, i, 2));
        w.triangles[i] = t;
        w.lo = lowest(w.lo, t.lo);
        w.hi = highest(w.hi, t.hi);
    }
    vec far = highest(w.hi, scale(w.lo, -1));
    float farthest = (float)greater(far.x, greater(far.y, far.z));
    w.grain = nextafterf(farthest, INFINITY) - farthest;
    build_grid(&w);
    return w;
}

void world_free(world *w)
{
    free(w->triangles);
    free(w->cell_start);
    free(w->cell_triangles);
    free(w->seen_in);
    free(w->found);
}

static bool bounds_overlap(const triangle *t, vec lo, vec hi)
{
    return t->lo.x <= hi.x && t->lo.y <= hi.y && t->lo.z <= hi.z && t->hi.x >= lo.x &&
           t->hi.y >= lo.y && t->hi.z >= lo.z;
}

/* The triangles in a box that the current query has not yet returned. */
static triangle_list gather(world *w, vec lo, vec hi)
{
    triangle_list list = {w->found, 0};
    cell_range r = cells_under(w, lo, hi);
    for (int z = r.lo[2]; z <= r.hi[2]; z++)
        for (int y = r.lo[1]; y <= r.hi[1]; y++) {
            uint32_t end = w->cell_start[cell_index(w, r.hi[0], y, z) + 1];
            for (uint32_t k = w->cell_start[cell_index(w, r.lo[0], y, z)]; k < end; k++) {
                uint32_t i = w->cell_triangles[k];
                if (w->seen_in[i] == w->query || !bounds_overlap(&w->triangles[i], lo, hi))
                    continue;
                w->seen_in[i] = w->query;
                list.at[list.count++] = &w->triangles[i];
            }
        }
    return list;
}

triangle_list world_near(world *w, const subject_shape *shape, vec centre, double margin)
{
    vec reach = add(from_floats(shape->half), splat(margin));
    w->query++;
    return gather(w, sub(centre, reach), add(centre, reach));
}

double world_clearance(world *w, const subject_shape *shape, vec centre, double limit)
{
    triangle_list near = world_near(w, shape, centre, limit);
    for (uint32_t i = 0; i < near.count; i++)
        limit = lesser(limit, triangle_clearance(near.at[i], shape, centre));
    return limit;
}

/* Follows a move a cell's length at a time. A null shape is a ray. */
static hit march(world *w, const subject_shape *shape, vec from, vec move, double depth,
                 faces which)
{
    vec reach = add(splat(1e-6), shape ? from_floats(shape->half) : splat(0));
    int pieces = (int)lesser(length(move) / w->cell_size, 1000) + 1;
    hit first = {NO_HIT, NULL};
    w->query++;
    for (double piece = 0; piece < pieces && first.fraction >= piece / pieces; piece++) {
        vec a = along(from, move, piece / pieces), b = along(from, move, (piece + 1) / pieces);
        triangle_list near = gather(w, sub(lowest(a, b), reach), add(highest(a, b), reach));
        for (uint32_t i = 0; i < near.count; i++) {
            const triangle *t = near.at[i];
            bool head_on = faces_toward(t, from) && dot(t->normal, move) < 0;
            if (which == BINDING_FACES && !head_on) continue;
            double fraction =
                shape ? triangle_sweep(t, shape, from, move, -depth) : triangle_ray(t, from, move);
            if (fraction < first.fraction) first = (hit){fraction, t};
        }
    }
    return first;
}

hit world_ray(world *w, vec from, vec move, faces which)
{
    return march(w, NULL, from, move, 0, which);
}

hit world_sweep(world *w, const subject_shape *shape, vec from, vec move, double depth)
{
    return march(w, shape, from, move, depth, BINDING_FACES);
}
