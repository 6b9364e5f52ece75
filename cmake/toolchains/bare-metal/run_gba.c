/* Runs a ROM in mGBA, with no window, until it exits: run_gba ROM [ARGUMENT...]
 * If GBA_SCREENSHOT names a file, the last picture goes there as a PNG. */
#include <mgba/flags.h> /* first: the layout of mGBA's structs depends on it */

#include "gba_save.h"

#include <err.h>
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>

enum { WIDTH = 240, HEIGHT = 160 };

/* Prints what the program logs. A crash would otherwise run for ever. */
static void print_log(struct mLogger *logger, int category, enum mLogLevel level,
                      const char *format, va_list arguments)
{
    (void)logger;
    bool crashed = level == mLOG_FATAL;
    if (!crashed && category != mLogCategoryById("gba.debug")) return;
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    if (crashed) exit(70);
}

static struct VFile *save_with_arguments(char **arguments)
{
    static gba_save save;
    memset(&save, SAVE_BLANK, sizeof save);
    char *line = (char *)save.command_line;
    int length = snprintf(line, COMMAND_LINE_SIZE, "program");
    for (; *arguments; arguments++) {
        if (!**arguments || strchr(*arguments, ' '))
            errx(1, "a board cannot take the argument '%s': spaces part its arguments", *arguments);
        length += snprintf(line + length, (size_t)(COMMAND_LINE_SIZE - length), " %s", *arguments);
        if (length >= COMMAND_LINE_SIZE) errx(1, "the command line is too long");
    }
    return VFileMemChunk(&save, sizeof save);
}

static int read_save(struct mCore *core, size_t offset)
{
    return (int)core->busRead8(core, SAVE_ADDRESS + (uint32_t)offset);
}

static int run_to_exit(struct mCore *core)
{
    size_t next = offsetof(gba_save, output);
    int status = SAVE_BLANK;
    while (status == SAVE_BLANK) {
        core->runFrame(core);
        status = read_save(core, offsetof(gba_save, status));
        while (read_save(core, next) != SAVE_BLANK) putchar(read_save(core, next++));
        fflush(stdout);
    }
    return status;
}

int main(int argc, char **argv)
{
    static struct mLogger logger = {.log = print_log};
    static color_t picture[WIDTH * HEIGHT];
    if (argc < 2) errx(1, "usage: run_gba ROM [ARGUMENT...]");
    mLogSetDefaultLogger(&logger);
    const char *screenshot = getenv("GBA_SCREENSHOT");
    struct mCore *core = mCoreFind(argv[1]);
    if (!core || !core->init(core) || !mCoreLoadFile(core, argv[1]))
        errx(1, "%s is not a ROM that can be read", argv[1]);
    mCoreInitConfig(core, NULL);
    if (screenshot) core->setVideoBuffer(core, picture, WIDTH);
    core->loadSave(core, save_with_arguments(argv + 2));
    core->reset(core);
    int status = run_to_exit(core);
    if (screenshot) {
        core->runFrame(core);
        struct VFile *file = VFileOpen(screenshot, O_CREAT | O_TRUNC | O_WRONLY);
        if (!file || !mCoreTakeScreenshotVF(core, file)) errx(1, "cannot write %s", screenshot);
        file->close(file);
    }
    return status;
}
