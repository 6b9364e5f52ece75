#include "tool/common/files.h"
#include "tool/common/report.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool has_some_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/');
}

static size_t readable_size(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0) fail("%s: %s", path, strerror(errno));
    if (S_ISDIR(info.st_mode)) fail("%s: this is a folder, not a file", path);
    if (!S_ISREG(info.st_mode)) fail("%s: this is not a regular file", path);
    if (info.st_size == 0) fail("%s: the file is empty", path);
    if ((uintmax_t)info.st_size > SIZE_MAX / 4) fail("%s: the file is too large", path);
    return (size_t)info.st_size;
}

void require_file(const char *path) { readable_size(path); }

void require_level_file(const char *path)
{
    if (readable_size(path) > MAX_LEVEL_BYTES)
        fail("%s: the file is larger than %u MiB", path, MAX_LEVEL_BYTES >> 20);
}

char *path_beside(const char *path, const char *name)
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    size_t folder = slash ? (size_t)(slash + 1 - path) : 0;
    char *joined = resize_or_fail(NULL, folder + strlen(name) + 1, 1);
    strcpy(stpncpy(joined, path, folder), name);
    return joined;
}

size_t peek_file(const char *path, void *start, size_t size)
{
    require_file(path);
    FILE *file = fopen(path, "rb");
    if (!file) return 0;
    size = fread(start, 1, size, file);
    fclose(file);
    return size;
}

char *read_file(const char *path, size_t *size)
{
    size_t expected = readable_size(path);
    FILE *file = fopen(path, "rb");
    if (!file) fail("%s: %s", path, strerror(errno));
    note_input(path);
    char *bytes = resize_or_fail(NULL, expected + 1, 1);
    *size = fread(bytes, 1, expected, file);
    if (ferror(file)) fail("%s: %s", path, strerror(errno));
    fclose(file);
    bytes[*size] = '\0';
    return bytes;
}

/* Frees `wide`. Two bytes of UTF-16 never need more than three of UTF-8. */
static char *from_utf16(const char *path, char *wide, size_t *size)
{
    size_t unread = *size, room = 2 * *size;
    char *text = resize_or_fail(NULL, room + 1, 1), *from = wide, *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1 || iconv(converter, &from, &unread, &to, &room) == (size_t)-1)
        fail("%s: the UTF-16 text cannot be read; save it as UTF-8", path);
    iconv_close(converter);
    free(wide);
    *to = '\0';
    *size = (size_t)(to - text);
    return text;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

char *read_text_file(const char *path, size_t *size)
{
    char *text = read_file(path, size);
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        text = from_utf16(path, text, size);
    size_t from = 0, kept = 0;
    while (starts_with(text + from, "\xef\xbb\xbf")) from += 3;
    for (; from < *size; from++) {
        if (text[from] != '\r') text[kept++] = text[from];
        else if (text[from + 1] != '\n') text[kept++] = '\n';
    }
    text[kept] = '\0';
    *size = kept;
    return text;
}
