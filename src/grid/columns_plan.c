/* Chooses the direction, width and number of the columns. */
#include "grid/columns.h"

enum {
    COLUMN_SAMPLES = 16,
    COLUMN_MIN_BOXES = 16,       /* per column, on average */
    COLUMN_CACHED_BITS = 10,     /* More than 2^10 columns overflow the cache. */
    COLUMN_UNCACHED_BOXES = 128, /* Go past that only with this many boxes per column. */
    COLUMN_STEPS_ALONG = 40      /* per column width; few enough to sort most worlds in one pass */
};

/* Estimates the whole spread from that of the samples without their two extremes, generously. */
#define COLUMN_SPREAD_FACTOR 1.5f

/* A rank sort, which has no branch to mispredict. */
static void column_sort_samples(const float values[COLUMN_SAMPLES], float sorted[COLUMN_SAMPLES])
{
    int32_t keys[COLUMN_SAMPLES];
    for (int i = 0; i < COLUMN_SAMPLES; i++)
        keys[i] = float_key(values[i]) / COLUMN_SAMPLES * COLUMN_SAMPLES + i;
    for (int i = 0; i < COLUMN_SAMPLES; i++) {
        int rank = 0;
        for (int j = 0; j < COLUMN_SAMPLES; j++) rank += keys[j] < keys[i];
        sorted[rank] = values[i];
    }
}

column_survey colli_grid_survey(const colli_grid *grid)
{
    colli_aabb samples[COLUMN_SAMPLES];
    column_survey survey = {.count = grid->count};
    for (uint32_t i = 0; i < COLUMN_SAMPLES; i++) samples[i] = colli_grid_sample(grid, i)->box;
    for (int axis = 0; axis < 3; axis++) {
        float lows[COLUMN_SAMPLES], sizes[COLUMN_SAMPLES], sorted[COLUMN_SAMPLES];
        for (int i = 0; i < COLUMN_SAMPLES; i++) {
            lows[i] = v_at(samples[i].min, axis);
            sizes[i] = v_at(samples[i].max, axis) - lows[i];
        }
        column_sort_samples(lows, sorted);
        float middle = sorted[COLUMN_SAMPLES / 2];
        float spread = (sorted[COLUMN_SAMPLES - 2] - sorted[1]) * COLUMN_SPREAD_FACTOR;
        column_sort_samples(sizes, sorted);
        float blur = GRID_TINY + (f_abs(middle) + spread) * 16 * FLOAT_STEP;
        survey.size[axis] = f_max(sorted[COLUMN_SAMPLES * 5 / 8], blur);
        survey.middle[axis] = middle;
        survey.spread[axis] = spread / survey.size[axis];
        if (survey.spread[survey.along] < survey.spread[axis]) survey.along = axis;
    }
    return survey;
}

float colli_grid_expected_tests(const column_survey *survey, float width)
{
    float tests = (float)survey->count;
    for (int axis = 0; axis < 3; axis++) {
        float seen = axis == survey->along ? 1 + width / COLUMN_STEPS_ALONG : width;
        if (seen < survey->spread[axis]) tests *= seen / survey->spread[axis];
    }
    return tests;
}

uint32_t colli_grid_column_bits(uint32_t count)
{
    uint32_t bits = 0;
    while (bits < COLUMN_CACHED_BITS && (uint32_t)COLUMN_MIN_BOXES << (bits + 1) <= count) bits++;
    while ((uint32_t)COLUMN_UNCACHED_BOXES << (bits + 1) <= count) bits++;
    return bits;
}

column_plan colli_grid_plan_columns(const column_survey *survey, float width)
{
    column_plan plan = {.axes = {survey->along}};
    float across[2]; /* columns that would cover the spread */
    plan.per_step[survey->along] = COLUMN_STEPS_ALONG / (survey->size[survey->along] * width);
    for (int side = 0; side < 2; side++) {
        int axis = plan.axes[1 + side] = (survey->along + 1 + side) % 3;
        plan.per_step[axis] = COLUMN_STEPS / (survey->size[axis] * width);
        /* Centre a column on the boxes, so that a thin world does not straddle two columns. */
        plan.offsets[side] =
            COLUMN_STEPS / 2 - column_step(survey->middle[axis], plan.per_step[axis]);
        across[side] = survey->spread[axis] / width;
    }
    for (uint32_t left = colli_grid_column_bits(survey->count); left; left--) {
        int wider = across[0] < across[1];
        if (across[wider] <= 1) break;
        plan.bits[wider]++;
        across[wider] *= 0.5f;
    }
    return plan;
}
