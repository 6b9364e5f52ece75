/* A player in a world of blocks: walks up a slab and a stair, digs a hole and falls into it, and
 * may not build a block where they stand. No edit is ever announced to colli. */
#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>

enum { AIR, SLAB, STAIR, WATER, STONE };
enum { WIDTH = 16, HEIGHT = 8, DEPTH = 8 };

static uint8_t cells[DEPTH][HEIGHT][WIDTH];

static void expect(int outcome, const char *what)
{
    printf("%s: %s\n", outcome ? "ok" : "WRONG", what);
    if (!outcome) exit(EXIT_FAILURE);
}

static void must(colli_status status)
{
    if (status < 0) expect(0, colli_status_text(status));
}

/* Ground up to y = 2. Along x: a slab, a block, a stair, and then a terrace at y = 4. */
static colli_geometry *make_land(void)
{
    for (int z = 0; z < DEPTH; z++) {
        for (int x = 0; x < WIDTH; x++)
            for (int y = 0; y < (x < 5 ? 2 : x < 8 ? 3 : 4); y++) cells[z][y][x] = STONE;
        cells[z][2][2] = WATER;
        cells[z][2][4] = SLAB;
        cells[z][3][7] = STAIR;
    }
    static const colli_aabb steps[2] = {{{0, 0, 0}, {1, 0.5f, 1}}, {{0.5f, 0.5f, 0}, {1, 1, 1}}};
    const colli_block blocks[] = {[SLAB] = {.boxes = steps, .box_count = 1},
                                  [STAIR] = {.boxes = steps, .box_count = 2},
                                  [WATER] = {.box_count = 0}}; /* stone, past the end, is whole */
    colli_voxels voxels = {.cells = cells, .size = {WIDTH, HEIGHT, DEPTH}};
    colli_voxels_options options = {.blocks = blocks, .block_count = WATER + 1};
    colli_geometry *land = NULL;
    must(colli_voxels_create(&voxels, &options, NULL, &land));
    return land;
}

static void walk(colli_character *player, float speed, int ticks, colli_vec3 *position)
{
    colli_vec3 velocity = {speed, 0, 0};
    while (ticks--) must(colli_character_walk(player, &velocity, 0, 20, 1.0f / 60, 0, position));
}

static int stands_at(colli_vec3 position, float height)
{
    return position.y - 0.9f > height - 0.001f && position.y - 0.9f < height + 0.02f;
}

int main(void)
{
    colli_geometry *land = make_land();
    colli_world *world = NULL;
    must(colli_world_create(NULL, NULL, &world));
    must(colli_world_add(world, &(colli_collider){.geometry = land}, NULL));

    colli_shape body = colli_shape_box(0.3f, 0.9f, 0.3f);
    colli_vec3 position = {0.5f, 3, 4.5f};
    colli_character_options options = {.step_height = 0.6f};
    colli_character *player = NULL;
    must(colli_character_create(world, &body, &position, &options, NULL, &player));
    while (position.x < 10.45f && position.y > 0) {
        float before = position.x;
        walk(player, 4, 1, &position);
        if (position.x <= before) break;
    }
    expect(stands_at(position, 4), "waded through water, and climbed a slab and a stair");

    colli_vec3 look = {2, -2, 0};
    colli_hit hit;
    must(colli_world_ray(world, &position, &look, NULL, &hit));
    expect(hit.cell[0] == 11 && hit.cell[1] == 3 && hit.surface_normal.y == 1,
           "looked at the top face of the next block");

    /* A new block goes in the cell that the face looks into. */
    int32_t ahead[3] = {hit.cell[0] + (int32_t)hit.surface_normal.x,
                        hit.cell[1] + (int32_t)hit.surface_normal.y,
                        hit.cell[2] + (int32_t)hit.surface_normal.z};
    int32_t here[3] = {10, 4, 4};
    expect(colli_voxels_would_overlap(land, NULL, here, STONE, &body, &position) == COLLI_HIT,
           "may not build inside the body");
    expect(colli_voxels_would_overlap(land, NULL, ahead, STONE, &body, &position) == COLLI_MISS,
           "may build on that face");
    cells[ahead[2]][ahead[1]][ahead[0]] = STONE;
    walk(player, 4, 60, &position);
    expect(position.x > 10.68f && position.x <= 10.7f, "was stopped by the new block");

    cells[4][3][10] = cells[4][2][10] = AIR;
    walk(player, 0, 60, &position);
    expect(stands_at(position, 2), "dug two blocks down, and fell in");

    colli_character_destroy(player);
    colli_world_destroy(world);
    colli_geometry_destroy(land);
    return EXIT_SUCCESS;
}
