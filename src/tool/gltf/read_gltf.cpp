// Reads glTF 2: its nodes with their keys, then their colliders, and then their meshes.
#include "tool/gltf/physics.hpp"

extern "C" {
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/models/guard.h"
}

#include <cmath>
#include <new>
#include <set>

namespace gltf
{
namespace
{

constexpr int MAX_EXTRAS_DEPTH = 64;

// Adds a node's extras as keys. A list of plain values becomes one key. Any other list or object
// gives a key for each member, named like "a.b".
void add_extras(model_tree *tree, const std::string &name, const Value &value, int depth = 0)
{
    if (depth > MAX_EXTRAS_DEPTH) throw FormatError("its extras are nested too deeply");
    const std::string prefix = name.empty() ? "" : name + ".";
    const std::vector<Value> items = value.items();
    std::string text = value.text();
    for (size_t i = 0; i < items.size(); i++) {
        if (value.is_object())
            add_extras(tree, prefix + std::string(items[i].key()), items[i], depth + 1);
        else if (items[i].size()) add_extras(tree, prefix + std::to_string(i), items[i], depth + 1);
        else text.append(text.empty() ? "" : " ").append(items[i].text());
    }
    if (!text.empty() || (depth && !value.is_list() && !value.is_object()))
        add_key(tree, name.empty() ? "extras" : name.c_str(), text.c_str());
}

// Whether a track's value changes. Exporters also write tracks for nodes that stand still.
bool track_moves(Document &d, const Value &sampler, size_t width)
{
    const Numbers values = d.file.read(sampler["output"], width);
    // A spline's key is a tangent, a value and a tangent. A nonzero tangent means motion.
    const bool is_spline = sampler["interpolation"].text() == "CUBICSPLINE";
    const size_t key_size = is_spline ? 3 * width : width;
    for (size_t i = 0; i < values.size(); i++) {
        const bool is_tangent = is_spline && i % key_size / width != 1;
        if (std::fabs(values[i] - (is_tangent ? 0 : values[i % key_size])) > 1e-5) return true;
    }
    return false;
}

// The nodes that an animation moves or turns, each as "/nodes/N/".
std::set<std::string> find_animated(Document &d)
{
    std::set<std::string> animated;
    for (const Value &animation : d.file["animations"].items())
        for (const Value &channel : animation["channels"].items()) {
            const Value target = channel["target"];
            const std::string pointer =
                target["node"] ? "/nodes/" + target["node"].text() + "/" + target["path"].text()
                               : target["extensions"]["KHR_animation_pointer"]["pointer"].text();
            const size_t width = matches("/nodes/*/translation", pointer.c_str()) ? 3
                                 : matches("/nodes/*/rotation", pointer.c_str())  ? 4
                                                                                  : 0;
            if (width && track_moves(d, animation["samplers"].at(channel["sampler"]), width))
                animated.insert(pointer.substr(0, pointer.rfind('/') + 1));
        }
    return animated;
}

struct Traversal {
    std::vector<bool> visited;
    std::set<std::string> animated;
};

// Visits depth first. Nodes outside the scene get only a transform, in case they are joints.
void visit(Document &d, Traversal &so_far, size_t root, bool is_in_scene)
{
    struct Pending {
        size_t index;
        uint32_t parent;
        matrix above;
    };
    for (std::vector<Pending> stack{{root, 0, d.tree->nodes.items[0].place}}; !stack.empty();) {
        const auto [index, parent, above] = stack.back();
        stack.pop_back();
        const Value node = d.file["nodes"].at(index);
        if (so_far.visited[index] && !is_in_scene) continue;
        if (so_far.visited[index])
            throw FormatError("node " + std::to_string(index) +
                              " has two parents, or is its own ancestor");
        so_far.visited[index] = true;
        const matrix local = local_matrix(node);
        d.places[index] = multiply(&above, &local);
        uint32_t added = 0;
        if (is_in_scene) {
            added = add_node(d.tree, parent, node["name"].text().c_str(), &local);
            d.tree->nodes.items[added].animated =
                so_far.animated.count("/nodes/" + std::to_string(index) + "/");
            add_extras(d.tree, "", node["extras"]);
            d.sources.push_back(index);
        }
        const std::vector<Value> children = node["children"].items();
        for (auto child = children.rbegin(); child != children.rend(); ++child)
            stack.push_back({child->whole(), added, d.places[index]});
    }
}

void add_nodes(Document &d)
{
    const Value scenes = d.file["scenes"];
    const size_t count = d.file["nodes"].size();
    Traversal so_far = {std::vector<bool>(count), find_animated(d)};
    d.places.assign(count, d.tree->nodes.items[0].place);
    if (scenes.size() > 1) add_remark(d.tree, "skipped all scenes but the default one");
    if (scenes.size()) {
        const Value scene = scenes.at(scenes.size() > 1 ? d.file["scene"].whole(0) : 0);
        add_extras(d.tree, "", scene["extras"]);
        for (const Value &root : scene["nodes"].items()) visit(d, so_far, root.whole(), true);
    }
    std::set<size_t> children;
    for (const Value &node : d.file["nodes"].items())
        for (const Value &child : node["children"].items()) children.insert(child.whole());
    for (size_t i = 0; i < count; i++)
        if (!children.count(i) && !so_far.visited[i]) visit(d, so_far, i, !scenes.size());
}

void check_extensions(const Document &d)
{
    static const char *const read[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                       "*_meshopt_compression", "KHR_draco_mesh_compression",
                                       "KHR_animation_pointer", "KHR_physics_rigid_bodies",
                                       "KHR_implicit_shapes",   "KHR_collision_shapes",
                                       "OMI_physics_*",         nullptr};
    static const char *const harmless[] = {
        "*_materials_*", "*_texture*",        "*_light*",       "*_audio*",
        "*_image_*",     "*_packing_*",       "*_metadata",     "*_outline",
        "KHR_blend",     "KHR_technique*",    "KHR_xmp*",       "KHR_node_*bility",
        "MSFT_lod",      "KHR_interactivity", "EXT_*_features", nullptr};
    for (const Value &required : d.file["extensionsRequired"].items())
        if (!matches_any(read, required.text().c_str()) &&
            !matches_any(harmless, required.text().c_str()))
            fail("%s: it requires the glTF extension %s, which is not read; export it without",
                 d.tree->path, required.text().c_str());
}

bool read_version_2(model_tree *t)
{
    char start[5] = "";
    peek_file(t->path, start, sizeof start);
    if (std::string_view(start, sizeof start) == "glTF\1") return false;
    Document d = {File(t->path), t};
    if (d.file["nodes"].is_object()) return false; // glTF 1 keys its nodes by name.
    check_extensions(d);
    add_nodes(d);
    add_physics(d);
    for (uint32_t i = 1; i < d.sources.size(); i++)
        if (t->nodes.items[i].form <= FORM_NONE)
            add_mesh_of(d, source_of(d, i), i, d.places[d.sources[i]]);
    return true;
}

} // namespace
} // namespace gltf

bool read_gltf(model_tree *t)
{
    const std::new_handler before = std::set_new_handler(fail_for_memory);
    try {
        const bool was_read = gltf::read_version_2(t);
        std::set_new_handler(before);
        return was_read;
    } catch (const gltf::FormatError &error) {
        fail("%s: cannot be read as a model: %s", t->path, error.what());
    }
}
