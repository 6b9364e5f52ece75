/* Projected gradient descent on the volume of the boxes' union.
 *
 * That gradient is a pressure on each part of a face that no other box hides. A point that slips
 * out is taken back by the box to which that costs least, which gives way as a rigid body would:
 * partly by moving a face, and partly by turning.
 *
 *        v   v   v   v
 *      +---------------+ <
 *    > | .   .     . +-|------+
 *      +-------------|-+  .   | <
 *        ^   ^   ^   |  .   . |
 */
#include "fit/relax.h"
#include "math/lanes.h"

#define RELAX_MIN_STRIDE 0.02f /* a fraction of the mesh's diagonal; lets thin boxes move too */
#define RELAX_MAX_TURN 0.1f    /* radians in one step, since the dynamics are linearised */
#define ASLEEP_MASS 1e20f

/* Points deeper in their box than this times the strength are tested only in full passes. */
#define SAFE_DEPTH 0.03f
#define ROUNDS_PER_FULL_PASS 4

/* How far each face moves in a round at strength 1: farther along a box's long sides. */
static vec3 box_strides(const colli_obb *box) { return v_grow(box->half, RELAX_MIN_STRIDE); }

static vec3 thick_half(const colli_obb *box) { return v_grow(box->half, FIT_THICKNESS); }

/* A face's mass is its area over its stride, so equal pressure moves each face by its stride. */
static vec3 face_masses(const colli_obb *box)
{
    vec3 h = thick_half(box), stride = box_strides(box);
    return v_make(h.y * h.z / stride.x, h.z * h.x / stride.y, h.x * h.y / stride.z);
}

/* Divides a torque by the box's inertia, which comes from the four faces that each turn tilts. */
static vec3 turn_by_torque(const colli_obb *box, vec3 mass, vec3 torque)
{
    vec3 h = thick_half(box), arm = v_scale(v_mul(h, h), 2.0f / 3);
    return v_make(torque.x / (mass.y * arm.z + mass.z * arm.y),
                  torque.y / (mass.z * arm.x + mass.x * arm.z),
                  torque.z / (mass.x * arm.y + mass.y * arm.x));
}

static void turn_clamped(colli_obb *box, vec3 turn)
{
    float size = v_max_norm(turn);
    colli_fit_turn(box, size > RELAX_MAX_TURN ? v_scale(turn, RELAX_MAX_TURN / size) : turn);
}

static void copy_to_lanes(relaxation *r, uint32_t index)
{
    const colli_obb *box = &r->boxes[index];
    box_lanes *q = &r->lanes[index / 4];
    vec3 mass = r->awake[index] ? face_masses(box) : v_splat(ASLEEP_MASS);
    for (int k = 0; k < 3; k++) {
        q->axes[k][0][index % 4] = box->axes[k].x;
        q->axes[k][1][index % 4] = box->axes[k].y;
        q->axes[k][2][index % 4] = box->axes[k].z;
        q->offset[k][index % 4] = v_dot(box->axes[k], box->centre);
        q->half[k][index % 4] = v_at(box->half, k) + FIT_ROUNDING;
        q->mass[k][index % 4] = v_at(mass, k);
    }
}

/* Unused lanes of the last group get a box so far away that it never holds a point. */
void colli_relax_refresh(relaxation *r)
{
    for (uint32_t i = r->count; i % 4; i++) {
        r->boxes[i] = fit_aligned_obb(&(colli_aabb){v_splat(100), v_splat(100)});
        r->awake[i] = false;
        copy_to_lanes(r, i);
    }
    for (uint32_t i = 0; i < r->count; i++) copy_to_lanes(r, i);
}

/* How far a point is beyond each of four boxes, along their axis k. */
HOT_INLINE f4 beyond_lanes(const box_lanes *q, int k, vec3x4 point)
{
    vec3x4 axis = {f4_load(q->axes[k][0]), f4_load(q->axes[k][1]), f4_load(q->axes[k][2])};
    return f4_sub(f4_abs(f4_sub(v4_dot(axis, point), f4_load(q->offset[k]))), f4_load(q->half[k]));
}

