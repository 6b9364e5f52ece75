/* Riding a carrier. The feet keep their place in the carrier's own space, so that a turntable
 * cannot spiral its rider off. */
#include "character/carrier.h"

#include "walk/ground.h"

void colli_carrier_set(carrier_state *carrier, const colli_world *world, colli_id id)
{
    const collider *found = colli_world_find(world, id);
    carrier->id = found ? id : 0;
    carrier->tilts = false;
    carrier->awaited = 0;
    if (found) carrier->placement = found->placement;
    else carrier->held = false;
}

void colli_carrier_find_ground(carrier_state *carrier, body *b)
{
    colli_body_refresh(b);
    colli_body_begin_move(b, 0, 0);
    colli_mover_find_contacts(&b->walker.mover);
    const contact *ground = b->state.grounded ? colli_underfoot(&b->walker) : NULL;
    carrier->held = b->knows_contacts = false;
    colli_carrier_set(carrier, b->world, ground ? id_of(b, ground) : 0);
}

bool colli_carrier_end_move(carrier_state *carrier, const colli_world *world, colli_id ground)
{
    if (carrier->held || ground == carrier->id) return false;
    colli_carrier_set(carrier, world, ground);
    return true;
}

vec3 colli_carrier_offset(const carrier_state *carrier, const body *b, const colli_transform *to)
{
    const mover *m = &b->walker.mover;
    const vec3 feet = v_along(m->at, m->up, -b->walker.limits.feet_depth);
    vec3 offset = colli_carry(&carrier->placement, to, m->origin, feet);
    mover_lock(m, &offset);
    return offset;
}

typedef struct ride {
    slide_listener base;
    body *body;
    uint64_t strength;
} ride;

static vec3 make_way(slide_listener *self, vec3 wish, vec3 way, float left)
{
    const ride *r = (const ride *)self;
    (void)way;
    mark_path(&r->body->walker);
    /* The first call may only update the blocker; the second pushes it. */
    const vec3 rest = v_scale(wish, left);
    if (r->body->clear_way(r->body, &rest, r->strength))
        r->body->clear_way(r->body, &rest, r->strength);
    return wish;
}

void colli_be_carried(body *b, vec3 move, uint64_t strength)
{
    mover *m = &b->walker.mover;
    const vec3 goal = v_add(m->at, move);
    ride r = {{make_way}, b, strength};
    colli_mover_find_contacts(m);
    /* This also keeps the slide from restoring the skin, which would make the body creep. */
    m->leaving = true;
    colli_mover_slide_by(m, move, &r.base);
    m->leaving = false;
    mark_path(&b->walker);
    if (v_l1_norm(v_sub(m->at, goal)) <= MIN_PUSH * m->skin) return;
    b->hindered = true;
    colli_step_over(b, v_sub(goal, m->at));
}

/* Seconds. A carrier that is placed less often than this stands still in between. */
#define MAX_PLACEMENT_GAP 0.125f
#define MAX_WINDOW 0.25f

void colli_carrier_keep_time(carrier_state *carrier, float dt)
{
    const bool skipped = carrier->wait > 0;
    const float gap = carrier->wait + dt;
    if (v_is_zero(carrier->carried)) {
        carrier->wait = gap;
        if (gap > MAX_PLACEMENT_GAP) carrier->wait = carrier->window = 0;
        if (carrier->window == 0) carrier->velocity = v_splat(0);
        return;
    }
    const vec3 travel = v_along(carrier->carried, carrier->velocity, carrier->window);
    carrier->velocity = v_scale(travel, colli_per_second(carrier->window + gap));
    /* The window closes again while the carrier is placed before every move. */
    carrier->window = f_clamp(carrier->window + (skipped ? gap : -0.5f * gap), 0, MAX_WINDOW);
    carrier->wait = 0;
}

void colli_ride_carrier(carrier_state *carrier, body *b, const colli_transform *to)
{
    const vec3 move = colli_carrier_offset(carrier, b, to);
    const colli_quat turn = colli_turn_between(&carrier->placement, to);
    const float twist = height_of(&b->walker, v_make(turn.x, turn.y, turn.z));
    if (twist != 0) carrier->turned += 2 * colli_angle_of(turn.w, twist);
    if (f_abs(carrier->turned) > FULL_TURN) carrier->turned -= f_sign(carrier->turned) * FULL_TURN;
    carrier->tilts =
        v_l1_norm(horizontal(&b->walker, v_make(turn.x, turn.y, turn.z))) > 4 * FLOAT_STEP;
    carrier->placement = *to;
    carrier->carried = v_add(carrier->carried, move);
    if (v_is_zero(move)) return;
    const bool on_character = b->world->colliders[slot_of(carrier->id)].is_body;
    colli_be_carried(b, move, on_character ? STRENGTH_NONE : STRENGTH_CARRIED);
}

float colli_conveyor_speed(const carrier_state *carrier, const colli_world *world)
{
    const collider *belt = world->had_conveyor ? colli_world_find(world, carrier->id) : NULL;
    return belt ? v_l1_norm(belt->surface_velocity) : 0;
}

void colli_ride_conveyor(carrier_state *carrier, body *b, float dt)
{
    const contact *under = b->state.grounded ? colli_underfoot(&b->walker) : NULL;
    if (!under || id_of(b, under) != carrier->id) return;
    vec3 velocity = colli_conveyor_velocity(collider_of(b, under), under->with.piece.name.material);
    mover_lock(&b->walker.mover, &velocity);
    const vec3 move = v_scale(v_across(velocity, colli_ground_normal(&b->walker, under)), dt);
    carrier->carried = v_add(carrier->carried, move);
    if (!v_is_zero(move)) colli_be_carried(b, move, STRENGTH_CARRIED);
}
