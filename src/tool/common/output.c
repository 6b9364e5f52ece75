#include "tool/common/files.h"
#include "tool/common/list.h"
#include "tool/common/report.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 8 };
static char *volatile unfinished[MAX_OUTPUTS];

void remove_unfinished_outputs(void)
{
    for (int i = 0; i < MAX_OUTPUTS; i++)
        if (unfinished[i]) unlink(unfinished[i]);
}

static void remove_and_stop(int number)
{
    remove_unfinished_outputs();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_any_exit(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    atexit(remove_unfinished_outputs);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], remove_and_stop) == SIG_IGN) signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a size limit then fails the write, which is reported */
}

static void replace_unfinished(const char *old, char *replacement)
{
    int i = 0;
    while (i < MAX_OUTPUTS && unfinished[i] != old) i++;
    if (i < MAX_OUTPUTS) unfinished[i] = replacement;
}

static char *joined(const char *start, const char *end)
{
    char *text = resize_or_fail(NULL, strlen(start) + strlen(end) + 1, 1);
    stpcpy(stpcpy(text, start), end);
    return text;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Creates the file beside a symbolic link's target, since a rename cannot cross file systems. */
static FILE *open_temporary(output *out, mode_t mode)
{
    out->target = realpath(out->path, NULL);
    if (!out->target) out->target = joined(out->path, "");
    out->temporary = joined(out->target, ".XXXXXX");
    remove_on_any_exit();
    int descriptor = mkstemp(out->temporary);
    if (descriptor < 0) return NULL;
    replace_unfinished(NULL, out->temporary);
    fchmod(descriptor, mode); /* some file systems have no modes */
    return fdopen(descriptor, "wb");
}

static bool is_same_file(const char *path, const struct stat *other)
{
    struct stat info;
    return stat(path, &info) == 0 && info.st_dev == other->st_dev && info.st_ino == other->st_ino;
}

static LIST(struct stat) inputs;

void note_input(const char *path)
{
    struct stat info;
    if (stat(path, &info) == 0) PUSH(inputs, info);
}

static NEVER_RETURNS void refuse_input(const char *path)
{
    fail("%s: this is the input too; choose another name for the output", path);
}

output open_output(const char *path, const char *input)
{
    output out = {.path = path};
    struct stat info;
    if (stat(path, &info) != 0) out.stream = open_temporary(&out, new_file_mode());
    else if (input && is_same_file(input, &info)) refuse_input(path);
    else if (!S_ISREG(info.st_mode)) out.stream = fopen(path, "wb");
    else if (access(path, W_OK) == 0) out.stream = open_temporary(&out, info.st_mode & 0777);
    if (!out.stream) fail("%s: cannot write: %s", path, strerror(errno));
    return out;
}

void commit_output(output *out)
{
    for (uint32_t i = 0; out->temporary && i < inputs.count; i++)
        if (is_same_file(out->target, &inputs.items[i])) refuse_input(out->path);
    bool written = fflush(out->stream) == 0 && !ferror(out->stream) &&
                   (!out->temporary || fsync(fileno(out->stream)) == 0) &&
                   fclose(out->stream) == 0 &&
                   (!out->temporary || rename(out->temporary, out->target) == 0);
    if (!written) fail("%s: cannot write: %s", out->path, strerror(errno));
    replace_unfinished(out->temporary, NULL);
    free(out->temporary);
    free(out->target);
    *out = (output){0};
}
