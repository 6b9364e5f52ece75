/* Getting a body out of what it overlaps. */
#include "slide/mover.h"

#include "base/assert.h"

#define SEARCH_RINGS 16
#define RING_SPACING 0.25f /* of the body's largest half size */
#define RING_HEADINGS 12

/* In depths of the overlap: a longer way out runs along a wedge of under two degrees. Refuse it. */
#define LONGEST_WAY_OUT 32

/* In depths of the overlap: the longest single push. A plane may stand for a curve. */
#define LONGEST_PUSH 3

/* If only floors push the body, it goes straight up. The shortest way out of a slope would make it
 * creep downhill. */
static bool lift_out(const mover *m, const colli_plane *needs, uint32_t count, vec3 *push)
{
    float lift = 0;
    for (uint32_t i = 0; i < count; i++) {
        float facing = v_dot(needs[i].normal, m->up);
        if (needs[i].offset <= 0 && facing >= -CONE_GIVE) continue;
        if (m->floor_cosine >= facing) return false;
        lift = f_max(lift, needs[i].offset / facing);
    }
    *push = v_scale(m->up, lift);
    return true;
}

vec3 colli_mover_way_out(const mover *m, const colli_plane *planes, uint32_t count, bool freely)
{
    COLLI_ASSERT(count <= MAX_PUSH_PLANES);
    /* If there is no room for the whole skin, try for smaller gaps. */
    static const float skins[] = {1, 1.25f * CRAMPED_GAP, 0.1f, 0};
    for (size_t attempt = 0; attempt < COUNT_OF(skins); attempt++) {
        colli_plane needs[MAX_PUSH_PLANES + COLLI_MAX_CONTACTS];
        float gap = skins[attempt] * m->skin, deepest = 0;
        uint32_t listed = 0;
        for (; listed < count; listed++)
            needs[listed] = (colli_plane){planes[listed].normal,
                                          gap - m->skin - plane_distance(planes[listed], m->at)};
        for (uint32_t i = 0; i < m->contacts.count; i++) {
            const clearance *c = &m->contacts.list[i].separation;
            bool cramped = c->gap < CRAMPED_GAP * m->skin;
            if (cramped || !freely)
                needs[listed++] =
                    (colli_plane){c->normal, cramped ? f_max(gap - c->gap, 0) * c->stretch : 0};
        }
        for (uint32_t i = 0; i < listed; i++) deepest = f_max(deepest, needs[i].offset);
        if (SWEEP_TOLERANCE * gap + m->noise >= deepest) break;
        vec3 push;
        if (lift_out(m, needs, listed, &push)) return push;
        if (!colli_solve_planes(needs, listed, m->noise, &push)) continue;
        float length = v_length(push), most = LONGEST_PUSH * deepest + 4 * m->skin;
        if (length < LONGEST_WAY_OUT * deepest)
            return most < length ? v_scale(push, most / length) : push;
    }
    return v_splat(0);
}

bool colli_mover_depenetrate(mover *m)
{
    m->leaving = true;
    for (int round = 0; round < PUSH_ROUNDS && mover_is_cramped(m); round++) {
        vec3 push = colli_mover_way_out(m, NULL, 0, false);
        if (v_is_zero(push)) break;
        colli_mover_move(m, push);
    }
    m->leaving = false;
    m->contacts.count = m->contacts.search_count;
    return !mover_overlaps(m);
}

static vec3 search_up(const mover *m) { return v_is_zero(m->up) ? v_make(0, 1, 0) : m->up; }

/* Up, a level circle, four ways slanting up and four slanting down, and down. */
#define SEARCH_DIRECTIONS (RING_HEADINGS + 10)

static vec3 search_direction(const mover *m, int index)
{
    const vec3 up = search_up(m);
    const int slanting = index - RING_HEADINGS - 1;
    if (index == 0 || index == SEARCH_DIRECTIONS - 1) return index ? v_neg(up) : up;
    if (slanting < 0) return colli_heading(up, (float)index * FULL_TURN / RING_HEADINGS);
    const vec3 level = colli_heading(up, ((float)slanting + 0.5f) * FULL_TURN / 4);
    return colli_unit(v_along(level, up, slanting < 4 ? 0.7f : -0.7f));
}

/* The fraction of `way` that takes the body clear, or 2 if it is not clear at the end. */
static float clear_fraction(mover *m, vec3 start, vec3 way, const room_search *search)
{
    m->at = start;
    /* A crushed body may pass the other triangles of what it has sunk into, but may not head
     * through that. */
    if (v_is_zero(search->side)) m->contacts.count = m->contacts.search_count = 0;
    else colli_mover_find_contacts(m);
    for (const contact *c = m->contacts.list; c < m->contacts.list + m->contacts.count; c++)
        if (c->separation.gap < 0 && v_dot(c->separation.normal, way) < -0.5f * v_length(way))
            return 2;
    m->leaving = true;
    const float fraction = search->anywhere ? 1 : mover_reach(m, start, way);
    m->leaving = false;
    if (fraction <= 0) return 2;
    m->at = v_along(start, way, fraction);
    colli_mover_find_contacts(m);
    if (mover_is_cramped(m)) return 2;
    return fraction * (1 - mover_reach(m, m->at, v_scale(way, -fraction)));
}

/* Whether the body's feet are in a floor while its middle is above it. It must not go down. */
static bool is_wading(const mover *m)
{
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const clearance *c = &m->contacts.list[i].separation;
        if (v_dot(c->normal, search_up(m)) > 0.5f && -v_dot(v_abs(c->normal), m->half) < c->gap)
            return true;
    }
    return false;
}

bool colli_mover_search(mover *m, const room_search *search)
{
    const vec3 start = m->at;
    bool wading = is_wading(m);
    float least = 2;
    vec3 best = start;
    for (int ring = 1; ring <= search->rings && least > 1; ring++) {
        float radius = (float)ring * search->spacing;
        for (int i = v_is_zero(search->side) ? 0 : -1; i < SEARCH_DIRECTIONS; i++) {
            const vec3 direction = i < 0 ? search->side : search_direction(m, i);
            vec3 way = v_scale(direction, radius);
            mover_lock(m, &way);
            if (v_dot(direction, search->side) < -0.5f ||
                (wading && v_dot(direction, search_up(m)) < -0.5f))
                continue;
            float fraction = clear_fraction(m, start, way, search);
            if (fraction + m->skin / radius >= least) continue;
            least = fraction;
            best = v_along(start, way, fraction);
        }
    }
    m->at = best;
    colli_mover_find_contacts(m);
    return least <= 1;
}

bool colli_mover_find_room(mover *m, bool anywhere)
{
    const vec3 start = m->at;
    if (colli_mover_depenetrate(m)) return true;
    m->at = start;
    colli_mover_find_contacts(m);
    room_search search = {.spacing = RING_SPACING * f_max(v_largest(m->half), 4 * m->skin),
                          .rings = SEARCH_RINGS};
    if (colli_mover_search(m, &search)) return true;
    search.anywhere = true;
    return anywhere && colli_mover_search(m, &search);
}
