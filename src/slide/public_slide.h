/* The stages of colli_mover_slide(), for a caller that has more to do between them. */
#ifndef COLLI_SRC_PUBLIC_SLIDE_H
#define COLLI_SRC_PUBLIC_SLIDE_H

#include "slide/mover.h"

/* It is set in every moment, so that none is zero. */
#define MOMENT_BIT 0x80000000u

static inline colli_status check_moment(uint32_t moment)
{
    return !moment || moment & MOMENT_BIT ? COLLI_OK : COLLI_ERROR_OPTION;
}

typedef struct public_slide {
    slide_listener base;
    /* Turns the wish and `velocity` away from the contacts. */
    void (*bounce)(struct public_slide *self, vec3 *wish);
    mover *mover;
    const colli_slide_options *options;
    colli_slide_result *result; /* may be null */
    vec3 velocity;
} public_slide;

/* Checks the arguments, and readies the mover. `wish` gets the part of the move that is safe. */
colli_status colli_slide_begin(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to, vec3 *wish);

/* Leaves what the body overlaps: COLLI_OK, COLLI_INSIDE or COLLI_ERROR_NO_ROOM. */
colli_status colli_slide_get_out(mover *m);

/* For `base.deflected`: lists the contacts, and bounces. */
vec3 colli_slide_deflected(slide_listener *self, vec3 wish, vec3 way, float left);

/* Fills in the result's velocity. */
void colli_slide_end(public_slide *s);

/* Lists the contacts that have turned `wish` into `way`. */
void colli_slide_list(const mover *m, vec3 wish, vec3 way, float fraction,
                      colli_slide_result *result);

/* Bounces a wish and a velocity off the contacts that have a bit in `which`. */
void colli_slide_bounce(const public_slide *s, uint32_t which, vec3 *wish, vec3 *velocity);

#endif
