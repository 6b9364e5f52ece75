/* Arm's MPS2 board. The stack has the first of its two memories to itself. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    STACK (rw) : ORIGIN = 0x20000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x21000000, LENGTH = 16M
}

stack_top = ORIGIN(STACK) + LENGTH(STACK);

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } > ROM
}

INCLUDE sections.ld
