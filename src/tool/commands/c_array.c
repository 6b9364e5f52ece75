#include "tool/commands/c_array.h"

#include "tool/common/files.h"
#include "tool/common/report.h"

#include <ctype.h>
#include <string.h>

bool is_c_source(const char *path)
{
    return has_extension(path, ".c") || has_extension(path, ".h") || has_extension(path, ".inc");
}

/* Lists only those keywords of C and C++ that are plausible file names. */
static bool is_keyword(const char *name)
{
    static const char *const keywords[] = {
        "auto",     "bool",   "break",  "case",   "char",   "class",    "const",   "continue",
        "default",  "delete", "do",     "double", "else",   "enum",     "export",  "extern",
        "false",    "float",  "for",    "friend", "goto",   "if",       "inline",  "int",
        "long",     "main",   "new",    "public", "return", "register", "private", "short",
        "signed",   "sizeof", "static", "struct", "switch", "template", "this",    "true",
        "unsigned", "try",    "union",  "void",   "while",  "volatile", "typedef", "restrict"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (strcmp(name, keywords[i]) == 0) return true;
    return false;
}

char *c_array_name(const char *given, const char *path)
{
    static const char prefix[] = "data_";
    const char *slash = strrchr(path, '/');
    const char *source = given ? given : slash ? slash + 1 : path;
    size_t length = strcspn(source, ".");
    char *name = resize_or_fail(NULL, sizeof prefix + length, 1), *stem = stpcpy(name, prefix);
    for (size_t i = 0; i < length; i++)
        stem[i] = isalnum((unsigned char)source[i]) ? source[i] : (char)'_';
    stem[length] = '\0';
    if (length && !isdigit((unsigned char)*stem) && !is_keyword(stem))
        memmove(name, stem, length + 1);
    if (given && strcmp(given, name) != 0)
        fail_usage("'%s' cannot name a C array; '%s' can", given, name);
    return name;
}

void write_c_float(FILE *stream, float value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.9g", (double)value);
    fprintf(stream, "%s%sf", digits, strpbrk(digits, ".e") ? "" : ".0");
}

void write_c_bytes(FILE *stream, const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    fprintf(stream, "enum { %s_size = %zu };\n", name, size);
    fprintf(stream, "static const union {\n    unsigned char bytes[%s_size];\n", name);
    fprintf(stream, "    double alignment;\n} %s = {{", name);
    for (size_t i = 0; i < size; i++)
        fprintf(stream, "%s0x%02x,", i % 16 ? " " : "\n    ", bytes[i]);
    fprintf(stream, "\n}};\n");
}
