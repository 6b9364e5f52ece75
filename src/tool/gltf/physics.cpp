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

constexpr double INFINITE_PLANE_SIZE = 2000; // metres across

// A node's physics, from either KHR_physics_rigid_bodies or OMI_physics_body.
struct Physics {
    bool is_omi = false, is_body = false, moves = false;
    Value collider, trigger;
    bool is_trigger = false; // A trigger with no shape groups the triggers below it.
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
        throw FormatError("a physics shape's '" + std::string(given.key()) + "' is out of range");
    return float(size);
}

uint32_t add_round_shape(Document &d, const std::string &type, const Value &sizes, bool is_omi)
{
    const Value radius = sizes["radius"];
    const double default_radius = is_omi || type == "sphere" ? 0.5 : 0.25;
    const float bottom = size_of(sizes["radiusBottom"].otherwise(radius), default_radius),
                top = size_of(sizes["radiusTop"].otherwise(radius), default_radius);
    if (type == "sphere") return add_capsule(d.tree, bottom, top, 0);
    if (type == "cylinder")
        return add_cylinder(d.tree, bottom, top, size_of(sizes["height"], is_omi ? 2 : 0.5));
    // In the form with a single radius, which Godot writes, the height includes the caps.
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
        return {add_rectangle(d.tree, size_of(sizes["sizeX"], INFINITE_PLANE_SIZE) / 2,
                              size_of(sizes["sizeZ"], INFINITE_PLANE_SIZE) / 2),
                FORM_TRIANGLES};
    }
    if (type != "box") throw FormatError("no physics shape is of the type '" + type + "'");
    float half[3];
    for (size_t i = 0; i < 3; i++)
        half[i] = size_of(sizes["size"] ? sizes["size"].at(i) : Value(), 1) / 2;
    return {add_box(d.tree, {half[0], half[1], half[2]}), FORM_BOX};
}

struct Reader {
    Document &d;
    std::map<std::pair<bool, size_t>, Shape> shapes = {};
    std::set<size_t> used_as_collider = {}; // the file's nodes that a collider names
};

// Attaches the meshes at and below the file's node `top` to `node`, with `top` put at `place`.
void add_meshes_below(Reader &r, size_t top, uint32_t node, const matrix &place)
{
    std::vector<std::pair<size_t, matrix>> stack = {{top, place}};
    for (size_t taken = 0; !stack.empty(); taken++) {
        const auto [index, at] = stack.back();
        const Value source = r.d.file["nodes"].at(index);
        stack.pop_back();
        if (taken == r.d.places.size()) throw FormatError("a collider's node is its own ancestor");
        r.used_as_collider.insert(index);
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
struct Enclosing {
    uint32_t body, trigger;
};

// Sets `has_colliders` for each body or trigger whose colliders replace its visible meshes.
Enclosing add_physics_of(Reader &r, uint32_t node, const Enclosing &above,
                         std::vector<bool> &has_colliders)
{
    model_tree *t = r.d.tree;
    const Physics p = physics_of(source_of(r.d, node), above.trigger > above.body);
    const Value solid = geometry_of(p.collider), volume = geometry_of(p.trigger);
    Enclosing enclosing = above;
    if (p.is_body && (solid || !p.is_trigger)) {
        enclosing.body = node;
        if (p.moves) t->nodes.items[node].role = COLLI_ROLE_MOVING;
    }
    if (solid) {
        add_geometry(r, solid, p.is_omi, node);
        has_colliders[node] = has_colliders[enclosing.body] = true;
        if (enclosing.body != node) t->nodes.items[node].body = enclosing.body;
        if (!enclosing.body && above.trigger) t->nodes.items[node].role = COLLI_ROLE_STILL;
    }
    if (!p.is_trigger) return enclosing;

    // An object has one role, so a node that is also solid gets a child node for its trigger.
    const matrix unmoved = scaling_matrix(1, 1, 1);
    const std::string name = tree_text(t, t->nodes.items[node].name);
    const uint32_t holder = solid ? add_node(t, node, name.c_str(), &unmoved) : node;
    const bool is_part =
        volume && above.trigger > above.body && !t->nodes.items[above.trigger].form;
    if (is_part) t->nodes.items[holder].body = above.trigger;
    else t->nodes.items[holder].role = COLLI_ROLE_TRIGGER;
    if (!is_part && !solid) enclosing.trigger = node;
    if (volume) add_geometry(r, volume, p.is_omi, holder);
    if (volume) has_colliders[node] = has_colliders[enclosing.trigger] = true;
    return enclosing;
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
    std::vector<Enclosing> enclosing(count, {0, 0});
    std::vector<bool> has_colliders(count);
    for (uint32_t i = 1; i < count; i++)
        enclosing[i] =
            add_physics_of(r, i, enclosing[d.tree->nodes.items[i].parent], has_colliders);
    has_colliders[0] = false;
    for (uint32_t i = 1; i < count; i++) {
        tree_node &node = d.tree->nodes.items[i];
        has_colliders[i] = has_colliders[i] || has_colliders[node.parent] ||
                           r.used_as_collider.count(d.sources[i]);
        if (has_colliders[i] && !node.form && source_of(d, i)["mesh"]) node.form = FORM_NONE;
    }
}

} // namespace gltf
