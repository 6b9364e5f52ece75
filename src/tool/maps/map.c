/* map    = entity...
 * entity = { "key" "value"... brush... }
 * brush  = { face... }  or  { brushDef { face... } }  or  { patchDef2 { patch } }
 * face   = (x y z) (x y z) (x y z) [texture matrix] texture numbers...
 * patch  = texture (columns rows numbers...) ( ( (x y z numbers...)... )... ) */
#include "tool/maps/map_contents.h"
#include "tool/maps/map_scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_PATCH_SIDE 255 /* control points; Quake 3's tools stop at 31 */

typedef struct map_reader {
    map_scanner in;
    map *m;
    lookup textures;   /* each distinct name's offset in the map's text, plus one */
    lookup face_kinds; /* caches contents_of_face(), by texture and flags */
} map_reader;

static void read_coordinates(map_reader *r, double point[3])
{
    for (int i = 0; i < 3; i++) {
        point[i] = scan_number(&r->in) * r->m->scale;
        if (!(fabs(point[i]) <= (double)COLLI_MAX_COORDINATE))
            scan_fail(&r->in, r->in.line, "a coordinate is not a number within 1e9 of zero");
    }
}

static void read_point(map_reader *r, double point[3])
{
    scan_expect(&r->in, '(');
    read_coordinates(r, point);
    scan_expect(&r->in, ')');
}

static uint32_t read_texture(map_reader *r)
{
    uint32_t read = scan_word(&r->in, "a texture");
    uint32_t *known = look_up_text(&r->textures, map_text(r->m, read));
    if (*known) r->m->text.count = read;
    else *known = read + 1;
    return *known - 1;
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

/* Reads the texture and flags that follow a face's points, and returns the face's contents. */
static uint32_t read_surface(map_reader *r, bool has_matrix, uint32_t *texture)
{
    if (has_matrix) {
        scan_expect(&r->in, '(');
        for (int row = 0; row < 2; row++) skip_vector(r, '(', 3, ')');
        scan_expect(&r->in, ')');
    }
    *texture = read_texture(r);
    if (!has_matrix) {
        if (scan_peek(&r->in) != '[') skip_numbers(r, 2);
        else
            for (int row = 0; row < 2; row++) skip_vector(r, '[', 4, ']');
        skip_numbers(r, 3);
    }
    uint32_t kind[3] = {*texture}, extras = 0;
    for (; !strchr("({}", scan_peek(&r->in)); extras++) {
        double value = scan_number(&r->in);
        if (extras < 2 && fabs(value) <= UINT32_MAX) kind[1 + extras] = (uint32_t)(int64_t)value;
    }
    /* Quake 2's flags are three numbers. Hexen 2 has a single number, with another meaning. */
    if (extras < 3) kind[1] = kind[2] = 0;
    uint32_t *contents = look_up(&r->face_kinds, kind, sizeof kind);
    if (!*contents) *contents = contents_of_face(map_text(r->m, *texture), kind[1], kind[2]);
    return *contents;
}

/* The points run clockwise, seen from outside. The offset uses the rounded normal, so that the
 * plane's error is smallest near its points, rather than near the origin. */
static void add_plane(map_reader *r, double p[3][3], uint32_t texture, uint32_t line)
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
    PUSH(m->planes, (colli_plane){{unit[0], unit[1], unit[2]}, (float)offset});
    PUSH(m->textures, texture);
}

/* Reads up to and including the closing brace. */
static void read_faces(map_reader *r, bool has_matrix, uint32_t line)
{
    map *m = r->m;
    uint32_t first = m->planes.count, contents = MAP_UNDECIDED;
    while (scan_peek(&r->in) == '(') {
        uint32_t face_line = r->in.line, texture;
        double points[3][3];
        for (int i = 0; i < 3; i++) read_point(r, points[i]);
        contents = with_face(contents, read_surface(r, has_matrix, &texture));
        if (!scan_failed(&r->in)) add_plane(r, points, texture, face_line);
    }
    if (!scan_accept(&r->in, '}')) scan_unexpected(&r->in, "a face or '}'");
    if (m->brushes.count == COLLI_MAX_BRUSHES)
        scan_fail(&r->in, line, "there are too many brushes");
    PUSH(m->sources, (map_brush_source){line, m->entities.count, first});
    PUSH(m->brushes, (colli_brush){.plane_count = m->planes.count - first,
                                   .contents = contents_of_brush(contents)});
}

/* Skips past the closing brace. Only lone braces count, as a texture's name may start with one. */
static void skip_block(map_reader *r)
{
    for (size_t depth = 1; depth && !scan_failed(&r->in);) {
        if (scan_accept(&r->in, '}')) depth--;
        else depth += strcmp(scan_temporary_word(&r->in, "'}'"), "{") == 0;
    }
}

