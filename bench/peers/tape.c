#include "tape.h"

#include "judge/vec.h"
#include "support.h"

#include <stdlib.h>

void tape_begin_life(tape *t, const float start[3])
{
    t->lives = grow(t->lives, t->life_count, sizeof *t->lives);
    t->lives[t->life_count++] = (tape_life){
        .start = {start[0], start[1], start[2]}, .first_step = t->step_count, .best_ns = INFINITY};
}

void tape_record(tape *t, const subject_input *input)
{
    t->steps = grow(t->steps, t->step_count, sizeof *t->steps);
    t->steps[t->step_count++] = (tape_step){*input, INFINITY};
    t->lives[t->life_count - 1].step_count++;
}

void tape_replay(tape *t, const subject *s, void *built, const subject_walker *walker)
{
    double read_cost = wall_read_cost_ns();
    for (tape_life *life = t->lives; life < t->lives + t->life_count; life++) {
        void *handle = s->walker_create(built, walker, life->start);
        subject_state state = {0};
        double start = thread_ns(), before = wall_ns();
        for (size_t i = 0; i < life->step_count; i++) {
            tape_step *step = &t->steps[life->first_step + i];
            s->walker_step(handle, &step->input, &state);
            double after = wall_ns();
            step->best_ns = lesser(step->best_ns, after - before - read_cost);
            before = after;
        }
        double spent = thread_ns() - start - read_cost * (double)life->step_count;
        life->best_ns = lesser(life->best_ns, spent);
        s->walker_destroy(handle);
    }
}

double tape_mean_ns(const tape *t)
{
    double total = 0;
    for (size_t i = 0; i < t->life_count; i++) total += t->lives[i].best_ns;
    return total / (double)t->step_count;
}

static int by_value(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double tape_p99_ns(const tape *t)
{
    double *times = allocate(t->step_count, sizeof *times);
    for (size_t i = 0; i < t->step_count; i++) times[i] = t->steps[i].best_ns;
    qsort(times, t->step_count, sizeof *times, by_value);
    double p99 = times[t->step_count * 99 / 100];
    free(times);
    return p99;
}

void tape_free(tape *t)
{
    free(t->lives);
    free(t->steps);
}
