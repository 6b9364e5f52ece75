/* colli info: what a baked file holds. */
#include "tool/commands/command.h"
#include "tool/common/report.h"
#include "tool/levels/level.h"

#include <stdio.h>
#include <stdlib.h>

/* Prints text padded to `width`. Control characters become spaces, and no text becomes a dash. */
static void print_text(const char *text, int width)
{
    if (!*text) text = "-";
    for (; *text; text++, width--)
        putchar((unsigned char)*text < ' ' || *text == '\177' ? ' ' : *text);
    printf("%*s", width > 0 ? width : 0, "");
}

/* An object modelled in place, such as a map's door, has position zero, so show its centre too. */
static bool is_drawn_in_place(const colli_scene_object *o)
{
    const colli_vec3 at = o->placement.position, origin = {0, 0, 0};
    return o->index && at.x == 0 && at.y == 0 && at.z == 0 &&
           colli_aabb_contains(&o->bounds, &origin) == COLLI_MISS;
}

static void print_object(const colli_scene *scene, const colli_scene_object *o, bool with_keys)
{
    printf("%6u  %-7s  %9u  ", o->index, role_name(o->role), o->id_count);
    print_text(o->class_name, 26);
    printf("  ");
    print_text(o->name, 20);
    const colli_vec3 at = o->placement.position;
    printf("  %g %g %g", (double)at.x, (double)at.y, (double)at.z);
    const colli_vec3 centre = object_centre(o);
    if (is_drawn_in_place(o))
        printf(", centred on %g %g %g", (double)centre.x, (double)centre.y, (double)centre.z);
    printf("\n");
    const char *key;
    for (uint32_t nth = 0; with_keys && (key = colli_scene_key(scene, o->index, nth)); nth++) {
        printf("%28s  ", "");
        print_text(key, 0);
        printf(" = ");
        print_text(colli_scene_text(scene, o->index, key), 0);
        printf("\n");
    }
}

static void print_objects(const colli_scene *scene, bool with_keys)
{
    uint32_t count;
    colli_scene_object *objects = scene_objects(scene, &count);
    for (uint32_t role = COLLI_ROLE_POINT; role <= COLLI_ROLE_LIQUID; role++) {
        uint32_t in_role = 0;
        for (uint32_t i = 0; i < count; i++) in_role += objects[i].role == role;
        printf("%-11s %u\n", role_name(role), in_role);
    }
    printf("\n%6s  %-7s  %9s  %-26s  %-20s  %s\n", "object", "role", "colliders", "class", "name",
           "position");
    for (uint32_t i = 0; i < count; i++) print_object(scene, &objects[i], with_keys);
    free(objects);
}

static int run_info(int argc, char **argv)
{
    static const char *const kinds[] = {[COLLI_GEOMETRY_MESH] = "mesh",
                                        [COLLI_GEOMETRY_BOXSET] = "boxset",
                                        [COLLI_GEOMETRY_BRUSH] = "brush"};
    bool with_keys = false;
    const command_option options[] = {
        {"keys", NULL, "list the keys of a scene's objects too", .flag = &with_keys}, {0}};
    const char *path = parse_arguments(&info_command, options, argc, argv);
    colli_bake_info info;
    level l = load_baked_level(path, &info);
    colli_aabb box = level_bounds(&l);
    printf("kind        %s\n", l.scene ? "scene" : kinds[info.kind]);
    printf("%-11s %u\n", l.parts, info.part_count);
    printf("min         %g %g %g\n", (double)box.min.x, (double)box.min.y, (double)box.min.z);
    printf("max         %g %g %g\n", (double)box.max.x, (double)box.max.y, (double)box.max.z);
    printf("bytes       %llu\n", (unsigned long long)info.size);
    printf("byte order  %s\n", info.byte_order == COLLI_ORDER_BIG ? "big" : "little");
    printf("version     %u\n", info.version);
    printf("checksum    %08x\n", info.checksum);
    if (l.scene) {
        printf("load with   colli_scene_load\n");
        print_objects(l.scene, with_keys);
    } else {
        printf("load with   colli_bake_load_%s\n", kinds[info.kind]);
    }
    free_level(&l);
    return 0;
}

const command info_command = {"info", "FILE", "Check a baked file, and say what it holds", NULL,
                              run_info};
