#include "reference/judged_level.h"

#include "reference/rules.h"
#include "support.h"

#include <stdlib.h>

const char *level_fault_name(int kind)
{
    return kind == DEEP ? "deep" : kind == NOT_FINITE ? "nan" : fault_names[kind];
}

static solid_list triangles_near(void *user, vec low, vec high)
{
    judged_world *w = user;
    subject_shape box = {SUBJECT_BOX, {0, 0, 0}};
    to_floats(scale(sub(high, low), 0.5), box.half);
    const triangle_list near = world_near(w->world, &box, scale(add(low, high), 0.5), MM);
    for (uint32_t i = 0; i < near.count; i++)
        w->found[i] = &w->solids[near.at[i] - w->world->triangles];
    return (solid_list){w->found, near.count};
}

void judged_world_make(judged_world *made, world *w)
{
    *made = (judged_world){.scene = {.near = triangles_near,
                                     .user = made,
                                     .give = INSIDE_DEPTH,
                                     .grain = w->grain,
                                     .one_sided = true},
                           .world = w,
                           .solids = allocate(w->triangle_count, sizeof(solid)),
                           .found = allocate(w->triangle_count, sizeof(solid *))};
    for (uint32_t i = 0; i < w->triangle_count; i++) {
        const vec *corners = w->triangles[i].corner;
        made->solids[i] = solid_triangle(corners[0], corners[1], corners[2]);
    }
}

void judged_world_free(judged_world *w)
{
    free(w->solids);
    free(w->found);
}

judge level_judge_start(const judged_world *w, const subject_shape *body, vec centre)
{
    const solid part = solid_make(body->kind == SUBJECT_BOX ? SOLID_BOX : SOLID_CAPSULE,
                                  from_floats(body->half), pose_make(splat(0), up(1), 0));
    return judge_start(&w->scene, &(walker_body){{part}, 1}, centre);
}

/* The body's depth in faces that must block it. Returns -1 if it is entering a back face instead,
 * which a one-sided library allows; the walker cannot be judged after that. */
static double depth_in_level(world *w, const subject_shape *body, vec from, vec to)
{
    double depth = 0, behind = 0;
    const triangle_list near = world_near(w, body, to, 0);
    for (uint32_t i = 0; i < near.count; i++) {
        const triangle *t = near.at[i];
        if (faces_toward(t, from)) depth = greater(depth, -triangle_clearance(t, body, to));
        else if (triangle_height(t, to) < 0)
            behind = greater(behind, -triangle_clearance(t, body, to));
    }
    return behind > depth + DEEP_DEPTH ? -1 : depth;
}

static bool has_left_level(const world *w, vec p)
{
    return distance(p, highest(w->lo, lowest(p, add(w->hi, up(10))))) > 1;
}

verdict level_judge_step(judge *j, const subject_shape *body, const subject_input *input,
                         const subject_state *state)
{
    world *w = ((judged_world *)j->scene->user)->world;
    const vec to = from_floats(state->centre);
    if (!is_finite(to)) return (verdict){1u << NOT_FINITE, 0, true};
    const double depth = depth_in_level(w, body, j->last.at, to);
    const walk_input given = {
        .wish = {input->walk_x, 0, input->walk_z}, .jump = input->jump, .dt = input->dt};
    unsigned faults =
        judge_tick(j, &given, &(walk_outcome){.at = to, .grounded = state->on_ground});
    if (depth < 0) faults &= ~(1u << INSIDE);
    if (depth > DEEP_DEPTH + w->grain) faults |= 1u << DEEP;
    return (verdict){faults, greater(depth, 0),
                     faults & 1u << THROUGH || depth < 0 || has_left_level(w, to)};
}
