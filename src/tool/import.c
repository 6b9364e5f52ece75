#include "import.h"

#include "files.h"
#include "report.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Some of assimp's readers print, and some crash on files that they do not expect. While one runs,
 * standard error is put aside, and a crash ends the command with one line like any other fault. */
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { CRASH_KINDS = sizeof crashes / sizeof *crashes };

static struct {
    char line[1024];
    size_t length;
    int error_stream;
    struct sigaction before[CRASH_KINDS];
    char stack[65536]; /* since the crash may be an overflow of the ordinary one */
    stack_t stack_before;
} guard;

static void report_crash(int number)
{
    (void)number;
    _exit(write(guard.error_stream, guard.line, guard.length) < 0 ? 2 : 1);
}

static void begin_guard(const char *path)
{
    guard.length =
        format_line(guard.line, sizeof guard.line,
                    "%s: cannot be read as a model: assimp's reader crashed on it", path);
    guard.error_stream = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack},
                &guard.stack_before);
    struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < CRASH_KINDS; i++) sigaction(crashes[i], &action, &guard.before[i]);
}

static void end_guard(void)
{
    for (int i = 0; i < CRASH_KINDS; i++) sigaction(crashes[i], &guard.before[i], NULL);
    sigaltstack(&guard.stack_before, NULL);
    dup2(guard.error_stream, STDERR_FILENO);
    close(guard.error_stream);
}

/* assimp passes over an OBJ line that starts with a blank, which shifts all later indices. */
static size_t drop_indentation(char *text, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        bool starts_line = kept == 0 || text[kept - 1] == '\n';
        bool continued = kept > 1 && text[kept - 2] == '\\';
        if (!starts_line || continued || (text[i] != ' ' && text[i] != '\t'))
            text[kept++] = text[i];
    }
    return kept;
}

/* The file with its text made plain, and a line end after it. Likewise, a byte-order mark would
 * hide the first line. */
static char *read_obj(const char *path, unsigned *length)
{
    size_t size;
    char *text = read_text_file(path, &size);
    if (size >= UINT_MAX) fail("%s: the file is too large", path);
    size = drop_indentation(text, size);
    text[size] = '\n';
    *length = (unsigned)size + 1;
    return text;
}

const struct aiScene *import_scene(const char *path)
{
    require_file(path);
    unsigned length = 0;
    char *obj = has_extension(path, ".obj") ? read_obj(path, &length) : NULL;
    begin_guard(path);
    const struct aiScene *scene =
        obj ? aiImportFileFromMemory(obj, length, aiProcess_Triangulate, "obj")
            : aiImportFile(path, aiProcess_Triangulate);
    end_guard();
    free(obj);
    if (scene && scene->mRootNode) return scene;
    const char *reason = aiGetErrorString();
    fail("%s: cannot be read as a model: %s", path,
         *reason ? reason : "it is damaged or holds no scene");
}
