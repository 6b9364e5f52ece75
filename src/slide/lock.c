/* A body that is locked to a plane. */
#include "slide/mover.h"

/* Sine: a surface that is nearer than this to parallel with the plane does not cross it. */
#define MIN_SINE_TO_PLANE_NORMAL 0.02f

/* The way out of a surface is longer within the plane, but counts as at most this many times as
 * long. A surface that is almost parallel probably ends sooner. */
#define MAX_STRETCH 2.0f

void colli_put_in_plane(const mover *m, vec3 *v) { *v = v_across(*v, m->plane_normal); }

void colli_turn_into_plane(const mover *m, clearance *c)
{
    const vec3 within = v_across(c->normal, m->plane_normal);
    const float sine = v_length(within);
    if (sine < MIN_SINE_TO_PLANE_NORMAL) return;
    c->normal = v_scale(within, 1 / sine);
    c->stretch *= f_min(1 / sine, MAX_STRETCH);
}
