/* Relaxing finds only a local minimum. To reach others, a trial removes one box and cuts another in
 * two. Those boxes and their neighbours relax, and the change is kept if the union has shrunk.
 *
 * Boxes tend to slip between the sample points. So every few trials an exact search for uncovered
 * parts adds new points, and at the end the boxes are grown over whatever is still uncovered. */
#include "fit/relax.h"

enum {
    MIN_FIT_TRIALS = 26, /* at effort 2 */
    TRIALS_PER_RESAMPLING = 24,
    POLISHING_ROUNDS = 10,
    SAMPLE_POINTS = 4800, /* for up to 32 boxes */
    UNCOVERED_POINTS = 200,
    LEARNED_POINTS = 1000, /* when full, new points replace the oldest */
    CUT_POINTS = 64,
    CUT_ATTEMPTS = 3,
    TRIAL_PROBES = 2000, /* for estimating the union's volume */
    FINAL_PROBES = 32000
};

/* Give up a trial if the first pressing leaves it worse than the best by this fraction. */
#define MAX_TRIAL_EXCESS 0.04f
#define NEIGHBOUR_REACH 0.005f /* a fraction of the mesh's diagonal */

static const pressing first_pressing = {16, 0.2f, 0.02f}, second_pressing = {30, 0.1f, 0.005f};

typedef struct fit_search {
    fit_job *job;
    relaxation r;
    float own[FIT_MAX_SEARCHED]; /* the volume that only each box covers */

    /* The best so far. */
    colli_obb kept[FIT_MAX_SEARCHED];
    float kept_own[FIT_MAX_SEARCHED], kept_volume;
    uint8_t *kept_owners;

    vec3 uncovered[UNCOVERED_POINTS];
    uint32_t seen, first_learned, learned;
} fit_search;

static void keep_state(fit_search *s, float volume)
{
    const relaxation *r = &s->r;
    memcpy(s->kept, r->boxes, r->count * sizeof *s->kept);
    memcpy(s->kept_own, s->own, r->count * sizeof *s->own);
    for (uint32_t i = 0; i < r->point_count; i++) s->kept_owners[i] = (uint8_t)r->points[i].owner;
    s->kept_volume = volume;
}

static void restore_state(fit_search *s)
{
    relaxation *r = &s->r;
    memcpy(r->boxes, s->kept, r->count * sizeof *s->kept);
    for (uint32_t i = 0; i < r->point_count; i++) r->points[i].owner = s->kept_owners[i];
}

static float press_and_measure(fit_search *s, pressing p)
{
    colli_relax(&s->r, p);
    return colli_relax_volume(&s->r, TRIAL_PROBES, s->own);
}

static void set_all_awake(relaxation *r, bool awake)
{
    for (uint32_t i = 0; i < FIT_MAX_SEARCHED; i++) r->awake[i] = awake;
}

/* ---- Trials ---- */

/* Picks two boxes at random, and returns the one that covers more volume alone, or less. */
static uint32_t choose_box(fit_search *s, bool more)
{
    uint32_t a = fit_random_below(&s->r.seed, s->r.count);
    uint32_t b = fit_random_below(&s->r.seed, s->r.count);
    return (s->kept_own[b] > s->kept_own[a]) == more ? b : a;
}

static void wake_around(relaxation *r, uint32_t index)
{
    colli_obb wider = r->boxes[index];
    wider.half = v_grow(wider.half, NEIGHBOUR_REACH);
    for (uint32_t i = 0; i < r->count; i++) r->awake[i] |= colli_obbs_touch(&wider, &r->boxes[i]);
}

static uint32_t choose_other_awake(relaxation *r, uint32_t index)
{
    uint32_t chosen = index, seen = 0;
    for (uint32_t i = 0; i < r->count; i++)
        if (r->awake[i] && i != index && fit_random_below(&r->seed, ++seen) == 0) chosen = i;
    return chosen;
}

static vec3 fit_random_vector(uint32_t *seed)
{
    float parts[3];
    for (int k = 0; k < 3; k++) parts[k] = 2 * fit_random_fraction(seed) - 1;
    return v_load(parts);
}

