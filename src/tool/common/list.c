#include "tool/common/list.h"

#include "tool/common/report.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

void *with_capacity(void *items, uint32_t *capacity, uint64_t needed, size_t size)
{
    if (items && needed <= *capacity) return items;
    if (needed > INT32_MAX) fail("the level is too large");
    *capacity = (uint32_t)(needed + needed / 2 + 4);
    return resize_or_fail(items, *capacity, size);
}

uint32_t append_words(word_list *list, const void *words, size_t count)
{
    uint32_t start = list->count;
    RESERVE(*list, count);
    if (count) memcpy(list->items + start, words, count * sizeof *list->items);
    list->count += (uint32_t)count;
    return start;
}

uint32_t append_text(text_pool *pool, const char *text, size_t length)
{
    uint32_t start = pool->count;
    RESERVE(*pool, length + 1);
    memcpy(pool->items + start, text, length);
    pool->items[start + length] = '\0';
    pool->count += (uint32_t)length + 1;
    return start;
}

/* An entry in the tree is followed in memory by its own copy of the key. */
typedef struct lookup_entry {
    const void *key;
    size_t size;
    uint32_t number;
} lookup_entry;

static int compare_entries(const void *first, const void *second)
{
    const lookup_entry *a = first, *b = second;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return memcmp(a->key, b->key, a->size);
}

uint32_t *look_up(lookup *table, const void *key, size_t size)
{
    lookup_entry wanted = {key, size, 0};
    lookup_entry **found = tsearch(&wanted, &table->tree, compare_entries);
    if (!found) fail("out of memory");
    if (*found == &wanted) {
        lookup_entry *kept = resize_or_fail(NULL, sizeof *kept + size, 1);
        *kept = (lookup_entry){memcpy(kept + 1, key, size), size, 0};
        *found = kept;
    }
    return &(*found)->number;
}

uint32_t *look_up_text(lookup *table, const char *text)
{
    return look_up(table, text, strlen(text));
}

void free_lookup(lookup *table)
{
    while (table->tree) {
        lookup_entry *root = *(lookup_entry **)table->tree;
        tdelete(root, &table->tree, compare_entries);
        free(root);
    }
}