static void skip_to_bracket(map_reader *r)
{
    while (!scan_failed(&r->in) && !scan_accept(&r->in, ')')) scan_number(&r->in);
}

static uint32_t read_patch_side(map_reader *r)
{
    double side = scan_number(&r->in);
    if (side >= 3 && side <= MAX_PATCH_SIDE && fmod(side, 2) == 1) return (uint32_t)side;
    scan_fail(&r->in, r->in.line, "a patch's sides need an odd number of points, from 3 to 255");
    return 0;
}

/* Reads up to and including the closing brace. */
static void read_patch(map_reader *r, uint32_t line)
{
    map *m = r->m;
    map_patch patch = {.line = line,
                       .entity = m->entities.count,
                       .texture = read_texture(r),
                       .first_point = m->control_points.count};
    patch.contents = contents_of_brush(contents_of_face(map_text(m, patch.texture), 0, 0));
    scan_expect(&r->in, '(');
    patch.columns = read_patch_side(r);
    patch.rows = read_patch_side(r);
    skip_to_bracket(r);
    scan_expect(&r->in, '(');
    for (uint32_t column = 0; column < patch.columns && !scan_failed(&r->in); column++) {
        scan_expect(&r->in, '(');
        for (uint32_t row = 0; row < patch.rows; row++) {
            double p[3];
            scan_expect(&r->in, '(');
            read_coordinates(r, p);
            skip_to_bracket(r);
            if (scan_failed(&r->in)) return;
            PUSH(m->control_points, colli_vec3_make((float)p[0], (float)p[1], (float)p[2]));
        }
        scan_expect(&r->in, ')');
    }
    scan_expect(&r->in, ')');
    skip_block(r);
    PUSH(m->patches, patch);
}

static void read_brush(map_reader *r)
{
    uint32_t line = r->in.line;
    if (!isalpha((unsigned char)scan_peek(&r->in))) {
        read_faces(r, false, line);
        return;
    }
    const char *kind = scan_temporary_word(&r->in, "a face");
    if (strcasecmp(kind, "brushDef3") == 0)
        scan_fail(&r->in, line, "Doom 3's brushDef3 is not read; save it as a Quake 3 map");
    scan_expect(&r->in, '{');
    if (strcasecmp(kind, "brushDef") == 0) {
        read_faces(r, true, line);
    } else if (strcasecmp(kind, "patchDef2") == 0 || strcasecmp(kind, "patchDef3") == 0) {
        read_patch(r, line);
    } else {
        note_skipped(r->m, MAP_SKIP_BLOCK, line);
        skip_block(r);
    }
    scan_expect(&r->in, '}');
}

static void read_entity(map_reader *r)
{
    map *m = r->m;
    map_entity entity = {.line = r->in.line, .first_key = m->keys.count};
    if (!scan_accept(&r->in, '{')) scan_unexpected(&r->in, "'{' to start an entity");
    while (!scan_failed(&r->in) && !scan_accept(&r->in, '}')) {
        if (scan_accept(&r->in, '{')) {
            read_brush(r);
            continue;
        }
        if (scan_peek(&r->in) != '"') scan_unexpected(&r->in, "a key in quotes, '{' or '}'");
        uint32_t name = scan_word(&r->in, "a key");
        if (scan_peek(&r->in) != '"') scan_unexpected(&r->in, "a value in quotes");
        PUSH(m->keys, (map_key){name, scan_word(&r->in, "a value")});
        entity.key_count++;
    }
    PUSH(m->entities, entity);
}

bool parse_map(const char *text, size_t size, double scale, map *result)
{
    *result = (map){.scale = scale};
    map_reader r = {.in = scan_start(text, size, result), .m = result};
    if (scan_peek(&r.in) && strncasecmp(r.in.at, "Version", strlen("Version")) == 0)
        scan_fail(&r.in, r.in.line,
                  "Doom 3's and Quake 4's maps are not read; save it as a Quake 3 map");
    while (scan_peek(&r.in)) read_entity(&r);
    free_lookup(&r.textures);
    free_lookup(&r.face_kinds);
    if (scan_failed(&r.in)) return false;
    resolve_entities(result);
    settle_map(result);
    return true;
}

void free_map(map *m)
{
    void *lists[] = {m->brushes.items,  m->sources.items, m->planes.items,
                     m->textures.items, m->patches.items, m->control_points.items,
                     m->entities.items, m->keys.items,    m->text.items};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i]);
    *m = (map){0};
}