/* Partitions the points by a random plane through one of them. Returns how many are below it. */
static uint32_t split_at_random(relaxation *r, const colli_obb *box, vec3 *points, uint32_t count)
{
    uint32_t choice = fit_random_below(&r->seed, r->aligned ? 3 : 5), below = 0;
    vec3 direction = choice < 3 ? box->axes[choice] : fit_random_vector(&r->seed);
    float level = v_dot(direction, points[fit_random_below(&r->seed, count)]);
    for (uint32_t i = 0; i < count; i++) {
        vec3 point = points[i];
        if (v_dot(direction, point) >= level) continue;
        points[i] = points[below];
        points[below++] = point;
    }
    return below;
}

static colli_obb enclose_part(const relaxation *r, const colli_obb *like, const vec3 *points,
                              uint32_t count)
{
    return (r->aligned ? colli_fit_enclose : colli_fit_enclose_turning)(like, points, count);
}

/* Splits the points of box `cut` (and of `spare`, if `pooled`) between those two boxes. */
static bool cut_in_two(relaxation *r, uint32_t cut, uint32_t spare, bool pooled)
{
    vec3 points[CUT_POINTS];
    uint32_t count = 0;
    const relax_point *end = r->points + r->point_count;
    for (const relax_point *p = r->points; p < end && count < CUT_POINTS; p++)
        if (p->owner == cut || (pooled && p->owner == spare)) points[count++] = p->at;

    const colli_obb whole = r->boxes[cut];
    float min_volume = FLT_MAX;
    for (int attempt = 0; attempt < CUT_ATTEMPTS && count; attempt++) {
        uint32_t below = split_at_random(r, &whole, points, count);
        if (below == 0 || below == count) continue;
        colli_obb lower = enclose_part(r, &whole, points, below);
        colli_obb upper = enclose_part(r, &whole, points + below, count - below);
        float volume = padded_volume(lower.half) + padded_volume(upper.half);
        if (volume >= min_volume) continue;
        min_volume = volume;
        r->boxes[cut] = lower;
        r->boxes[spare] = upper;
    }
    return min_volume < FLT_MAX;
}

/* Makes one random change: reuses a box as half of another, splits two neighbours anew, or halves
 * and turns a box so that it grows back differently. */
static bool perturb_boxes(fit_search *s)
{
    relaxation *r = &s->r;
    uint32_t cut = choose_box(s, true);
    set_all_awake(r, false);
    wake_around(r, cut);
    bool pooled = fit_random_below(&r->seed, 3) == 0;
    uint32_t spare = pooled ? choose_other_awake(r, cut) : choose_box(s, false);
    if (spare != cut) {
        wake_around(r, spare);
        return cut_in_two(r, cut, spare, pooled);
    }
    if (!r->aligned) colli_fit_turn(&r->boxes[cut], fit_random_vector(&r->seed));
    r->boxes[cut].half = v_scale(r->boxes[cut].half, 0.5f);
    return true;
}

static void try_a_change(fit_search *s)
{
    float volume = FLT_MAX;
    if (perturb_boxes(s) &&
        press_and_measure(s, first_pressing) < s->kept_volume * (1 + MAX_TRIAL_EXCESS))
        volume = press_and_measure(s, second_pressing);
    if (volume < s->kept_volume) keep_state(s, volume);
    else restore_state(s);
}

/* ---- Resampling ---- */

/* Keeps the point of an uncovered polygon that costs most to cover: its middle, a corner or an
 * edge's midpoint. If there are too many polygons, a reservoir sample of them is kept. */
static void sample_uncovered(void *user, const fit_polygon *polygon)
{
    fit_search *s = user;
    uint32_t slot =
        s->seen < UNCOVERED_POINTS ? s->seen : fit_random_below(&s->r.seed, s->seen + 1);
    s->seen++;
    if (slot >= UNCOVERED_POINTS) return;
    s->uncovered[slot] = colli_polygon_middle(polygon);
    float max_cost = colli_relax_cost(&s->r, s->uncovered[slot]);
    for (int i = 0; i < 2 * polygon->count; i++) {
        vec3 next = polygon->points[(i + 1) / 2 % polygon->count];
        vec3 point = v_midpoint(polygon->points[i / 2], next);
        float cost = colli_relax_cost(&s->r, point);
        if (cost <= max_cost) continue;
        max_cost = cost;
        s->uncovered[slot] = point;
    }
}

