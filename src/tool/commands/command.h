/* A subcommand of `colli`, and how it reads its arguments. */
#ifndef COLLI_TOOL_COMMAND_H
#define COLLI_TOOL_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct command {
    const char *name;
    const char *operand; /* what its one file is called in the help, such as "MODEL" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* more lines for its own help, or null */
    /* argv[0] is the subcommand's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
} command;

#define COMMAND(name) extern const command name##_command;
#include "tool/commands/commands.def"
#undef COMMAND

enum { MOST_REPEATS = 64 };

/* The values of an option that may be given again and again. Null follows the last. */
typedef struct option_list {
    const char *items[MOST_REPEATS + 1];
    uint32_t count;
} option_list;

/* One option. Exactly one of the last five is set, and its target keeps its value if the option is
 * not given. A table of them ends with a zeroed row. */
typedef struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* what its value is called in the help; null for a flag */
    const char *help;
    char letter;          /* its short form, or zero */
    uint32_t least, most; /* for a count; `most` is zero for no limit */
    bool *flag;
    const char **text;
    option_list *list;
    uint32_t *count;
    float *size; /* finite and above zero */
} command_option;

/* Fills in the options and returns the operand. Exits after --help, and after a mistake. */
const char *parse_arguments(const command *self, const command_option *options, int argc,
                            char **argv);

/* The index of an option's value among `choices`, which end with null. Exits if it is none. */
uint32_t parse_choice(const char *option, const char *value, const char *const *choices);

#endif
