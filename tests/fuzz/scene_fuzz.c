/* Any bytes as a baked scene, with the checksum mended so that the checks behind it are reached.
 * Seeds: tests/scene/vault-little.colli tests/scene/props-big.colli
 */
#include "fuzz/mend_checksum.h"
#include "scene/use_scene.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t *words = mended_copy(data, size);
    if (words && colli_bake_convert(words, size, COLLI_ORDER_NATIVE) == COLLI_OK)
        use_scene(words, size);
    free(words);
    return 0;
}
