/* Reads the JSON of an earlier run. It is written out here because the benchmark has to build for
 * devices that have no other library. Unknown keys are skipped, so later versions may add some. */
#include "frame/frame.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEEPEST_NESTING 64

typedef struct reader {
    FILE *file;
    const char *path;
    enum { UTF8, UTF16_LITTLE, UTF16_BIG } encoding; /* PowerShell's > writes UTF-16 */
    int next;                                        /* the next code unit, or EOF */
    unsigned long line;
} reader;

static void refuse(const reader *in, const char *reason)
{
    bench_fail("%s, line %lu: %s", in->path, in->line,
               in->next == EOF ? "the file ends early" : reason);
}

static int take(reader *in)
{
    int taken = in->next, first = fgetc(in->file);
    int second = in->encoding == UTF8 ? 0 : fgetc(in->file);
    if (ferror(in->file)) bench_fail("cannot read %s: %s", in->path, strerror(errno));
    if (first == EOF || second == EOF) in->next = EOF;
    else in->next = in->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
    in->line += taken == '\n';
    return taken;
}

static bool next_is_in(const reader *in, const char *set)
{
    return in->next > 0 && in->next < 128 && strchr(set, in->next);
}

static int peek(reader *in)
{
    while (next_is_in(in, " \t\r\n")) take(in);
    return in->next;
}

static bool accept_mark(reader *in, char mark) { return peek(in) == mark && take(in); }

static void expect_mark(reader *in, char mark)
{
    char reason[64];
    snprintf(reason, sizeof reason, "expected %c in the output of --json", mark);
    if (!accept_mark(in, mark)) refuse(in, reason);
}

static void skip_byte_order_mark(reader *in)
{
    take(in);
    if (in->next == 0xef) {
        for (int i = 0; i < 3; i++) take(in);
    } else if (in->next == 0xff || in->next == 0xfe) {
        int first = take(in);
        in->encoding = first == 0xff ? UTF16_LITTLE : UTF16_BIG;
        take(in);
    }
}

static int read_escape(reader *in)
{
    if (next_is_in(in, "\"\\/")) return take(in);
    if (!next_is_in(in, "bfnrtu")) refuse(in, "an unknown escape in a string");
    if (take(in) != 'u') return ' ';
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!next_is_in(in, "0123456789abcdefABCDEF")) refuse(in, "\\u needs four hex digits");
        digits[i] = (char)take(in);
    }
    return (int)strtol(digits, NULL, 16);
}

/* Keeps what fits, in printable ASCII, so that a file cannot send commands to the terminal. */
static void read_text(reader *in, char text[TEXT_SIZE])
{
    size_t length = 0;
    expect_mark(in, '"');
    while (in->next != '"') {
        if (in->next == EOF || in->next == '\n') refuse(in, "a string is not closed");
        int c = take(in);
        if (c == '\\') c = read_escape(in);
        bool continues = in->encoding == UTF8 && (c & 0xc0) == 0x80;
        if (length + 1 < TEXT_SIZE && !continues)
            text[length++] = (char)(c >= ' ' && c <= '~' ? c : '?');
    }
    take(in);
    text[length] = '\0';
}

/* A number, true, false or null. */
static void read_word(reader *in, char word[TEXT_SIZE])
{
    size_t length = 0;
    for (peek(in); next_is_in(in, "+-.0123456789Eaeflnrstu") && length + 1 < TEXT_SIZE;)
        word[length++] = (char)take(in);
    word[length] = '\0';
    if (!length) refuse(in, "expected a number, true, false or null");
}

static double read_positive(reader *in)
{
    char word[TEXT_SIZE], *end;
    read_word(in, word);
    double number = strtod(word, &end);
    if (*end || !(number > 0 && number < 1e18)) refuse(in, "expected a number above zero");
    return number;
}

static bool read_boolean(reader *in)
{
    char word[TEXT_SIZE];
    read_word(in, word);
    if (strcmp(word, "true") != 0 && strcmp(word, "false") != 0)
        refuse(in, "expected true or false");
    return word[0] == 't';
}

static void skip_value(reader *in)
{
    char scratch[TEXT_SIZE];
    int depth = 0;
    do {
        int c = peek(in);
        if (c == '"') read_text(in, scratch);
        else if (next_is_in(in, depth ? "{[]},:" : "{[")) take(in);
        else read_word(in, scratch);
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth > DEEPEST_NESTING) refuse(in, "nested too deeply");
    } while (depth);
}

/* Steps to item `index` of an array or object, or past its end. */
static bool next_item(reader *in, size_t index, const char *brackets)
{
    if (index == 0) expect_mark(in, brackets[0]);
    if (accept_mark(in, brackets[1])) return false;
    if (index > 0) expect_mark(in, ',');
    return true;
}

static bool next_key(reader *in, size_t index, char key[TEXT_SIZE])
{
    if (!next_item(in, index, "{}")) return false;
    read_text(in, key);
    expect_mark(in, ':');
    return true;
}

static void read_result(reader *in, run *r)
{
    result row = {.right = true};
    char key[TEXT_SIZE];
    for (size_t i = 0; next_key(in, i, key); i++) {
        if (strcmp(key, "name") == 0) read_text(in, row.name);
        else if (strcmp(key, "median_ns") == 0) row.median = read_positive(in);
        else if (strcmp(key, "right") == 0) row.right = read_boolean(in);
        else skip_value(in);
    }
    if (!row.name[0] || row.median <= 0) refuse(in, "a case lacks its name or its median_ns");
    if (find_result(r, row.name)) refuse(in, "two cases have the same name");
    if (r->count == MAX_RESULTS) refuse(in, "too many cases");
    r->results[r->count++] = row;
}

static void read_member(reader *in, const char *key, run *r)
{
    if (strcmp(key, "cpu") == 0) read_text(in, r->cpu);
    else if (strcmp(key, "target") == 0) read_text(in, r->target);
    else if (strcmp(key, "compiler") == 0) read_text(in, r->compiler);
    else if (strcmp(key, "simd") == 0) read_text(in, r->simd);
    else if (strcmp(key, "cases") == 0)
        for (size_t i = 0; next_item(in, i, "[]"); i++) read_result(in, r);
    else if (strcmp(key, "format") != 0) skip_value(in);
    else if (read_positive(in) > 1) refuse(in, "the file is from a newer colli-bench");
}

void read_run(const char *path, run *r)
{
    reader in = {fopen(path, "rb"), path, UTF8, 0, 1};
    if (!in.file) bench_fail("cannot open %s: %s", path, strerror(errno));
    skip_byte_order_mark(&in);
    if (peek(&in) == EOF) bench_fail("%s is empty", path);
    char key[TEXT_SIZE];
    for (size_t i = 0; next_key(&in, i, key); i++) read_member(&in, key, r);
    if (peek(&in) != EOF) refuse(&in, "more follows the end of the run");
    fclose(in.file);
    if (!r->count) bench_fail("%s has no cases: it is not the output of --json", path);
}
