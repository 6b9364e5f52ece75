/* Open addressing, at most half full. */
#include "record/table.h"

/* Returns the key's entry, or else the unused, zeroed entry where the key would go. */
static table_entry *table_place(const word_table *table, table_key key)
{
    uint32_t hash = 0;
    for (int i = 0; i < 3; i++) {
        hash = (hash ^ key.words[i]) * 0x9e3779b1u;
        hash ^= hash >> 15;
    }
    for (;; hash++) {
        table_entry *entry = &table->entries[hash & (table->capacity - 1)];
        if (!entry->used || memcmp(&entry->key, &key, sizeof key) == 0) return entry;
    }
}

table_value colli_table_get(const word_table *table, table_key key)
{
    return table->capacity ? table_place(table, key)->value : (table_value){NULL};
}

static bool table_grow(word_table *table, const colli_allocator *allocator)
{
    word_table grown = {NULL, table->capacity ? 2 * table->capacity : 8, table->count};
    if (grown.capacity)
        grown.entries = colli_allocate(allocator, grown.capacity, sizeof(table_entry));
    if (!grown.entries) return false;
    memset(grown.entries, 0, grown.capacity * sizeof(table_entry));
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].used) *table_place(&grown, table->entries[i].key) = table->entries[i];
    colli_table_free(table, allocator);
    *table = grown;
    return true;
}

table_entry *colli_table_put(word_table *table, table_key key, const colli_allocator *allocator)
{
    table_entry *entry = table->capacity ? table_place(table, key) : NULL;
    if (entry && entry->used) return entry;
    if (table->count >= table->capacity / 2 && !table_grow(table, allocator)) return NULL;
    entry = table_place(table, key);
    entry->key = key;
    entry->used = true;
    table->count++;
    return entry;
}

void colli_table_free(word_table *table, const colli_allocator *allocator)
{
    colli_release(allocator, table->entries, table->capacity, sizeof(table_entry));
}
