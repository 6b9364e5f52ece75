#ifndef COLLI_SRC_FORM_H
#define COLLI_SRC_FORM_H

#include "character/body.h"

/* The walker's stride, as a fraction of the body's radius. A round body that is this far over an
 * edge touches it at 37 degrees, which counts as a floor by default. */
#define STRIDE_FRACTION 0.4f

/* The smaller of the body's horizontal half sizes. */
static inline float body_radius(const body *b) { return b->walker.limits.stride / STRIDE_FRACTION; }

/* The shape of a form, turned. For a box set, only its rotation means anything. */
colli_shape colli_form_shape(const body *b, const body_form *form);

/* Checks a shape and puts it in a form. A hull's points are copied to a new block in the store. */
colli_status colli_form_set_shape(body *b, body_form *form, const colli_shape *shape);
colli_status colli_form_set_up(body_form *form, vec3 up);

/* Checks a form, and gives it to the body. */
colli_status colli_body_take_form(body *b, const body_form *form);

/* Works out the walker's sizes from the form and the slope limit. */
void colli_body_measure(body *b);

/* Frees the blocks that `store` has and `kept` does not. */
void colli_store_release(const body *b, const body_store *store, const body_store *kept);

/* Gives a solid body's collider its present form and position. With `set_layers` the collider also
 * gets the options' layers and key, and is made if there is none. */
colli_status colli_body_shape_collider(body *b, bool set_layers);

/* Gives a body a collider that has no owner, in place of its own. */
void colli_body_adopt_collider(body *b, colli_id id);

#endif
