/* A small game with no window. A goat trots about a paddock, and turns away when it bumps into the
 * tree or the fence. A mosquito chases it, and scores when its nose is in one of the goat's boxes.
 *
 * The goat's boxes are fitted to its mesh, the tree's are drawn, and the fence's come from an
 * array. */
#include <colli/colli.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define GOAT_BOXES 8
#define TICK (1.0f / 30)
#define PADDOCK 4.0f /* from its middle to the fence */

static colli_status must(colli_status status)
{
    if (status < 0) {
        fprintf(stderr, "goat_chase: %s\n", colli_status_text(status));
        exit(EXIT_FAILURE);
    }
    return status;
}

/* ---- Models: limbs are four-sided, and run between two points in a plane of constant z ---- */

typedef struct limb {
    float from[2], to[2], z, from_radius, to_radius;
} limb;

enum { MOST_LIMBS = 12 };

typedef struct model {
    colli_vec3 vertices[MOST_LIMBS * 8];
    uint32_t indices[MOST_LIMBS * 36];
} model;

static colli_triangles build_model(model *m, const limb *limbs, uint32_t count)
{
    static const uint32_t box[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (uint32_t n = 0; n < count; n++) {
        const limb *l = &limbs[n];
        float dx = l->to[0] - l->from[0], dy = l->to[1] - l->from[1];
        float length = sqrtf(dx * dx + dy * dy);
        for (uint32_t i = 0; i < 8; i++) {
            const float *end = i & 1 ? l->to : l->from;
            float radius = i & 1 ? l->to_radius : l->from_radius;
            float across = (i & 2 ? radius : -radius) / length;
            m->vertices[8 * n + i] = colli_vec3_make(end[0] - across * dy, end[1] + across * dx,
                                                     l->z + (i & 4 ? radius : -radius));
        }
        for (uint32_t i = 0; i < 36; i++) m->indices[36 * n + i] = 8 * n + box[i];
    }
    return (colli_triangles){.vertices = m->vertices,
                             .vertex_count = 8 * count,
                             .indices = m->indices,
                             .triangle_count = 12 * count};
}

/* It faces along +X. */
static colli_geometry *make_goat(void)
{
    static const limb limbs[] = {{{-0.5f, 0.7f}, {0.45f, 0.72f}, 0, 0.22f, 0.19f}, /* body */
                                 {{0.35f, 0.75f}, {0.62f, 1.1f}, 0, 0.11f, 0.08f}, /* neck */
                                 {{0.55f, 1.16f}, {0.9f, 1.05f}, 0, 0.11f, 0.06f}, /* head */
                                 {{0.35f, 0.6f}, {0.38f, 0}, 0.13f, 0.06f, 0.04f}, /* legs */
                                 {{0.35f, 0.6f}, {0.3f, 0}, -0.13f, 0.06f, 0.04f},
                                 {{-0.4f, 0.6f}, {-0.48f, 0}, 0.14f, 0.07f, 0.04f},
                                 {{-0.4f, 0.6f}, {-0.38f, 0}, -0.14f, 0.07f, 0.04f}};
    model m;
    colli_triangles triangles = build_model(&m, limbs, sizeof limbs / sizeof *limbs);
    colli_geometry *goat;
    colli_fit_report report;
    must(colli_fit_boxes(&triangles, &(colli_fit_options){.boxes = GOAT_BOXES, .effort = 3}, NULL,
                         &goat));
    must(colli_fit_measure(goat, &triangles, NULL, &report));
    printf("The goat is %d boxes, with %.2f times its volume.\n",
           (int)colli_boxset_boxes(goat, NULL, 0), report.volume / report.solid_volume);
    return goat;
}

static colli_geometry *make_tree(void)
{
    static const limb limbs[] = {{{0, 0}, {0.1f, 2}, 0, 0.3f, 0.3f},
                                 {{0.1f, 1.9f}, {0.1f, 3.5f}, 0, 1, 1}};
    model m;
    colli_triangles triangles = build_model(&m, limbs, 2);
    colli_geometry *tree;
    must(colli_boxset_from_mesh(&triangles, NULL, NULL, &tree));
    return tree;
}

static colli_geometry *make_fence(void)
{
    const colli_aabb rail = {{-PADDOCK, 0.5f, PADDOCK}, {PADDOCK, 1.2f, PADDOCK + 0.1f}};
    colli_obb rails[4];
    for (int side = 0; side < 4; side++) {
        colli_transform turn = {0};
        must(colli_quat_from_axis_angle((float[]){0, 1, 0}, (float)side * 1.5707964f,
                                        &turn.rotation));
        must(colli_obb_from_aabb(&rail, &turn, &rails[side]));
    }
    colli_geometry *fence;
    must(colli_boxset_create(rails, 4, NULL, NULL, &fence));
    return fence;
}

/* ---- The game ---- */

typedef struct game {
    colli_geometry *goat, *tree, *fence;
    colli_transform goat_place, tree_place;
    float heading, course; /* the way the goat faces, and the way it goes */
    colli_vec3 nose;
    int tree_bumps, fence_bumps, head_bites, body_bites;
} game;

static colli_vec3 on_goat(const game *g, float x, float y, float z)
{
    colli_vec3 point = {x, y, z};
    must(colli_transform_to_world(&g->goat_place, &point, &point));
    return point;
}

/* What the goat would touch there, or null, in which case it goes there. */
static const colli_geometry *try_place(game *g, colli_vec3 position, float heading)
{
    colli_transform place = {.position = position};
    must(colli_quat_from_axis_angle((float[]){0, 1, 0}, heading, &place.rotation));
    if (must(colli_boxset_overlap(g->goat, &place, g->tree, &g->tree_place, NULL, 0)))
        return g->tree;
    if (must(colli_boxset_overlap(g->goat, &place, g->fence, NULL, NULL, 0))) return g->fence;
    g->goat_place = place;
    g->heading = heading;
    return NULL;
}

/* After a bump it sets off on a new course at once, and turns to face that where there is room. */
static void move_goat(game *g)
{
    colli_vec3 way = {cosf(g->course), 0, -sinf(g->course)};
    const colli_geometry *met =
        try_place(g, colli_vec3_along(g->goat_place.position, way, 2 * TICK), g->heading);
    g->tree_bumps += met == g->tree;
    g->fence_bumps += met == g->fence;
    if (met) g->course += 2.4f;
    try_place(g, g->goat_place.position, g->heading + 4 * TICK * sinf(g->course - g->heading));
}

/* The mosquito aims at the head and the rump by turns, and flies up after each bite. */
static void move_mosquito(game *g)
{
    colli_vec3 head = on_goat(g, 0.8f, 1.08f, 0);
    colli_vec3 aim = (g->head_bites + g->body_bites) % 2 ? head : on_goat(g, -0.3f, 0.7f, 0);
    colli_vec3 way = colli_vec3_sub(aim, g->nose);
    g->nose = colli_vec3_along(g->nose, way, 3 * TICK / (sqrtf(colli_vec3_dot(way, way)) + TICK));

    uint32_t bitten;
    if (!must(colli_boxset_contains(g->goat, &g->goat_place, &g->nose, &bitten, 1))) return;
    colli_obb boxes[GOAT_BOXES];
    must(colli_boxset_boxes(g->goat, boxes, GOAT_BOXES));
    if (boxes[bitten].centre.y > 0.9f) g->head_bites++;
    else g->body_bites++;
    g->nose.y = 6;
}

int main(void)
{
    game g = {.goat = make_goat(),
              .tree = make_tree(),
              .fence = make_fence(),
              .tree_place = {.position = {2, 0, 0}},
              .nose = {0, 6, 0}};
    bool escaped = false;
    for (int tick = 0; tick < 60 * 30; tick++) {
        move_goat(&g);
        move_mosquito(&g);
        escaped |=
            fabsf(g.goat_place.position.x) > PADDOCK || fabsf(g.goat_place.position.z) > PADDOCK;
    }
    printf("In a minute it bumped into the tree %d times and the fence %d times, and %s.\n",
           g.tree_bumps, g.fence_bumps, escaped ? "escaped" : "stayed in the paddock");
    printf("The mosquito bit its head %d times and its body %d times.\n", g.head_bites,
           g.body_bites);

    colli_geometry_destroy(g.goat);
    colli_geometry_destroy(g.tree);
    colli_geometry_destroy(g.fence);
    bool played = g.tree_bumps && g.fence_bumps && g.head_bites && g.body_bites;
    return played && !escaped ? EXIT_SUCCESS : EXIT_FAILURE;
}
