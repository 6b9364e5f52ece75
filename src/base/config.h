/* What a lean build leaves out. Each option becomes a constant that code tests with a plain `if`,
 * so every build compiles all of the source, and the optimiser drops the unreachable parts.
 *
 * Only a few files may read these constants. The rest use check_general_shapes and GENERAL
 * (shape/solid.h), read_ray_vectors and RAY_METHOD (shape/local_ray.h), and world/observer.h. */
#ifndef COLLI_SRC_CONFIG_H
#define COLLI_SRC_CONFIG_H

#if defined(COLLI_LEAN) || defined(COLLI_NO_GENERAL_SHAPES)
#define WITH_GENERAL_SHAPES 0
#else
#define WITH_GENERAL_SHAPES 1
#endif

#if defined(COLLI_LEAN) || defined(COLLI_NO_RAYS)
#define WITH_RAYS 0
#else
#define WITH_RAYS 1
#endif

#if defined(COLLI_LEAN) || defined(COLLI_NO_INDEX)
#define WITH_INDEX 0
#else
#define WITH_INDEX 1
#endif

#if defined(COLLI_LEAN) || defined(COLLI_NO_CACHE)
#define WITH_CACHE 0
#else
#define WITH_CACHE 1
#endif

#if defined(COLLI_LEAN) || defined(COLLI_NO_RECORDING)
#define WITH_RECORDING 0
#else
#define WITH_RECORDING 1
#endif

#endif
