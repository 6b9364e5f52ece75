#include "tool/models/guard.h"

#include "tool/common/files.h"
#include "tool/common/report.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { CRASH_KINDS = sizeof crashes / sizeof *crashes };

static struct {
    char line[1024];
    size_t length;
    int error_stream; /* zero outside a guard */
    struct sigaction before[CRASH_KINDS];
    char stack[65536]; /* for the handler, since the crash may be a stack overflow */
    stack_t stack_before;
} guard;

static void report_crash(int number)
{
    (void)number;
    remove_unfinished_outputs();
    _exit(write(guard.error_stream, guard.line, guard.length) < 0 ? 2 : 1);
}

void begin_guard(const char *path, const char *library)
{
    guard.length =
        format_line(guard.line, sizeof guard.line,
                    "%s: cannot be read as a model: %s's reader crashed on it", path, library);
    guard.error_stream = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack},
                &guard.stack_before);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < CRASH_KINDS; i++) sigaction(crashes[i], &action, &guard.before[i]);
}

void end_guard(void)
{
    for (int i = 0; i < CRASH_KINDS; i++) sigaction(crashes[i], &guard.before[i], NULL);
    sigaltstack(&guard.stack_before, NULL);
    dup2(guard.error_stream, STDERR_FILENO);
    close(guard.error_stream);
    guard.error_stream = 0;
}

void fail_for_memory(void)
{
    if (guard.error_stream) end_guard();
    fail("out of memory");
}
