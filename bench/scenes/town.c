#include "scenes/town.h"

#include <math.h>

#define FLOOR_A_PROP 8.0f /* square metres */
#define FLOOR_A_WALKER 12.0f
#define MOST_BOXES 2048u
#define FEWEST_WALKERS 16u
#define BOXES_A_DOOR 8
#define ROAMING 6.0f /* A walker farther than this from home turns back. */
#define PI 3.14159265f

static const colli_vec3 up = {0, 1, 0};

static float length_of(colli_vec3 v) { return sqrtf(colli_vec3_dot(v, v)); }

static colli_vec3 corner_of(const town_plan *plan, uint32_t triangle, uint32_t corner)
{
    const float *p = plan->xyz + 3 * plan->indices[3 * triangle + corner];
    return colli_vec3_make(p[0], p[1], p[2]);
}

static float measure_floors(bench_town *t)
{
    float sum = 0;
    t->floor_so_far = bench_allocate(t->plan.triangle_count, sizeof *t->floor_so_far);
    for (uint32_t i = 0; i < t->plan.triangle_count; i++) {
        colli_vec3 a = corner_of(&t->plan, i, 0);
        colli_vec3 normal = colli_vec3_cross(colli_vec3_sub(corner_of(&t->plan, i, 1), a),
                                             colli_vec3_sub(corner_of(&t->plan, i, 2), a));
        if (normal.y > 0.9f * length_of(normal)) sum += length_of(normal) / 2;
        t->floor_so_far[i] = sum;
    }
    return sum;
}

static colli_vec3 point_on_floor(bench_town *t)
{
    uint32_t low = 0, high = t->plan.triangle_count - 1;
    float wanted = bench_between(&t->rng, 0, t->floor_so_far[high]);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (t->floor_so_far[middle] > wanted) high = middle;
        else low = middle + 1;
    }
    float u = sqrtf(bench_between(&t->rng, 0, 1));
    float v = bench_between(&t->rng, 0, 1);
    colli_vec3 a = corner_of(&t->plan, low, 0), b = corner_of(&t->plan, low, 1);
    return colli_vec3_along(colli_vec3_along(a, colli_vec3_sub(b, a), u),
                            colli_vec3_sub(corner_of(&t->plan, low, 2), b), u * v);
}

/* Picks a place away from the earlier ones: props come first, and then walkers. After 100 tries it
 * accepts a crowded place. */
static colli_vec3 take_place(bench_town *t, uint32_t index)
{
    for (int tries = 0;; tries++) {
        colli_vec3 at = t->places[index] = point_on_floor(t);
        uint32_t i = 0;
        for (; i < index; i++) {
            colli_vec3 apart = colli_vec3_sub(at, t->places[i]);
            if (colli_vec3_dot(apart, apart) < (i < t->plan.box_count ? 1.6f * 1.6f : 1)) break;
        }
        if (i == index || tries == 100) return at;
    }
}

static colli_quat turn_about_up(float radians)
{
    colli_quat turn;
    BENCH_MUST(colli_quat_from_axis_angle(&up, radians, &turn));
    return turn;
}

static town_box make_box(colli_vec3 centre, colli_vec3 half, colli_quat turn)
{
    return (town_box){
        {centre.x, centre.y, centre.z}, {half.x, half.y, half.z}, {turn.x, turn.y, turn.z, turn.w}};
}

/* A door swings a radian each way about its hinge. The sine for that comes from a quaternion, whose
 * y is the sine of half its angle. */
static town_box door_now(const bench_town *t, uint32_t door)
{
    const colli_vec3 half = {0.6f, 1.05f, 0.04f};
    float swing = turn_about_up(2 * ((float)(t->tick % 377) * TOWN_TICK + (float)door)).y;
    colli_quat q = turn_about_up(2.4f * (float)door + swing);
    colli_vec3 offset = {half.x * (1 - 2 * q.y * q.y), 1.1f, -half.x * 2 * q.y * q.w};
    return make_box(colli_vec3_add(t->places[door], offset), half, q);
}

static void add_boxes(bench_town *t)
{
    const colli_aabb halves = {{0.1f, 0.1f, 0.1f}, {0.6f, 0.6f, 0.6f}};
    t->plan.boxes = t->boxes = bench_allocate(t->plan.box_count, sizeof *t->boxes);
    for (uint32_t i = 0; i < t->plan.box_count; i++) {
        colli_vec3 place = take_place(t, i);
        colli_vec3 half = bench_point_in(&t->rng, halves);
        colli_quat turn = turn_about_up(bench_between(&t->rng, 0, 2 * PI));
        t->boxes[i] = i < t->plan.door_count
                          ? door_now(t, i)
                          : make_box(colli_vec3_along(place, up, half.y), half, turn);
    }
}

