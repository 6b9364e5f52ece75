/* Opens a baked mesh. Anyone can forge a checksum, so the tree is checked link by link. */
#include "bake/container.h"
#include "mesh/mesh.h"

FITS_BAKE_STORAGE(mesh_data);

/* Counts of what a depth-first walk has visited. Each link must point to the next node or leaf in
 * order, which rules out cycles and shared branches. */
typedef struct tree_check {
    const mesh_data *mesh;
    uint32_t nodes, leaves, triangles;
} tree_check;

static bool box_holds(const colli_aabb *box, vec3 p)
{
    return v_none_above(box->min, p) && v_none_above(p, box->max);
}

/* An unused link must have the empty box. Other boxes must be near the range of coordinates. */
static bool child_box_is_valid(const bvh_node *node, int lane)
{
    for (int row = 0; row < 6; row++) {
        uint32_t bits = stored_word(node->box[row], (size_t)lane, false);
        if (node->links[lane] == LINK_LEAF
                ? bits != float_bits(row < 3 ? FLT_MAX : -FLT_MAX)
                : (bits & 0x7fffffffu) > float_bits(2 * COLLI_MAX_COORDINATE))
            return false;
    }
    return true;
}

static bool leaf_lane_is_valid(const mesh_data *m, const mesh_leaf *leaf, int lane, bool used,
                               const colli_aabb *box)
{
    for (int corner = 0; corner < 3; corner++) {
        uint32_t offset = leaf->corners[corner] >> 8 * lane & 255;
        if ((uint64_t)leaf->first_vertex + offset >= m->vertex_count) return false;
        if (used ? !box_holds(box, v_load(leaf_corner(m, leaf, lane, corner))) : offset != 0)
            return false;
    }
    return leaf->parts[lane] < (used ? m->triangle_count : 1);
}

static bool leaf_link_is_valid(tree_check *check, uint32_t link, const colli_aabb *box)
{
    const mesh_data *m = check->mesh;
    uint32_t index = link >> LINK_SHIFT, lanes = link & LINK_LANES;
    if (index != check->leaves++ || index >= m->leaf_count || !lanes || lanes & (lanes + 1))
        return false;
    for (int lane = 0; lane < 4; lane++) {
        if (!leaf_lane_is_valid(m, &m->leaves[index], lane, lanes >> lane & 1, box)) return false;
        check->triangles += lanes >> lane & 1;
    }
    return true;
}

static bool node_link_is_valid(tree_check *check, uint32_t link, const colli_aabb *box)
{
    uint32_t index = link >> LINK_SHIFT;
    if (link & LINK_LANES || index != check->nodes++ || index >= check->mesh->node_count)
        return false;
    const bvh_node *node = &check->mesh->nodes[index];
    for (int lane = 0; lane < 4; lane++)
        if (!child_box_is_valid(node, lane)) return false;
    colli_aabb inner = node_bounds(node);
    return box_holds(box, inner.min) && box_holds(box, inner.max);
}

static bool mesh_tree_is_valid(const mesh_data *m)
{
    if (!m->node_count) return !(m->triangle_count | m->leaf_count | m->vertex_count);
    tree_check check = {m, 0, 0, 0};
    const colli_aabb everywhere = {v_splat(-FLT_MAX), v_splat(FLT_MAX)};
    if (!node_link_is_valid(&check, 0, &everywhere)) return false;
    struct {
        const bvh_node *node;
        int lane;
    } path[BVH_MAX_DEPTH] = {{m->nodes, 0}};
    for (int depth = 0; depth >= 0;) {
        const bvh_node *node = path[depth].node;
        int lane = path[depth].lane++;
        if (lane == 4) depth--;
        if (lane == 4 || node->links[lane] == LINK_LEAF) continue;
        uint32_t link = node->links[lane];
        colli_aabb box = child_bounds(node, lane);
        if (link & LINK_LEAF) {
            if (!leaf_link_is_valid(&check, link, &box)) return false;
            continue;
        }
        if (++depth == BVH_MAX_DEPTH || !node_link_is_valid(&check, link, &box)) return false;
        path[depth].node = &m->nodes[link >> LINK_SHIFT];
        path[depth].lane = 0;
    }
    return check.nodes == m->node_count && check.leaves == m->leaf_count &&
           check.triangles == m->triangle_count && check.triangles;
}

static void keep_baked_mesh(colli_geometry *self) { (void)self; }

/* Sets up all of a mesh but its bounds. Checks only the header and the payload's size. */
static colli_status attach_baked_mesh(bake_payload payload, mesh_data *m)
{
    static const geometry_class type = {.kind = COLLI_GEOMETRY_MESH,
                                        .visit = colli_mesh_visit,
                                        .fetch = colli_mesh_fetch,
                                        .ray = RAY_METHOD(colli_mesh_ray),
                                        .destroy = keep_baked_mesh};
    const baked_mesh_header *header = payload.words;
    size_t size = payload.count * sizeof(uint32_t);
    if (size < sizeof *header || CHECK_RESERVED(header) < 0 || header->has_materials > 1 ||
        header->flags > COLLI_MESH_ONE_WAY || header->triangle_count > COLLI_MAX_TRIANGLES)
        return COLLI_ERROR_CORRUPT;
    *m = (mesh_data){.geometry.type = &type,
                     .node_count = header->node_count,
                     .vertex_count = header->vertex_count,
                     .leaf_count = header->leaf_count,
                     .triangle_count = header->triangle_count,
                     .flags = header->flags};
    if (mesh_bytes(m, header->has_materials) != size - sizeof *header) return COLLI_ERROR_CORRUPT;
    mesh_lay_out(m, header + 1, header->has_materials);
    return COLLI_OK;
}

colli_status colli_bake_load_mesh(const void *bytes, size_t size, colli_bake_storage *storage,
                                  colli_geometry **geometry)
{
    bake_payload payload;
    mesh_data m;
    TRY(colli_bake_open(bytes, size, COLLI_GEOMETRY_MESH, storage, geometry, &payload));
    TRY(attach_baked_mesh(payload, &m));
    for (size_t i = 0; i < m.vertex_count; i++)
        if (check_vec(v_load(m.vertices + 3 * i)) < 0) return COLLI_ERROR_CORRUPT;
    if (!mesh_tree_is_valid(&m)) return COLLI_ERROR_CORRUPT;
    m.geometry.bounds = mesh_bounds(&m);
    *geometry = memcpy(storage, &m, sizeof m);
    return COLLI_OK;
}

colli_status colli_bake_load_trusted_mesh(const void *bytes, size_t size,
                                          colli_bake_storage *storage, colli_geometry **geometry)
{
    bake_payload payload;
    mesh_data m;
    TRY(colli_bake_open_trusted(bytes, size, COLLI_GEOMETRY_MESH, storage, geometry, &payload));
    TRY(attach_baked_mesh(payload, &m));
    if (m.node_count) m.geometry.bounds = node_bounds(m.nodes);
    *geometry = memcpy(storage, &m, sizeof m);
    return COLLI_OK;
}
