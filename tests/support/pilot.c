#include "support/pilot.h"

#define GOAT_PARTS 6

static const vec goat[GOAT_PARTS][2] = {{{0, 0, 0}, {0.5, 0.2, 0.2}},
                                        {{0.6, 0.3, 0}, {0.2, 0.15, 0.1}},
                                        {{0.4, -0.45, 0.14}, {0.06, 0.3, 0.06}},
                                        {{0.4, -0.45, -0.14}, {0.06, 0.3, 0.06}},
                                        {{-0.4, -0.45, 0.14}, {0.06, 0.3, 0.06}},
                                        {{-0.4, -0.45, -0.14}, {0.06, 0.3, 0.06}}};

walker_body judged_body(uint32_t kind)
{
    walker_body body = {.count = kind == COLLI_SHAPE_BOXES ? GOAT_PARTS : 1};
    if (kind == COLLI_SHAPE_HULL)
        body.parts[0] =
            solid_make(SOLID_OCTAHEDRON, (vec){0.5, 0.9, 0.35}, pose_make(splat(0), up(1), 0));
    else if (kind != COLLI_SHAPE_BOXES) return body_of_shape(standard_body(kind));
    for (int i = 0; kind == COLLI_SHAPE_BOXES && i < GOAT_PARTS; i++)
        body.parts[i] = solid_make(SOLID_BOX, goat[i][1], pose_make(goat[i][0], up(1), 0));
    return body;
}

static colli_vec3 scaled(const pilot *p, vec v)
{
    return to_game((game_space){1, 0, p->space.unit}, v);
}

