/* Replays a recording onto the viewer's page. */
#include "tool/common/report.h"
#include "tool/levels/recording.h"
#include "tool/viewer/view.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct shown_geometry {
    const colli_geometry *geometry;
    uint32_t mesh;
} shown_geometry;

/* The normals of a character's contacts in its last call. */
typedef struct touched {
    colli_vec3 normals[COLLI_MAX_MOVE_CONTACTS];
    uint32_t count;
} touched;

typedef struct recording_viewer {
    page *page;
    playback from;
    const colli_world *world;
    recording_view view;
    /* Geometries are drawn last, when all their voxels are known. */
    shown_geometry *geometries;
    size_t geometry_count;
    touched *touched; /* by character */
    uint32_t touched_count;
} recording_viewer;

static uint32_t shape_mesh(page *p, const colli_shape *shape)
{
    if (!shape) return 0;
    /* A hull's pointer does not identify its points, so hulls are drawn again each time. */
    uint32_t fresh = 0, *known = shape->point_count ? &fresh
                                                    : page_memo(p, &shape->kind,
                                                                offsetof(colli_shape, reserved) -
                                                                    offsetof(colli_shape, kind));
    if (*known) return *known;
    const colli_pen pen = page_pen(p, true);
    colli_debug_shape(shape, &(colli_vec3){0, 0, 0}, &pen);
    return *known = page_mesh(p);
}

static uint32_t geometry_mesh(recording_viewer *s, const colli_geometry *geometry)
{
    uint32_t *known = page_memo(s->page, &(uintptr_t){(uintptr_t)geometry}, sizeof(uintptr_t));
    if (*known) return *known;
    s->geometries = resize_or_fail(s->geometries, s->geometry_count + 1, sizeof *s->geometries);
    *known = page_reserve_mesh(s->page);
    s->geometries[s->geometry_count++] = (shown_geometry){geometry, *known};
    return *known;
}

/* A flag that is set once a collider is known to be a character's, and so is shown as one. */
static uint32_t *is_body(page *p, colli_id id)
{
    const colli_id key[2] = {id}; /* longer than a geometry's key, so the two cannot clash */
    return page_memo(p, key, sizeof key);
}

static void show_collider(recording_viewer *s, colli_id id)
{
    if (*is_body(s->page, id)) return;
    colli_collider c = {0};
    uint32_t mesh = 0;
    if (colli_world_get(s->world, id, &c) == COLLI_OK)
        mesh = c.geometry ? geometry_mesh(s, c.geometry) : shape_mesh(s->page, &c.shape);
    page_layer layer = c.geometry ? LAYER_LEVEL : LAYER_SHAPES;
    page_place(s->page, id, c.flags & COLLI_COLLIDER_TRIGGER ? LAYER_TRIGGERS : layer, mesh,
               &c.placement);
}

static void show_character(recording_viewer *s, const colli_event *e)
{
    if (!s->view.has_up && e->shape) page_up(s->page, e->up);
    s->view.has_up |= e->shape != NULL;
    /* Remove the shape that was shown for a character that predates the recording. */
    if (e->collider && !*is_body(s->page, e->collider))
        page_place(s->page, e->collider, LAYER_SHAPES, 0, NULL);
    *is_body(s->page, e->collider) = e->collider && e->shape;
    page_place(s->page, e->character, LAYER_CHARACTERS, shape_mesh(s->page, e->shape),
               &(colli_transform){.position = e->to});
}

/* Adds a hit, with a mesh of the part that was hit. A shape is on the page already, so has none. */
static void add_hit(const recording_viewer *s, const char *role, const colli_hit *hit)
{
    page *p = s->page;
    const colli_pen pen = page_pen(p, true);
    colli_collider c;
    if (colli_world_get(s->world, hit->collider, &c) == COLLI_OK && c.geometry)
        colli_debug_hit(s->world, hit, &pen);
    page_word(p, page_text(p, role));
    page_id(p, hit->collider);
    page_float(p, hit->fraction);
    page_float(p, hit->distance);
    page_vec(p, hit->point);
    page_vec(p, hit->normal);
    page_vec(p, hit->surface_normal);
    page_word(p, hit->part);
    page_word(p, hit->material);
    page_word(p, page_mesh(p));
}

static bool face_alike(colli_vec3 a, colli_vec3 b) { return colli_vec3_dot(a, b) > 0.95f; }

