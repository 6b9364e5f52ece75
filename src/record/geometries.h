/* Records each geometry once. An address may come back as other geometry after the game has freed
 * it, so an address counts only while a collider or a call refers to it. After that, baked geometry
 * is known by its content. */
#ifndef COLLI_SRC_GEOMETRIES_H
#define COLLI_SRC_GEOMETRIES_H

#include "record/codec.h"
#include "record/table.h"

typedef struct geometry_registry {
    record_sink *sink;
    const colli_allocator *allocator;
    word_table by_address; /* of those in use */
    word_table by_content; /* the numbers of baked geometry */
    uint32_t count;
} geometry_registry;

/* Records geometry unless that is done, and counts a reference to it. Returns its number, which is
 * zero for null, and once the recording has ended. */
uint32_t colli_registry_retain(geometry_registry *registry, const colli_geometry *geometry);
void colli_registry_release(geometry_registry *registry, const colli_geometry *geometry);

/* The proxy of editable geometry; or the geometry itself, once the recording has ended. */
const colli_geometry *colli_registry_proxy(const geometry_registry *registry,
                                           const colli_geometry *geometry);

/* To count the references afresh: the first zeroes all counts, and the second forgets what has not
 * been retained since. */
void colli_registry_unmark(geometry_registry *registry);
void colli_registry_collect(geometry_registry *registry);

void colli_registry_free(geometry_registry *registry);

#endif
