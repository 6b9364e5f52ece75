/* colli fit: covers a model with boxes. */
#include "tool/commands/box_files.h"
#include "tool/commands/c_array.h"
#include "tool/commands/command.h"
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/models/model.h"
#include "tool/viewer/view.h"

#include <colli/fit.h>
#include <stdlib.h>
#include <string.h>

typedef struct fit_request {
    const char *model_path, *output_path, *array_name, *view_path;
    model_options model;
    colli_fit_options fit;
    uint32_t octant_depth;
    bool aligned, drawn;
} fit_request;

static void check_request(const fit_request *r)
{
    bool tuned = r->fit.boxes || r->fit.precision > 0 || r->fit.effort || r->aligned;
    if (tuned + (r->octant_depth > 0) + r->drawn > 1)
        fail_usage("--octants and --drawn go with no other option about the boxes");
    bool as_c = r->output_path && is_c_source(r->output_path);
    if (r->array_name && !as_c) fail_usage("--name needs an output that ends in .h or .c");
    const char *path = r->output_path;
    if (path && r->view_path && strcmp(path, r->view_path) == 0)
        fail_usage("--output and --view name the same file");
    if (path && !as_c && has_some_extension(path) && !has_extension(path, ".obj"))
        fail_usage("%s: boxes are written as .obj, or as C to .h or .c", path);
}

static fit_request read_request(int argc, char **argv)
{
    fit_request r = {0};
    const command_option options[] = {
        {"output", "FILE", "write the boxes: as a model to .obj, as a C array to .h or .c", 'o',
         .text = &r.output_path},
        {"boxes", "N", "use at most this many boxes (default 16)", 'n', .count = &r.fit.boxes,
         .min = 1, .max = COLLI_MAX_FIT_BOXES},
        {"precision", "GAP", "use as many as keep every box within this of the model", 'p',
         .size = &r.fit.precision},
        {"effort", "N", "from 1, the quickest, to 9, the tightest (default 5)",
         .count = &r.fit.effort, .min = 1, .max = COLLI_MAX_FIT_EFFORT},
        {"aligned", NULL, "keep the boxes along the model's axes", .flag = &r.aligned},
        {"octants", "DEPTH", "instead, cut into eight this many times over",
         .count = &r.octant_depth, .min = 1, .max = COLLI_MAX_OCTANT_DEPTH},
        {"drawn", NULL, "instead, take the model's parts, which are boxes", .flag = &r.drawn},
        {"name", "NAME", "the C array's name (default: the output's)", .text = &r.array_name},
        {"view", "FILE", "write a web page that shows the boxes over the model",
         .text = &r.view_path},
        MODEL_OPTIONS(&r.model),
        {0}};
    r.model_path = parse_arguments(&fit_command, options, argc, argv);
    check_request(&r);
    return r;
}

static int32_t show_fit_progress(void *user, float done)
{
    (void)user;
    show_progress("fitting", (double)done);
    return 1;
}

static colli_geometry *make_boxes(const fit_request *r, const colli_triangles *triangles)
{
    colli_fit_options options = r->fit;
    options.flags = r->aligned ? COLLI_FIT_ALIGNED : 0;
    options.progress = show_fit_progress;
    colli_geometry *set = NULL;
    colli_status status;
    if (r->drawn) status = colli_boxset_from_mesh(triangles, NULL, NULL, &set);
    else if (r->octant_depth)
        status = colli_fit_octants(triangles, r->octant_depth, &options, NULL, &set);
    else status = colli_fit_boxes(triangles, &options, NULL, &set);
    end_progress();

    if (r->drawn && status == COLLI_ERROR_DEGENERATE)
        fail("%s: a connected part is not a box; leave out --drawn to fit boxes", r->model_path);
    if (options.precision > 0 && status == COLLI_ERROR_LIMIT)
        fail("%s: a precision of %g is out of reach with %u boxes; allow a larger gap",
             r->model_path, (double)options.precision,
             options.boxes ? options.boxes : COLLI_MAX_FIT_BOXES);
    require(status, r->model_path);
    return set;
}

/* A flat model has no solid volume to compare with, and one from a few samples is only noise. */
static bool has_solid_volume(const colli_fit_report *report)
{
    return report->solid_volume > 0.01f * report->volume;
}

static void show_fit(page *p, const model *m, const colli_geometry *set,
                     const colli_fit_report *report)
{
    show_model(p, m);
    show_geometry(p, set, "boxes", (uint32_t)colli_boxset_boxes(set, NULL, 0));
    if (has_solid_volume(report))
        page_fact(p, "volume", "%.2f of the solid",
                  (double)(report->volume / report->solid_volume));
    page_lengths(p, "largest gap", &report->largest_gap, 1);
}

static void print_summary(uint32_t count, const model *m, const colli_fit_report *report,
                          double seconds)
{
    printf("%u box%s for %u triangle%s in %.2f s: ", count, count == 1 ? "" : "es",
           m->triangle_count, m->triangle_count == 1 ? "" : "s", seconds);
    if (has_solid_volume(report))
        printf("%.2f times the solid's volume", (double)(report->volume / report->solid_volume));
    else printf("volume %.3g", (double)report->volume);
    printf(", largest gap %.3g\n", (double)report->largest_gap);
}

static int run_fit(int argc, char **argv)
{
    fit_request r = read_request(argc, argv);
    bool as_c = r.output_path && is_c_source(r.output_path);
    char *name = as_c ? c_array_name(r.array_name, r.output_path) : NULL;
    model m = read_model(r.model_path, &r.model);
    colli_triangles triangles = model_triangles(&m);
    output out = r.output_path ? open_output(r.output_path, r.model_path) : (output){0};
    page *view = r.view_path ? open_page(r.view_path, r.model_path) : NULL;

    double start = seconds_now();
    colli_geometry *set = make_boxes(&r, &triangles);
    double seconds = seconds_now() - start;
    colli_fit_report report;
    require(colli_fit_measure(set, &triangles, NULL, &report), r.model_path);

    uint32_t count = (uint32_t)colli_boxset_boxes(set, NULL, 0);
    colli_obb *boxes = resize_or_fail(NULL, count, sizeof *boxes);
    colli_boxset_boxes(set, boxes, count);
    if (out.stream) {
        if (as_c) write_boxes_as_c(out.stream, name, boxes, count);
        else write_boxes_as_obj(out.stream, boxes, count);
        commit_output(&out);
    }
    if (view) {
        show_fit(view, &m, set, &report);
        close_page(view);
    }
    print_summary(count, &m, &report, seconds);

    free(boxes);
    free(name);
    colli_geometry_destroy(set);
    free_model(&m);
    return 0;
}

const command fit_command = {
    "fit", "MODEL", "Cover a model with a few tight boxes",
    "The boxes cover the whole surface and the solid inside. Prints their number and\n"
    "tightness, and the time taken. For example: colli fit goat.glb --boxes 8 -o boxes.obj",
    run_fit};
