/* map_walk_check FILE.map [STEPS] [SEED]
 *
 * Runs the walkers of `colli walk` on one loaded level with several bodies, and after every step
 * checks each against every solid brush. Prints where any is inside, and then ends with status 1.
 */
#include "support/intrusion.h"
#include "tool/commands/crowd.h"
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/maps/map.h"
#include "tool/maps/map_contents.h"

#include <stdlib.h>

#define MARGIN 1e-3 /* units: the rounding of a plane's floats some thousand units out */

static int32_t forget_brush(void *user, uint32_t index, colli_status why)
{
    (void)why;
    ((map *)user)->brushes.items[index].contents = 0;
    return 1;
}

static bool check_walker(const map *m, const crowd *c, const walker *w, long step)
{
    colli_vec3 at = colli_character_get_report(w->character)->position;
    for (uint32_t i = 0; i < m->brushes.count; i++) {
        const colli_brush *b = &m->brushes.items[i];
        if (!(b->contents & (COLLI_CONTENTS_SOLID | COLLI_CONTENTS_CLIP))) continue;
        if (!body_intrudes(b->planes, b->plane_count, &c->rules.body, 2, at, MARGIN)) continue;
        printf("step %ld: walker %d at %.9g %.9g %.9g is inside the brush of line %u\n", step,
               (int)(w - c->walkers), at.x, at.y, at.z, m->sources.items[i].line);
        return false;
    }
    return true;
}

static bool check_crowd(const map *m, crowd *c, long steps)
{
    long inside = 0, falls = 0, grounded = 0;
    for (long step = 0; step < steps && inside < 10; step++) {
        steer_crowd(c);
        move_crowd(c);
        for (walker *w = c->walkers; w < c->walkers + c->rules.walker_count; w++) {
            inside += !check_walker(m, c, w, step);
            grounded += colli_character_get_report(w->character)->flags & COLLI_ON_GROUND;
            if (has_fallen_out(c, w)) falls += place_walker(c, w);
        }
    }
    printf("shape %u, %g x %g: %ld steps, %ld on the ground, %ld fell out, %ld inside\n",
           c->rules.body.kind, 2 * c->rules.body.half.x, 2 * c->rules.body.half.y,
           steps * c->rules.walker_count, grounded, falls, inside);
    return !inside && grounded > steps;
}

int main(int argc, char **argv)
{
    if (argc < 2) fail_usage("usage: map_walk_check FILE.map [STEPS] [SEED]");
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 3600;
    uint32_t seed = argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1;
    size_t size;
    char *text = read_text_file(argv[1], &size);
    map m;
    if (!parse_map(text, size, 1, &m)) fail("%s:%u: %s", argv[1], m.error_line, m.error);
    free(text);

    colli_geometry *level;
    colli_world *world;
    colli_aabb bounds;
    colli_brush_options options = {.bad_brush = forget_brush, .user = &m};
    require(colli_brush_create(m.brushes.items, m.brushes.count, &options, NULL, &level),
            "brushes");
    require(colli_geometry_bounds(level, NULL, &bounds), "bounds");
    require(colli_world_create(NULL, NULL, &world), "world");
    require(colli_world_add(world, &(colli_collider){.geometry = level}, NULL), "level");

    const colli_shape bodies[] = {colli_shape_box(16, 28, 16), colli_shape_box(32, 44, 32),
                                  colli_shape_capsule(9.6f, 57.6f), colli_shape_cylinder(16, 56),
                                  colli_shape_ellipsoid(16, 28, 16)};
    LIST(colli_vec3) starts = {0};
    for (uint32_t i = 0; i < m.entities.count; i++)
        if (is_start_class(entity_class(&m, i))) PUSH(starts, m.entities.items[i].origin);
    bool all_clear = true;
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        crowd c;
        crowd_rules rules = {.body = bodies[i],
                             .up.z = 1,
                             .metre = 32,
                             .step_height = 18,
                             .walker_count = 16,
                             .seed = seed,
                             .starts = starts.items,
                             .start_count = starts.count};
        if (!gather_crowd(&c, world, bounds, &rules)) fail("no room for body %zu", i);
        all_clear &= check_crowd(&m, &c, steps);
        free_crowd(&c);
    }
    colli_world_destroy(world);
    colli_geometry_destroy(level);
    free(starts.items);
    free_map(&m);
    return all_clear ? EXIT_SUCCESS : EXIT_FAILURE;
}
