#include "tool/viewer/page.h"

#include "tool/common/files.h"
#include "tool/common/report.h"
#include "viewer_page.h"

#include <math.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* In base64, this many bytes make half of the longest string that Chromium accepts. */
#define MAX_PAGE_BYTES ((uint64_t)192 << 20)

typedef struct byte_list {
    unsigned char *bytes;
    size_t size, capacity;
} byte_list;

typedef struct memo {
    uint64_t hash;
    uint32_t number;
} memo;

struct page {
    output out;
    uint64_t written;
    uint32_t pending; /* the last (written % 3) bytes, which are not yet encoded */
    uint32_t text_count, mesh_count;
    byte_list record, triangles, lines;
    void *memos; /* a tree for tsearch */
};

/* Encodes the first `count` bytes of a three-byte group, with padding for the rest. */
static void write_base64_group(const page *p, uint32_t group, unsigned count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (unsigned i = 0; i < 4; i++)
        putc_unlocked(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=', p->out.stream);
}

static void write_scene_bytes(page *p, const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        p->pending = p->pending << 8 | bytes[i];
        if (++p->written % 3 == 0) write_base64_group(p, p->pending, 3);
    }
}

static void store_word(unsigned char *at, uint32_t word)
{
    for (int i = 0; i < 4; i++) at[i] = (unsigned char)(word >> 8 * i);
}

static void write_scene_word(page *p, size_t word)
{
    unsigned char bytes[4];
    store_word(bytes, (uint32_t)word);
    write_scene_bytes(p, bytes, sizeof bytes);
}

static void write_scene_record(page *p, page_tag tag, const void *payload, size_t size)
{
    static const unsigned char padding[3] = {0};
    write_scene_word(p, tag);
    write_scene_word(p, size);
    write_scene_bytes(p, payload, size);
    write_scene_bytes(p, padding, -size % 4);
}

static void append_word(byte_list *list, uint32_t word)
{
    if (list->size == list->capacity) {
        if (list->size > MAX_PAGE_BYTES) fail("there is too much geometry for one page");
        list->capacity = 2 * list->capacity + 256;
        list->bytes = resize_or_fail(list->bytes, list->capacity, 1);
    }
    store_word(list->bytes + list->size, word);
    list->size += 4;
}

static void append_floats(byte_list *list, const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)floats + i * sizeof word, sizeof word);
        append_word(list, word);
    }
}

void page_word(page *p, uint32_t word) { append_word(&p->record, word); }
void page_float(page *p, float value) { append_floats(&p->record, &value, 1); }
void page_vec(page *p, colli_vec3 v) { append_floats(&p->record, &v, 3); }

void page_id(page *p, colli_id id)
{
    page_word(p, (uint32_t)id);
    page_word(p, (uint32_t)(id >> 32));
}

void page_record(page *p, page_tag tag)
{
    write_scene_record(p, tag, p->record.bytes, p->record.size);
    p->record.size = 0;
}

/* FNV-1a. Each kind of key has its own seed, from first_hash(). */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

static uint64_t first_hash(char kind) { return hash_bytes(0xcbf29ce484222325u, &kind, 1); }

static int compare_memos(const void *a, const void *b)
{
    uint64_t first = ((const memo *)a)->hash, second = ((const memo *)b)->hash;
    return (first > second) - (first < second);
}

static uint32_t *find_memo(page *p, uint64_t hash)
{
    memo key = {hash, 0};
    memo **found = tfind(&key, &p->memos, compare_memos);
    if (!found) {
        memo *kept = resize_or_fail(NULL, 1, sizeof key);
        *kept = key;
        found = tsearch(kept, &p->memos, compare_memos);
    }
    if (!found) fail("out of memory");
    return &(*found)->number;
}

uint32_t *page_memo(page *p, const void *key, size_t size)
{
    return find_memo(p, hash_bytes(first_hash('k'), key, size));
}

uint32_t page_text(page *p, const char *text)
{
    if (!text) return 0;
    uint32_t *number = find_memo(p, hash_bytes(first_hash('t'), text, strlen(text)));
    if (*number) return *number;
    write_scene_record(p, PAGE_TEXT, text, strlen(text));
    return *number = ++p->text_count;
}

static void keep_line(void *user, const colli_vec3 *ends, uint32_t colour)
{
    (void)colour;
    append_floats(&((page *)user)->lines, ends, 6);
}

