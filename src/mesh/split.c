/* The binned surface area heuristic: the chance that a query enters a box is proportional to the
 * box's area, and the cost of entering is its number of leaves. */
#include "mesh/split.h"

enum { MAX_BINS = 16 };

typedef struct bin_box {
    f4 low, high;
} bin_box;

/* Maps twice an item's centre to a bin on each axis. */
typedef struct binning {
    f4 start, scale;
    int count;
} binning;

typedef struct bin_row {
    bin_box boxes[MAX_BINS];
    uint32_t counts[MAX_BINS];
} bin_row;

typedef struct bin_cut {
    float cost, areas[2];
    int axis, bin; /* the first bin of the second part; zero for no cut */
} bin_cut;

HOT_INLINE bin_box no_bin_box(void) { return (bin_box){f4_splat(FLT_MAX), f4_splat(-FLT_MAX)}; }

HOT_INLINE bin_box join_bin_boxes(bin_box a, bin_box b)
{
    return (bin_box){f4_min(a.low, b.low), f4_max(a.high, b.high)};
}

HOT_INLINE float bin_box_area(bin_box box)
{
    float size[4];
    f4_store(size, f4_sub(box.high, box.low));
    return size[0] * size[1] + (size[0] + size[1]) * size[2];
}

HOT_INLINE f4 twice_centre(const mesh_item *item)
{
    return f4_add(f4_load(item->low), f4_load(item->high));
}

static binning plan_bins(const mesh_item *items, uint32_t count)
{
    bin_box centres = no_bin_box();
    for (uint32_t i = 0; i < count; i++) {
        f4 centre = twice_centre(&items[i]);
        centres = join_bin_boxes(centres, (bin_box){centre, centre});
    }
    int bins = count < 32 ? MAX_BINS / 2 : MAX_BINS;
    f4 span = f4_max(f4_sub(centres.high, centres.low), f4_splat(LEAST_LENGTH));
    return (binning){centres.low, f4_div(f4_splat((float)bins - 0.01f), span), bins};
}

/* The bins are clamped, since x87 may round a centre differently from one pass to the next. */
HOT_INLINE void find_bins(const binning *plan, const mesh_item *item, int bins[3])
{
    float place[4];
    f4_store(place, f4_min(f4_max(f4_mul(f4_sub(twice_centre(item), plan->start), plan->scale),
                                  f4_splat(0)),
                           f4_splat((float)(plan->count - 1))));
    bins[0] = (int)place[0];
    bins[1] = (int)place[1];
    bins[2] = (int)place[2];
}

HOT_INLINE void add_to_bin(bin_row *row, int bin, bin_box box)
{
    row->boxes[bin] = join_bin_boxes(row->boxes[bin], box);
    row->counts[bin]++;
}

static float leaves_for(uint32_t count) { return (float)(int32_t)((count + 3) / 4); }

static void try_cuts(const bin_row *row, int bins, int axis, uint32_t total, bin_cut *best)
{
    float areas_after[MAX_BINS];
    bin_box box = no_bin_box();
    for (int bin = bins - 1; bin > 0; bin--) {
        box = join_bin_boxes(box, row->boxes[bin]);
        areas_after[bin] = bin_box_area(box);
    }
    box = no_bin_box();
    uint32_t before = 0;
    for (int bin = 1; bin < bins; bin++) {
        box = join_bin_boxes(box, row->boxes[bin - 1]);
        before += row->counts[bin - 1];
        if (before == total) break;
        float area = bin_box_area(box);
        float cost = area * leaves_for(before) + areas_after[bin] * leaves_for(total - before);
        if (before && cost < best->cost)
            *best = (bin_cut){
                .cost = cost, .areas = {area, areas_after[bin]}, .axis = axis, .bin = bin};
    }
}

static bin_cut find_cut(const binning *plan, const mesh_item *items, uint32_t count)
{
    bin_row rows[3];
    for (int axis = 0; axis < 3; axis++)
        for (int bin = 0; bin < plan->count; bin++) {
            rows[axis].boxes[bin] = no_bin_box();
            rows[axis].counts[bin] = 0;
        }
    for (uint32_t i = 0; i < count; i++) {
        int bins[3];
        find_bins(plan, &items[i], bins);
        bin_box box = {f4_load(items[i].low), f4_load(items[i].high)};
        add_to_bin(&rows[0], bins[0], box);
        add_to_bin(&rows[1], bins[1], box);
        add_to_bin(&rows[2], bins[2], box);
    }
    bin_cut best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++) try_cuts(&rows[axis], plan->count, axis, count, &best);
    return best;
}

/* Partitions without a branch, which would be mispredicted half the time. */
static uint32_t partition_mesh_items(const binning *plan, const bin_cut *cut, mesh_item *items,
                                     uint32_t count)
{
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        int bins[3];
        mesh_item item = items[i];
        find_bins(plan, &item, bins);
        items[i] = items[before];
        items[before] = item;
        before += bins[cut->axis] < cut->bin;
    }
    return before;
}

void colli_mesh_split(mesh_item *items, mesh_run *run, mesh_run *rest, bool evenly)
{
    items += run->first;
    binning plan = plan_bins(items, run->count);
    bin_cut cut = find_cut(&plan, items, run->count);
    uint32_t before = partition_mesh_items(&plan, &cut, items, run->count);
    if (evenly || before == 0 || before == run->count) {
        before = (run->count + 4) / 8 * 4; /* half, rounded to whole leaves */
        cut.areas[0] = cut.areas[1] = 0.5f * run->area;
    }
    *rest = (mesh_run){run->first + before, run->count - before, cut.areas[1]};
    *run = (mesh_run){run->first, before, cut.areas[0]};
}
