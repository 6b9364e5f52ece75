/* Lays a program out in a board's ROM and RAM. The heap takes the RAM that is left. */
ENTRY(reset)

SECTIONS
{
    .text : { *(.text .text.* .rodata .rodata.*) } > ROM
    .ARM.exidx : { *(.ARM.exidx*) } > ROM

    .data : ALIGN(8) { data_start = .; *(.data .data.*) . = ALIGN(8); } > RAM AT > ROM
    data_in_rom = LOADADDR(.data);

    /* picolibc keeps errno with the thread. Thread-local zeros take no room unless it is made. */
    .tdata : ALIGN(8) { thread_locals = .; *(.tdata .tdata.*) data_end = .; } > RAM AT > ROM
    .tbss (NOLOAD) : { zeros_start = .; *(.tbss .tbss.*) } > RAM
    .bss (NOLOAD) : { . += SIZEOF(.tbss) + 8; *(.bss .bss.* COMMON) . = ALIGN(8); zeros_end = .; } > RAM
    __arm32_tls_tcb_offset = 8;

    __heap_start = zeros_end;
    __heap_end = ORIGIN(RAM) + LENGTH(RAM);
}
