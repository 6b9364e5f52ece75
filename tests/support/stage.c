#include "support/stage.h"

#include "support/soup.h"

colli_shape standard_body(uint32_t kind)
{
    return kind == COLLI_SHAPE_SPHERE ? colli_shape_sphere(0.5f)
                                      : colli_shape_make(kind, 0.3f, 0.9f, 0.3f);
}

int stage_open(void **state)
{
    stage *s = *state;
    s->body = standard_body(s->kind);
    s->options.step_height = 0.35f;
    s->dt = 1.0f / 60;
    return colli_world_create(NULL, NULL, &s->world);
}

int stage_close(void **state)
{
    stage *s = *state;
    colli_character_destroy(s->character);
    s->character = NULL;
    while (s->extra_count) colli_character_destroy(s->extras[--s->extra_count]);
    colli_world_destroy(s->world);
    while (s->geometry_count) colli_geometry_destroy(s->geometries[--s->geometry_count]);
    return 0;
}

void stage_clear(stage *s)
{
    stage_close(&(void *){s});
    assert_ok(colli_world_create(NULL, NULL, &s->world));
}

colli_quat turn_about(colli_vec3_in axis, double radians)
{
    colli_quat turn;
    assert_ok(colli_quat_from_axis_angle(axis, (float)radians, &turn));
    return turn;
}

static colli_id stage_add(stage *s, colli_collider collider, colli_vec3 position)
{
    colli_id id;
    collider.placement.position = colli_vec3_add(position, s->offset);
    assert_ok(colli_world_add(s->world, &collider, &id));
    return id;
}

colli_id stage_shape(stage *s, colli_shape shape, double x, double y, double z)
{
    colli_collider collider = s->next;
    collider.shape = shape;
    return stage_add(s, collider, *VEC(x, y, z));
}

colli_id stage_triangles(stage *s, const colli_vec3 *corners, uint32_t count)
{
    uint32_t *materials = test_malloc(count * sizeof *materials);
    for (uint32_t i = 0; i < count; i++) materials[i] = s->next.material;
    assert_true(s->geometry_count < sizeof s->geometries / sizeof s->geometries[0]);
    colli_collider collider = s->next;
    collider.geometry = s->geometries[s->geometry_count++] =
        soup_mesh(corners, count, &(colli_mesh_options){.materials = materials});
    test_free(materials);
    return stage_add(s, collider, *VEC(0, 0, 0));
}

colli_id stage_solid(stage *s, const test_solid *solid)
{
    return s->meshes
               ? stage_triangles(s, solid->triangles, solid->triangle_count)
               : stage_shape(s, colli_shape_hull(solid->corners, solid->corner_count, 0), 0, 0, 0);
}

colli_id stage_box(stage *s, double x0, double y0, double z0, double x1, double y1, double z1)
{
    const colli_vec3 half = *VEC((x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2);
    const test_solid box = solid_box(colli_vec3_scale(half, -1), half);
    colli_id id = s->meshes ? stage_solid(s, &box)
                            : stage_shape(s, colli_shape_box(half.x, half.y, half.z), 0, 0, 0);
    const colli_vec3 centre = *VEC((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
    assert_ok(colli_world_place(s->world, id,
                                &(colli_transform){.position = colli_vec3_add(centre, s->offset)},
                                COLLI_PLACE_TELEPORT));
    return id;
}

colli_id stage_floor(stage *s) { return stage_box(s, -100, -1, -100, 100, 0, 100); }

void stage_cubes(stage *s)
{
    for (int x = 0; x < 40; x++)
        for (int i = 0; i < 3; i++) {
            stage_box(s, x, -1, i - 2, x + 1, 0, i - 1);
            stage_box(s, x, i, 1, x + 1, i + 1, 2);
        }
}

colli_id stage_outline(stage *s, const float outline[][2], uint32_t sides)
{
    const test_solid prism = solid_prism(outline, sides, 50, 1, NULL);
    return stage_solid(s, &prism);
}

void stage_place(stage *s, colli_id id, double x, double y, double z)
{
    colli_collider now;
    assert_ok(colli_world_get(s->world, id, &now));
    now.placement.position = colli_vec3_add(*VEC(x, y, z), s->offset);
    assert_ok(colli_world_move(s->world, id, &now.placement));
}

void stage_turn(stage *s, colli_id id, colli_vec3_in axis, double radians)
{
    colli_collider now;
    assert_ok(colli_world_get(s->world, id, &now));
    now.placement.rotation = turn_about(axis, radians);
    assert_ok(colli_world_move(s->world, id, &now.placement));
}

void stage_look(stage *s)
{
    const colli_vec3 at = colli_vec3_sub(s->report->position, s->offset);
    s->moved = colli_vec3_sub(at, s->at);
    s->at = at;
    assert_true(isfinite(length_of(at)));
}

void stage_spawn(stage *s, double x, double feet, double z)
{
    const colli_vec3 start = colli_vec3_add(*VEC(x, feet + s->body.half.y, z), s->offset);
    colli_character_destroy(s->character);
    s->character = NULL;
    assert_ok(colli_character_create(s->world, &s->body, &start, &s->options, NULL, &s->character));
    s->report = colli_character_get_report(s->character);
    stage_look(s);
}

void stage_stand(stage *s, double x, double feet, double z)
{
    stage_spawn(s, x, feet, z);
    stage_walk_for(s, 0, 0, 0.5);
    assert_reports(s, COLLI_ON_GROUND);
}

void stage_move(stage *s, double x, double y, double z)
{
    assert_ok(colli_character_move(s->character, VEC(x, y, z), s->dt, s->flags, NULL));
    stage_look(s);
}

void stage_jump(stage *s, double speed_x, double speed_z, double jump_speed)
{
    assert_ok(colli_character_walk(s->character, VEC(speed_x, 0, speed_z), (float)jump_speed,
                                   GRAVITY, s->dt, s->flags, NULL));
    stage_look(s);
}

void stage_walk(stage *s, double speed_x, double speed_z) { stage_jump(s, speed_x, speed_z, 0); }

colli_vec3 stage_slide(stage *s, colli_vec3 velocity)
{
    assert_ok(colli_character_slide(s->character, &velocity, s->dt, s->flags, NULL));
    stage_look(s);
    return s->report->velocity;
}

colli_character *stage_extra(stage *s, colli_shape body, double x, double y, double z)
{
    assert_true(s->extra_count < sizeof s->extras / sizeof s->extras[0]);
    assert_ok(colli_character_create(s->world, &body, VEC(x, y, z), &s->options, NULL,
                                     &s->extras[s->extra_count]));
    return s->extras[s->extra_count++];
}

void stage_walk_for(stage *s, double speed_x, double speed_z, double seconds)
{
    for (long ticks = lround(seconds / s->dt); ticks > 0; ticks--) stage_walk(s, speed_x, speed_z);
}

double stage_feet(const stage *s) { return (double)s->at.y - s->body.half.y; }

double length_of(colli_vec3 v) { return hypot(hypot((double)v.x, v.y), v.z); }
