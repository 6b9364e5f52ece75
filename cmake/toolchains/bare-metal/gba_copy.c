/* Thumb code calls memcpy for most copies of a struct, and picolibc's moves a byte at a time. These
 * move words, in ARM code that runs from fast memory. */
#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((may_alias)) word;

__attribute__((section(".fast"))) void *memcpy(void *to, const void *from, size_t size)
{
    char *next = to;
    const char *source = from;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0)
        for (; size >= sizeof(word); size -= sizeof(word)) {
            *(word *)next = *(const word *)source;
            next += sizeof(word);
            source += sizeof(word);
        }
    while (size--) *next++ = *source++;
    return to;
}

__attribute__((section(".fast"))) void *memset(void *to, int byte, size_t size)
{
    char *next = to;
    if ((uintptr_t)to % sizeof(word) == 0)
        for (; size >= sizeof(word); size -= sizeof(word), next += sizeof(word))
            *(word *)next = (uint8_t)byte * 0x01010101u;
    while (size--) *next++ = (char)byte;
    return to;
}
