/* Finding and changing the records in a recording, from docs/formats.md alone. */
#ifndef COLLI_TESTS_RECORDS_H
#define COLLI_TESTS_RECORDS_H

#include <stddef.h>
#include <stdint.h>

enum { FIRST_RECORD = 16 };
enum {
    TAG_END = 1,
    TAG_TICK,
    TAG_NOTE,
    TAG_GEOMETRY,
    TAG_CELL,
    TAG_COLLIDER,
    TAG_VACANCY,
    TAG_CHARACTER,
    TAG_CALL,
    TAG_REFUSAL,
    TAG_ANSWER
};

/* Word 0 is the tag, word 1 the length, and the payload starts at word 2. */
uint32_t record_word(const unsigned char *record, size_t index);

/* In bytes; zero if it is not whole within `room`. */
size_t record_size(const unsigned char *record, size_t room);

/* Changes a word, and mends the checksum. */
void set_record_word(unsigned char *record, size_t index, uint32_t word);

#endif
