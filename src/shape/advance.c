#include "shape/sweep.h"

/* Width over length. The normal of a triangle below THIN_TRIANGLE needs correcting. Below
 * FLAT_TRIANGLE the normal is pure rounding error, so only the edges count. */
#define THIN_TRIANGLE 0.05f
#define FLAT_TRIANGLE (32 * FLOAT_STEP)

#define MAX_ADVANCES 32 /* at a graze, each advance halves the remaining distance */

bool colli_advance(const sweep *s, const convex *obstacle, const colli_plane *face, float *fraction,
                   clearance *found)
{
    float t = *fraction, margin = s->margin;
    for (int round = 1;; round++) {
        float enough = f_max(margin, 0) + s->length * (1 - t);
        clearance c = s->measure(s->body, v_along(s->at, s->move, t), obstacle, face, enough);
        *fraction = t;
        *found = c;
        bool starts_near = round == 1 && !f_less(0, t) && f_less(c.gap, margin + s->noise);
        bool starts_inside = starts_near && f_less(c.gap, -s->deepest);
        if (starts_near) margin = c.gap - s->noise;

        float spare = c.gap - margin, speed = closing_speed(&c, s->move);
        if (!starts_inside) {
            if (!f_less(0, speed) || !f_less(spare, speed * (1 - t))) return false;
            if (f_less(speed * (s->limit - t), spare - s->lead)) return false;
        }
        /* After a near start, advance a little: the next plane may yet let the body pass. */
        bool arrived = !starts_near && !f_less(s->tolerance, spare);
        if (arrived || starts_inside || round == MAX_ADVANCES) return true;
        t += spare / speed;
    }
}

colli_plane colli_triangle_plane(const convex *solid)
{
    const colli_plane none = {{0, 0, 0}, 0};
    if (solid->kind != CONVEX_TRIANGLE) return none;
    const pvec corner = p_load(&solid->axes[0]);
    const pvec u = p_sub(p_load(&solid->axes[1]), corner),
               v = p_sub(p_load(&solid->axes[2]), corner);
    pvec normal = p_cross(u, v);
    float uu = p_length_squared(u), vv = p_length_squared(v), squared = p_length_squared(normal);
    float longer = f_max(uu, vv);
    if (!f_less(THIN_TRIANGLE * THIN_TRIANGLE * longer * longer, squared)) {
        /* Remove the normal's tilt along the triangle, an error that the length would magnify. */
        pvec along = f_less(uu, vv) ? v : u;
        if (!f_less(FLAT_TRIANGLE * longer, p_l1_norm(normal))) return none;
        normal = p_along(normal, along, -p_dot(normal, along) / longer);
        squared = p_length_squared(normal);
    }
    const bool is_usual = TAKES_SHORTCUTS && squared > 1e-30f && squared < 1e30f;
    normal = is_usual ? p_over(normal, sqrtf(squared)) : p_pack(colli_unit(p_unpack(normal)));
    colli_plane plane;
    p_store_and(&plane, normal, p_dot(normal, p_add(corner, p_load(&solid->centre))));
    return plane;
}
