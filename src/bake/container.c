#include "bake/container.h"

/* Each step is invertible, so a change to any single word always changes the checksum. */
uint32_t colli_bake_checksum(const void *bytes, size_t count, bool swapped)
{
    uint32_t sum = BAKE_MAGIC;
    size_t text = count - stored_word(bytes, BAKE_WORD_TEXT, swapped);
    for (size_t i = BAKE_WORD_CHECKSUM + 1; i < count; i++) {
        if (i == text) swapped = !is_little_endian();
        sum = (sum ^ stored_word(bytes, i, swapped)) * 0x9e3779b1u;
        sum ^= sum >> 15;
    }
    return sum;
}

/* A newer version may change everything after the version word, so that word is checked first. */
static colli_status read_bake_header(const void *bytes, size_t size, bool *swapped,
                                     uint32_t header[BAKE_HEADER_WORDS])
{
    if (size < sizeof(uint32_t)) return COLLI_ERROR_TRUNCATED;
    *swapped = stored_word(bytes, BAKE_WORD_MAGIC, false) != BAKE_MAGIC;
    if (stored_word(bytes, BAKE_WORD_MAGIC, *swapped) != BAKE_MAGIC) return COLLI_ERROR_CORRUPT;
    size_t words = size / sizeof(uint32_t);
    if (words < BAKE_HEADER_WORDS) return COLLI_ERROR_TRUNCATED;
    for (size_t i = 0; i < BAKE_HEADER_WORDS; i++) header[i] = stored_word(bytes, i, *swapped);
    /* Scenes start at version 2, so that colli 1.0 reports them as too new rather than corrupt. */
    bool is_scene = header[BAKE_WORD_KIND] == COLLI_BAKE_SCENE;
    if (header[BAKE_WORD_VERSION] > COLLI_BAKE_VERSION + is_scene) return COLLI_ERROR_VERSION;
    if (header[BAKE_WORD_LENGTH] > words - BAKE_HEADER_WORDS) return COLLI_ERROR_TRUNCATED;
    if (header[BAKE_WORD_VERSION] <= is_scene || !header[BAKE_WORD_LENGTH] ||
        header[BAKE_WORD_TEXT] > (is_scene ? header[BAKE_WORD_LENGTH] : 0) ||
        check_reserved(header + BAKE_WORD_SPARE, BAKE_HEADER_WORDS - BAKE_WORD_SPARE) < 0)
        return COLLI_ERROR_CORRUPT;
    uint32_t kind = header[BAKE_WORD_KIND];
    return is_scene || (kind >= COLLI_GEOMETRY_MESH && kind <= COLLI_GEOMETRY_BRUSH)
               ? COLLI_OK
               : COLLI_ERROR_CORRUPT;
}

colli_status colli_bake_describe(const void *bytes, size_t size, colli_bake_info *info)
{
    if (!bytes || !info) return COLLI_ERROR_NULL;
    bool swapped;
    uint32_t header[BAKE_HEADER_WORDS];
    TRY(read_bake_header(bytes, size, &swapped, header));
    size_t count = BAKE_HEADER_WORDS + (size_t)header[BAKE_WORD_LENGTH];
    if (colli_bake_checksum(bytes, count, swapped) != header[BAKE_WORD_CHECKSUM])
        return COLLI_ERROR_CORRUPT;
    bool little = (native_byte_order() == COLLI_ORDER_LITTLE) != swapped;
    *info = (colli_bake_info){.size = count * sizeof(uint32_t),
                              .kind = header[BAKE_WORD_KIND],
                              .version = header[BAKE_WORD_VERSION],
                              .byte_order = little ? COLLI_ORDER_LITTLE : COLLI_ORDER_BIG,
                              .checksum = header[BAKE_WORD_CHECKSUM],
                              .part_count = stored_word(bytes, BAKE_HEADER_WORDS, swapped)};
    return COLLI_OK;
}

colli_status colli_bake_open_trusted(const void *bytes, size_t size, uint32_t kind,
                                     const void *storage, const void *geometry,
                                     bake_payload *payload)
{
    if (!bytes || !storage || !geometry) return COLLI_ERROR_NULL;
    bool swapped;
    uint32_t header[BAKE_HEADER_WORDS];
    TRY(read_bake_header(bytes, size, &swapped, header));
    if (header[BAKE_WORD_KIND] != kind) return COLLI_ERROR_KIND;
    if (swapped) return COLLI_ERROR_BYTE_ORDER;
    if ((uintptr_t)bytes % sizeof(uint32_t)) return COLLI_ERROR_ALIGNMENT;
    *payload =
        (bake_payload){(const uint32_t *)bytes + BAKE_HEADER_WORDS, header[BAKE_WORD_LENGTH]};
    return COLLI_OK;
}

colli_status colli_bake_open(const void *bytes, size_t size, uint32_t kind, const void *storage,
                             const void *geometry, bake_payload *payload)
{
    if (!storage || !geometry) return COLLI_ERROR_NULL;
    colli_bake_info info;
    TRY(colli_bake_describe(bytes, size, &info));
    return colli_bake_open_trusted(bytes, size, kind, storage, geometry, payload);
}
