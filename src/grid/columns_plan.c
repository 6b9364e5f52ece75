/* Chooses the direction, width and number of the columns. */
#include "grid/columns.h"

enum {
    COLUMN_SAMPLES = 16,
    COLUMN_LEAST_BOXES = 16, /* on average */
    COLUMN_STEPS_ALONG = 40  /* in a column's width; few enough to sort most worlds in one pass */
};

typedef struct axis_survey {
    float size, middle, spread; /* of a typical box, and of most boxes' places */
} axis_survey;

/* By counting, which has no branch to mispredict. */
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

static axis_survey column_survey(const grid_item *const samples[COLUMN_SAMPLES], int axis)
{
    float lows[COLUMN_SAMPLES], sizes[COLUMN_SAMPLES], sorted[COLUMN_SAMPLES];
    axis_survey survey;
    for (int i = 0; i < COLUMN_SAMPLES; i++) {
        lows[i] = v_at(samples[i]->box.min, axis);
        sizes[i] = v_at(samples[i]->box.max, axis) - lows[i];
    }
    column_sort_samples(lows, sorted);
    survey.middle = sorted[COLUMN_SAMPLES / 2];
    survey.spread = (sorted[COLUMN_SAMPLES - 2] - sorted[1]) * 1.5f;
    column_sort_samples(sizes, sorted);
    float blur = GRID_TINY + (f_abs(survey.middle) + survey.spread) * 16 * FLOAT_STEP;
    survey.size = f_max(sorted[COLUMN_SAMPLES * 5 / 8], blur);
    return survey;
}

uint32_t colli_grid_column_bits(uint32_t count)
{
    uint32_t bits = 0;
    while (bits < COLUMN_MOST_BITS && (uint32_t)COLUMN_LEAST_BOXES << (bits + 1) <= count) bits++;
    return bits;
}

column_plan colli_grid_plan_columns(const colli_grid *grid, float width)
{
    const grid_item *samples[COLUMN_SAMPLES];
    axis_survey surveys[3];
    float wanted[3]; /* columns that would cover the spread */
    column_plan plan = {0};
    int along = 0;
    for (uint32_t i = 0; i < COLUMN_SAMPLES; i++) samples[i] = colli_grid_sample(grid, i);
    for (int axis = 0; axis < 3; axis++) {
        surveys[axis] = column_survey(samples, axis);
        wanted[axis] = surveys[axis].spread / (surveys[axis].size * width);
        if (f_less(wanted[along], wanted[axis])) along = axis;
    }
    for (int i = 0; i < 3; i++) {
        int axis = (along + i) % 3;
        float steps = i ? COLUMN_STEPS : COLUMN_STEPS_ALONG;
        plan.axes[i] = axis;
        plan.per_step[axis] = steps / (surveys[axis].size * width);
        /* A thin world then lies inside one column, not astride two. */
        if (i)
            plan.offsets[i - 1] =
                COLUMN_STEPS / 2 - column_step(surveys[axis].middle, plan.per_step[axis]);
    }
    float across[2] = {wanted[plan.axes[1]], wanted[plan.axes[2]]};
    for (uint32_t left = colli_grid_column_bits(grid->count); left; left--) {
        int wider = f_less(across[0], across[1]);
        if (!f_less(1, across[wider])) break;
        plan.bits[wider]++;
        across[wider] *= 0.5f;
    }
    return plan;
}
