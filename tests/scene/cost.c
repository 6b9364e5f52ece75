/* scene_cost LEVEL...
 *
 * Times baking each map or model as a scene and loading that into a new world, the best of five
 * rounds each, and says how much memory the scene's handle and the world take. */
#include "support/faulty_allocator.h"
#undef fail
#include "tool/common/report.h"
#include "tool/levels/level.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static double time_loading(const char *path, const baked_scene *baked,
                           const colli_allocator *memory)
{
    colli_scene *scene;
    colli_world *world;
    const double start = cpu_seconds();
    require(colli_scene_load(baked->bytes, baked->size, memory, &scene), path);
    require(colli_world_create(NULL, memory, &world), path);
    require(colli_scene_add(scene, world, NULL, NULL, 0), path);
    const double seconds = cpu_seconds() - start;
    colli_scene_destroy(scene);
    colli_world_destroy(world);
    return seconds;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        faulty_allocator counted;
        faulty_allocator_init(&counted);
        double baking = INFINITY, loading = INFINITY;
        size_t size = 0;
        for (int round = 0; round < 5; round++) {
            const double start = cpu_seconds();
            level l = load_level(argv[i], &(model_options){0}, AS_SCENE);
            baking = fmin(baking, cpu_seconds() - start);
            loading = fmin(loading, time_loading(argv[i], &l.baked, NULL));
            time_loading(argv[i], &l.baked, &counted.allocator);
            size = l.baked.size;
            free_level(&l);
        }
        printf("%s: %zu bytes, baked in %.1f ms, loaded in %.2f ms (1/%.0f) with %zu bytes more\n",
               argv[i], size, 1e3 * baking, 1e3 * loading, baking / loading, counted.peak_bytes);
    }
    return 0;
}
