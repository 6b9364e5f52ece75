#ifndef COLLI_SRC_COMPOUND_H
#define COLLI_SRC_COMPOUND_H

#include "character/body.h"

/* Checks a box set, and gives the body's store a new block for its boxes. */
colli_status colli_store_boxes(body *b, const colli_geometry *boxes);

#endif
