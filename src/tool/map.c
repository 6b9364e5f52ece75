/* map    = entity...
 * entity = { "key" "value"... brush... }
 * brush  = { face... }  or  { brushDef { face... } }  or  { patchDef2 { anything } }
 * face   = (x y z) (x y z) (x y z) [texture matrix] texture numbers... */
#include "map_contents.h"
#include "map_scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct map_reader {
    map_scanner in;
    map *m;
    double scale;
} map_reader;

/* Arrays double whenever their count is a power of two. Keeps the old one if it fails. */
static void *with_room(map_reader *r, void *array, uint32_t count, size_t size)
{
    if (count & (count - 1)) return array;
    void *grown = count < 1u << 26 ? realloc(array, (count ? 2 * (size_t)count : 1) * size) : NULL;
    if (!grown) scan_fail(&r->in, r->in.line, "the map is too large");
    return grown ? grown : array;
}

static void note_skipped(map *m, map_skip kind, uint32_t line)
{
    if (!m->skipped[kind].count++) m->skipped[kind].first_line = line;
}

static void read_point(map_reader *r, double point[3])
{
    scan_expect(&r->in, '(');
    for (int i = 0; i < 3; i++) {
        point[i] = scan_number(&r->in) * r->scale;
        if (!(fabs(point[i]) <= (double)COLLI_MAX_COORDINATE))
            scan_fail(&r->in, r->in.line, "a coordinate is not a number within 1e9 of zero");
    }
    scan_expect(&r->in, ')');
}

static void skip_numbers(map_reader *r, int count)
{
    while (count--) scan_number(&r->in);
}

static void skip_vector(map_reader *r, char open, int count, char close)
{
    scan_expect(&r->in, open);
    skip_numbers(r, count);
    scan_expect(&r->in, close);
}

/* Reads what follows a face's points, and returns the contents that it tells of. */
static uint32_t read_surface(map_reader *r, bool has_matrix)
{
    if (has_matrix) {
        scan_expect(&r->in, '(');
        for (int row = 0; row < 2; row++) skip_vector(r, '(', 3, ')');
        scan_expect(&r->in, ')');
    }
    map_word texture = scan_word(&r->in, "a texture");
    if (!has_matrix) {
        if (scan_peek(&r->in) != '[') skip_numbers(r, 2);
        else
            for (int row = 0; row < 2; row++) skip_vector(r, '[', 4, ']');
        skip_numbers(r, 3);
    }
    double flags = 0;
    int extras = 0;
    for (; !strchr("({}", scan_peek(&r->in)); extras++) {
        double value = scan_number(&r->in);
        if (extras == 0 && fabs(value) <= UINT32_MAX) flags = value;
    }
    /* One number alone is Hexen 2's, and means something else. */
    return contents_of_face(texture.text, extras >= 3 ? (uint32_t)(int64_t)flags : 0);
}

/* The points run clockwise, seen from outside. The offset is taken along the normal as rounded,
 * so that the plane errs least near its points, rather than near the origin. */
static void add_plane(map_reader *r, double p[3][3], uint32_t line)
{
    double n[3], offset = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        n[i] =
            (p[0][j] - p[1][j]) * (p[2][k] - p[1][k]) - (p[0][k] - p[1][k]) * (p[2][j] - p[1][j]);
    }
    double length = hypot(hypot(n[0], n[1]), n[2]);
    map *m = r->m;
    if (length == 0) {
        note_skipped(m, MAP_SKIP_FACE, line);
        return;
    }
    float unit[3];
    for (int i = 0; i < 3; i++) {
        unit[i] = (float)(n[i] / length);
        offset += (double)unit[i] * ((p[0][i] + p[1][i] + p[2][i]) / 3);
    }
    m->planes = with_room(r, m->planes, m->plane_count, sizeof *m->planes);
    if (scan_failed(&r->in)) return;
    m->planes[m->plane_count++] = (colli_plane){{unit[0], unit[1], unit[2]}, (float)offset};
}

/* Up to the closing brace. The first face that tells decides the contents. */
static void read_faces(map_reader *r, bool has_matrix, uint32_t line)
{
    map *m = r->m;
    uint32_t first = m->plane_count, contents = MAP_UNDECIDED;
    while (scan_peek(&r->in) == '(') {
        uint32_t face_line = r->in.line;
        double points[3][3];
        for (int i = 0; i < 3; i++) read_point(r, points[i]);
        uint32_t told = read_surface(r, has_matrix);
        if (contents == MAP_UNDECIDED) contents = told;
        if (!scan_failed(&r->in)) add_plane(r, points, face_line);
    }
    if (!scan_accept(&r->in, '}')) scan_unexpected(&r->in, "a face or '}'");
    m->brushes = with_room(r, m->brushes, m->brush_count, sizeof *m->brushes);
    m->lines = with_room(r, m->lines, m->brush_count, sizeof *m->lines);
    if (scan_failed(&r->in)) return;
    m->lines[m->brush_count] = line;
    m->brushes[m->brush_count++] =
        (colli_brush){.plane_count = m->plane_count - first,
                      .contents = contents == MAP_UNDECIDED ? COLLI_CONTENTS_SOLID : contents};
}

