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
#include "scene.h"
#include "world.h"

/* Seeing */
#include "debug.h"
#include "record.h"

/* Last, since its macros have the names of the functions above. The library's own source, which
 * defines those functions, leaves it out. */
#ifndef COLLI_EXPORT_INLINE
#if defined(COLLI_CHECK_ARGUMENTS) ||                                                              \
    (defined(__GNUC__) && (__GNUC__ >= 5 || defined(__clang__)) &&                                 \
     (!defined(__cplusplus) || __cplusplus >= 201103L))
#include "checks.h"
#endif
#endif

#endif
