/* The Game Boy Advance. Standard output goes to the save memory, and errors to mGBA's log. */
#include "gba_save.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define SAVE ((volatile gba_save *)0x0e000000)
#define WAIT_STATES (*(volatile uint16_t *)0x04000204)
#define TIMERS ((volatile uint16_t *)0x04000108) /* the count and control of timers 2 and 3 */
#define LOG_TEXT ((volatile char *)0x04fff600)
#define LOG_SEND (*(volatile uint16_t *)0x04fff700)
#define LOG_ENABLE (*(volatile uint16_t *)0x04fff780)

enum { ROM_WAITS_3_1 = 0x14, SAVE_WAITS_8 = 3, PREFETCH = 0x4000 };
enum { TIMER_ON = 0x80, EVERY_1024_CYCLES = 3, ON_OVERFLOW = 4, TICKS_A_SECOND = 16384 };
enum { LOG_SIZE = 256, LOG_AS_INFO = 0x103 };

extern uint32_t fast_start[], fast_end[], fast_in_rom[];
void start_gba(void);

/* The cartridge's header, and the first instructions. A real console also wants its maker's logo
 * in the header, where this has zeros. */
__asm__(".pushsection .header, \"ax\"\n"
        ".arm\n"
        ".global reset\n"
        "reset: b 1f\n"
        ".space 156\n"           /* the logo */
        ".space 18\n"            /* the title, and the codes of the game and its maker */
        ".byte 0x96\n"           /* fixed */
        ".space 10\n"            /* the unit, the device, the version and spare bytes */
        ".byte -(0x96 + 0x19)\n" /* the check of the 29 bytes before it */
        ".space 2\n"             /* spare */
        ".ascii \"SRAM_V100\"\n" /* tells a flash cartridge what kind of save memory to give */
        ".balign 4\n"
        "1: ldr sp, =stack_top\n"
        "ldr r0, =start_gba\n"
        "bx r0\n"
        ".ltorg\n"
        ".thumb\n"
        ".popsection");

void start_gba(void)
{
    WAIT_STATES = ROM_WAITS_3_1 | SAVE_WAITS_8 | PREFETCH;
    /* Not by memcpy, which is among what is copied. */
    const uint32_t *from = fast_in_rom;
    for (volatile uint32_t *to = fast_start; to != fast_end; to++) *to = *from++;
    TIMERS[3] = TIMER_ON | ON_OVERFLOW;
    TIMERS[1] = TIMER_ON | EVERY_1024_CYCLES;
    LOG_ENABLE = 0xc0de;
    start_program();
}

void board_open(char command_line[COMMAND_LINE_SIZE])
{
    for (int i = 0; i + 1 < COMMAND_LINE_SIZE; i++) {
        uint8_t c = SAVE->command_line[i];
        if (c < ' ' || c == SAVE_BLANK) break;
        command_line[i] = (char)c;
    }
    SAVE->status = SAVE->output[0] = SAVE_BLANK;
}

bool board_put(char c, bool is_error)
{
    static size_t logged, written;
    if (is_error) {
        if (c != '\n') LOG_TEXT[logged++] = c;
        if (c != '\n' && logged + 1 < LOG_SIZE) return true;
        LOG_TEXT[logged] = '\0';
        LOG_SEND = LOG_AS_INFO;
        logged = 0;
        return true;
    }
    if (written + 1 == sizeof SAVE->output) return false;
    SAVE->output[written + 1] = SAVE_BLANK;
    SAVE->output[written++] = (uint8_t)c;
    return true;
}

void _exit(int status)
{
    for (;;) SAVE->status = (uint8_t)status & 0x7f;
}

clock_t clock(void)
{
    uint32_t high, low;
    do {
        high = TIMERS[2];
        low = TIMERS[0];
    } while (high != TIMERS[2]);
    return (clock_t)((uint64_t)(high << 16 | low) * CLOCKS_PER_SEC / TICKS_A_SECOND);
}

FILE *fopen(const char *path, const char *mode)
{
    (void)path;
    (void)mode;
    errno = ENOSYS;
    return NULL;
}
