/* The fit's own copy of the mesh, and its tree. */
#include "fit/fit.h"
#include "math/triangles.h"

static uint64_t hash_fit_position(uint64_t hash, vec3 p)
{
    for (int k = 0; k < 3; k++) {
        hash = (hash + (uint32_t)float_key(v_at(p, k)) + 1) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

/* Whether the mesh is closed. Twin edges cancel in a sum of hashes, so no table is needed. */
static bool edges_cancel(const fit_mesh *mesh)
{
    uint64_t sum = 0;
    for (uint32_t t = 0; t < mesh->count; t++) {
        const vec3 *c = mesh->triangles[t].corners;
        for (int i = 0, before = 2; i < 3; before = i++)
            sum += hash_fit_position(hash_fit_position(0, c[before]), c[i]) -
                   hash_fit_position(hash_fit_position(0, c[i]), c[before]);
    }
    return sum == 0;
}

static fit_node node_of_triangle(const fit_triangle *t)
{
    fit_polygon polygon = fit_triangle_polygon(t);
    const vec3 *c = t->corners;
    vec3 normal = colli_polygon_area(&polygon);
    return (fit_node){.bounds = {v_min(v_min(c[0], c[1]), c[2]), v_max(v_max(c[0], c[1]), c[2])},
                      .patch_centre = colli_polygon_middle(&polygon),
                      .patch_normal = normal,
                      .area = v_length(normal)};
}

static fit_node join_fit_nodes(fit_node a, fit_node b)
{
    a.bounds = aabb_with_box(a.bounds, b.bounds);
    a.area += b.area;
    if (a.area > 0)
        a.patch_centre =
            v_along(a.patch_centre, v_sub(b.patch_centre, a.patch_centre), b.area / a.area);
    a.patch_normal = v_add(a.patch_normal, b.patch_normal);
    return a;
}

static fit_node build_fit_nodes(fit_mesh *mesh, tree_span s)
{
    fit_node node;
    if (s.count > 1) {
        node = build_fit_nodes(mesh, span_lower(s));
        node = join_fit_nodes(node, build_fit_nodes(mesh, span_upper(s)));
    } else {
        uint32_t t = FIT_LEAF_SIZE * s.first;
        node = node_of_triangle(&mesh->triangles[t]);
        while (++t < fit_leaf_end(mesh, s))
            node = join_fit_nodes(node, node_of_triangle(&mesh->triangles[t]));
    }
    vec3 reach =
        v_max(v_sub(node.bounds.max, node.patch_centre), v_sub(node.patch_centre, node.bounds.min));
    node.radius_squared = v_length_squared(reach);
    mesh->nodes[s.node] = node;
    return node;
}

static void copy_in_order(fit_mesh *mesh, const colli_triangles *triangles, tree_item *items)
{
    colli_aabb bounds = aabb_nothing();
    for (uint32_t t = 0; t < mesh->count; t++) {
        colli_aabb own = aabb_nothing();
        for (uint32_t k = 0; k < 3; k++)
            own = aabb_with_point(own, triangles_corner(triangles, t, k));
        items[t] = (tree_item){aabb_middle(&own), t};
        bounds = aabb_with_box(bounds, own);
    }
    colli_order_by_halves(items, mesh->count, FIT_LEAF_SIZE);

    vec3 diagonal = v_sub(bounds.max, bounds.min);
    mesh->origin = aabb_middle(&bounds);
    mesh->size = f_max(v_dot(diagonal, colli_unit(diagonal)), FLT_MIN / FIT_ROUNDING);
    for (uint32_t t = 0; t < mesh->count; t++)
        for (uint32_t k = 0; k < 3; k++) {
            vec3 offset = v_sub(triangles_corner(triangles, items[t].index, k), mesh->origin);
            mesh->triangles[t].corners[k] = v_scale(offset, 1 / mesh->size);
        }
}

colli_status colli_fit_read_mesh(fit_job *job, const colli_triangles *triangles)
{
    fit_mesh *mesh = &job->mesh;
    mesh->count = triangles->triangle_count;
    mesh->triangles = colli_fit_alloc(job, mesh->count, sizeof(fit_triangle));
    mesh->nodes = colli_fit_alloc(job, 2 * (size_t)fit_root(mesh).count, sizeof(fit_node));
    if (!mesh->triangles || !mesh->nodes) return COLLI_ERROR_MEMORY;
    copy_in_order(mesh, triangles, (void *)mesh->nodes); /* the nodes' memory serves as scratch */
    build_fit_nodes(mesh, fit_root(mesh));
    mesh->closed = edges_cancel(mesh);
    return COLLI_OK;
}

typedef struct surface_search {
    const fit_mesh *mesh;
    const colli_obb *box;
    colli_aabb around;
    vec3 sizes[3]; /* the box's axes, without their signs */
    fit_polygon_sink *sink;
    void *user;
    bool found;
} surface_search;

static void search_surface(surface_search *search, tree_span s, bool within)
{
    const fit_mesh *mesh = search->mesh;
    if (search->found && !search->sink) return;
    if (!within) {
        const colli_aabb *bounds = &mesh->nodes[s.node].bounds;
        if (!aabbs_meet(bounds, &search->around)) return;
        vec3 offset = v_abs(obb_to_local(search->box, aabb_middle(bounds)));
        vec3 reach = axes_project(search->sizes, aabb_half_size(bounds));
        if (v_largest(v_sub(v_sub(offset, reach), search->box->half)) > FIT_MARGIN) return;
        within = v_none_above(v_add(offset, reach), search->box->half);
    }
    if (s.count > 1) {
        search_surface(search, span_lower(s), within);
        search_surface(search, span_upper(s), within);
        return;
    }
    for (uint32_t t = FIT_LEAF_SIZE * s.first; t < fit_leaf_end(mesh, s); t++) {
        fit_polygon polygon = fit_triangle_polygon(&mesh->triangles[t]);
        if (!within && !colli_polygon_clip(&polygon, search->box)) continue;
        search->found = true;
        if (search->sink) search->sink(search->user, &polygon);
    }
}

bool colli_fit_surface_in(const fit_mesh *mesh, const colli_obb *box, fit_polygon_sink *sink,
                          void *user)
{
    vec3 reach = v_grow(colli_axes_reach(box->axes, box->half), FIT_MARGIN);
    surface_search search = {.mesh = mesh,
                             .box = box,
                             .around = aabb_about(box->centre, reach),
                             .sink = sink,
                             .user = user};
    for (int i = 0; i < 3; i++) search.sizes[i] = v_abs(box->axes[i]);
    search_surface(&search, fit_root(mesh), false);
    return search.found;
}
