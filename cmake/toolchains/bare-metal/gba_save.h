/* A Game Boy Advance has no console, so the cartridge's save memory stands in for one. */
#ifndef COLLI_GBA_SAVE_H
#define COLLI_GBA_SAVE_H

#include "board.h"

#include <stdint.h>

#define SAVE_ADDRESS 0x0e000000u
#define SAVE_BLANK 0xff

/* It is read and written a byte at a time. */
typedef struct gba_save {
    uint8_t command_line[COMMAND_LINE_SIZE];        /* ends at a zero, a line's end or a blank */
    uint8_t status;                                 /* blank until the program ends */
    uint8_t output[0x8000 - COMMAND_LINE_SIZE - 1]; /* ends at a blank */
} gba_save;

#endif
