/* Relaxing finds only the nearest valley. To reach others, one box is taken away and another is cut
 * in two; they and their neighbours relax, and the change is kept if the union has shrunk.
 *
 * Boxes learn to slip between the sample points. So now and then the exact search for what is bare
 * teaches them new points, and it has the last word. */
#include "fit/relax.h"

enum {
    FEWEST_TRIALS = 26, /* at effort 2 */
    TRIALS_A_RESAMPLING = 24,
    POLISHING_ROUNDS = 10,
    SAMPLE_POINTS = 4800, /* for up to 32 boxes */
    UNCOVERED_POINTS = 200,
    LEARNED_POINTS = 1000, /* later ones replace the oldest */
    CUT_POINTS = 64,
    CUT_ATTEMPTS = 3,
    TRIAL_PROBES = 2000, /* of the union's volume */
    FINAL_PROBES = 32000
};

/* A trial that the first pressing leaves this much worse is not pressed again. */
#define HOPELESS_EXCESS 0.04f
#define NEIGHBOUR_REACH 0.005f /* of the mesh's diagonal */

static const pressing first_pressing = {16, 0.2f, 0.02f}, second_pressing = {30, 0.1f, 0.005f};

typedef struct fit_search {
    fit_job *job;
    relaxation r;
    float own[FIT_SEARCHED]; /* the bulk that each box has to itself */

    /* The best so far. */
    colli_obb kept[FIT_SEARCHED];
    float kept_own[FIT_SEARCHED], kept_bulk;
    uint8_t *kept_owners;

    vec3 uncovered[UNCOVERED_POINTS];
    uint32_t seen, first_learned, learned;
} fit_search;

static void keep_state(fit_search *s, float bulk)
{
    const relaxation *r = &s->r;
    memcpy(s->kept, r->boxes, r->count * sizeof *s->kept);
    memcpy(s->kept_own, s->own, r->count * sizeof *s->own);
    for (uint32_t i = 0; i < r->point_count; i++) s->kept_owners[i] = (uint8_t)r->points[i].owner;
    s->kept_bulk = bulk;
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
    return colli_relax_bulk(&s->r, TRIAL_PROBES, s->own);
}

static void set_all_awake(relaxation *r, bool awake)
{
    for (uint32_t i = 0; i < FIT_SEARCHED; i++) r->awake[i] = awake;
}

/* ---- Trials ---- */

/* The one of two boxes that has more to itself, or less. */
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

/* Puts first the points that are below a random plane through one of them, and counts them. */
static uint32_t part_at_random(relaxation *r, const colli_obb *box, vec3 *points, uint32_t count)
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

/* Shares out the points of box `cut`, and of `spare` too if `pooled`, between the two. */
static bool cut_in_two(relaxation *r, uint32_t cut, uint32_t spare, bool pooled)
{
    vec3 points[CUT_POINTS];
    uint32_t count = 0;
    for (const relax_point *p = r->points; p < r->points + r->point_count && count < CUT_POINTS;
         p++)
        if (p->owner == cut || (pooled && p->owner == spare)) points[count++] = p->at;

    const colli_obb whole = r->boxes[cut];
    float least = FLT_MAX;
    for (int attempt = 0; attempt < CUT_ATTEMPTS && count; attempt++) {
        uint32_t below = part_at_random(r, &whole, points, count);
        if (below == 0 || below == count) continue;
        colli_obb lower = enclose_part(r, &whole, points, below);
        colli_obb upper = enclose_part(r, &whole, points + below, count - below);
        float bulk = fit_bulk(lower.half) + fit_bulk(upper.half);
        if (bulk >= least) continue;
        least = bulk;
        r->boxes[cut] = lower;
        r->boxes[spare] = upper;
    }
    return least < FLT_MAX;
}

/* Moves a box, parts two neighbours anew, or has one grow back from its middle at a new angle. */
static bool shake_boxes(fit_search *s)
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
    float bulk = FLT_MAX;
    if (shake_boxes(s) &&
        press_and_measure(s, first_pressing) < s->kept_bulk * (1 + HOPELESS_EXCESS))
        bulk = press_and_measure(s, second_pressing);
    if (bulk < s->kept_bulk) keep_state(s, bulk);
    else restore_state(s);
}

