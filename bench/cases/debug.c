/* Drawing the part of a level that is near a player, compared with drawing all of it. */
#include "bench.h"

typedef struct scene {
    const bench_level *level;
    colli_geometry *mesh;
    float reach;
    uint32_t drawn;
} scene;

static void *create(const bench_case *self)
{
    scene *s = bench_allocate(1, sizeof *s);
    s->level = bench_level_rooms(4);
    s->reach = (float)self->size;
    BENCH_MUST(colli_mesh_create(&s->level->triangles, NULL, &bench_allocator, &s->mesh));
    return s;
}

static void count_triangle(void *user, const colli_vec3 *corners, uint32_t colour)
{
    (void)corners;
    (void)colour;
    ((scene *)user)->drawn++;
}

static uint32_t draw(void *user, uint32_t index)
{
    scene *s = user;
    const colli_vec3 spot = s->level->spawns[index % BENCH_SPAWNS],
                     reach = {s->reach, s->reach, s->reach};
    const colli_aabb region = {colli_vec3_sub(spot, reach), colli_vec3_add(spot, reach)};
    const colli_pen pen = {
        .triangle = count_triangle, .user = s, .region = s->reach > 0 ? &region : NULL};
    s->drawn = 0;
    BENCH_MUST(colli_debug_geometry(s->mesh, NULL, &pen));
    return s->drawn;
}

static bool check(void *user)
{
    const scene *s = user;
    uint32_t drawn = draw(user, 0), all = s->level->triangles.triangle_count;
    return s->reach > 0 ? drawn > 0 && drawn < all / 4 : drawn == all;
}

static const bench_case cases[] = {
    {.name = "debug/near",
     .unit = "frame",
     .baseline = "debug/whole",
     .create = create,
     .operate = draw,
     .check = check,
     .size = 3},
    {.name = "debug/whole", .unit = "frame", .create = create, .operate = draw, .check = check},
};

BENCH_MODULE(debug, cases, NULL);