/* Finds a wall contact whose normal differs from those of all the character's previous contacts. */
static const colli_hit *find_new_wall(recording_viewer *s, const colli_event *e)
{
    if (!e->report) return NULL;
    /* A file may hold any number, so characters get their own. Other keys are shorter. */
    const uint32_t key[5] = {e->character};
    uint32_t *number = page_memo(s->page, key, sizeof key);
    if (!*number) {
        *number = ++s->touched_count;
        s->touched = resize_or_fail(s->touched, *number, sizeof *s->touched);
        s->touched[*number - 1] = (touched){.count = 0};
    }
    touched *now = &s->touched[*number - 1];
    const touched before = *now;
    const colli_hit *found = NULL;
    for (now->count = 0; now->count < e->report->contact_count; now->count++) {
        const colli_contact *c = &e->report->contacts[now->count];
        now->normals[now->count] = c->normal;
        bool is_new =
            e->report->flags & COLLI_ON_WALL && fabsf(colli_vec3_dot(c->normal, e->up)) < 0.7f;
        for (uint32_t i = 0; i < before.count; i++)
            is_new &= !face_alike(c->normal, before.normals[i]);
        if (!is_new) continue;
        /* A contact has no point, so use a sweep's hit or the report's wall that faces alike. */
        for (const colli_event_sweep *w = e->sweeps; w < e->sweeps + e->sweep_count; w++)
            if (w->status == COLLI_HIT && face_alike(c->normal, w->hit.normal)) found = &w->hit;
        if (face_alike(c->normal, e->report->wall.normal)) found = &e->report->wall;
    }
    return found;
}

static void add_hits(const recording_viewer *s, const colli_event *e, const colli_hit *new_wall)
{
    uint32_t flags = e->report ? e->report->flags : 0;
    bool ground = flags & (COLLI_ON_GROUND | COLLI_ON_STEEP);
    bool wall = flags & COLLI_ON_WALL, ceiling = flags & COLLI_ON_CEILING;
    bool second_wall = new_wall && new_wall != &e->report->wall;
    page_word(s->page, e->hit_count + ground + wall + second_wall + ceiling);
    for (uint32_t i = 0; i < e->hit_count; i++) add_hit(s, "hit", &e->hits[i]);
    if (ground) add_hit(s, "ground", &e->report->ground);
    if (wall) add_hit(s, "wall", &e->report->wall);
    if (second_wall) add_hit(s, "second wall", new_wall);
    if (ceiling) add_hit(s, "ceiling", &e->report->ceiling);
}

/* What the page can search a character's calls for. viewer/scene.js has the same bits. */
enum { GROUND = 1, WALL = 2, CEILING = 4, STEP = 8, CRUSH = 16, ENTERS = 32, LEAVES = 64 };
enum { NEW_WALL = 128 };

static uint32_t encounters(const colli_character_report *report)
{
    if (!report) return 0;
    uint32_t flags = report->flags;
    return (flags & (COLLI_ON_GROUND | COLLI_ON_STEEP) ? GROUND : 0u) |
           (flags & COLLI_ON_WALL ? WALL : 0u) | (flags & COLLI_ON_CEILING ? CEILING : 0u) |
           (report->stepped != 0 ? STEP : 0u) | (flags & COLLI_CRUSHED ? CRUSH : 0u) |
           (report->entered_count ? ENTERS : 0u) | (report->left_count ? LEAVES : 0u);
}

static const char *character_verdict(const colli_character_report *report, char *text, size_t size)
{
    uint32_t flags = report->flags, met = encounters(report);
    snprintf(text, size, "%s%s%s%s%s%s%s",
             flags & COLLI_ON_GROUND  ? "on ground"
             : flags & COLLI_ON_STEEP ? "on steep"
                                      : "in the air",
             met & WALL ? ", wall" : "", met & CEILING ? ", ceiling" : "",
             met & STEP ? ", step" : "", met & CRUSH ? ", crushed" : "",
             met & ENTERS ? ", enters trigger" : "", met & LEAVES ? ", leaves trigger" : "");
    return text;
}

static const char *verdict(const colli_event *e, char *text, size_t size)
{
    if (e->status == COLLI_ERROR_TRUNCATED) return "no answer";
    if (e->status < 0) return colli_status_text(e->status);
    if (e->report) return character_verdict(e->report, text, size);
    if (e->kind != COLLI_EVENT_QUERY) return "done";
    snprintf(text, size, "returns %" PRId32, e->status);
    return text;
}

/* "colli_world_ray" is shown as "ray". */
static const char *short_name(const char *function)
{
    return strchr(strchr(function, '_') + 1, '_') + 1;
}

