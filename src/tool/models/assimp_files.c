#include "tool/models/assimp_files.h"

#include "tool/common/files.h"
#include "tool/common/report.h"

#include <stdlib.h>
#include <sys/stat.h>

static FILE *stream_of(const struct aiFile *file) { return (FILE *)(void *)file->UserData; }

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count)
{
    return fread(items, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file) { return (size_t)ftello(stream_of(file)); }

static size_t size_of(struct aiFile *file)
{
    struct stat info;
    return fstat(fileno(stream_of(file)), &info) == 0 ? (size_t)info.st_size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int whence = origin == aiOrigin_SET   ? SEEK_SET
                       : origin == aiOrigin_CUR ? SEEK_CUR
                                                : SEEK_END;
    return fseeko(stream_of(file), (off_t)offset, whence) == 0 ? aiReturn_SUCCESS
                                                               : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)files;
    FILE *stream = *mode == 'r' ? fopen(path, "rb") : NULL;
    if (!stream) return NULL;
    note_input(path);
    struct aiFile *file = resize_or_fail(NULL, 1, sizeof *file);
    *file = (struct aiFile){.ReadProc = read_items,
                            .TellProc = tell,
                            .FileSizeProc = size_of,
                            .SeekProc = seek,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    fclose(stream_of(file));
    free(file);
}

struct aiFileIO noted_files(void)
{
    return (struct aiFileIO){.OpenProc = open_file, .CloseProc = close_file};
}
