/* The walk contest: many short lives, judged at every step. */
#include "contest.h"
#include "driver.h"
#include "reference/judged_level.h"
#include "reference/rules.h"
#include "reference/spawn.h"
#include "support.h"
#include "table.h"
#include "tape.h"

#define LIFE_STEPS 600
#define TIMED_STEPS 20000

static const pace paces[] = {
    {"walk", WALK_SPEED, false}, {"dash", DASH_SPEED, false}, {"spikes", WALK_SPEED, true}};

/* What all subjects are given. */
typedef struct heat {
    const contest *contest;
    const spawner *spawner;
    const judged_world *level;
    subject_walker walker;
    const pace *pace;
} heat;

/* How one of them did. */
typedef struct score {
    entrant *entrant;
    long steps, faults[LEVEL_FAULT_KINDS];
    uint32_t lives;
    double worst_depth, travelled, wished;
    tape tape;
} score;

static void add_step(score *s, const subject_input *input, vec moved, const verdict *v)
{
    vec wished = {input->walk_x * input->dt, 0, input->walk_z * input->dt};
    s->steps++;
    s->wished += length(wished);
    if (is_finite(moved)) s->travelled += lesser(dot(moved, unit(wished)), length(wished));
    s->worst_depth = greater(s->worst_depth, v->depth);
    for (int kind = 0; kind < LEVEL_FAULT_KINDS; kind++) s->faults[kind] += v->faults >> kind & 1;
}

/* Returns false if the subject does not offer this shape. */
static bool run_life(const heat *h, score *s)
{
    const subject *library = s->entrant->subject;
    rng r = rng_stream(h->contest->seed, s->lives++);
    float start[3];
    to_floats(spawn_standing(h->spawner, &h->walker.shape, &r), start);
    void *walker = library->walker_create(s->entrant->built, &h->walker, start);
    if (!walker) return false;

    judge j = level_judge_start(h->level, &h->walker.shape, from_floats(start));
    driver d = driver_start(h->spawner->world, h->pace, r);
    bool timed = s->steps < TIMED_STEPS;
    if (timed) tape_begin_life(&s->tape, start);
    verdict v = {0};
    for (int step = 0; step < LIFE_STEPS && !v.life_over; step++) {
        vec before = j.last.at;
        subject_input input = driver_next(&d, before);
        subject_state state = {0};
        library->walker_step(walker, &input, &state);
        v = level_judge_step(&j, &h->walker.shape, &input, &state);
        add_step(s, &input, sub(from_floats(state.centre), before), &v);
        if (timed) tape_record(&s->tape, &input);
    }
    library->walker_destroy(walker);
    return true;
}

static void add_row(table *t, const heat *h, const score *s)
{
    long faults = 0;
    table_add(t, "%s\t%s\t%s\t%ld", shape_name(&h->walker.shape), h->pace->name,
              s->entrant->subject->name, s->steps);
    for (int kind = 0; kind < LEVEL_FAULT_KINDS; kind++) {
        table_add(t, "\t%ld", s->faults[kind]);
        if (kind != DEEP) faults += s->faults[kind]; /* a DEEP fault also counts as INSIDE */
    }
    table_add(t, "\t%.1f\t%.3f\t%.0f\t%.0f\n", s->worst_depth / MM,
              s->wished > 0 ? s->travelled / s->wished : 0, tape_mean_ns(&s->tape),
              tape_p99_ns(&s->tape));
    tally_add(&s->entrant->tallies[STEPS], tape_mean_ns(&s->tape), (double)s->steps,
              (double)faults);
}

static void run_heat(contest *o, const heat *h, table *t)
{
    score scores[MOST_ENTRANTS] = {0}, *end = scores + o->entrant_count;
    for (score *s = scores; s < end; s++) {
        s->entrant = &o->entrants[s - scores];
        bool offered = s->entrant->subject->walker_create != NULL;
        while (offered && s->steps < o->steps) offered = run_life(h, s);
    }
    for (uint32_t round = 0; round < o->rounds; round++)
        for (score *s = scores; s < end; s++)
            tape_replay(&s->tape, s->entrant->subject, s->entrant->built, &h->walker);
    for (score *s = scores; s < end; s++) {
        if (s->steps) add_row(t, h, s);
        tape_free(&s->tape);
    }
}

void run_walks(contest *o, world *w)
{
    spawner ground = spawner_make(w, true);
    judged_world judged;
    judged_world_make(&judged, w);
    table t = {0};
    table_add(&t, "shape\tpace\tlibrary\tsteps");
    for (int kind = 0; kind < LEVEL_FAULT_KINDS; kind++)
        table_add(&t, "\t%s", level_fault_name(kind));
    table_add(&t, "\tdepth_mm\ttravel\tmean_ns\tp99_ns\n");
    size_t count = BENCH_COUNT(paces);
    for (size_t i = 0; i < 2 * count; i++) {
        show_progress("walking", (double)i / (double)(2 * count));
        run_heat(o,
                 &(heat){o, &ground, &judged, standard_walker(i < count ? &CAPSULE : &BOX),
                         &paces[i % count]},
                 &t);
    }
    end_progress();
    table_flush(&t, o->tsv);
    spawner_free(&ground);
    judged_world_free(&judged);
}