/* Returns a bit for each of four boxes that holds a point, or is within `slack` of it. */
HOT_INLINE unsigned lanes_holding(const box_lanes *q, vec3x4 point, f4 slack)
{
    f4 beyond = f4_max(beyond_lanes(q, 0, point), beyond_lanes(q, 1, point));
    return mask4_bits(f4_at_most(f4_max(beyond, beyond_lanes(q, 2, point)), slack));
}

HOT_INLINE f4 lanes_cost(const box_lanes *q, int k, vec3x4 point)
{
    f4 depth = f4_max(beyond_lanes(q, k, point), f4_splat(0));
    return f4_mul(f4_mul(depth, depth), f4_load(q->mass[k]));
}

static uint32_t cheapest_box(const relaxation *r, vec3 point, float *cost)
{
    vec3x4 p = v4_splat(point);
    f4 least = f4_splat(FLT_MAX), chosen = f4_splat(0), index = f4_make(0, 1, 2, 3);
    for (const box_lanes *q = r->lanes; q < r->lanes + (r->count + 3) / 4; q++) {
        f4 sum = f4_add(f4_add(lanes_cost(q, 0, p), lanes_cost(q, 1, p)), lanes_cost(q, 2, p));
        chosen = f4_select(f4_less(sum, least), index, chosen);
        least = f4_min(sum, least);
        index = f4_add(index, f4_splat(4));
    }
    float costs[4], indices[4];
    f4_store(costs, least);
    f4_store(indices, chosen);
    int lower = costs[1] < costs[0], upper = 2 + (costs[3] < costs[2]);
    int lane = costs[upper] < costs[lower] ? upper : lower;
    *cost = costs[lane];
    return (uint32_t)indices[lane];
}

float colli_relax_cost(const relaxation *r, vec3 point)
{
    float cost;
    cheapest_box(r, point, &cost);
    return cost;
}

static bool is_hidden(const relaxation *r, vec3 point)
{
    vec3x4 p = v4_splat(point);
    unsigned holders = 0;
    for (uint32_t i = 0; 4 * i < r->count; i++)
        holders |= lanes_holding(&r->lanes[i], p, f4_splat(0));
    return holders != 0;
}

/* Pushes each face in by how exposed it is. The four probes are symmetric about the face's middle,
 * so a fully exposed face feels no torque. */
static void press_box(relaxation *r, uint32_t index, float strength)
{
    const colli_obb before = r->boxes[index];
    colli_obb *box = &r->boxes[index];
    vec3 stride = v_scale(box_strides(box), strength), mass = face_masses(box), torque = v_splat(0);
    for (int face = 0; face < 6; face++) {
        int k = face / 2, i = (k + 1) % 3, j = (k + 2) % 3, open = 0;
        vec3 out = fit_face_direction(face), arms = v_splat(0);
        vec3 middle = v_scale(out, v_at(before.half, k) + FIT_THICKNESS);
        float u = v_at(before.half, i) * fit_random_fraction(&r->seed);
        float v = v_at(before.half, j) * fit_random_fraction(&r->seed);
        for (int probe = 0; probe < 4; probe++) {
            vec3 arm = v_add(v_on_axis(i, probe & 1 ? u : -u), v_on_axis(j, probe & 2 ? v : -v));
            if (is_hidden(r, obb_to_world(&before, v_add(middle, arm)))) continue;
            arms = v_add(arms, arm);
            open++;
        }
        float pressure = (float)open / 4;
        fit_push_face(box, face, -f_min(pressure * v_at(stride, k), v_at(before.half, k)));
        torque = v_along(torque, v_cross(out, arms), v_at(stride, k) * v_at(mass, k) / 4);
    }
    box->half = v_abs(box->half);
    if (!r->aligned) turn_clamped(box, turn_by_torque(&before, mass, torque));
    copy_to_lanes(r, index);
}

