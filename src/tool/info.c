/* colli info: what a baked file holds. */
#include "baked.h"
#include "command.h"
#include "report.h"

#include <stdio.h>

static int run_info(int argc, char **argv)
{
    static const char *const kinds[] = {[COLLI_GEOMETRY_MESH] = "mesh",
                                        [COLLI_GEOMETRY_BOXSET] = "boxset",
                                        [COLLI_GEOMETRY_BRUSH] = "brush"};
    const command_option no_options[] = {{0}};
    const char *path = parse_arguments(&info_command, no_options, argc, argv);
    colli_bake_info info;
    colli_aabb box;
    level l = load_baked_level(path, &info);
    require(colli_geometry_bounds(l.geometry, NULL, &box), path);
    printf("kind        %s\n", kinds[info.kind]);
    printf("%-11s %u\n", level_parts_name(&l), info.part_count);
    printf("min         %g %g %g\n", (double)box.min.x, (double)box.min.y, (double)box.min.z);
    printf("max         %g %g %g\n", (double)box.max.x, (double)box.max.y, (double)box.max.z);
    printf("bytes       %llu\n", (unsigned long long)info.size);
    printf("byte order  %s\n", info.byte_order == COLLI_ORDER_BIG ? "big" : "little");
    printf("version     %u\n", info.version);
    printf("checksum    %08x\n", info.checksum);
    printf("load with   colli_bake_load_%s\n", kinds[info.kind]);
    free_level(&l);
    return 0;
}

const command info_command = {"info", "FILE", "check a baked file, and say what it holds", NULL,
                              run_info};
