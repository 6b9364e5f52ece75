/* Rays and sweeps that start just clear of a geometry's surface, as those of a game do. */
#ifndef COLLI_BENCH_CASTS_H
#define COLLI_BENCH_CASTS_H

#include "bench.h"

/* A case's `variant`. The bodies are 0.6 m wide and 1.8 m tall. */
enum { CAST_RAY, CAST_SPHERE, CAST_CAPSULE, CAST_BOX, CAST_SHAPES, CAST_SHORT = 4 };

typedef struct cast_scene {
    const colli_geometry *geometry;
    const colli_triangles *triangles; /* the same surface, to check against; may be null */
    float metre;                      /* in the geometry's units */
    colli_vec3 up;                    /* along an axis */
    float length;                     /* of each move, in metres */
    uint32_t shape, count;
    colli_vec3 *from, *move;
} cast_scene;

/* Picks `count` casts for a scene whose other fields are set. Each starts above ground. */
void plan_casts(cast_scene *s);

/* Plans casts that are 20 m long, or 0.5 m with CAST_SHORT. The geometry is in metres with Y up. */
cast_scene *make_casts(const colli_geometry *geometry, const colli_triangles *triangles,
                       uint32_t variant, uint32_t count);

colli_shape cast_body(const cast_scene *s, uint32_t shape);

/* Tries every triangle, and returns the fraction at which a cast hits, or 1 for a miss. */
float cast_at_every_triangle(const cast_scene *s, uint32_t index);

/* For bench_case. */
uint32_t operate_cast(void *scene, uint32_t index);
bool check_casts(void *scene);

/* Casts with every shape, and asks what is near where they end. */
void hash_casts(bench_hash *hash, cast_scene *s);

#endif
