/* Records each geometry once. The game may free a geometry and reuse its address, so an address
 * identifies it only while a collider or a call refers to it. After that, baked geometry is
 * recognised by its content. */
#ifndef COLLI_SRC_GEOMETRIES_H
#define COLLI_SRC_GEOMETRIES_H

#include "record/codec.h"
#include "record/table.h"

typedef struct geometry_registry {
    record_sink *sink;
    const colli_allocator *allocator;
    word_table by_address; /* a geometry_in_use for each geometry that is referred to */
    word_table by_content; /* the number of each baked geometry that has been recorded */
    uint32_t count;
} geometry_registry;

/* Adds a reference to a geometry, and records the geometry if it is new. Returns its number, or
 * zero for null geometry, or for new geometry once the recording has failed. */
uint32_t colli_registry_retain(geometry_registry *registry, const colli_geometry *geometry);
void colli_registry_release(geometry_registry *registry, const colli_geometry *geometry);

/* Returns the proxy of an editable geometry, or the geometry itself if the recording has failed. */
const colli_geometry *colli_registry_proxy(const geometry_registry *registry,
                                           const colli_geometry *geometry);

/* To recount the references: unmark, which zeroes all counts; retain each geometry in use; then
 * collect, which forgets the rest. */
void colli_registry_unmark(geometry_registry *registry);
void colli_registry_collect(geometry_registry *registry);

void colli_registry_free(geometry_registry *registry);

#endif
