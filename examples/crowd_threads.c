/* A solid crowd that mills about a square, moved on several threads and then on one, to the same
 * bits. The threads are OpenMP's. Any job system can stand in their place. */
#include <colli/colli.h>
#include <stdio.h>
#include <string.h>

#define SIDE 16
#define WALKERS (SIDE * SIDE)

static void run_on_threads(void *user, void (*job)(void *data, uint32_t index), void *data,
                           uint32_t count)
{
    (void)user;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
    for (int i = 0; i < (int)count; i++) job(data, (uint32_t)i);
}

/* Writes where each walker ends. */
static colli_status mill_about(const colli_threads *threads, colli_vec3 *ends)
{
    static colli_move moves[WALKERS];
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    const colli_collider floor = {.shape = colli_shape_box(99, 1, 99), .placement.position.y = -1};
    colli_world *world;
    colli_status status = colli_world_create(NULL, NULL, &world);
    if (status < 0) return status;
    status = colli_world_add(world, &floor, NULL);
    for (int i = 0; i < WALKERS; i++) {
        const int row = i / SIDE;
        const colli_vec3 at = {2 * (float)(i % SIDE) - SIDE, 1, 2 * (float)row - SIDE};
        moves[i] = (colli_move){.gravity = 20};
        if (status >= 0)
            status =
                colli_character_create(world, &body, &at, &(colli_character_options){.layers = 2},
                                       NULL, &moves[i].character);
    }

    for (int tick = 0; tick < 60 && status >= 0; tick++) {
        for (int i = 0; i < WALKERS; i++) { /* all circle the middle, and draw in */
            ends[i] = colli_character_get_report(moves[i].character)->position;
            moves[i].velocity =
                colli_vec3_make(-0.3f * ends[i].z - ends[i].x, 0, 0.3f * ends[i].x - ends[i].z);
        }
        status = colli_character_move_many(moves, WALKERS, 1.0f / 60, threads);
    }
    for (int i = 0; i < WALKERS; i++) colli_character_destroy(moves[i].character);
    colli_world_destroy(world);
    return status;
}

int main(void)
{
    static colli_vec3 together[WALKERS], alone[WALKERS];
    if (mill_about(&(colli_threads){run_on_threads, NULL}, together) < 0 ||
        mill_about(NULL, alone) < 0)
        return 1;
    const int same = memcmp((const void *)together, (const void *)alone, sizeof alone) == 0;
    printf("The first of %d walkers ends at %.2f %.2f, %s.\n", WALKERS, alone->x, alone->z,
           same ? "on any number of threads" : "but elsewhere on several threads");
    return same && alone->x > 1 - SIDE ? 0 : 1;
}
