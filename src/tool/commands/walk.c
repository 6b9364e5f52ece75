/* colli walk: lets walkers loose on a level, and says what a step costs and where any fell out. */
#include "tool/commands/command.h"
#include "tool/commands/crowd.h"
#include "tool/common/report.h"
#include "tool/levels/level.h"
#include "tool/levels/recording.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BODIES = 16, MAX_FALLS_SHOWN = 10 };

#define QUAKE_STEP_HEIGHT (18.0f / BRUSH_UNITS_A_METRE) /* metres */

/* In the order of the COLLI_SHAPE values, from 1. */
static const char *const body_names[] = {"sphere", "capsule", "box", "cylinder", "ellipsoid", NULL};

typedef struct walk_plan {
    const char *path;
    uint32_t steps, body_count;
    /* The recording's numbers for the current body's first character and first tick. */
    uint32_t first_character, first_tick;
    colli_shape bodies[MAX_BODIES]; /* in metres */
    colli_aabb bounds;
    crowd_rules rules;
    recording tape;
} walk_plan;

typedef struct walk_tally {
    double seconds, metres;
    uint64_t grounded, falls;
} walk_tally;

/* Cuts the text at the first of the characters in `marks`. Returns the rest, or null if none. */
static char *split_at(char *text, const char *marks)
{
    char *mark = strpbrk(text, marks);
    if (mark) *mark++ = '\0';
    return mark;
}

static float parse_metres(const char *text)
{
    char *end;
    float metres = strtof(text, &end);
    if (*end || !(metres >= 1e-3f && metres <= 1e3f))
        fail_usage("--body takes sizes from 0.001 to 1000 metres, as in box:0.6x1.8, not '%s'",
                   text);
    return metres;
}

/* Parses SHAPE, SHAPE:WIDTH or SHAPE:WIDTHxHEIGHT. */
static colli_shape parse_body(char *text)
{
    char *across = split_at(text, ":"), *tall = across ? split_at(across, "xX") : NULL;
    uint32_t kind = 1 + parse_choice("body", text, body_names);
    float width = across ? parse_metres(across) : 0.6f;
    float height = tall ? parse_metres(tall) : kind == COLLI_SHAPE_SPHERE ? width : 3 * width;
    if (kind == COLLI_SHAPE_SPHERE && height != width)
        fail_usage("a sphere has one size, as in sphere:0.6; try an ellipsoid");
    if (kind == COLLI_SHAPE_CAPSULE && height < width)
        fail_usage("a capsule is at least as tall as it is wide");
    return colli_shape_make(kind, width / 2, height / 2, width / 2);
}

static void parse_bodies(const char *list, walk_plan *plan)
{
    char *copy = strcpy(resize_or_fail(NULL, strlen(list) + 1, 1), list);
    for (char *item = strtok(copy, ", "); item; item = strtok(NULL, ", ")) {
        if (plan->body_count == MAX_BODIES) fail_usage("--body takes up to %d", MAX_BODIES);
        plan->bodies[plan->body_count++] = parse_body(item);
    }
    free(copy);
    if (!plan->body_count) fail_usage("--body needs a value");
}

static NEVER_RETURNS void fail_to_place(const walk_plan *plan)
{
    fail("%s: found no level ground with room for the body; check --up, --scale and --body",
         plan->path);
}

static colli_vec3 position_of(const walker *w)
{
    return colli_character_get_report(w->character)->position;
}

static void tally_walker(const walk_plan *plan, const crowd *c, uint32_t index, uint32_t step,
                         colli_vec3 before, walk_tally *tally)
{
    const walker *w = &c->walkers[index];
    colli_vec3 move = colli_vec3_sub(position_of(w), before), up = c->rules.up;
    move = colli_vec3_along(move, up, -colli_vec3_dot(move, up));
    tally->metres += (double)(sqrtf(colli_vec3_dot(move, move)) / c->rules.metre);
    if (colli_character_get_report(w->character)->flags & COLLI_ON_GROUND) tally->grounded++;
    if (!has_fallen_out(c, w)) return;

    char text[160];
    snprintf(text, sizeof text,
             "character %" PRIu32 " fell out at tick %" PRIu32 "; it last stood at %g %g %g",
             plan->first_character + index, plan->first_tick + step, (double)w->last_ground.x,
             (double)w->last_ground.y, (double)w->last_ground.z);
    record_note(&plan->tape, text);
    if (++tally->falls > MAX_FALLS_SHOWN) return;
    end_progress();
    printf("  %s\n", text);
}

static walk_tally run_crowd(const walk_plan *plan, crowd *c)
{
    walk_tally tally = {0};
    uint32_t count = c->rules.walker_count;
    colli_vec3 *before = resize_or_fail(NULL, count, sizeof *before);
    for (uint32_t step = 0; step < plan->steps; step++) {
        /* Respawn fallen walkers a tick late, so that a recording shows where each one fell. */
        for (walker *w = c->walkers; w < c->walkers + count; w++)
            if (has_fallen_out(c, w) && !place_walker(c, w)) fail_to_place(plan);
        steer_crowd(c);
        for (uint32_t i = 0; i < count; i++) before[i] = position_of(&c->walkers[i]);
        double start = seconds_now();
        move_crowd(c);
        tally.seconds += seconds_now() - start;
        for (uint32_t i = 0; i < count; i++) tally_walker(plan, c, i, step, before[i], &tally);
        record_tick(&plan->tape);
        show_progress("walking", (double)step / plan->steps);
    }
    end_progress();
    free(before);
    return tally;
}

