/* scene_probe FILE X Y Z [DX DY DZ]
 * scene_probe FILE NAME
 *
 * Casts a ray, by default 100 down the Y axis, at a baked file of any kind. Prints "miss", or the
 * distance and the contents, and for a scene the object's role, name and material. Triggers count.
 * Given a name, it prints where that object's X axis points, in hundredths.
 */
#include "tool/common/report.h"
#include "tool/levels/level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int print_facing(const char *path, const char *name)
{
    level l = load_baked_level(path, &(colli_bake_info){0});
    colli_scene_object o;
    if (colli_scene_find(l.scene, name, NULL, &o, 1) != 1) fail("no one object is named %s", name);
    const colli_quat q = o.placement.rotation;
    printf("%ld %ld %ld\n", lroundf(100 * (1 - 2 * (q.y * q.y + q.z * q.z))),
           lroundf(200 * (q.x * q.y + q.w * q.z)), lroundf(200 * (q.x * q.z - q.w * q.y)));
    free_level(&l);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 3) return print_facing(argv[1], argv[2]);
    if (argc != 5 && argc != 8) fail_usage("usage: scene_probe FILE X Y Z [DX DY DZ]");
    float ray[6] = {[4] = -100};
    for (int i = 2; i < argc; i++) ray[i - 2] = strtof(argv[i], NULL);
    level l = load_baked_level(argv[1], &(colli_bake_info){0});
    colli_world *world;
    require(colli_world_create(NULL, NULL, &world), argv[1]);
    if (l.scene) require(colli_scene_add(l.scene, world, NULL, NULL, 0), argv[1]);
    else add_level(&l, world);

    colli_hit hit;
    colli_scene_object o;
    const colli_filter filter = {.flags = COLLI_FILTER_TRIGGERS};
    if (require(colli_world_ray(world, ray, ray + 3, &filter, &hit), "the ray") == COLLI_MISS) {
        printf("miss");
    } else {
        printf("%.2f %u", hit.fraction * hypotf(hypotf(ray[3], ray[4]), ray[5]),
               hit.material & 255);
        if (colli_scene_find_collider(l.scene, hit.collider, &o) == COLLI_HIT)
            printf(" %s %s %s", role_name(o.role), *o.name ? o.name : o.class_name,
                   colli_scene_material(l.scene, &hit));
    }
    printf("\n");
    free_level(&l);
    colli_world_destroy(world);
    return 0;
}
