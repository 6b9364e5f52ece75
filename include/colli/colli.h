/** @file
 * All of colli. A program still links only what it calls.
 */
#ifndef COLLI_H
#define COLLI_H

/* Ground */
#include "base.h"
#include "math.h"

/* One shape or two */
#include "bounds.h"
#include "ccd.h"
#include "geometry.h"
#include "shape.h"

/* Sets of boxes */
#include "boxset.h"
#include "corners.h"
#include "fit.h"
#include "grid.h"

/* Level geometry */
#include "brush.h"
#include "heightfield.h"
#include "mesh.h"
#include "voxels.h"

/* Stored geometry */
#include "bake.h"

/* Motion */
#include "slide.h"

/* Scene */
#include "character.h"
#include "world.h"

/* Seeing */
#include "debug.h"
#include "record.h"

#endif
