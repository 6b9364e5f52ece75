/* A summary of a run of positions. */
#ifndef COLLI_JUDGE_SPAN_H
#define COLLI_JUDGE_SPAN_H

#include "judge/vec.h"

typedef struct span {
    vec first, last, lo, hi;
    double path; /* the total length of those steps that were longer than `noise` */
    double noise;
    int steps;
} span;

static inline span span_start(vec p, double noise) { return (span){p, p, p, p, 0, noise, 0}; }

static inline void span_add(span *s, vec p)
{
    if (distance(s->last, p) > s->noise) s->path += distance(s->last, p);
    s->last = p;
    s->lo = lowest(s->lo, p);
    s->hi = highest(s->hi, p);
    s->steps++;
}

static inline double span_extent(const span *s) { return distance(s->lo, s->hi); }

#endif
