#include "bake/container.h"

colli_status colli_bake_convert(void *bytes, size_t size, uint32_t byte_order)
{
    colli_bake_info info;
    if (byte_order > COLLI_ORDER_BIG) return COLLI_ERROR_OPTION;
    TRY(colli_bake_describe(bytes, size, &info));
    if (info.byte_order == (byte_order ? byte_order : native_byte_order())) return COLLI_OK;
    uint32_t text = stored_word(bytes, BAKE_WORD_TEXT, info.byte_order != native_byte_order());
    for (size_t i = 0; i < info.size / sizeof(uint32_t) - text; i++) {
        uint32_t word = stored_word(bytes, i, true);
        memcpy((char *)bytes + i * sizeof word, &word, sizeof word);
    }
    return COLLI_OK;
}
