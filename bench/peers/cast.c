/* The cast contest: rays and sweeps from free starts. */
#include "contest.h"
#include "reference/cast_judge.h"
#include "reference/rules.h"
#include "reference/spawn.h"
#include "support.h"
#include "table.h"

#include <stdlib.h>

typedef struct heat {
    const subject_shape *shape;
    const char *name;
    double length; /* zero for rays aimed at edges and vertices */
} heat;

static const heat heats[] = {
    {&POINT, "short", 0.5},  {&POINT, "long", 20},  {&POINT, "seams", 0},
    {&SPHERE, "short", 0.5}, {&SPHERE, "long", 20}, {&CAPSULE, "short", 0.5},
    {&CAPSULE, "long", 20},  {&BOX, "short", 0.5},  {&BOX, "long", 20},
};

/* Mostly any direction; sometimes along an axis, or skimming the nearest surface. */
static vec choose_direction(const triangle *beside, rng *r)
{
    static const vec axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    if (rng_chance(r, 0.1)) return axes[rng_below(r, BENCH_COUNT(axes))];
    vec any = rng_direction(r);
    if (rng_chance(r, 0.8)) return any;
    return unit(along(unit(cross(any, beside->normal)), beside->normal, -rng_range(r, 0, 0.1)));
}

/* Aims at a vertex or a point on an edge, and goes as far again beyond it. */
static vec aim_at_seam(const triangle *t, vec from, rng *r)
{
    uint32_t i = rng_below(r, 3);
    double fraction = rng_chance(r, 0.5) ? 0 : rng_range(r, 0, 1);
    vec target = along(t->corner[i], sub(t->corner[(i + 1) % 3], t->corner[i]), fraction);
    return scale(sub(target, from), 2);
}

static cast *make_casts(const contest *o, const heat *h, const spawner *places)
{
    cast *casts = allocate(o->casts, sizeof *casts);
    rng r = rng_stream(o->seed, (uint64_t)(h - heats));
    for (cast *c = casts; c < casts + o->casts; c++) {
        const triangle *beside;
        vec from = spawn_floating(places, h->shape, &r, &beside);
        to_floats(from, c->from);
        to_floats(h->length ? scale(choose_direction(beside, &r), h->length)
                            : aim_at_seam(beside, from, &r),
                  c->move);
        cast_prepare(c, places->world, h->shape);
    }
    return casts;
}

static bool offers(const subject *s, const heat *h)
{
    return h->shape == &POINT ? s->cast_ray != NULL : s->cast_shape != NULL;
}

/* Returns the time taken. */
static double ask(const entrant *e, const heat *h, const cast *casts, uint32_t count,
                  float *answers)
{
    double start = thread_ns();
    for (uint32_t i = 0; i < count; i++)
        answers[i] = h->shape == &POINT
                         ? e->subject->cast_ray(e->built, casts[i].from, casts[i].move)
                         : e->subject->cast_shape(e->built, h->shape, casts[i].from, casts[i].move);
    return thread_ns() - start;
}

static void add_row(table *t, const contest *o, world *w, const heat *h, entrant *e,
                    const cast *casts, const float *answers, double ns)
{
    long faults[CAST_FAULT_KINDS + 1] = {0}, hits = 0;
    double worst_depth = 0;
    for (uint32_t i = 0; i < o->casts; i++) {
        cast_verdict v = cast_judge(&casts[i], w, h->shape, answers[i]);
        hits += answers[i] >= 0;
        faults[v.fault]++;
        if (v.fault == MISSED || v.fault == LATE) worst_depth = greater(worst_depth, v.error);
    }
    table_add(t, "%s\t%s\t%s\t%ld", shape_name(h->shape), h->name, e->subject->name, hits);
    for (cast_fault kind = 0; kind < CAST_FAULT_KINDS; kind++) table_add(t, "\t%ld", faults[kind]);
    table_add(t, "\t%.1f\t%.0f\n", worst_depth / MM, ns);
    tally_add(&e->tallies[h->shape == &POINT ? RAYS : SWEEPS], ns, o->casts,
              (double)(o->casts - faults[CAST_FAULT_KINDS]));
}

static void run_heat(table *t, contest *o, const heat *h, const spawner *places)
{
    cast *casts = make_casts(o, h, places);
    float *answers = allocate((size_t)o->casts * o->entrant_count, sizeof *answers);
    double best_ns[MOST_ENTRANTS] = {0};
    for (uint32_t round = 0; round <= o->rounds; round++)
        for (size_t i = 0; i < o->entrant_count; i++) {
            if (!offers(o->entrants[i].subject, h)) continue;
            double ns = ask(&o->entrants[i], h, casts, o->casts, answers + i * o->casts) / o->casts;
            best_ns[i] = round ? lesser(best_ns[i], ns) : ns;
        }
    for (size_t i = 0; i < o->entrant_count; i++)
        if (offers(o->entrants[i].subject, h))
            add_row(t, o, places->world, h, &o->entrants[i], casts, answers + i * o->casts,
                    best_ns[i]);
    free(answers);
    free(casts);
}

void run_casts(contest *o, world *w)
{
    spawner places = spawner_make(w, false);
    table t = {0};
    table_add(&t, "shape\tcast\tlibrary\thits");
    for (cast_fault kind = 0; kind < CAST_FAULT_KINDS; kind++)
        table_add(&t, "\t%s", cast_fault_names[kind]);
    table_add(&t, "\tdepth_mm\tns\n");
    size_t count = BENCH_COUNT(heats);
    for (const heat *h = heats; h < heats + count; h++) {
        show_progress("casting", (double)(h - heats) / (double)count);
        run_heat(&t, o, h, &places);
    }
    end_progress();
    table_flush(&t, o->tsv);
    spawner_free(&places);
}
