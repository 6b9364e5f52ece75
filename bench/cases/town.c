/* A game's tick and its casts in a building: bare, with props and doors, and with a crowd too. */
#include "scenes/town.h"
#include "bench.h"

#define WALKERS 64
#define CASTS 512

enum { RAYS, SWEEPS };

typedef struct scene {
    const bench_level *level;
    bench_town *town;
    const subject_town *library;
    void *built;
    const town_cast *casts;
    uint32_t kind;
    colli_vec3 ends[WALKERS];
} scene;

static scene *make_scene(uint32_t rooms_a_side, town_setting setting, uint32_t walkers)
{
    scene *s = bench_allocate(1, sizeof *s);
    s->level = bench_level_rooms(rooms_a_side);
    s->town = bench_town_plan(&s->level->triangles, setting, walkers, 1);
    s->library = subject_describe_town();
    s->built = s->library->create(&s->town->plan);
    return s;
}

/* `size` is the setting, and `variant` the kind of cast. */
static void *create(const bench_case *self)
{
    scene *s = make_scene(2, (town_setting)self->size, WALKERS);
    s->kind = self->variant;
    s->casts =
        bench_town_casts(s->town, CASTS, s->kind == RAYS ? TOWN_RAY_LENGTH : TOWN_SWEEP_LENGTH);
    return s;
}

static uint32_t tick(void *context, uint32_t index)
{
    scene *s = context;
    bench_town_begin_tick(s->town, s->library, s->built);
    bench_town_play_tick(s->town, s->library, s->built, s->ends);
    bench_town_end_tick(s->town, s->ends);
    return index;
}

static uint32_t cast(void *context, uint32_t index)
{
    const scene *s = context;
    const town_cast *c = &s->casts[index % CASTS];
    return (uint32_t)(s->kind == RAYS ? s->library->ray : s->library->sweep)(s->built, c->from,
                                                                             c->move);
}

static colli_shape shape_of(const town_box *box)
{
    colli_shape shape = colli_shape_box(box->half[0], box->half[1], box->half[2]);
    shape.rotation = (colli_quat){0, box->rotation[1], 0, box->rotation[3]};
    return shape;
}

/* The walkers must make progress, and none may have its centre in a prop. */
static bool check_walkers(void *context)
{
    scene *s = context;
    const town_plan *plan = &s->town->plan;
    const colli_shape core = colli_shape_sphere(TOWN_RADIUS / 2);
    while (s->town->tick < 10) tick(s, 0);
    for (uint32_t i = plan->door_count; i < plan->box_count; i++) {
        const colli_shape prop = shape_of(&plan->boxes[i]);
        for (uint32_t k = 0; k < plan->walker_count; k++)
            if (colli_shape_overlap(&core, &s->ends[k], &prop, plan->boxes[i].centre, NULL))
                return false;
    }
    return bench_town_travel(s->town) > 0.5 && bench_town_travel(s->town) < 1.1;
}

static bool meets(const scene *s, const town_cast *c, const colli_shape *other, const float *at)
{
    const colli_shape body = colli_shape_capsule(TOWN_RADIUS, TOWN_HEIGHT);
    return BENCH_MUST(s->kind == RAYS
                          ? colli_shape_ray(other, at, c->from, c->move, NULL)
                          : colli_shape_sweep(&body, c->from, c->move, other, at, NULL, NULL));
}

/* The world agrees with asking the level, each box and each solid walker in turn. */
static bool check_casts(void *context)
{
    const scene *s = context;
    const town_plan *plan = &s->town->plan;
    const colli_shape body = colli_shape_capsule(TOWN_RADIUS, TOWN_HEIGHT);
    colli_geometry *mesh;
    BENCH_MUST(colli_mesh_create(&s->level->triangles, NULL, &bench_allocator, &mesh));
    for (uint32_t i = 0; i < 48; i++) {
        const town_cast *c = &s->casts[i];
        bool hit =
            BENCH_MUST(s->kind == RAYS
                           ? colli_geometry_ray(mesh, NULL, c->from, c->move, NULL, NULL)
                           : colli_geometry_sweep(mesh, NULL, &body, c->from, c->move, NULL, NULL));
        for (uint32_t k = 0; !hit && k < plan->box_count; k++) {
            const colli_shape box = shape_of(&plan->boxes[k]);
            hit = meets(s, c, &box, plan->boxes[k].centre);
        }
        for (uint32_t k = 0; !hit && plan->solid && k < plan->walker_count; k++)
            hit = meets(s, c, &body, plan->homes + 3 * k);
        if (hit != cast(context, i)) return false;
    }
    return true;
}

static void checksum(bench_hash *hash)
{
    scene *s = make_scene(1, TOWN_CROWD, 8);
    while (s->town->tick < 120) {
        tick(s, 0);
        for (uint32_t i = 0; i < s->town->plan.walker_count; i++) bench_hash_vec(hash, s->ends[i]);
    }
}

#define TICKS .create = create, .operate = tick, .check = check_walkers
#define CASTING .create = create, .operate = cast, .check = check_casts

static const bench_case cases[] = {
    {"town/tick-bare", "64 steps", TICKS, .size = TOWN_BARE},
    {"town/tick-props", "64 steps", "town/tick-bare", TICKS, .size = TOWN_PROPS},
    {"town/tick-crowd", "64 steps", "town/tick-bare", TICKS, .size = TOWN_CROWD,
     .budget = "townsfolk", .budget_items = WALKERS},
    {"town/ray-bare", "ray", CASTING, .size = TOWN_BARE},
    {"town/ray-crowd", "ray", "town/ray-bare", CASTING, .size = TOWN_CROWD},
    {"town/sweep-bare", "sweep", CASTING, .size = TOWN_BARE, .variant = SWEEPS},
    {"town/sweep-crowd", "sweep", "town/sweep-bare", CASTING, .size = TOWN_CROWD,
     .variant = SWEEPS},
};

BENCH_MODULE(town, cases, checksum);
