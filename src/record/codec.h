/* A recording is a header and then records, all in little-endian 32-bit words:
 *
 *     tag | length | that many words | checksum
 *
 * One function describes each payload, and a codec makes it measure, write, read or compare. */
#ifndef COLLI_SRC_CODEC_H
#define COLLI_SRC_CODEC_H

#include "math/vec.h"

#include <colli/record.h>

/* The bytes 89 'c' 'o' 'l' 'r' 'e' 'c' 0a. Then come the format's version and the library's. */
#define RECORDING_MAGIC_LOW 0x6c6f6389u
#define RECORDING_MAGIC_HIGH 0x0a636572u

enum { RECORDING_HEADER_BYTES = 16, RECORD_FRAME_WORDS = 3 };

typedef enum record_tag {
    RECORD_END = 1,
    RECORD_TICK,
    RECORD_NOTE,
    RECORD_GEOMETRY,
    RECORD_CELL,
    RECORD_COLLIDER,
    RECORD_FREE_SLOT,
    RECORD_CHARACTER,
    RECORD_CALL,
    RECORD_REFUSAL,
    RECORD_ANSWER
} record_tag;

typedef enum codec_mode { CODEC_MEASURE, CODEC_WRITE, CODEC_READ, CODEC_COMPARE } codec_mode;

/* Buffers words for the game's write callback. After an error, nothing more is written. */
typedef struct record_sink {
    colli_recorder_options options;
    colli_status status;
    uint32_t checksum, used;
    unsigned char bytes[512];
} record_sink;

static inline void sink_out_of_memory(record_sink *sink)
{
    if (!sink->status) sink->status = COLLI_ERROR_MEMORY;
}

typedef struct codec_difference {
    char name[48];
    double recorded, replayed;
} codec_difference;

typedef struct codec {
    codec_mode mode;
    bool stopped;   /* the payload ended early or is invalid, or a word differed */
    uint64_t words; /* measured so far, or left to read */
    record_sink *sink;
    const unsigned char *at;
    const char *owner; /* the struct's name, as a prefix for a differing field; or null */
    codec_difference *difference;
} codec;

static inline uint32_t little_word(const unsigned char *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* A record's checksum starts at 1, and covers its tag, length and payload. */
static inline uint32_t record_checksum_step(uint32_t sum, uint32_t word)
{
    return ((sum << 13 | sum >> 19) ^ word) * 0x9e3779b1u;
}

/* ---- codec.c ---- */

void colli_sink_word(record_sink *sink, uint32_t word);
void colli_sink_flush(record_sink *sink);

typedef void payload_coder(codec *c, void *subject);

/* Writes a whole record, and flushes it to the game. `code` is null for an empty payload. */
void colli_sink_record(record_sink *sink, record_tag tag, payload_coder *code, void *subject);

/* Whether to code the fields that a later version added. An older payload ends before them. */
static inline bool codec_has_more(const codec *c)
{
    return c->mode == CODEC_MEASURE || c->mode == CODEC_WRITE || (c->words && !c->stopped);
}

/* Past the end of a payload, reading gives zero. */
void colli_code_word(codec *c, uint32_t *value, const char *name);
void colli_code_signed(codec *c, int32_t *value, const char *name);
void colli_code_float(codec *c, float *value, const char *name);
void colli_code_id(codec *c, colli_id *value, const char *name);
void colli_code_vec(codec *c, vec3 *value, const char *name);

/* Codes `size` bytes of 32-bit numbers. They need no name, since only answers are compared. */
void colli_code_words(codec *c, void *values, size_t size);
#define CODE_WORDS(c, field) colli_code_words(c, &(field), sizeof(field))

/* Codes the length of a list whose items take `words_each` words. Reading gives zero and stops the
 * codec if the length exceeds `max_count`, or if the items cannot fit in the payload. */
void colli_code_count(codec *c, uint32_t *count, uint32_t words_each, uint32_t max_count,
                      const char *name);

/* Stored as a count and that many bytes, padded with zeros to a whole word. */
typedef struct byte_run {
    const unsigned char *bytes;
    uint32_t size;
} byte_run;

/* Reading leaves `bytes` pointing into the payload. */
void colli_code_bytes(codec *c, byte_run *run);

/* The payload of RECORD_CELL. For a heightfield, y is 0 for a sample and 1 for a material. */
typedef struct cell_change {
    uint32_t geometry;
    int32_t cell[3];
    uint32_t value;
} cell_change;

/* The payload of RECORD_REFUSAL: a filter callback returned false for a collider. */
typedef struct refusal {
    colli_id collider;
    uint32_t asker; /* the slot plus one of the solid character that asked, or zero */
} refusal;

#define ANY_ASKER UINT32_MAX /* for older recordings, which do not store the asker */

payload_coder colli_code_cell, colli_code_refusal;

#endif