/* ---- Lessons ---- */

/* Samples the dearest of a bare polygon's middle, corners and midpoints. When there are too many
 * polygons, each has the same chance. */
static void sample_uncovered(void *user, const fit_polygon *polygon)
{
    fit_search *s = user;
    uint32_t slot =
        s->seen < UNCOVERED_POINTS ? s->seen : fit_random_below(&s->r.seed, s->seen + 1);
    s->seen++;
    if (slot >= UNCOVERED_POINTS) return;
    s->uncovered[slot] = colli_polygon_middle(polygon);
    float most = colli_relax_cost(&s->r, s->uncovered[slot]);
    for (int i = 0; i < 2 * polygon->count; i++) {
        vec3 next = polygon->points[(i + 1) / 2 % polygon->count];
        vec3 point = v_midpoint(polygon->points[i / 2], next);
        float cost = colli_relax_cost(&s->r, point);
        if (cost <= most) continue;
        most = cost;
        s->uncovered[slot] = point;
    }
}

static void learn_and_press(fit_search *s, pressing p)
{
    relaxation *r = &s->r;
    fit_boxes boxes = {r->boxes, r->count};
    uint16_t near[FIT_SEARCHED];
    set_all_awake(r, true);
    colli_relax_refresh(r);
    s->seen = 0;
    colli_fit_bare_surface(&s->job->mesh, boxes, sample_uncovered, s);
    colli_fit_bare_solid(&s->job->mesh, boxes, near, sample_uncovered, s);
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
    uint32_t trials = (uint32_t)FEWEST_TRIALS << (s->job->options.effort - 2);
    float start = s->job->done, share = (1 - start) / (float)(trials + 4 * POLISHING_ROUNDS);
    set_all_awake(&s->r, true);
    keep_state(s,
               press_and_measure(s, (pressing){100, first_pressing.first, second_pressing.last}));
    for (uint32_t n = 1; n <= trials; n++) {
        try_a_change(s);
        if (n % TRIALS_A_RESAMPLING == 0) learn_and_press(s, second_pressing);
        TRY(colli_fit_progress(s->job, start + share * (float)n));
    }
    pressing polish = {30, 0.04f, 0.005f};
    for (int n = 0; n < POLISHING_ROUNDS; n++) {
        learn_and_press(s, polish);
        polish.first *= 0.7f;
        polish.last *= 0.7f;
        TRY(colli_fit_progress(s->job, s->job->done + 3 * share));
    }
    drop_idle_boxes(&s->r);
    return COLLI_OK;
}

static float final_bulk(fit_search *s)
{
    colli_relax_refresh(&s->r);
    return colli_relax_bulk(&s->r, FINAL_PROBES, s->own);
}

colli_status colli_fit_search(fit_job *job, fit_boxes *boxes)
{
    uint32_t samples = SAMPLE_POINTS * (1 + (boxes->count - 1) / 32),
             room = samples + LEARNED_POINTS;
    fit_search *s = colli_fit_take(job, 1, sizeof *s);
    if (!s) return COLLI_ERROR_MEMORY;
    memset(s, 0, sizeof *s);
    relaxation *r = &s->r;
    s->job = job;
    s->kept_owners = colli_fit_take(job, room, sizeof *s->kept_owners);
    r->points = colli_fit_take(job, room, sizeof *r->points);
    r->active = colli_fit_take(job, room, sizeof *r->active);
    if (!s->kept_owners || !r->points || !r->active) return COLLI_ERROR_MEMORY;
    r->aligned = fit_is_aligned(job);
    r->count = boxes->count;
    memcpy(r->boxes, boxes->at, r->count * sizeof *r->boxes);
    colli_relax_sample(r, &job->mesh, samples);
    s->first_learned = r->point_count;

    float to_beat = final_bulk(s) * (1 - FIT_LEAST_GAIN);
    TRY(run_trials(s));
    fit_boxes found = {r->boxes, r->count};
    colli_fit_cover_surface(&job->mesh, found);
    TRY(colli_fit_cover_solid(job, found, true));
    if (final_bulk(s) >= to_beat) return COLLI_MISS;
    memcpy(boxes->at, found.at, found.count * sizeof *found.at);
    boxes->count = found.count;
    return COLLI_HIT;
}
