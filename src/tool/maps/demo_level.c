/* The built-in level, in Quake's units with Z up. */
#include "tool/levels/level.h"

#define YARD 384.0f /* from the middle to a wall */

typedef struct demo_builder {
    map made;
    float scale;
} demo_builder;

/* Clips the latest brush by a plane through a point, keeping what is behind the plane. */
static void cut(demo_builder *w, colli_vec3 normal, colli_vec3 through)
{
    PUSH(w->made.planes, (colli_plane){normal, w->scale * colli_vec3_dot(normal, through)});
    w->made.brushes.items[w->made.brushes.count - 1].plane_count++;
}

static colli_brush *add_block(demo_builder *w, colli_vec3 min, colli_vec3 max)
{
    static const colli_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    map *m = &w->made;
    PUSH(m->sources, (map_brush_source){.first_plane = m->planes.count});
    PUSH(m->brushes, (colli_brush){.contents = COLLI_CONTENTS_SOLID});
    for (int i = 0; i < 3; i++) {
        cut(w, axes[i], max);
        cut(w, colli_vec3_scale(axes[i], -1), min);
    }
    return &m->brushes.items[m->brushes.count - 1];
}

#define AT colli_vec3_make

static void add_yard(demo_builder *w)
{
    for (int tile = 0; tile < 16; tile++) {
        int column = tile % 4, row = tile / 4;
        float x = YARD / 2 * (float)(column - 2), y = YARD / 2 * (float)(row - 2);
        add_block(w, AT(x, y, -64), AT(x + YARD / 2, y + YARD / 2, tile == 5 ? -8 : 0));
    }
    add_block(w, AT(-YARD / 2, -YARD / 2, -8), AT(0, 0, -2))->contents = COLLI_CONTENTS_WATER;
    add_block(w, AT(-YARD - 16, -YARD - 16, -64), AT(-YARD, YARD + 16, 192));
    add_block(w, AT(YARD, -YARD - 16, -64), AT(YARD + 16, YARD + 16, 192));
    add_block(w, AT(-YARD, -YARD - 16, -64), AT(YARD, -YARD, 192));
    add_block(w, AT(-YARD, YARD, -64), AT(YARD, YARD + 16, 192));
}

/* A terrace along one wall, with stairs, a ramp, and a slope that is too steep. */
static void add_terrace(demo_builder *w)
{
    add_block(w, AT(-YARD, 256, 0), AT(YARD, YARD, 64));
    for (int step = 1; step < 8; step++) {
        float rise = 8 * (float)step;
        add_block(w, AT(-320, 128 + 2 * rise, 0), AT(-192, 144 + 2 * rise, rise));
    }
    add_block(w, AT(-64, 128, 0), AT(64, 256, 64));
    cut(w, AT(0, -1, 2), AT(0, 128, 0));
    add_block(w, AT(192, 224, 0), AT(320, 256, 64));
    cut(w, AT(0, -2, 1), AT(0, 224, 0));
}

/* Eight-sided pillars under a low roof, a mound, and a wedge that makes a sharp corner. */
static void add_obstacles(demo_builder *w)
{
    for (int pillar = 0; pillar < 4; pillar++) {
        float x = pillar & 1 ? 288 : 128, y = pillar & 2 ? 64 : -96;
        add_block(w, AT(x - 16, y - 16, 0), AT(x + 16, y + 16, 72));
        for (int side = 0; side < 4; side++) {
            colli_vec3 out = AT(side & 1 ? 1 : -1, side & 2 ? 1 : -1, 0);
            cut(w, out, colli_vec3_along(AT(x, y, 0), out, 12));
        }
    }
    add_block(w, AT(104, -120, 72), AT(312, 88, 80));
    add_block(w, AT(0, -YARD, 0), AT(256, -128, 48));
    for (int side = 0; side < 4; side++)
        cut(w, AT(side & 1 ? 1 : -1, side & 2 ? 1 : -1, 2.5f), AT(128, -256, 48));
    add_block(w, AT(-YARD, -320, 0), AT(-256, -64, 96));
    cut(w, AT(-2, 1, 0), AT(-YARD, -320, 0));
}

map make_demo_map(float scale)
{
    demo_builder w = {.scale = scale};
    PUSH(w.made.entities, (map_entity){0});
    add_yard(&w);
    add_terrace(&w);
    add_obstacles(&w);
    settle_map(&w.made);
    return w.made;
}
