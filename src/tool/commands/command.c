#include "tool/commands/command.h"

#include "tool/common/report.h"

#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32, OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

static void print_option(const command_option *o)
{
    char form[64];
    snprintf(form, sizeof form, "--%s %s", o->name, o->value ? o->value : "");
    if (o->letter) printf("  -%c, %-26s %s\n", o->letter, form, o->help);
    else printf("      %-26s %s\n", form, o->help);
}

static void print_help(const command *self, const command_option *options)
{
    printf("Usage: colli %s %s [OPTION]...\n%s.\n", self->name, self->operand, self->summary);
    if (self->details) printf("\n%s\n", self->details);
    printf("\nOptions:\n");
    for (const command_option *o = options; o->name; o++) print_option(o);
    print_option(&(command_option){.name = "help", .letter = 'h', .help = "show this help"});
}

static uint32_t parse_count(const command_option *o, const char *text)
{
    uint32_t max = o->max ? o->max : UINT32_MAX;
    char *end;
    errno = 0;
    long long count = strtoll(text, &end, 10);
    if (errno || end == text || *end || count < o->min || count > max)
        fail_usage("--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'", o->name,
                   o->min, max, text);
    return (uint32_t)count;
}

static float parse_size(const command_option *o, const char *text)
{
    char *end;
    float size = strtof(text, &end);
    if (*end || !(size >= FLT_MIN && size <= FLT_MAX))
        fail_usage("--%s takes a number above zero, such as 0.5, not '%s'", o->name, text);
    return size;
}

static void store_option(const command_option *o, const char *text)
{
    if (o->flag) *o->flag = true;
    else if (!*text) fail_usage("--%s needs a value", o->name);
    else if (o->text) *o->text = text;
    else if (o->list && o->list->count == MAX_REPEATS)
        fail_usage("--%s may be given up to %d times", o->name, MAX_REPEATS);
    else if (o->list) o->list->items[o->list->count++] = text;
    else if (o->count) *o->count = parse_count(o, text);
    else *o->size = parse_size(o, text);
}

static int option_code(const command_option *options, int index)
{
    return options[index].letter ? options[index].letter : FIRST_LONG_CODE + index;
}

/* Converts the options to getopt_long's two tables. Both arrays must start zeroed. */
static void describe_options(const command_option *options, struct option *longs, char *letters)
{
    /* '-' returns operands in order. ':' reports a missing value, and keeps getopt silent. */
    letters = stpcpy(letters, "-:h");
    *longs++ = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; i < MAX_OPTIONS && options[i].name; i++) {
        const command_option *o = &options[i];
        *longs++ = (struct option){o->name, o->flag ? no_argument : required_argument, NULL,
                                   option_code(options, i)};
        if (o->letter) *letters++ = o->letter;
        if (o->letter && !o->flag) *letters++ = ':';
    }
}

static void store_operand(const command *self, const char *text, const char **operand)
{
    if (*operand)
        fail_usage("%s takes one %s, and '%s' is a second", self->name, self->operand, text);
    *operand = text;
}

const char *parse_arguments(const command *self, const command_option *options, int argc,
                            char **argv)
{
    struct option longs[MAX_OPTIONS + 2] = {{0}};
    char letters[2 * MAX_OPTIONS + 4] = "";
    describe_options(options, longs, letters);

    const char *operand = NULL;
    for (;;) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, letters, longs, NULL);
        if (code == -1) break;
        if (code == 'h') {
            print_help(self, options);
            exit(finish_printing(EXIT_SUCCESS));
        }
        if (code == ':') fail_usage("%s needs a value", word);
        if (code == '?') fail_usage("unknown option '%s'; see colli %s --help", word, self->name);
        if (code == OPERAND_CODE) store_operand(self, optarg, &operand);
        for (int i = 0; options[i].name; i++)
            if (code == option_code(options, i)) store_option(&options[i], optarg);
    }
    for (int i = optind; i < argc; i++) store_operand(self, argv[i], &operand);
    if (!operand)
        fail_usage("%s needs a %s; see colli %s --help", self->name, self->operand, self->name);
    return operand;
}

uint32_t parse_choice(const char *option, const char *value, const char *const *choices)
{
    char list[256] = "";
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(value, choices[i]) == 0) return i;
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", joint, choices[i]);
    }
    fail_usage("--%s takes %s, not '%s'", option, list, value);
}
