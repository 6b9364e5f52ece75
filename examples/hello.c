/* Walks a character over a floor into a wall, and prints where it stops. */
#include <colli/colli.h>
#include <stdio.h>

int main(void)
{
    const float xyz[] = {-9, 0, -9, -9, 0, 9, 5, 0, 9, 5, 0, -9, 5, 3, 9, 5, 3, -9};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5}; /* a floor and a wall */
    colli_triangles triangles = {
        .vertices = xyz, .vertex_count = 6, .indices = indices, .triangle_count = 4};
    colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    float position[3] = {0, 1, 0}, velocity[3] = {4, 0, 0};

    colli_geometry *level;
    colli_world *world;
    colli_character *player;
    if (colli_mesh_create(&triangles, NULL, NULL, &level) < 0 ||
        colli_world_create(NULL, NULL, &world) < 0 ||
        colli_world_add(world, &(colli_collider){.geometry = level}, NULL) < 0 ||
        colli_character_create(world, &body, position, NULL, NULL, &player) < 0)
        return 1;

    for (int tick = 0; tick < 120; tick++) /* no jump, gravity 20, 60 ticks a second */
        colli_character_walk(player, velocity, 0, 20, 1.0f / 60, 0, position);
    printf("stopped at x = %.1f, y = %.1f\n", position[0], position[1]);

    colli_character_destroy(player);
    colli_world_destroy(world);
    colli_geometry_destroy(level);
    return position[0] > 4.68f && position[0] <= 4.7f ? 0 : 1;
}
