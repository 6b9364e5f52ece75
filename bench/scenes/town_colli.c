/* colli behind the interface of subject_town.h, through the calls that a game would use. */
#include "scenes/scenes.h"
#include "subject_town.h"

enum { WALKERS_LAYER = 2 };

typedef struct town {
    colli_world *world;
    colli_shape body;
    colli_id *boxes;
    colli_character **walkers;
} town;

static colli_transform placement_of(const town_box *box)
{
    const float *at = box->centre, *turn = box->rotation;
    return (colli_transform){.position = {at[0], at[1], at[2]},
                             .rotation = {turn[0], turn[1], turn[2], turn[3]}};
}

static void *create(const town_plan *plan)
{
    const colli_triangles triangles = {.vertices = plan->xyz,
                                       .vertex_count = plan->vertex_count,
                                       .indices = plan->indices,
                                       .triangle_count = plan->triangle_count};
    const colli_character_options options = {.step_height = TOWN_STEP_HEIGHT,
                                             .layers = plan->solid ? WALKERS_LAYER : 0};
    town *t = bench_allocate(1, sizeof *t);
    t->body = colli_shape_capsule(TOWN_RADIUS, TOWN_HEIGHT);
    t->boxes = bench_allocate(plan->box_count, sizeof *t->boxes);
    t->walkers = bench_allocate(plan->walker_count, sizeof(colli_character *));
    colli_geometry *level;
    BENCH_MUST(colli_mesh_create(&triangles, NULL, &bench_allocator, &level));
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &t->world));
    BENCH_MUST(colli_world_add(t->world, &(colli_collider){.geometry = level}, NULL));
    for (uint32_t i = 0; i < plan->box_count; i++) {
        const float *half = plan->boxes[i].half;
        colli_collider box = {.shape = colli_shape_box(half[0], half[1], half[2]),
                              .placement = placement_of(&plan->boxes[i])};
        BENCH_MUST(colli_world_add(t->world, &box, &t->boxes[i]));
    }
    for (uint32_t i = 0; i < plan->walker_count; i++)
        BENCH_MUST(colli_character_create(t->world, &t->body, plan->homes + 3 * i, &options,
                                          &bench_allocator, &t->walkers[i]));
    return t;
}

static void destroy(void *handle)
{
    (void)handle;
    bench_memory_reset();
}

static void move_door(void *handle, uint32_t door, const town_box *box)
{
    const town *t = handle;
    colli_transform placement = placement_of(box);
    BENCH_MUST(colli_world_move(t->world, t->boxes[door], &placement));
}

/* If there is no room at home, it tries again at the next tick. */
static void place_walker(void *handle, uint32_t walker, const float centre[3])
{
    colli_character_teleport(((town *)handle)->walkers[walker], centre);
}

static void walk(void *handle, uint32_t walker, const float velocity[3], float centre[3])
{
    colli_character *character = ((town *)handle)->walkers[walker];
    BENCH_MUST(colli_character_walk(character, velocity, 0, TOWN_GRAVITY, TOWN_TICK, 0, centre));
}

static int ray(void *handle, const float from[3], const float move[3])
{
    colli_hit hit;
    return BENCH_MUST(colli_world_ray(((town *)handle)->world, from, move, NULL, &hit)) > 0;
}

static int sweep(void *handle, const float from[3], const float move[3])
{
    const town *t = handle;
    colli_hit hit;
    return BENCH_MUST(colli_world_sweep(t->world, &t->body, from, move, NULL, &hit)) > 0;
}

const subject_town *subject_describe_town(void)
{
    static const subject_town colli = {.create = create,
                                       .destroy = destroy,
                                       .move_door = move_door,
                                       .place_walker = place_walker,
                                       .walk = walk,
                                       .ray = ray,
                                       .sweep = sweep};
    return &colli;
}
