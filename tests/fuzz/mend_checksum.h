/* For the fuzzers of baked data. */
#ifndef COLLI_TESTS_MEND_CHECKSUM_H
#define COLLI_TESTS_MEND_CHECKSUM_H

#include "bake/container.h"

#include <stdlib.h>

static void mend_checksum(uint32_t *words, size_t count)
{
    if (count < BAKE_HEADER_WORDS) return;
    bool swapped = words[BAKE_WORD_MAGIC] != BAKE_MAGIC;
    size_t length = stored_word(words, BAKE_WORD_LENGTH, swapped);
    if (length > count - BAKE_HEADER_WORDS) return;
    uint32_t sum = colli_bake_checksum(words, BAKE_HEADER_WORDS + length, swapped);
    words[BAKE_WORD_CHECKSUM] = swapped ? swap_word(sum) : sum;
}

/* An aligned copy with a right checksum, to be freed. */
static uint32_t *mended_copy(const uint8_t *data, size_t size)
{
    uint32_t *words = malloc(size ? size : 1);
    if (words) mend_checksum(memcpy(words, data, size), size / sizeof *words);
    return words;
}

#endif
