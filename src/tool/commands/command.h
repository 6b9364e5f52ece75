/* A subcommand of `colli`, and how it reads its arguments. */
#ifndef COLLI_TOOL_COMMAND_H
#define COLLI_TOOL_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct command {
    const char *name;
    const char *operand; /* the file argument's name in the help, such as "MODEL" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* more lines for its own help, or null */
    /* argv[0] is the subcommand's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
} command;

#define COMMAND(name) extern const command name##_command;
#include "tool/commands/commands.def"
#undef COMMAND

enum { MAX_REPEATS = 64 };

/* The values of a repeatable option. A null follows the last value. */
typedef struct option_list {
    const char *items[MAX_REPEATS + 1];
    uint32_t count;
} option_list;

/* One option. Set exactly one of the five pointers at the end; its target is left unchanged if the
 * option is not given. A table of options ends with a zeroed row. */
typedef struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* what its value is called in the help; null for a flag */
    const char *help;
    char letter;       /* its short form, or zero */
    uint32_t min, max; /* the range of a count; `max` is zero for no limit */
    bool *flag;
    const char **text;
    option_list *list;
    uint32_t *count;
    float *size; /* finite and above zero */
} command_option;

/* Stores the options' values, and returns the operand. Exits after --help or a usage error. */
const char *parse_arguments(const command *self, const command_option *options, int argc,
                            char **argv);

/* Returns the index of `value` in the null-terminated `choices`. Exits if it is not there. */
uint32_t parse_choice(const char *option, const char *value, const char *const *choices);

#endif
