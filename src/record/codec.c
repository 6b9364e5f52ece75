#include "record/codec.h"

void colli_sink_flush(record_sink *sink)
{
    if (sink->used && !sink->status &&
        !sink->options.write(sink->options.user, sink->bytes, sink->used))
        sink->status = COLLI_ERROR_CANCELLED;
    sink->used = 0;
}

void colli_sink_word(record_sink *sink, uint32_t word)
{
    if (sink->used == sizeof sink->bytes) colli_sink_flush(sink);
    unsigned char *at = sink->bytes + sink->used;
    for (int i = 0; i < 4; i++) at[i] = (unsigned char)(word >> 8 * i);
    sink->used += 4;
    sink->checksum = record_checksum_step(sink->checksum, word);
}

void colli_sink_record(record_sink *sink, record_tag tag, payload_coder *code, void *subject)
{
    codec c = {.mode = CODEC_MEASURE, .sink = sink};
    if (sink->status) return;
    if (code) code(&c, subject);
    sink->checksum = 1;
    colli_sink_word(sink, (uint32_t)tag);
    colli_sink_word(sink, (uint32_t)c.words);
    c.mode = CODEC_WRITE;
    if (code) code(&c, subject);
    colli_sink_word(sink, sink->checksum);
    colli_sink_flush(sink);
}

static uint32_t take_word(codec *c)
{
    if (!c->words) c->stopped = true;
    if (c->stopped) return 0;
    c->words--;
    c->at += 4;
    return little_word(c->at - 4);
}

typedef enum word_type { WORD_UNSIGNED, WORD_SIGNED, WORD_FLOAT } word_type;

static double word_as_number(uint32_t word, word_type type)
{
    if (type == WORD_FLOAT) return (double)bits_float(word);
    return type == WORD_SIGNED && word >> 31 ? (double)word - 4294967296.0 : (double)word;
}

static void name_difference(const codec *c, const char *name, const char *suffix)
{
    const char *parts[] = {c->owner ? c->owner : "", c->owner ? "." : "", name, suffix};
    char *to = c->difference->name, *last = to + sizeof c->difference->name - 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *from = parts[i]; *from && to < last; from++) *to++ = *from;
    *to = 0;
}

/* `value` is any 32-bit number. It is copied as bytes, which keeps a signalling NaN as it is. */
static void code_any(codec *c, void *value, word_type type, const char *name, const char *suffix)
{
    uint32_t word;
    if (c->mode == CODEC_MEASURE) {
        c->words++;
    } else if (c->mode == CODEC_READ) {
        word = take_word(c);
        memcpy(value, &word, sizeof word);
    } else if (c->mode == CODEC_WRITE) {
        memcpy(&word, value, sizeof word);
        colli_sink_word(c->sink, word);
    } else {
        uint32_t stored = take_word(c);
        memcpy(&word, value, sizeof word);
        if (c->stopped || stored == word) return;
        c->stopped = true;
        c->difference->recorded = word_as_number(stored, type);
        c->difference->replayed = word_as_number(word, type);
        name_difference(c, name, suffix);
    }
}

void colli_code_word(codec *c, uint32_t *value, const char *name)
{
    code_any(c, value, WORD_UNSIGNED, name, "");
}

void colli_code_signed(codec *c, int32_t *value, const char *name)
{
    code_any(c, value, WORD_SIGNED, name, "");
}

void colli_code_float(codec *c, float *value, const char *name)
{
    code_any(c, value, WORD_FLOAT, name, "");
}

void colli_code_id(codec *c, colli_id *value, const char *name)
{
    uint32_t low = (uint32_t)*value, high = (uint32_t)(*value >> 32);
    code_any(c, &low, WORD_UNSIGNED, name, "");
    code_any(c, &high, WORD_UNSIGNED, name, ".generation");
    if (c->mode == CODEC_READ) *value = (colli_id)high << 32 | low;
}

void colli_code_vec(codec *c, vec3 *value, const char *name)
{
    code_any(c, &value->x, WORD_FLOAT, name, ".x");
    code_any(c, &value->y, WORD_FLOAT, name, ".y");
    code_any(c, &value->z, WORD_FLOAT, name, ".z");
}

void colli_code_words(codec *c, void *values, size_t size)
{
    for (size_t at = 0; at < size; at += 4) code_any(c, (char *)values + at, WORD_UNSIGNED, "", "");
}

void colli_code_count(codec *c, uint32_t *count, uint32_t words_each, uint32_t max_count,
                      const char *name)
{
    colli_code_word(c, count, name);
    if (c->mode != CODEC_READ || (*count <= max_count && (uint64_t)*count * words_each <= c->words))
        return;
    *count = 0;
    c->stopped = true;
}

void colli_code_bytes(codec *c, byte_run *run)
{
    colli_code_word(c, &run->size, "size");
    uint32_t words = run->size / 4 + (run->size % 4 != 0);
    if (c->mode == CODEC_MEASURE) {
        c->words += words;
    } else if (c->mode == CODEC_WRITE) {
        for (uint32_t i = 0; i < words; i++) {
            unsigned char word[4] = {0};
            memcpy(word, run->bytes + 4 * (size_t)i, run->size - 4 * i < 4 ? run->size % 4 : 4);
            colli_sink_word(c->sink, little_word(word));
        }
    } else if (words <= c->words) {
        run->bytes = c->at;
        c->at += 4 * (size_t)words;
        c->words -= words;
    } else {
        c->stopped = true;
    }
}

void colli_code_cell(codec *c, void *subject)
{
    cell_change *change = subject;
    CODE_WORDS(c, change->geometry);
    CODE_WORDS(c, change->cell);
    CODE_WORDS(c, change->value);
}

void colli_code_refusal(codec *c, void *subject)
{
    refusal *refused = subject;
    colli_code_id(c, &refused->collider, "collider");
    if (codec_has_more(c)) colli_code_word(c, &refused->asker, "asker");
}