static void resample_and_press(fit_search *s, pressing p)
{
    relaxation *r = &s->r;
    fit_boxes boxes = {r->boxes, r->count};
    uint16_t near[FIT_MAX_SEARCHED];
    set_all_awake(r, true);
    colli_relax_refresh(r);
    s->seen = 0;
    colli_fit_uncovered_surface(&s->job->mesh, boxes, sample_uncovered, s);
    colli_fit_uncovered_solid(&s->job->mesh, boxes, near, sample_uncovered, s);
    for (uint32_t i = 0; i < s->seen && i < UNCOVERED_POINTS; i++) {
        uint32_t slot = s->first_learned + s->learned++ % LEARNED_POINTS;
        r->points[slot] = (relax_point){s->uncovered[i], 0};
        r->point_count += slot == r->point_count;
    }
    keep_state(s, press_and_measure(s, p));
}

/* ---- The search ---- */

/* A box that holds no point has shrunk to nothing, perhaps in mid-air. */
static void drop_idle_boxes(relaxation *r)
{
    set_all_awake(r, false);
    for (uint32_t i = 0; i < r->point_count; i++) r->awake[r->points[i].owner] = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < r->count; i++)
        if (r->awake[i]) r->boxes[kept++] = r->boxes[i];
    r->count = kept;
}

static colli_status run_trials(fit_search *s)
{
    uint32_t trials = (uint32_t)MIN_FIT_TRIALS << (s->job->options.effort - 2);
    float start = s->job->done, share = (1 - start) / (float)(trials + 4 * POLISHING_ROUNDS);
    set_all_awake(&s->r, true);
    keep_state(s,
               press_and_measure(s, (pressing){100, first_pressing.first, second_pressing.last}));
    for (uint32_t n = 1; n <= trials; n++) {
        try_a_change(s);
        if (n % TRIALS_PER_RESAMPLING == 0) resample_and_press(s, second_pressing);
        TRY(colli_fit_progress(s->job, start + share * (float)n));
    }
    pressing polish = {30, 0.04f, 0.005f};
    for (int n = 0; n < POLISHING_ROUNDS; n++) {
        resample_and_press(s, polish);
        polish.first *= 0.7f;
        polish.last *= 0.7f;
        TRY(colli_fit_progress(s->job, s->job->done + 3 * share));
    }
    drop_idle_boxes(&s->r);
    return COLLI_OK;
}

static float final_volume(fit_search *s)
{
    colli_relax_refresh(&s->r);
    return colli_relax_volume(&s->r, FINAL_PROBES, s->own);
}

colli_status colli_fit_search(fit_job *job, fit_boxes *boxes)
{
    uint32_t samples = SAMPLE_POINTS * (1 + (boxes->count - 1) / 32);
    uint32_t room = samples + LEARNED_POINTS;
    fit_search *s = colli_fit_alloc(job, 1, sizeof *s);
    if (!s) return COLLI_ERROR_MEMORY;
    memset(s, 0, sizeof *s);
    relaxation *r = &s->r;
    s->job = job;
    s->kept_owners = colli_fit_alloc(job, room, sizeof *s->kept_owners);
    r->points = colli_fit_alloc(job, room, sizeof *r->points);
    r->active = colli_fit_alloc(job, room, sizeof *r->active);
    if (!s->kept_owners || !r->points || !r->active) return COLLI_ERROR_MEMORY;
    r->aligned = fit_is_aligned(job);
    r->count = boxes->count;
    memcpy(r->boxes, boxes->at, r->count * sizeof *r->boxes);
    colli_relax_sample(r, &job->mesh, samples);
    s->first_learned = r->point_count;

    float to_beat = final_volume(s) * (1 - FIT_MIN_GAIN);
    TRY(run_trials(s));
    fit_boxes found = {r->boxes, r->count};
    colli_fit_cover_surface(&job->mesh, found);
    TRY(colli_fit_cover_solid(job, found, true));
    if (final_volume(s) >= to_beat) return COLLI_MISS;
    memcpy(boxes->at, found.at, found.count * sizeof *found.at);
    boxes->count = found.count;
    return COLLI_HIT;
}