static void add_walkers(bench_town *t)
{
    t->walkers = bench_allocate(t->plan.walker_count, sizeof *t->walkers);
    t->homes = bench_allocate(t->plan.walker_count, sizeof *t->homes);
    t->plan.homes = &t->homes->x;
    for (uint32_t i = 0; i < t->plan.walker_count; i++) {
        colli_vec3 place = take_place(t, t->plan.box_count + i);
        t->walkers[i].at = t->homes[i] = colli_vec3_along(place, up, TOWN_HEIGHT / 2 + 0.1f);
        t->walkers[i].velocity = colli_vec3_scale(bench_level_direction(&t->rng), TOWN_SPEED);
    }
}

static uint32_t count_between(float wanted, uint32_t fewest, uint32_t most)
{
    return wanted > (float)most || fewest > most ? most
           : wanted < (float)fewest              ? fewest
                                                 : (uint32_t)wanted;
}

bench_town *bench_town_plan(const colli_triangles *level, town_setting setting,
                            uint32_t most_walkers, uint32_t seed)
{
    bench_town *t = bench_allocate(1, sizeof *t);
    t->rng.state = seed;
    t->plan = (town_plan){.xyz = level->vertices,
                          .indices = level->indices,
                          .vertex_count = level->vertex_count,
                          .triangle_count = level->triangle_count,
                          .solid = setting == TOWN_CROWD};
    float floor_area = measure_floors(t);
    if (floor_area == 0) return NULL;
    if (setting != TOWN_BARE)
        t->plan.box_count = count_between(floor_area / FLOOR_A_PROP, 1, MOST_BOXES);
    t->plan.door_count = (t->plan.box_count + BOXES_A_DOOR - 1) / BOXES_A_DOOR;
    t->plan.walker_count = count_between(floor_area / FLOOR_A_WALKER, FEWEST_WALKERS, most_walkers);
    t->places = bench_allocate(t->plan.box_count + t->plan.walker_count, sizeof *t->places);
    add_boxes(t);
    add_walkers(t);
    return t;
}

town_cast *bench_town_casts(bench_town *t, uint32_t count, float length)
{
    town_cast *casts = bench_allocate(count, sizeof *casts);
    for (town_cast *c = casts; c < casts + count; c++) {
        colli_vec3 from = colli_vec3_along(point_on_floor(t), up, TOWN_HEIGHT + 0.5f);
        colli_vec3 move = colli_vec3_scale(bench_direction(&t->rng), length);
        *c = (town_cast){{from.x, from.y, from.z}, {move.x, move.y, move.z}};
    }
    return casts;
}

/* The numbers drawn do not depend on where a library has put the walkers. */
void bench_town_begin_tick(bench_town *t, const subject_town *library, void *town)
{
    t->tick++;
    for (uint32_t i = 0; i < t->plan.door_count; i++) t->boxes[i] = door_now(t, i);
    for (uint32_t i = 0; i < t->plan.walker_count; i++) {
        town_walker *w = &t->walkers[i];
        if (w->at.y < t->homes[i].y - ROAMING) {
            w->at = t->homes[i];
            library->place_walker(town, i, t->plan.homes + 3 * i);
        }
        if (bench_below(&t->rng, 50)) continue;
        colli_vec3 whim = bench_level_direction(&t->rng), home = colli_vec3_sub(t->homes[i], w->at);
        home.y = 0;
        colli_vec3 way = length_of(home) > ROAMING ? home : whim;
        w->velocity = colli_vec3_scale(way, TOWN_SPEED / length_of(way));
    }
}

void bench_town_play_tick(const bench_town *t, const subject_town *library, void *town,
                          colli_vec3 *ends)
{
    for (uint32_t i = 0; i < t->plan.door_count; i++) library->move_door(town, i, &t->boxes[i]);
    for (uint32_t i = 0; i < t->plan.walker_count; i++)
        library->walk(town, i, (const float *)&t->walkers[i].velocity, (float *)&ends[i]);
}

void bench_town_end_tick(bench_town *t, const colli_vec3 *ends)
{
    for (uint32_t i = 0; i < t->plan.walker_count; i++) {
        town_walker *w = &t->walkers[i];
        t->travel += colli_vec3_dot(colli_vec3_sub(ends[i], w->at), w->velocity) / TOWN_SPEED;
        w->at = ends[i];
    }
}

double bench_town_travel(const bench_town *t)
{
    return t->travel / ((double)t->tick * t->plan.walker_count * TOWN_SPEED * TOWN_TICK);
}
