/* Growable arrays, and tables that map a byte string to a number. Zeroed, both are empty. Running
 * out of memory ends the command. */
#ifndef COLLI_TOOL_LIST_H
#define COLLI_TOOL_LIST_H

#include <stddef.h>
#include <stdint.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count, capacity;                                                                  \
    }

typedef LIST(uint32_t) word_list;
typedef LIST(char) text_pool;

/* Returns `items`, reallocated if its capacity is below `needed`. */
void *with_capacity(void *items, uint32_t *capacity, uint64_t needed, size_t size);

#define RESERVE(list, more)                                                                        \
    ((list).items = with_capacity((list).items, &(list).capacity, (uint64_t)(list).count + (more), \
                                  sizeof *(list).items))

#define PUSH(list, ...)                                                                            \
    do {                                                                                           \
        RESERVE(list, 1);                                                                          \
        (list).items[(list).count] = __VA_ARGS__;                                                  \
        (list).count++;                                                                            \
    } while (0)

/* Both return the offset of the copy. append_text() adds a terminating zero. */
uint32_t append_words(word_list *list, const void *words, size_t count);
uint32_t append_text(text_pool *pool, const char *text, size_t length);

typedef struct lookup {
    void *tree;
} lookup;

/* Returns a pointer to the key's number. A new key is added, with the number zero. */
uint32_t *look_up(lookup *table, const void *key, size_t size);
uint32_t *look_up_text(lookup *table, const char *text);
void free_lookup(lookup *table);

#endif