static void walk_body(const walk_plan *plan, colli_world *world, colli_shape body)
{
    crowd_rules rules = plan->rules;
    rules.body = body;
    rules.body.half = colli_vec3_scale(body.half, rules.metre);
    rules.step_height = fminf(rules.step_height, body.half.y) * rules.metre;
    crowd c;
    if (!gather_crowd(&c, world, plan->bounds, &rules)) fail_to_place(plan);

    printf("%s %g x %g m: %" PRIu32 " walkers, %" PRIu32 " steps each\n", body_names[body.kind - 1],
           2 * (double)body.half.x, 2 * (double)body.half.y, rules.walker_count, plan->steps);
    walk_tally tally = run_crowd(plan, &c);
    double steps = (double)rules.walker_count * plan->steps;
    printf("  %.2f microseconds a step\n", 1e6 * tally.seconds / steps);
    printf("  walked %.0f m, on the ground for %.0f%% of steps, %" PRIu64 " fell out\n",
           tally.metres, 100 * (double)tally.grounded / steps, tally.falls);
    free_crowd(&c);
}

static int run_walk(int argc, char **argv)
{
    static const char *const axes[] = {"x", "y", "z", "X", "Y", "Z", NULL};
    walk_plan plan = {.steps = 3600, .rules = {.walker_count = 16, .seed = 1}};
    const char *up = NULL, *bodies = "capsule", *record = NULL;
    model_options reading = {0};
    float scale = 0;
    const command_option options[] = {
        {"body", "LIST", "shapes and sizes in metres (capsule:0.6x1.8)", .text = &bodies},
        {"walkers", "N", "how many of each body (16)", .count = &plan.rules.walker_count, .min = 1,
         .max = 100000},
        {"steps", "N", "steps for each, 60 to a second (3600)", .count = &plan.steps, .min = 1},
        {"seed", "N", "chooses where they start and turn (1)", .count = &plan.rules.seed},
        {"scale", "FACTOR", "metres in a unit (1; for brushes 0.03125)", .size = &scale},
        {"up", "AXIS", "x, y or z (y; for brushes z)", .text = &up},
        {"step-height", "M", "the highest step in metres", .size = &plan.rules.step_height},
        {"object", "NAME", "of a model, walk only the object of this name",
         .text = &reading.object},
        FILTER_OPTIONS(&reading),
        MARK_OPTIONS(&reading),
        {"record", "FILE", "write a recording, for colli view and colli replay", .text = &record},
        {0}};
    plan.path = parse_arguments(&walk_command, options, argc, argv);
    parse_bodies(bodies, &plan);
    uint32_t axis = up ? parse_choice("up", up, axes) % 3 : 1;
    if (scale > 0 && (scale < 1e-4f || scale > 1e4f)) fail_usage("--scale takes 0.0001 to 10000");

    level l = load_level(plan.path, &reading, AS_SCENE);
    bool is_map = l.up.z > 0;
    if (is_map && !up) axis = 2;
    if (is_map && plan.rules.step_height == 0) plan.rules.step_height = QUAKE_STEP_HEIGHT;
    colli_vec3 *starts = level_starts(&l, &plan.rules.start_count);
    plan.rules.starts = starts;
    plan.bounds = level_bounds(&l);
    plan.rules.up = colli_vec3_make(axis == 0, axis == 1, axis == 2);
    plan.rules.metre = scale > 0 ? 1 / scale : l.metre;
    printf("%" PRIu32 " %s, %s up, %g units to a metre\n", l.part_count, l.parts, axes[3 + axis],
           (double)plan.rules.metre);

    colli_world *world;
    require(colli_world_create(NULL, NULL, &world), plan.path);
    add_level(&l, world);
    start_recording(&plan.tape, world, record, plan.path);
    for (uint32_t i = 0; i < plan.body_count; i++) {
        plan.first_character = 1 + i * plan.rules.walker_count;
        plan.first_tick = i * plan.steps;
        walk_body(&plan, world, plan.bodies[i]);
    }
    finish_recording(&plan.tape);
    free_level(&l);
    colli_world_destroy(world);
    free(starts);
    return EXIT_SUCCESS;
}

const command walk_command = {
    "walk", "LEVEL", "Let walkers loose on a level, to time a step and find the holes",
    "LEVEL is a model, a .map, a baked file, or " DEMO_LEVEL " for the one that is built in.\n"
    "A body is a capsule, box, cylinder, ellipsoid or sphere. Several share the loaded level:\n"
    "  colli walk start.map --body box:1x1.75,box:2x2.75",
    run_walk};
