/* A hash table from three words to a word or a pointer. A zeroed table is empty. Entries are never
 * removed: a value of zero means "absent". */
#ifndef COLLI_SRC_TABLE_H
#define COLLI_SRC_TABLE_H

#include "base/base.h"

typedef struct table_key {
    uint32_t words[3];
} table_key;

typedef union table_value {
    void *pointer;
    uint32_t word;
} table_value;

typedef struct table_entry {
    table_key key;
    bool used;
    table_value value;
} table_entry;

typedef struct word_table {
    table_entry *entries;
    uint32_t capacity, count;
} word_table;

static inline table_key number_key(uint64_t number)
{
    return (table_key){{(uint32_t)number, (uint32_t)(number >> 32), 0}};
}

static inline table_key address_key(const void *address) { return number_key((uintptr_t)address); }

static inline table_key cell_key(const int32_t cell[3])
{
    return (table_key){{(uint32_t)cell[0], (uint32_t)cell[1], (uint32_t)cell[2]}};
}

/* Returns a zeroed value if the key is not in the table. */
table_value colli_table_get(const word_table *table, table_key key);

/* Finds an entry, or adds one with a zeroed value. Returns null if out of memory. */
table_entry *colli_table_put(word_table *table, table_key key, const colli_allocator *allocator);

void colli_table_free(word_table *table, const colli_allocator *allocator);

#endif
