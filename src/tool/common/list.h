/* Arrays that grow, and tables that give each distinct run of bytes a number. Both start zeroed,
 * and end the command when there is no memory. */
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

/* Returns `items`, moved if it had room for fewer than `needed`. */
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

/* Both return where the copy starts. A text gets a zero after it. */
uint32_t append_words(word_list *list, const void *words, size_t count);
uint32_t append_text(text_pool *pool, const char *text, size_t length);

typedef struct lookup {
    void *tree;
} lookup;

/* The number kept for a key, which is zero at first. */
uint32_t *look_up(lookup *table, const void *key, size_t size);
uint32_t *look_up_text(lookup *table, const char *text);
void free_lookup(lookup *table);

#endif
