/* colli view: makes a page that shows a recording, a level or a model. */
#include "tool/viewer/view.h"

#include "tool/commands/command.h"
#include "tool/common/report.h"
#include "tool/levels/level.h"
#include "tool/levels/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_MODEL_ID = 1, SHOWN_GEOMETRY_ID };

void show_model(page *p, const model *m)
{
    const colli_pen pen = page_pen(p, false);
    for (const uint32_t *i = m->indices; i < m->indices + 3 * (size_t)m->triangle_count; i += 3)
        pen.triangle(pen.user,
                     (colli_vec3[]){m->vertices[i[0]], m->vertices[i[1]], m->vertices[i[2]]}, 0);
    page_place(p, SHOWN_MODEL_ID, LAYER_MODEL, page_mesh(p), NULL);
    page_fact(p, "triangles", "%" PRIu32, m->triangle_count);
}

void show_geometry(page *p, const colli_geometry *geometry, const char *parts, uint32_t count)
{
    const colli_pen pen = page_pen(p, is_drawn_with_lines(geometry));
    bool is_boxes = colli_geometry_kind(geometry) == COLLI_GEOMETRY_BOXSET;
    colli_aabb bounds;
    require(colli_debug_geometry(geometry, NULL, &pen), "drawing");
    require(colli_geometry_bounds(geometry, NULL, &bounds), "drawing");
    page_place(p, SHOWN_GEOMETRY_ID, is_boxes ? LAYER_BOXES : LAYER_LEVEL, page_mesh(p), NULL);
    colli_vec3 size = colli_vec3_sub(bounds.max, bounds.min);
    page_fact(p, parts, "%" PRIu32, count);
    page_lengths(p, "size", (float[]){size.x, size.y, size.z}, 3);
}

static void show_level(page *p, const char *path, const model_options *reading, bool has_up)
{
    level l = load_level(path, reading, AS_SCENE);
    if (l.scene) show_scene(p, &l);
    else show_geometry(p, l.geometry, l.parts, l.part_count);
    if (!has_up) page_up(p, l.up);
    free_level(&l);
}

static int run_view(int argc, char **argv)
{
    static const char *const axes[] = {"x", "y", "z", "X", "Y", "Z", NULL};
    const char *target = NULL, *up = NULL;
    model_options reading = {0};
    recording_view view = {.last_tick = UINT32_MAX};
    const command_option options[] = {
        {"output", "FILE", "the page to write", 'o', .text = &target},
        {"up", "AXIS", "x, y or z (a character's; y; for brushes z)", .text = &up},
        {"from", "TICK", "leave out the calls before this tick", .count = &view.first_tick},
        {"to", "TICK", "end with this tick", .count = &view.last_tick},
        MODEL_OPTIONS(&reading),
        MARK_OPTIONS(&reading),
        {0}};
    const char *path = parse_arguments(&view_command, options, argc, argv);
    if (!target) fail_usage("name the page to write with -o, as in -o view.html");
    if (view.first_tick > view.last_tick) fail_usage("--from is past --to");
    uint32_t axis = up ? parse_choice("up", up, axes) % 3 : 1;
    view.has_up = up != NULL;
    bool recorded = strcmp(path, DEMO_LEVEL) != 0 && is_recording_file(path);
    if (recorded && (reading.object || reading.scale > 0))
        fail_usage("--object and --scale are not for recordings");
    if (recorded && (is_filtering(&reading.nodes) || is_filtering(&reading.materials) ||
                     reading.metres || reading.z_up || reading.marked_only))
        fail_usage("patterns, --metres, --z-up and --marked-only are not for recordings");
    if (!recorded && (view.first_tick || view.last_tick != UINT32_MAX))
        fail_usage("--from and --to are for recordings");

    page *p = open_page(target, path);
    page_up(p, colli_vec3_make(axis == 0, axis == 1, axis == 2));
    if (recorded) show_recording(p, path, view);
    else show_level(p, path, &reading, view.has_up);
    close_page(p);
    return EXIT_SUCCESS;
}

const command view_command = {
    "view", "FILE", "Make a web page that shows a recording, a level or a model",
    "FILE is a recording, a model, a .map, a baked file, or " DEMO_LEVEL ".\n"
    "The page is one file, and needs no network.",
    run_view};
