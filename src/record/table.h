/* A hash table from three words to a word or a pointer. Zeroed, it is empty. Nothing is removed:
 * a value of zero stands for none. */
#ifndef COLLI_SRC_TABLE_H
#define COLLI_SRC_TABLE_H

#include "base/base.h"

typedef struct table_key {
    uint32_t words[3];
} table_key;

typedef struct table_entry {
    table_key key;
    bool used;
    union {
        uint32_t word;
        void *pointer;
    } value;
} table_entry;

typedef struct word_table {
    table_entry *entries;
    uint32_t capacity, count;
} word_table;

static inline table_key address_key(const void *address)
{
    uint64_t bits = (uintptr_t)address;
    return (table_key){{(uint32_t)bits, (uint32_t)(bits >> 32), 0}};
}

static inline table_key cell_key(const int32_t cell[3])
{
    return (table_key){{(uint32_t)cell[0], (uint32_t)cell[1], (uint32_t)cell[2]}};
}

/* Null if it is not there. */
table_entry *colli_table_find(const word_table *table, table_key key);

/* Zero if it is not there. */
uint32_t colli_table_word(const word_table *table, table_key key);

/* Finds an entry, or adds one with a zeroed value. Null if there is no memory. */
table_entry *colli_table_put(word_table *table, table_key key, const colli_allocator *allocator);

void colli_table_free(word_table *table, const colli_allocator *allocator);

#endif
