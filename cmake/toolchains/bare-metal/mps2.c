/* A Cortex-M. Its console, files and clock are the debugger's or QEMU's, through semihosting. */
#include "board.h"

#include <semihost.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

extern char stack_top[];
void reset(void);

static int console[2];

void reset(void)
{
#ifdef __ARM_FP
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20; /* CPACR: the FPU is off after reset. */
    __asm__ volatile("dsb\n isb");
#endif
    start_program();
}

static void fault(void)
{
    fputs("the CPU faulted\n", stderr);
    _exit(70);
}

/* Other faults end as the hard one, since none is enabled. */
__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} vectors = {.stack = stack_top, .reset = reset, .non_maskable = fault, .hard_fault = fault};

/* The host's terminal is its standard output when opened to write, and its error to append. */
void board_open(char command_line[COMMAND_LINE_SIZE])
{
    console[false] = sys_semihost_open(":tt", SH_OPEN_W);
    console[true] = sys_semihost_open(":tt", SH_OPEN_A);
    if (sys_semihost_get_cmdline(command_line, COMMAND_LINE_SIZE) == 0) return;
    fputs("the command line is too long\n", stderr);
    _exit(1);
}

bool board_put(char c, bool is_error) { return sys_semihost_write(console[is_error], &c, 1) == 0; }

/* picolibc 1.8's own counts in other units than its CLOCKS_PER_SEC. Semihosting's are hundredths.
 */
clock_t clock(void) { return sys_semihost_clock() * (CLOCKS_PER_SEC / 100); }
