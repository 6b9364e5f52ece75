#include "tool/gltf/physics.hpp"

extern "C" {
#include "tool/common/text.h"
#include "tool/models/solids.h"
}

#include <colli/scene.h>
#include <set>

namespace gltf
{
namespace
{

constexpr double ENDLESS_PLANE = 2000; // metres across

// What the two extensions have in common.
struct Physics {
    bool is_omi = false, is_body = false, moves = false;
    Value collider, trigger;
    bool is_trigger = false; // Without a shape of its own, it groups the triggers below it.
};

Physics physics_of(const Value &node, bool is_in_trigger)
{
    const Value extensions = node["extensions"], khr = extensions["KHR_physics_rigid_bodies"];
    const Value given = khr.otherwise(extensions["OMI_physics_body"]);
    const std::string type = given["motion"]["type"].otherwise(given["type"]).text();
    Physics p = {!khr, false, false, given["collider"], given["trigger"]};
    p.is_trigger = p.trigger || type == "trigger";
    p.is_body = given["motion"] || (!type.empty() && type != "trigger");
    p.moves = p.is_body && type != "static";
    // Godot 4.2 put the kind of body on one node, and its shapes on the nodes below.
    if (const Value shape = extensions["OMI_physics_shape"]) {
        p.is_trigger |= is_in_trigger;
        (p.is_trigger ? p.trigger : p.collider) = shape;
    }
    return p;
}

// The part of a collider or a trigger that names a shape, a mesh or a node. It may be absent.
Value geometry_of(const Value &given)
{
    const Value geometry = given["geometry"].otherwise(given);
    const bool is_named = geometry["shape"].number(-1) >= 0 || geometry["mesh"] || geometry["node"];
    return is_named ? geometry : Value();
}

float size_of(const Value &given, double if_absent)
{
    const double size = given.number(if_absent);
    if (!(size >= 0 && size <= double(COLLI_MAX_COORDINATE)))
        throw Damage("a physics shape's '" + std::string(given.key()) + "' is out of range");
    return float(size);
}

uint32_t add_round_shape(Document &d, const std::string &type, const Value &sizes, bool is_omi)
{
    const Value radius = sizes["radius"];
    const double usual = is_omi || type == "sphere" ? 0.5 : 0.25;
    const float bottom = size_of(sizes["radiusBottom"].otherwise(radius), usual),
                top = size_of(sizes["radiusTop"].otherwise(radius), usual);
    if (type == "sphere") return add_capsule(d.tree, bottom, top, 0);
    if (type == "cylinder")
        return add_cylinder(d.tree, bottom, top, size_of(sizes["height"], is_omi ? 2 : 0.5));
    // The form with one radius, which Godot writes, has the caps within its height.
    if (is_omi && radius)
        return add_capsule(d.tree, top, top, std::max(0.0f, size_of(sizes["height"], 2) - 2 * top));
    return add_capsule(d.tree, bottom, top, size_of(sizes["height"], is_omi ? 1 : 0.5));
}

struct Shape {
    uint32_t mesh;
    collision_form form;
};

Shape convert_shape(Document &d, const Value &shape, bool is_omi)
{
    const std::string type = shape["type"].text();
    const Value sizes = shape[type.c_str()];
    if (type == "convex" || type == "trimesh" || type == "mesh")
        return {shared_mesh(d, sizes["mesh"]), type == "convex" ? FORM_HULL : FORM_TRIANGLES};
    if (type == "sphere" || type == "capsule" || type == "cylinder")
        return {add_round_shape(d, type, sizes, is_omi), FORM_SHAPE};
    if (type == "plane") {
        if (!sizes["sizeX"] || !sizes["sizeZ"])
            add_remark(d.tree, "an endless plane is cut to 2 km");
        return {add_rectangle(d.tree, size_of(sizes["sizeX"], ENDLESS_PLANE) / 2,
                              size_of(sizes["sizeZ"], ENDLESS_PLANE) / 2),
                FORM_TRIANGLES};
    }
    if (type != "box") throw Damage("no physics shape is of the type '" + type + "'");
    float half[3];
    for (size_t i = 0; i < 3; i++)
        half[i] = size_of(sizes["size"] ? sizes["size"].at(i) : Value(), 1) / 2;
    return {add_box(d.tree, {half[0], half[1], half[2]}), FORM_BOX};
}

struct Reader {
    Document &d;
    std::map<std::pair<bool, size_t>, Shape> shapes = {};
    std::set<size_t> lent = {}; // the file's nodes whose meshes are another node's collider
};

// The meshes at and below one of the file's nodes, with that node put at `place`.
void add_meshes_below(Reader &r, size_t top, uint32_t node, const matrix &place)
{
    std::vector<std::pair<size_t, matrix>> stack = {{top, place}};
    for (size_t taken = 0; !stack.empty(); taken++) {
        const auto [index, at] = stack.back();
        const Value source = r.d.file["nodes"].at(index);
        stack.pop_back();
        if (taken == r.d.places.size()) throw Damage("a collider's node is its own ancestor");
        r.lent.insert(index);
        add_mesh_of(r.d, source, node, at);
        for (const Value &child : source["children"].items()) {
            const matrix local = local_matrix(r.d.file["nodes"].at(child));
            stack.emplace_back(child.whole(), multiply(&at, &local));
        }
    }
}

void add_geometry(Reader &r, const Value &geometry, bool is_omi, uint32_t node)
{
    Document &d = r.d;
    const matrix place = d.tree->nodes.items[node].place;
    Shape shape = {0, geometry["convexHull"].is_true() ? FORM_HULL : FORM_TRIANGLES};
    if (const Value index = geometry["shape"]) {
        const Value all = d.file["extensions"];
        const Value list = is_omi
                               ? all["OMI_physics_shape"]
                               : all["KHR_implicit_shapes"].otherwise(all["KHR_collision_shapes"]);
        Shape &known = r.shapes[{is_omi, index.whole()}];
        if (!known.form) known = convert_shape(d, list["shapes"].at(index), is_omi);
        shape = known;
    } else if (geometry["mesh"]) {
        shape.mesh = shared_mesh(d, geometry["mesh"]);
    }
    if (geometry["shape"] || geometry["mesh"]) add_instance(d.tree, node, shape.mesh, &place);
    else add_meshes_below(r, geometry["node"].whole(), node, place);
    d.tree->nodes.items[node].form = shape.form;
}

// The nearest body and the nearest trigger at or above a node, or zero.
struct Within {
    uint32_t body, trigger;
};

// `drawn` gets set for the bodies and triggers that now have colliders in place of their meshes.
Within add_physics_of(Reader &r, uint32_t node, const Within &above, std::vector<bool> &drawn)
{
    model_tree *t = r.d.tree;
    const Physics p = physics_of(r.d.source_of(node), above.trigger > above.body);
    const Value solid = geometry_of(p.collider), volume = geometry_of(p.trigger);
    Within within = above;
    if (p.is_body && (solid || !p.is_trigger)) {
        within.body = node;
        if (p.moves) t->nodes.items[node].role = COLLI_ROLE_MOVING;
    }
    if (solid) {
        add_geometry(r, solid, p.is_omi, node);
        drawn[node] = drawn[within.body] = true;
        if (within.body != node) t->nodes.items[node].body = within.body;
        if (!within.body && above.trigger) t->nodes.items[node].role = COLLI_ROLE_STILL;
    }
    if (!p.is_trigger) return within;

    // An object has one role, so a node that is also solid gets a twin for its trigger.
    const matrix unmoved = scaling_matrix(1, 1, 1);
    const std::string name = tree_text(t, t->nodes.items[node].name);
    const uint32_t holder = solid ? add_node(t, node, name.c_str(), &unmoved) : node;
    const bool is_part =
        volume && above.trigger > above.body && !t->nodes.items[above.trigger].form;
    if (is_part) t->nodes.items[holder].body = above.trigger;
    else t->nodes.items[holder].role = COLLI_ROLE_TRIGGER;
    if (!is_part && !solid) within.trigger = node;
    if (volume) add_geometry(r, volume, p.is_omi, holder);
    if (volume) drawn[node] = drawn[within.trigger] = true;
    return within;
}

} // namespace

void add_physics(Document &d)
{
    static const char *const unread[] = {"OMI_collider", "*_rigid_bodies", "BLENDER_physics",
                                         "MSFT_collision_primitives", nullptr};
    for (const Value &used : d.file["extensionsUsed"].items())
        if (used.text() != "KHR_physics_rigid_bodies" && matches_any(unread, used.text().c_str()))
            add_remark(d.tree, ("skipped the colliders of " + used.text()).c_str());

    const auto count = uint32_t(d.sources.size());
    Reader r = {d};
    std::vector<Within> within(count, {0, 0});
    std::vector<bool> drawn(count);
    for (uint32_t i = 1; i < count; i++)
        within[i] = add_physics_of(r, i, within[d.tree->nodes.items[i].parent], drawn);
    drawn[0] = false;
    for (uint32_t i = 1; i < count; i++) {
        tree_node &node = d.tree->nodes.items[i];
        drawn[i] = drawn[i] || drawn[node.parent] || r.lent.count(d.sources[i]);
        if (drawn[i] && !node.form && d.source_of(i)["mesh"]) node.form = FORM_NONE;
    }
}

} // namespace gltf
