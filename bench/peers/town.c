/* The town contest: a game's tick and its casts, through each library's world. Nothing is judged,
 * but the distance walked and the hit rates show whether all did the same work. */
#include "scenes/town.h"
#include "contest.h"
#include "support.h"
#include "table.h"

#define MOST_WALKERS 256
#define MOST_TICKS 600

static const char *const setting_names[TOWN_SETTINGS] = {"bare", "props", "crowd"};

typedef struct outcome {
    uint32_t boxes, walkers;
    double step_ns, travel, ray_ns, ray_hits, sweep_ns, sweep_hits;
} outcome;

static double time_casts(int (*cast)(void *, const float *, const float *), void *town,
                         const town_cast *casts, uint32_t count, double *share_that_hit)
{
    uint32_t hits = 0;
    double start = thread_ns();
    for (uint32_t i = 0; i < count; i++) hits += cast(town, casts[i].from, casts[i].move) != 0;
    *share_that_hit = (double)hits / count;
    return (thread_ns() - start) / count;
}

/* The outcome has no walkers if the level has no floor for a town. */
static outcome play(const contest *o, const level *l, town_setting setting,
                    const subject_town *library)
{
    const colli_triangles triangles = {.vertices = l->xyz,
                                       .vertex_count = l->vertex_count,
                                       .indices = l->indices,
                                       .triangle_count = l->triangle_count};
    bench_town *t = bench_town_plan(&triangles, setting, MOST_WALKERS, o->seed);
    if (!t) return (outcome){0};
    outcome out = {.boxes = t->plan.box_count, .walkers = t->plan.walker_count};
    void *town = library->create(&t->plan);
    const town_cast *rays = bench_town_casts(t, o->casts, TOWN_RAY_LENGTH);
    const town_cast *sweeps = bench_town_casts(t, o->casts, TOWN_SWEEP_LENGTH);
    out.ray_ns = time_casts(library->ray, town, rays, o->casts, &out.ray_hits);
    out.sweep_ns = time_casts(library->sweep, town, sweeps, o->casts, &out.sweep_hits);
    colli_vec3 ends[MOST_WALKERS];
    do {
        bench_town_begin_tick(t, library, town);
        double start = thread_ns();
        bench_town_play_tick(t, library, town, ends);
        out.step_ns += thread_ns() - start;
        bench_town_end_tick(t, ends);
    } while (t->tick < o->steps / 50 && t->tick < MOST_TICKS);
    out.step_ns /= (double)t->tick * out.walkers;
    out.travel = bench_town_travel(t);
    library->destroy(town);
    bench_memory_reset();
    return out;
}

static outcome best_of_rounds(const contest *o, const level *l, town_setting setting,
                              const subject_town *library)
{
    outcome best = play(o, l, setting, library);
    for (uint32_t round = 1; round < o->rounds; round++) {
        outcome next = play(o, l, setting, library);
        best.step_ns = lesser(best.step_ns, next.step_ns);
        best.ray_ns = lesser(best.ray_ns, next.ray_ns);
        best.sweep_ns = lesser(best.sweep_ns, next.sweep_ns);
    }
    return best;
}

void run_towns(contest *o, const level *l)
{
    table t = {0};
    for (town_setting setting = TOWN_BARE; setting < TOWN_SETTINGS; setting++) {
        show_progress("playing the town", (double)setting / TOWN_SETTINGS);
        for (entrant *e = o->entrants; e < o->entrants + o->entrant_count; e++) {
            if (!e->town) continue;
            outcome out = best_of_rounds(o, l, setting, e->town);
            if (!out.walkers) continue;
            if (!t.size)
                table_add(&t, "town\tlibrary\tboxes\twalkers\ttravel\tray_hits\tsweep_hits\t"
                              "step_ns\tray_ns\tsweep_ns\n");
            table_add(&t, "%s\t%s\t%u\t%u\t%.3f\t%.3f\t%.3f\t%.0f\t%.0f\t%.0f\n",
                      setting_names[setting], e->subject->name, (unsigned)out.boxes,
                      (unsigned)out.walkers, out.travel, out.ray_hits, out.sweep_hits, out.step_ns,
                      out.ray_ns, out.sweep_ns);
            tally_add(&e->tallies[TOWN_STEPS], out.step_ns, 0, 0);
            tally_add(&e->tallies[TOWN_RAYS], out.ray_ns, 0, 0);
            tally_add(&e->tallies[TOWN_SWEEPS], out.sweep_ns, 0, 0);
        }
    }
    end_progress();
    if (t.size) table_flush(&t, o->tsv);
}
