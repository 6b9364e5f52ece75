/* The Game Boy Advance. The stack and the hottest code share its 32 kB of fast memory, the only
 * one that fetches a 32-bit instruction in a cycle. The BIOS keeps the last 256 bytes. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    FAST (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 256
    RAM (rw) : ORIGIN = 0x02000000, LENGTH = 256K
}

stack_top = ORIGIN(FAST) + LENGTH(FAST);

SECTIONS
{
    .header : { KEEP(*(.header)) } > ROM
    .fast : ALIGN(4) {
        fast_start = .;
        *(.fast)
        *(.text.colli_clearance_round_triangle .text.colli_nearest_to_segment .text.*sqrt*)
        *(.text.colli_cache_enumerate .text.colli_advance .text.colli_clearance .text.meet_swept)
        *(.text.height_above .text.memcmp)
        *libgcc.a:_arm_*sf*.o(.text*)
        . = ALIGN(4);
        fast_end = .;
    } > FAST AT > ROM
    fast_in_rom = LOADADDR(.fast);
}

INCLUDE sections.ld