void pilot_start(pilot *p, colli_world *world, const arena *a, uint32_t kind, vec at,
                 uint32_t layers)
{
    p->upright = judged_body(kind);
    p->judge = judge_start(&a->scene, &p->upright, at);
    const colli_vec3 h = scaled(p, p->upright.parts->half), start = to_game(p->space, at);
    const colli_vec3 tips[] = {{h.x, 0, 0},  {-h.x, 0, 0}, {0, h.y, 0},
                               {0, -h.y, 0}, {0, 0, h.z},  {0, 0, -h.z}};
    const colli_shape shape =
        kind == COLLI_SHAPE_HULL
            ? colli_shape_hull(tips, 6, 0)
            : colli_shape_make(kind == COLLI_SHAPE_BOXES ? COLLI_SHAPE_BOX : kind, h.x, h.y, h.z);
    colli_character_options options = {.up = to_game(p->space, up(1)),
                                       .step_height = (float)(0.35 * p->space.unit),
                                       .layers = layers};
    assert_ok(colli_character_create(world, &shape, &start, &options, NULL, &p->character));
    p->report = colli_character_get_report(p->character);
    if (kind != COLLI_SHAPE_BOXES) return;
    colli_obb boxes[GOAT_PARTS];
    for (int i = 0; i < GOAT_PARTS; i++)
        boxes[i] = (colli_obb){
            scaled(p, goat[i][0]), scaled(p, goat[i][1]), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    assert_ok(colli_boxset_create(boxes, GOAT_PARTS, NULL, NULL, &p->boxes));
    assert_ok(colli_character_set_boxes(p->character, p->boxes));
}

void pilot_end(pilot *p)
{
    colli_character_destroy(p->character);
    colli_geometry_destroy(p->boxes);
}

walk_input random_input(rng *r)
{
    static const double speeds[] = {0, 1, 3, 6, 6, 6, 60};
    static const double rates[] = {20, 60, 60, 240};
    const double speed = speeds[random_below(r, 7)], dt = 1 / rates[random_below(r, 4)];
    const double angle =
        random_below(r, 4) ? random_between(r, 0, 7) : random_below(r, 8) * 45 * DEGREES;
    return (walk_input){.wish = scale(heading(angle), speed),
                        .jump = random_below(r, 6) ? 0 : 6,
                        .dt = speed > 6 ? fmin(dt, 1.0 / 60) : dt};
}

static void change_input(pilot *p)
{
    rng *r = &p->random;
    p->input = random_input(r);
    p->hold = 10 + random_below(r, 130);
    if (p->steady) {
        p->input.dt = 1.0 / 60;
        p->input.wish = random_below(r, 3)
                            ? scale(unit(p->input.wish), fmin(length(p->input.wish), 6))
                            : splat(0);
    }
    if (p->drives == 1) return;
    p->drive = (drive)random_below(r, p->drives);
    p->flags = p->input.jump > 0 && random_below(r, 2) ? COLLI_MOVE_AIR_STEP : 0;
    p->input.flies = p->drive == DRIVE_FLYING;
    if (!p->input.flies) return;
    p->flags = COLLI_MOVE_FLY;
    p->input.jump = 0;
    p->input.wish.y = random_between(r, -1, 0.7f) * length(p->input.wish);
}

static void move_by_velocity(pilot *p)
{
    walk_input *in = &p->input;
    vec v = p->drive == DRIVE_STEERED  ? add(in->wish, up(p->velocity.y))
            : p->drive == DRIVE_FLYING ? in->wish
                                       : along(scale(p->velocity, 1 - in->dt), in->wish, in->dt);
    if (p->report->flags & COLLI_ON_GROUND && !in->flies &&
        (in->jump > 0 || p->drive == DRIVE_STEERED))
        v.y = in->jump;
    if (!in->flies) v.y -= GRAVITY * in->dt;
    in->momentum = p->drive == DRIVE_COASTING || v.y > 6 ? length(v) : 0;
    const colli_vec3 given = to_game(p->space, v);
    assert_ok(colli_character_slide(p->character, &given, (float)in->dt, p->flags, NULL));
    p->velocity = from_game(p->space, p->report->velocity);
    /* In the air, the speed may grow only by following a slope down, so by at most 1 / cos 45. */
    assert_true(length(p->velocity) <= 1.42 * length(v) + 1e-3 ||
                p->report->flags & COLLI_ON_GROUND);
}

static unsigned turn_to_wish(pilot *p)
{
    const double yaw = p->report->yaw, wanted = atan2(-p->input.wish.z, p->input.wish.x);
    const double angle = clamp(remainder(wanted - yaw, 2 * PI), -0.1, 0.1);
    if (fabs(angle) < 0.01) return 0;
    assert_true(colli_character_turn(p->character, (float)angle) >= 0);
    if (fabs(p->report->yaw - yaw) <= 0) return 0;
    const pose turned = pose_make(splat(0), up(1), p->report->yaw);
    walker_body body = p->upright;
    for (int i = 0; i < body.count; i++) body.parts[i] = solid_placed(&body.parts[i], &turned);
    return judge_new_body(&p->judge, &body, from_game(p->space, p->report->position));
}

unsigned pilot_turn(pilot *p)
{
    if (!p->hold) change_input(p);
    p->hold--;
    return p->drive == DRIVE_TURNING ? turn_to_wish(p) : 0;
}

void pilot_move(pilot *p)
{
    const vec from = from_game(p->space, p->report->position);
    if (p->drive == DRIVE_WALK || p->drive == DRIVE_TURNING) {
        const colli_vec3 wish = to_game(p->space, p->input.wish);
        assert_ok(colli_character_walk(p->character, &wish, (float)(p->input.jump * p->space.unit),
                                       (float)(GRAVITY * p->space.unit), (float)p->input.dt,
                                       p->flags, NULL));
        p->velocity = splat(0);
    } else {
        move_by_velocity(p);
    }
    p->travelled += length(flat(sub(from_game(p->space, p->report->position), from)));
}

bool has_no_fault(const pilot *p, unsigned faults, uint32_t tick)
{
    const vec at = from_game(p->space, p->report->position);
    for (int kind = 0; kind < FAULT_KINDS; kind++)
        if (faults >> kind & 1) print_error("%s ", fault_names[kind]);
    if (faults)
        print_error("at tick %u, (%.4f, %.4f, %.4f), drive %d, ", tick, at.x, at.y, at.z, p->drive);
    return !faults;
}
