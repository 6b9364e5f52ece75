/* Between start.c and a board. A board also gives the C library its _exit, clock and files. */
#ifndef COLLI_BOARD_H
#define COLLI_BOARD_H

#include <stdbool.h>

#define COMMAND_LINE_SIZE 256

/* For the board to call after reset, once it has a stack. */
__attribute__((noreturn)) void start_program(void);

/* Opens the console, and fetches the program's name and arguments, with spaces between them. */
void board_open(char command_line[COMMAND_LINE_SIZE]);

/* Writes to standard output, or to standard error. False if it cannot. */
bool board_put(char c, bool is_error);

#endif
