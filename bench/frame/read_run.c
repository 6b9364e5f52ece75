/* Reads the JSON of an earlier run. Unknown keys are skipped, so later versions may add some. */
#include "frame/frame.h"

#ifdef HAS_JSMN
#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <errno.h>
#include <jsmn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES (1 << 20)
#define MOST_TOKENS 20000 /* a case takes 15 */

typedef struct document {
    const char *path;
    char *text;
    jsmntok_t *tokens;
    int count;
} document;

/* Reads a file as ASCII, with '?' for other characters. It accepts UTF-16 with a byte order mark,
 * which is what PowerShell's > writes. */
static char *read_ascii(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) bench_fail("cannot open %s: %s", path, strerror(errno));
    unsigned char *bytes = bench_allocate(MOST_BYTES + 1, 1);
    size_t size = fread(bytes, 1, MOST_BYTES + 1, file), length = 0;
    if (ferror(file)) bench_fail("cannot read %s: %s", path, strerror(errno));
    if (size > MOST_BYTES) bench_fail("%s is too large to be the output of --json", path);
    fclose(file);
    bool wide = bytes[0] >= 0xfe, big = bytes[0] == 0xfe;
    for (size_t i = wide ? 2 : bytes[0] == 0xef ? 3 : 0; i + wide < size; i += 1u + wide) {
        unsigned unit = wide ? 256u * bytes[i + !big] + bytes[i + big] : bytes[i];
        if (wide || (unit & 0xc0) != 0x80) bytes[length++] = unit < 128 ? (unsigned char)unit : '?';
    }
    bytes[length] = '\0';
    return (char *)bytes;
}

static document parse(const char *path)
{
    document d = {.path = path, .text = read_ascii(path)};
    jsmn_parser parser;
    jsmn_init(&parser);
    d.tokens = bench_allocate(MOST_TOKENS, sizeof *d.tokens);
    d.count = jsmn_parse(&parser, d.text, strlen(d.text), d.tokens, MOST_TOKENS);
    if (d.count == 0) bench_fail("%s is empty", path);
    if (d.count == JSMN_ERROR_PART) bench_fail("%s ends early", path);
    if (d.count == JSMN_ERROR_NOMEM) bench_fail("%s is too large to be the output of --json", path);
    if (d.count < 0) bench_fail("%s is not JSON, from character %u on", path, parser.pos + 1);
    if (d.tokens[d.count - 1].start >= d.tokens[0].end && d.count > 1)
        bench_fail("%s: more follows the end of the run", path);
    /* Terminate each token in place, so that it can be used as a C string. */
    for (int i = 0; i < d.count; i++) d.text[d.tokens[i].end] = '\0';
    return d;
}

/* The token of a key's value in an object, or zero. */
static int member(const document *d, int object, const char *key)
{
    for (int i = object + 1; i + 1 < d->count && d->tokens[i].start < d->tokens[object].end; i++)
        if (d->tokens[i].parent == object && strcmp(d->text + d->tokens[i].start, key) == 0)
            return i + 1;
    return 0;
}

static const char *value_of(const document *d, int object, const char *key)
{
    int token = member(d, object, key);
    return token ? d->text + d->tokens[token].start : "";
}

/* Keeps what fits, in printable ASCII, so that a file cannot send commands to the terminal. */
static void unescape(char to[TEXT_SIZE], const char *from)
{
    size_t length = 0;
    while (*from && length + 1 < TEXT_SIZE) {
        long c = (unsigned char)*from++;
        if (c == '\\' && *from == 'u' && strlen(from) > 4) {
            c = strtol((char[]){from[1], from[2], from[3], from[4], '\0'}, NULL, 16);
            from += 5;
        } else if (c == '\\' && *from) {
            c = strchr("bfnrt", *from) ? ' ' : (unsigned char)*from;
            from++;
        }
        to[length++] = (char)(c >= ' ' && c <= '~' ? c : '?');
    }
    to[length] = '\0';
}

static void read_result(const document *d, int object, run *r)
{
    char *end;
    result row = {.median = strtod(value_of(d, object, "median_ns"), &end),
                  .right = strcmp(value_of(d, object, "right"), "false") != 0};
    unescape(row.name, value_of(d, object, "name"));
    if (!row.name[0]) bench_fail("%s: a case lacks its name", d->path);
    if (*end || !(row.median > 0 && row.median < 1e18))
        bench_fail("%s: %s needs a median_ns above zero", d->path, row.name);
    if (find_result(r, row.name)) bench_fail("%s: two cases are named %s", d->path, row.name);
    add_result(r, &row);
}

void read_run(const char *path, run *r)
{
    const document d = parse(path);
    if (strtod(value_of(&d, 0, "format"), NULL) > 1)
        bench_fail("%s is from a newer colli-bench", path);
    unescape(r->cpu, value_of(&d, 0, "cpu"));
    unescape(r->target, value_of(&d, 0, "target"));
    unescape(r->compiler, value_of(&d, 0, "compiler"));
    unescape(r->simd, value_of(&d, 0, "simd"));
    for (int cases = member(&d, 0, "cases"), i = cases; cases && i < d.count; i++)
        if (d.tokens[i].parent == cases) read_result(&d, i, r);
    if (!r->count) bench_fail("%s has no cases: it is not the output of --json", path);
    bench_memory_reset();
}
#else
void read_run(const char *path, run *r)
{
    (void)r;
    bench_fail("cannot read %s: install jsmn (Debian's libjsmn-dev), and build again", path);
}
#endif
