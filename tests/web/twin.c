/* Plays the game of package/game.js in C, from the same numbers on stdin, and prints its checksum.
 */
#include <colli/colli.h>
#include <stdio.h>
#include <string.h>

enum { CORNERS = 6 * 16 * 16, WALKERS = 6, TICKS = 600 };

static uint32_t checksum = 2166136261u;

static void add_vector(colli_vec3 v)
{
    uint32_t words[3];
    memcpy(words, &v, sizeof words);
    for (int i = 0; i < 3; i++) checksum = (checksum ^ words[i]) * 16777619u;
}

static void add_hit(colli_status status, const colli_hit *hit)
{
    if (status <= 0) return;
    add_vector(hit->point);
    add_vector(hit->normal);
}

static colli_vec3 next_vector(void)
{
    colli_vec3 v = {0, 0, 0};
    if (fread(&v, sizeof v, 1, stdin) != 1) checksum = 0;
    return v;
}

int main(void)
{
    static colli_vec3 corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) corners[i] = next_vector();
    const colli_triangles triangles = {
        .vertices = corners, .vertex_count = CORNERS, .triangle_count = CORNERS / 3};
    const colli_shape bodies[] = {colli_shape_capsule(0.25f, 1.75f),
                                  colli_shape_box(0.25f, 1, 0.25f), colli_shape_cylinder(0.5f, 1)};
    colli_geometry *level;
    colli_world *world;
    colli_id raft;
    colli_character *walkers[WALKERS];
    if (colli_mesh_create(&triangles, NULL, NULL, &level) < 0 ||
        colli_world_create(NULL, NULL, &world) < 0 ||
        colli_world_add(world, &(colli_collider){.geometry = level}, NULL) < 0 ||
        colli_world_add(world, &(colli_collider){.shape = colli_shape_box(2, 0.5f, 2)}, &raft) < 0)
        return 1;
    for (int i = 0; i < WALKERS; i++) {
        colli_vec3 start = next_vector();
        const colli_character_options solid = {.layers = 2};
        if (colli_character_create(world, &bodies[i % 3], &start, &solid, NULL, &walkers[i]) < 0)
            return 1;
    }

    for (int tick = 0; tick < TICKS; tick++) {
        colli_world_move(world, raft, &(colli_transform){.position = next_vector()});
        for (int i = 0; i < WALKERS; i++) {
            colli_vec3 velocity = next_vector(), at;
            colli_hit hit;
            colli_character_walk(walkers[i], &velocity, tick % 90 ? 0 : 5, 20, 1.0f / 64, 0, &at);
            add_vector(at);
            const colli_filter level_only = {.layers = 1};
            add_hit(colli_world_ray(world, &at, &velocity, &level_only, &hit), &hit);
            add_hit(colli_world_sweep(world, bodies, &at, &velocity, &level_only, &hit), &hit);
        }
    }
    printf("%lu\n", (unsigned long)checksum);
    return 0;
}