static void show_call(recording_viewer *s, const colli_event *e)
{
    const colli_hit *new_wall = find_new_wall(s, e);
    page *p = s->page;
    char text[160];
    page_word(p, e->difference ? page_text(p, describe_difference(e, text, sizeof text)) : 0);
    page_word(p, e->character);
    page_word(p, encounters(e->report) | (new_wall ? NEW_WALL : 0u));
    page_word(p, page_text(p, short_name(e->text)));
    page_word(p, page_text(p, verdict(e, text, sizeof text)));
    page_word(p, shape_mesh(p, e->shape));
    page_vec(p, e->from);
    page_vec(p, e->move);
    page_vec(p, e->to);
    add_hits(s, e, new_wall);
    page_word(p, e->sweep_count);
    for (uint32_t i = 0; i < e->sweep_count; i++) {
        const colli_event_sweep *sweep = &e->sweeps[i];
        page_vec(p, sweep->from);
        page_vec(p, sweep->move);
        page_word(p, sweep->status == COLLI_HIT);
        if (sweep->status == COLLI_HIT) add_hit(s, NULL, &sweep->hit);
    }
    page_record(p, PAGE_CALL);
}

static void show_event(recording_viewer *s, const colli_event *e)
{
    bool is_call = e->kind == COLLI_EVENT_QUERY || e->kind == COLLI_EVENT_CHARACTER;
    if (e->kind == COLLI_EVENT_TICK) page_record(s->page, PAGE_TICK);
    if (e->kind == COLLI_EVENT_COLLIDER) show_collider(s, e->collider);
    if (e->kind == COLLI_EVENT_CHARACTER) show_character(s, e);
    if (e->kind == COLLI_EVENT_NOTE) {
        page_word(s->page, page_text(s->page, e->text));
        page_record(s->page, PAGE_NOTE);
    }
    if (e->tick >= s->view.first_tick && (is_call || e->difference || e->status < 0))
        show_call(s, e);
}

/* Also replays the ticks that the page leaves out, to summarise the whole recording. */
static void show_summary(recording_viewer *s)
{
    playback *from = &s->from;
    uint32_t last_shown = from->ticks > s->view.last_tick ? s->view.last_tick : from->ticks;
    while (next_event(from)) continue;
    bool is_cut = last_shown < from->ticks;

    page_fact(s->page, "recording", "%" PRIu32 " ticks, %" PRIu64 " calls", from->ticks,
              from->calls);
    if (from->characters) page_fact(s->page, "characters", "%" PRIu32, from->characters);
    if (s->view.first_tick || is_cut)
        page_fact(s->page, "this page", "a part: ticks %" PRIu32 " to %" PRIu32, s->view.first_tick,
                  last_shown);
    uint32_t differing = from->first_differing_tick;
    if (!from->differences) page_fact(s->page, "replay", "same bits");
    else
        page_fact(s->page, "replay", "differs in %" PRIu64 ", first at tick %" PRIu32 "%s",
                  from->differences, differing,
                  differing < s->view.first_tick || differing > last_shown ? ", which is left out"
                                                                           : "");
    if (from->end < 0) {
        const char *why =
            from->end == COLLI_ERROR_TRUNCATED ? "cut short" : colli_status_text(from->end);
        page_fact(s->page, "ends early", "%s", why);
        note("%s: shown up to tick %" PRIu32 ": %s", from->path, last_shown, why);
    }
    if (is_cut && last_shown < s->view.last_tick) {
        page_fact(s->page, "ends early", "the page is full");
        note("%s: the page is full at tick %" PRIu32 "; --from shows later ones", from->path,
             last_shown);
    }
}

void show_recording(page *p, const char *path, recording_view view)
{
    recording_viewer s = {.page = p, .from = open_playback(path, 0), .view = view};
    s.world = colli_replay_world(s.from.replay);
    page_word(p, view.first_tick);
    page_record(p, PAGE_FIRST);
    for (const colli_event *e;
         s.from.ticks <= view.last_tick && !page_is_full(p) && (e = next_event(&s.from));)
        show_event(&s, e);
    if (s.from.ticks < view.first_tick)
        fail("%s: --from is past tick %" PRIu32 ", the last that can be shown", path, s.from.ticks);
    for (size_t i = 0; i < s.geometry_count; i++) {
        const shown_geometry *g = &s.geometries[i];
        const colli_pen pen = page_pen(p, is_drawn_with_lines(g->geometry));
        require(colli_replay_draw(s.from.replay, g->geometry, NULL, &pen), path);
        page_fill_mesh(p, g->mesh);
    }
    show_summary(&s);
    free(s.geometries);
    free(s.touched);
    close_playback(&s.from);
}