/* Up to the closing brace. A texture's name may start with a brace, so only lone ones count. */
static void skip_block(map_reader *r)
{
    for (size_t depth = 1; depth && !scan_failed(&r->in);) {
        if (scan_accept(&r->in, '}')) depth--;
        else depth += strcmp(scan_word(&r->in, "'}'").text, "{") == 0;
    }
}

static void read_brush(map_reader *r)
{
    uint32_t line = r->in.line;
    if (!isalpha((unsigned char)scan_peek(&r->in))) {
        read_faces(r, false, line);
        return;
    }
    map_word kind = scan_word(&r->in, "a face");
    if (strcmp(kind.text, "brushdef3") == 0)
        scan_fail(&r->in, line, "Doom 3's brushDef3 is not read; save it as a Quake 3 map");
    scan_expect(&r->in, '{');
    if (strcmp(kind.text, "brushdef") == 0) {
        read_faces(r, true, line);
    } else {
        note_skipped(r->m, MAP_SKIP_PATCH, line);
        skip_block(r);
    }
    scan_expect(&r->in, '}');
}

/* An origin that cannot be read only costs a place to start. */
static void add_start(map_reader *r, const char *origin)
{
    float at[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        double value = strtod(origin, &end) * r->scale;
        if (end == origin || !(fabs(value) <= (double)COLLI_MAX_COORDINATE)) return;
        at[i] = (float)value;
        origin = end;
    }
    map *m = r->m;
    m->starts = with_room(r, m->starts, m->start_count, sizeof *m->starts);
    if (!scan_failed(&r->in)) m->starts[m->start_count++] = colli_vec3_make(at[0], at[1], at[2]);
}

static void read_entity(map_reader *r)
{
    map_word classname = {{0}}, origin = {{0}};
    uint32_t first = r->m->brush_count;
    if (!scan_accept(&r->in, '{')) scan_unexpected(&r->in, "'{' to start an entity");
    while (!scan_failed(&r->in) && !scan_accept(&r->in, '}')) {
        if (scan_accept(&r->in, '{')) {
            read_brush(r);
            continue;
        }
        if (scan_peek(&r->in) != '"') scan_unexpected(&r->in, "a key in quotes, '{' or '}'");
        map_word key = scan_word(&r->in, "a key");
        if (scan_peek(&r->in) != '"') scan_unexpected(&r->in, "a value in quotes");
        map_word value = scan_word(&r->in, "a value");
        if (strcmp(key.text, "classname") == 0) classname = value;
        if (strcmp(key.text, "origin") == 0) origin = value;
    }
    uint32_t contents = contents_of_class(classname.text);
    for (uint32_t i = first; contents != MAP_UNDECIDED && i < r->m->brush_count; i++)
        if (r->m->brushes[i].contents != MAP_HOLLOW) r->m->brushes[i].contents = contents;
    if (is_start_class(classname.text)) add_start(r, origin.text);
}

/* Now that the planes have stopped moving, points the brushes at them. Drops the hollow ones. */
static void finish_brushes(map *m)
{
    uint32_t kept = 0, first_plane = 0;
    for (uint32_t i = 0; i < m->brush_count; i++) {
        colli_brush brush = m->brushes[i];
        brush.planes = brush.plane_count ? m->planes + first_plane : NULL;
        first_plane += brush.plane_count;
        if (brush.contents == MAP_HOLLOW) {
            note_skipped(m, MAP_SKIP_HOLLOW, m->lines[i]);
            continue;
        }
        m->lines[kept] = m->lines[i];
        m->brushes[kept++] = brush;
    }
    m->brush_count = kept;
}

bool parse_map(const char *text, size_t size, double scale, map *result)
{
    *result = (map){0};
    map_reader r = {scan_start(text, size, result), result, scale};
    while (scan_peek(&r.in)) read_entity(&r);
    finish_brushes(result);
    return !scan_failed(&r.in);
}

void free_map(map *m)
{
    free(m->brushes);
    free(m->lines);
    free(m->planes);
    free(m->starts);
    *m = (map){0};
}
