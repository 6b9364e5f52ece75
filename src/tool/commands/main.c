/* The `colli` command: picks a subcommand. */
#include "tool/commands/command.h"
#include "tool/common/report.h"

#include <colli/base.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "tool/commands/commands.def"
#undef COMMAND
    NULL};

static int print_overview(void)
{
    printf("Usage: colli COMMAND FILE [OPTION]...\n"
           "Prepares and examines collision data for the colli library.\n\nCommands:\n");
    for (const command *const *c = commands; *c; c++)
        printf("  %-8s %s\n", (*c)->name, (*c)->summary);
    printf(
        "\n'colli COMMAND --help' lists a command's options, and 'colli --version' the version.\n");
    return 0;
}

static int print_version(void)
{
    unsigned version = colli_version();
    printf("colli %u.%u.%u (%s)\n", version / 10000, version / 100 % 100, version % 100,
           colli_simd_name());
    return 0;
}

static int run(int argc, char **argv)
{
    const char *name = argv[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) return print_overview();
    if (strcmp(name, "--version") == 0) return print_version();
    for (const command *const *c = commands; *c; c++)
        if (strcmp(name, (*c)->name) == 0) return (*c)->run(argc, argv);
    fail_usage("unknown command '%s'; see colli --help", name);
}

int main(int argc, char **argv)
{
    if (argc < 2) fail_usage("no command given; see colli --help");
    return finish_printing(run(argc - 1, argv + 1));
}
