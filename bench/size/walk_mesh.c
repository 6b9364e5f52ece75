/* For ./dev size: a program that walks a character over a mesh. */
#include <colli/character.h>
#include <colli/mesh.h>

int main(void)
{
    const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    const colli_triangles ground = {.vertices = corners, .vertex_count = 3, .triangle_count = 1};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_vec3 start = {0, 1, 0}, velocity = {1, 0, 0};
    colli_geometry *mesh = NULL;
    colli_world *world = NULL;
    colli_character *walker = NULL;

    colli_mesh_create(&ground, NULL, NULL, &mesh);
    colli_world_create(NULL, NULL, &world);
    colli_world_add(world, &(colli_collider){.geometry = mesh}, NULL);
    colli_character_create(world, &body, &start, NULL, NULL, &walker);
    for (int tick = 0; tick < 60; tick++)
        colli_character_walk(walker, &velocity, 0, 9.8f, 1.0f / 60, 0, NULL);
    int landed = walker && (colli_character_get_report(walker)->flags & COLLI_ON_GROUND);

    colli_character_destroy(walker);
    colli_world_destroy(world);
    colli_geometry_destroy(mesh);
    return !landed;
}