static void keep_triangle(void *user, const colli_vec3 *corners, uint32_t colour)
{
    (void)colour;
    append_floats(&((page *)user)->triangles, corners, 9);
}

colli_pen page_pen(page *p, bool with_lines)
{
    return (colli_pen){with_lines ? keep_line : NULL, keep_triangle, p, .normal_length = COLLI_OFF};
}

bool is_drawn_with_lines(const colli_geometry *geometry)
{
    colli_status kind = colli_geometry_kind(geometry);
    return kind != COLLI_GEOMETRY_MESH && kind != COLLI_GEOMETRY_HEIGHTFIELD;
}

uint32_t page_reserve_mesh(page *p) { return ++p->mesh_count; }

void page_fill_mesh(page *p, uint32_t number)
{
    size_t size = 3 * sizeof number + p->triangles.size + p->lines.size;
    if (p->written + size > 2 * MAX_PAGE_BYTES - (1 << 20))
        fail("there is too much geometry for one page");
    write_scene_word(p, PAGE_MESH);
    write_scene_word(p, size);
    write_scene_word(p, number);
    write_scene_word(p, p->triangles.size / (3 * sizeof(colli_vec3)));
    write_scene_word(p, p->lines.size / (2 * sizeof(colli_vec3)));
    write_scene_bytes(p, p->triangles.bytes, p->triangles.size);
    write_scene_bytes(p, p->lines.bytes, p->lines.size);
    p->triangles.size = p->lines.size = 0;
}

uint32_t page_mesh(page *p)
{
    if (!p->triangles.size && !p->lines.size) return 0;
    uint64_t hash = hash_bytes(first_hash('m'), p->triangles.bytes, p->triangles.size);
    uint32_t *number = find_memo(p, hash_bytes(hash, p->lines.bytes, p->lines.size));
    if (!*number) page_fill_mesh(p, *number = page_reserve_mesh(p));
    p->triangles.size = p->lines.size = 0;
    return *number;
}

void page_place(page *p, colli_id id, page_layer layer, uint32_t mesh,
                const colli_transform *placement)
{
    const colli_transform t = placement ? *placement : (colli_transform){0};
    page_id(p, id);
    page_word(p, layer);
    page_word(p, mesh);
    page_vec(p, t.position);
    append_floats(&p->record, &t.rotation, 4);
    page_vec(p, t.scale);
    page_record(p, PAGE_PLACE);
}

void page_up(page *p, colli_vec3 up)
{
    page_vec(p, up);
    page_record(p, PAGE_UP);
}

void page_fact(page *p, const char *label, const char *format, ...)
{
    char value[256];
    va_list values;
    va_start(values, format);
    vsnprintf(value, sizeof value, format, values);
    va_end(values);
    page_word(p, page_text(p, label));
    page_word(p, page_text(p, value));
    page_record(p, PAGE_FACT);
}

void page_lengths(page *p, const char *label, const float *lengths, size_t count)
{
    char text[3 * 64] = "";
    for (size_t i = 0, used = 0; i < count; i++) {
        double length = (double)lengths[i];
        int decimals = length > 0 ? (int)fmax(2 - floor(log10(length)), 0) : 0;
        used += (size_t)snprintf(text + used, 64, "%s%.*f", i ? ", " : "", decimals, length);
    }
    page_fact(p, label, "%s", text);
}

bool page_is_full(const page *p) { return p->written > MAX_PAGE_BYTES; }

page *open_page(const char *path, const char *input)
{
    page *p = resize_or_fail(NULL, 1, sizeof *p);
    *p = (page){.out = open_output(path, input)};
    fwrite(viewer_head, 1, sizeof viewer_head, p->out.stream);
    const char *slash = strrchr(input, '/');
    page_word(p, page_text(p, slash ? slash + 1 : input));
    page_record(p, PAGE_TITLE);
    return p;
}

void close_page(page *p)
{
    unsigned left = (unsigned)(p->written % 3);
    if (left) write_base64_group(p, p->pending << 8 * (3 - left), left);
    fwrite(viewer_tail, 1, sizeof viewer_tail, p->out.stream);
    commit_output(&p->out);
    while (p->memos) {
        memo *root = *(memo **)p->memos;
        tdelete(root, &p->memos, compare_memos);
        free(root);
    }
    free(p->record.bytes);
    free(p->triangles.bytes);
    free(p->lines.bytes);
    free(p);
}
