/* A level, a world and a character in one static buffer, for a board with no malloc. */
#include <colli/colli.h>
#include <stdio.h>

static unsigned char buffer[24 * 1024];

/* A floor, and a ramp that rises 1 m from x = 2 to x = 6. */
static const float corners[][3] = {{-4, 0, -4}, {-4, 0, 4}, {2, 0, 4},
                                   {2, 0, -4},  {6, 1, 4},  {6, 1, -4}};
static const uint16_t indices[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};

static colli_status walk_up_ramp(const colli_allocator *arena, float position[3])
{
    const colli_triangles triangles = {.vertices = corners,
                                       .vertex_count = 6,
                                       .indices = indices,
                                       .index_size = 2,
                                       .triangle_count = 4};
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const float velocity[3] = {2.5f, 0, 0};
    colli_geometry *level = NULL;
    colli_world *world = NULL;
    colli_character *walker = NULL;

    colli_status status = colli_mesh_create(&triangles, NULL, arena, &level);
    if (status >= 0)
        status = colli_world_create(&(colli_world_options){.capacity = 1}, arena, &world);
    if (status >= 0) status = colli_world_add(world, &(colli_collider){.geometry = level}, NULL);
    if (status >= 0) status = colli_character_create(world, &body, position, NULL, arena, &walker);
    /* From here on nothing is allocated. */
    for (int tick = 0; tick < 120 && status >= 0; tick++)
        status = colli_character_walk(walker, velocity, 0, 20, 1.0f / 60, 0, position);

    colli_character_destroy(walker);
    colli_world_destroy(world);
    colli_geometry_destroy(level);
    return status;
}

int main(void)
{
    colli_allocator arena;
    float position[3] = {0, 1, 0};
    size_t peak = 0;
    colli_status status = colli_arena_init(buffer, sizeof buffer, &arena);
    if (status >= 0) status = walk_up_ramp(&arena, position);
    if (status < 0) {
        printf("%s\n", colli_status_text(status));
        return 1;
    }
    colli_arena_usage(&arena, NULL, &peak);
    printf("at x = %.2f, y = %.2f, with %u of %u bytes\n", position[0], position[1], (unsigned)peak,
           (unsigned)sizeof buffer);
    return position[0] > 4.9f && position[1] > 1.6f ? 0 : 1;
}