/* Applies the rotational part of an impulse on the face that the point is farthest beyond. */
static void turn_toward(colli_obb *box, vec3 point)
{
    vec3 local = obb_to_local(box, point), beyond = v_sub(v_abs(local), box->half);
    vec3 mass = face_masses(box);
    int k = v_largest_axis(beyond);
    vec3 torque = v_cross(local, v_on_axis(k, v_at(local, k) < 0 ? -1.0f : 1.0f));
    vec3 turn = turn_by_torque(box, mass, torque);
    turn_clamped(box, v_scale(turn, v_at(beyond, k) / (1 / v_at(mass, k) + v_dot(turn, torque))));
}

static void reassign_point(relaxation *r, relax_point *p, bool may_turn)
{
    float cost;
    p->owner = cheapest_box(r, p->at, &cost);
    if (cost <= 0) return;
    if (may_turn) turn_toward(&r->boxes[p->owner], p->at);
    colli_fit_grow(&r->boxes[p->owner], &p->at, 1);
    copy_to_lanes(r, p->owner);
}

/* Makes sure that a box holds the point. Returns how deep the point was in its old owner. */
HOT_INLINE float capture_point(relaxation *r, relax_point *p, bool may_turn)
{
    const colli_obb *owner = &r->boxes[p->owner];
    float depth = v_smallest(v_sub(owner->half, v_abs(obb_to_local(owner, p->at))));
    if (depth < 0) reassign_point(r, p, may_turn);
    return depth;
}

/* Captures all active points. Moves those near a face to the front, and returns their number. */
static uint32_t capture_all_points(relaxation *r, uint32_t active, float safe_depth)
{
    uint32_t near = 0;
    for (uint32_t i = 0; i < active; i++) {
        uint16_t index = r->active[i];
        bool is_near = capture_point(r, &r->points[index], !r->aligned) <= safe_depth;
        r->active[i] = r->active[near]; /* always swap, to avoid a branch */
        r->active[near] = index;
        near += is_near;
    }
    return near;
}

void colli_relax(relaxation *r, pressing p)
{
    uint32_t active = 0, near = 0;
    for (uint32_t i = 0; i < r->point_count; i++)
        if (r->awake[r->points[i].owner]) r->active[active++] = (uint16_t)i;
    colli_relax_refresh(r);
    for (int round = 0; round < p.rounds; round++) {
        float left = 1 - (float)round / (float)p.rounds;
        float strength = p.last + (p.first - p.last) * left * left;
        for (uint32_t i = 0; i < r->count; i++)
            if (r->awake[i]) press_box(r, i, strength);
        if (round % ROUNDS_PER_FULL_PASS == 0) {
            near = capture_all_points(r, active, SAFE_DEPTH * strength);
            continue;
        }
        /* Start at a random point, or the same points would always pull last. */
        uint32_t at = fit_random_below(&r->seed, near);
        for (uint32_t n = 0; n < near; n++, at = at + 1 < near ? at + 1 : 0)
            capture_point(r, &r->points[r->active[at]], !r->aligned);
    }
    for (uint32_t i = 0; i < active; i++) capture_point(r, &r->points[r->active[i]], false);
}

/* A probe that is in n boxes counts 1 / n. */
float colli_relax_volume(const relaxation *r, uint32_t probes, float *own)
{
    static const uint8_t bits_set[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    float all = 0, total = 0;
    for (uint32_t i = 0; i < r->count; i++) all += padded_volume(r->boxes[i].half);
    for (uint32_t i = 0; i < r->count; i++) {
        colli_obb thick = r->boxes[i];
        thick.half = thick_half(&thick);
        float volume = fit_volume(thick.half), shared = 0, alone = 0;
        uint32_t count = 16 + (uint32_t)((float)probes * volume / all);
        for (uint32_t n = 0; n < count; n++) {
            vec3x4 p = v4_splat(colli_fit_sample(&thick, n));
            unsigned holders = 0;
            for (uint32_t q = 0; 4 * q < r->count; q++)
                holders += bits_set[lanes_holding(&r->lanes[q], p, f4_splat(FIT_THICKNESS))];
            shared += 1 / (float)(holders ? holders : 1);
            alone += (float)(holders < 2);
        }
        total += volume * shared / (float)count;
        own[i] = volume * alone / (float)count;
    }
    return total;
}
