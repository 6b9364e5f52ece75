/* Takes a board from reset to main(), and gives picolibc its standard streams. */
#include "board.h"

#include <picolibc.h>
#include <picotls.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From sections.ld. */
extern char data_start[], data_end[], data_in_rom[], thread_locals[], zeros_start[], zeros_end[];

int main(int argc, char **argv);

static int put(char c, FILE *stream) { return board_put(c, stream == stderr) ? 0 : _FDEV_ERR; }

/* NOLINTBEGIN(cert-fio38-c,misc-non-copyable-objects): this is how picolibc makes a stream. */
static FILE output = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
static FILE errors = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
static FILE no_input = FDEV_SETUP_STREAM(NULL, NULL, NULL, 0);
/* NOLINTEND(cert-fio38-c,misc-non-copyable-objects) */
FILE *const stdout = &output, *const stderr = &errors, *const stdin = &no_input;

void start_program(void)
{
    static char command_line[COMMAND_LINE_SIZE], *words[COMMAND_LINE_SIZE / 2 + 1];
    memcpy(data_start, data_in_rom, (size_t)(data_end - data_start));
    memset(zeros_start, 0, (size_t)(zeros_end - zeros_start));
    _set_tls(thread_locals);
    board_open(command_line);
    int count = 0;
    for (char *word = strtok(command_line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    exit(main(count, words));
}
