#include "support/records.h"

uint32_t record_word(const unsigned char *record, size_t index)
{
    uint32_t word = 0;
    for (size_t i = 4; i--;) word = word * 256 + record[4 * index + i];
    return word;
}

size_t record_size(const unsigned char *record, size_t room)
{
    uint64_t size = room < 12 ? 12 : 4 * (3 + (uint64_t)record_word(record, 1));
    return size <= room ? (size_t)size : 0;
}

static void put_word(unsigned char *record, size_t index, uint32_t word)
{
    for (size_t i = 0; i < 4; i++, word /= 256) record[4 * index + i] = (unsigned char)word;
}

void set_record_word(unsigned char *record, size_t index, uint32_t word)
{
    put_word(record, index, word);
    size_t end = 2 + (size_t)record_word(record, 1);
    uint32_t sum = 1;
    for (size_t i = 0; i < end; i++)
        sum = ((sum << 13 | sum >> 19) ^ record_word(record, i)) * 0x9e3779b1u;
    put_word(record, end, sum);
}
