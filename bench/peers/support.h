/* Memory and clocks. */
#ifndef COLLI_PEERS_SUPPORT_H
#define COLLI_PEERS_SUPPORT_H

#include "scenes/scenes.h"
#include "tool/common/report.h"

/* Zeroed memory; fails when there is none. */
void *allocate(size_t count, size_t size);

/* Makes room for one more item in an array that started null and only ever grew this way. */
void *grow(void *array, size_t count, size_t size);

size_t heap_bytes(void);

double thread_ns(void); /* CPU time of this thread: unaffected by neighbours, but slow to read */
double wall_ns(void);   /* cheap enough to read around a single step */
double wall_read_cost_ns(void);

#endif
