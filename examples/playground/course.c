/* The built-in course. One starts at its south end, looking north along -z. */
#include "engine.h"

enum {
    GROUND = 0x8b9bb4,
    WALL = 0xc9d2e0,
    STAIR = 0xf0c987,
    RAMP = 0x9fd3a8,
    STEEP = 0xe89a8f,
    MOVER = 0x7fb2f0,
    CURIO = 0xc3aef0
};

static Prop *add_shape(Level *level, colli_shape shape, Vector at, uint32_t colour)
{
    colli_collider collider = {.shape = shape, .placement.position = at, .layers = LAYER_SOLID};
    return add_prop(level, &collider, colour);
}

/* A block, by the middle of its underside and its whole size. */
static Prop *add_block(Level *level, Vector foot, Vector size, float turn, uint32_t colour)
{
    colli_shape box = colli_shape_box(size.x / 2, size.y / 2, size.z / 2);
    check(colli_quat_from_axis_angle(&(Vector){0, 1, 0}, turn, &box.rotation), "turning a block");
    return add_shape(level, box, along(foot, (Vector){0, size.y, 0}, 0.5f), colour);
}

/* A wedge that rises northward to `top`, the middle of its high edge. */
static void add_ramp(Level *level, Vector top, float degrees, uint32_t colour)
{
    float run = top.y / tanf(degrees * 0.017453292f);
    Vector points[6] = {{-1, 0, 0},     {1, 0, 0},         {-1, -top.y, 0},
                        {1, -top.y, 0}, {-1, -top.y, run}, {1, -top.y, run}};
    add_shape(level, colli_shape_hull(points, 6, sizeof *points), top, colour);
}

static void add_yard(Level *level)
{
    add_block(level, (Vector){0, -1, 0}, (Vector){30, 1, 30}, 0, GROUND);
    for (int side = -1; side <= 1; side += 2) {
        float edge = 15.25f * (float)side;
        add_block(level, (Vector){edge, -1, 0}, (Vector){0.5f, 2.6f, 31}, 0, WALL);
        add_block(level, (Vector){0, -1, edge}, (Vector){30, 2.6f, 0.5f}, 0, WALL);
    }
}

/* A terrace, reached by stairs, two ramps and a lift. The third ramp is too steep. */
static void add_terrace(Level *level)
{
    add_block(level, (Vector){-3, 0, -8}, (Vector){16, 2.4f, 4}, 0, WALL);
    for (int step = 1; step <= 10; step++) {
        Vector foot = {0, 0, -6 + 0.4f * (10.5f - (float)step)};
        add_block(level, foot, (Vector){3, 0.24f * (float)step, 0.4f}, 0, STAIR);
    }
    add_ramp(level, (Vector){-3.5f, 2.4f, -6}, 20, RAMP);
    add_ramp(level, (Vector){-6.5f, 2.4f, -6}, 40, RAMP);
    add_ramp(level, (Vector){-9.5f, 2.4f, -6}, 55, STEEP);
    add_block(level, (Vector){3.6f, 0, -4.7f}, (Vector){2.4f, 0.2f, 2.4f}, 0, MOVER)->travel.y =
        2.2f;
}

/* A ferry crosses from the terrace to a tower with a trigger on top. */
static void add_tower(Level *level)
{
    add_block(level, (Vector){6.1f, 2.2f, -8}, (Vector){2, 0.2f, 2}, 0, MOVER)->travel.x = 3.8f;
    add_block(level, (Vector){12.5f, 0, -8}, (Vector){3, 2.4f, 4}, 0, WALL);
    colli_collider goal = {.shape = colli_shape_cylinder(1, 2),
                           .placement.position = {12.5f, 3.4f, -8},
                           .layers = LAYER_TRIGGER,
                           .flags = COLLI_COLLIDER_TRIGGER};
    add_prop(level, &goal, COLLI_COLOUR_TRIGGER);
}

static void add_obstacles(Level *level)
{
    /* A corner of 30 degrees. */
    add_block(level, (Vector){-11.7f, 0, 5}, (Vector){0.3f, 2, 5}, -0.2618f, WALL);
    add_block(level, (Vector){-10.3f, 0, 5}, (Vector){0.3f, 2, 5}, 0.2618f, WALL);
    /* A tunnel to crouch through. */
    add_block(level, (Vector){5, 0, 3}, (Vector){0.3f, 1.3f, 3}, 0, CURIO);
    add_block(level, (Vector){7, 0, 3}, (Vector){0.3f, 1.3f, 3}, 0, CURIO);
    add_block(level, (Vector){6, 1.3f, 3}, (Vector){2.3f, 0.2f, 3}, 0, CURIO);
    /* Kerbs on either side of the step height, and a crate to jump onto. */
    add_block(level, (Vector){-6.5f, 0, 5}, (Vector){1.5f, 0.3f, 1.5f}, 0, STAIR);
    add_block(level, (Vector){-4.5f, 0, 5}, (Vector){1.5f, 0.5f, 1.5f}, 0, STEEP);
    add_block(level, (Vector){-5.5f, 0, 8}, (Vector){1, 1, 1}, 0.5f, STAIR);
    /* A turntable, a wall that pushes, and round things. */
    add_shape(level, colli_shape_cylinder(2.2f, 0.3f), (Vector){11, 0.15f, 0}, MOVER)->spin = 0.9f;
    add_block(level, (Vector){9, 0, 9}, (Vector){0.4f, 2, 3}, 0, MOVER)->travel.x = 4;
    add_shape(level, colli_shape_ellipsoid(2, 0.7f, 1.5f), (Vector){-9, 0, 11}, CURIO);
    add_shape(level, colli_shape_cylinder(0.4f, 3), (Vector){-2.5f, 3.9f, -9}, CURIO);
}

void build_course(Level *level)
{
    add_yard(level);
    add_terrace(level);
    add_tower(level);
    add_obstacles(level);
    level->start = (Vector){0, 0.91f, 6};
    level->bottom = -20;
}
