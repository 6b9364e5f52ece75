/* Clipping a wish against several planes at once, by projecting it onto the cone of directions that
 * they allow. The result never opposes the wish, so a body in a corner comes to rest. */
#include "slide/mover.h"

static bool cone_holds(const vec3 *normals, uint32_t count, vec3 way, float give)
{
    for (uint32_t i = 0; i < count; i++)
        if (v_dot(normals[i], way) < give) return false;
    return true;
}

vec3 colli_cone_project(const vec3 *normals, uint32_t count, vec3 wish, float give)
{
    float size = v_max_norm(wish), least = MIN_SLIDE_FRACTION * size;
    float rounding = CONE_GIVE_STRICT * size;
    bool free = true;
    for (uint32_t i = 0; i < count; i++) {
        float into = v_dot(normals[i], wish);
        if (into >= -give * size) continue;
        free = false;
        vec3 way = v_along(wish, normals[i], -into);
        float length = v_max_norm(way);
        if (length < least) return v_splat(0);
        if (cone_holds(normals, count, way, -give * length - rounding)) return way;
    }
    if (free) return wish;

    vec3 best = v_splat(0);
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t j = 0; j < i; j++) {
            vec3 crease = v_cross(normals[i], normals[j]);
            float squared = v_length_squared(crease);
            if (squared < CREASE_SINE * CREASE_SINE) continue;
            vec3 way = v_scale(crease, v_dot(crease, wish) / squared);
            float length = v_length(way);
            if (least < length && cone_holds(normals, count, way, -give * length - rounding)) {
                best = way;
                least = length;
            }
        }
    return best;
}

vec3 colli_mover_clip(const mover *m, uint32_t chosen, vec3 wish)
{
    vec3 normals[COLLI_MAX_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->contacts.count; i++)
        if (chosen >> i & 1) normals[count++] = m->contacts.list[i].separation.normal;
    return count ? colli_cone_project(normals, count, wish, mover_give(m)) : wish;
}

vec3 colli_mover_project(const mover *m, vec3 wish)
{
    return colli_mover_clip(m, UINT32_MAX, wish);
}

/* How far a point is behind a plane. */
static float depth_behind(colli_plane plane, vec3 point)
{
    return plane.offset - v_dot(plane.normal, point);
}

/* Seidel's incremental method: if the best point so far is behind the next plane, the new best one
 * lies in that plane, which leaves the same problem with one dimension less. */
bool colli_solve_planes(const colli_plane *planes, uint32_t count, float slack, vec3 *point)
{
    vec3 x = v_splat(0);
    for (const colli_plane *a = planes; a < planes + count; a++) {
        if (slack >= depth_behind(*a, x)) continue;
        const vec3 nearest = x = v_scale(a->normal, a->offset);
        for (const colli_plane *b = planes; b < a; b++) {
            const vec3 inward = v_across(b->normal, a->normal);
            float squared = v_length_squared(inward);
            if (slack >= depth_behind(*b, x) || squared < CREASE_SINE * CREASE_SINE) continue;
            x = v_along(nearest, inward, depth_behind(*b, nearest) / squared);
            const vec3 crease = colli_unit(v_cross(a->normal, b->normal));
            for (const colli_plane *c = planes; c < b; c++) {
                float rate = v_dot(c->normal, crease), depth = depth_behind(*c, x);
                if (slack < depth && f_abs(rate) > CREASE_SINE)
                    x = v_along(x, crease, depth / rate);
            }
        }
    }
    *point = x;
    slack += CONE_GIVE * v_l1_norm(x);
    for (uint32_t i = 0; i < count; i++)
        if (slack < depth_behind(planes[i], x)) return false;
    return true;
}
