// glTF 2, through tinygltf, in the pose that the file gives: with its morph weights, skins and
// instances applied.
extern "C" {
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/models/guard.h"
#include "tool/models/model_tree.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <new>
#include <sys/stat.h>
#include <tiny_gltf.h>
#include <unistd.h>

namespace
{

using Numbers = std::vector<double>;
using tinygltf::Value;

struct Document {
    model_tree *tree = nullptr;
    tinygltf::Model file;
    std::vector<matrix> places; // of the file's nodes, in the world
    std::vector<bool> visited, animated;
    std::vector<std::pair<size_t, uint32_t>> shown; // the file's node, and the tree's
};

[[noreturn]] void refuse(const Document &d, const std::string &cause)
{
    fail("%s: cannot be read as a model: %s", d.tree->path, cause.c_str());
}

template <class T>
const T &item(const Document &d, const std::vector<T> &all, int index, const char *kind)
{
    if (size_t(index) >= all.size())
        refuse(d, std::string(kind) + " " + std::to_string(index) + " does not exist");
    return all[size_t(index)];
}

// ---- Accessors

template <class T> double load(const unsigned char *at, bool normalised)
{
    T value;
    std::memcpy(&value, at, sizeof value);
    return normalised ? std::max(-1.0, double(value) / double(std::numeric_limits<T>::max()))
                      : double(value);
}

double load_component(const unsigned char *at, int type, bool normalised)
{
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return load<int8_t>(at, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return load<uint8_t>(at, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return load<int16_t>(at, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return load<uint16_t>(at, normalised);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return load<float>(at, false);
    case TINYGLTF_COMPONENT_TYPE_DOUBLE: return load<double>(at, false);
    default: return load<uint32_t>(at, false);
    }
}

Numbers read_view(const Document &d, const tinygltf::Accessor &a, size_t width)
{
    const auto &view = item(d, d.file.bufferViews, a.bufferView, "buffer view");
    const auto &bytes = item(d, d.file.buffers, view.buffer, "buffer").data;
    const int component = tinygltf::GetComponentSizeInBytes(uint32_t(a.componentType));
    const size_t size = size_t(component) * width,
                 stride = view.byteStride ? view.byteStride : size;
    if (component < 0 || view.byteOffset > bytes.size() ||
        view.byteLength > bytes.size() - view.byteOffset || a.byteOffset > view.byteLength ||
        a.count > view.byteLength ||
        (a.count && (a.count - 1) * stride + size > view.byteLength - a.byteOffset))
        refuse(d, "an accessor reaches past the end of its buffer");
    Numbers values(a.count * width);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = load_component(&bytes[view.byteOffset + a.byteOffset + i / width * stride +
                                          i % width * size_t(component)],
                                   a.componentType, a.normalized);
    return values;
}

void apply_sparse(const Document &d, const tinygltf::Accessor &a, size_t width, Numbers &values)
{
    tinygltf::Accessor part = a;
    part.count = size_t(a.sparse.count);
    part.bufferView = a.sparse.values.bufferView;
    part.byteOffset = size_t(a.sparse.values.byteOffset);
    const Numbers changes = read_view(d, part, width);
    part.bufferView = a.sparse.indices.bufferView;
    part.byteOffset = size_t(a.sparse.indices.byteOffset);
    part.componentType = a.sparse.indices.componentType;
    part.normalized = false;
    const Numbers places = read_view(d, part, 1);
    for (size_t i = 0; i < places.size(); i++) {
        if (!(places[i] >= 0 && places[i] < double(a.count)))
            refuse(d, "a sparse index is out of range");
        std::copy_n(&changes[i * width], width, &values[size_t(places[i]) * width]);
    }
}

// `count` is how many elements it must have at least.
Numbers read_accessor(const Document &d, int index, size_t width, size_t count = 0)
{
    const auto &a = item(d, d.file.accessors, index, "accessor");
    if (size_t(tinygltf::GetNumComponentsInType(uint32_t(a.type))) != width || a.count < count)
        refuse(d, "accessor " + std::to_string(index) + " has the wrong type or too few elements");
    if (a.bufferView < 0 && a.count > COLLI_MAX_TRIANGLES / 4)
        refuse(d, "an accessor without data is too long");
    Numbers values = a.bufferView < 0 ? Numbers(a.count * width) : read_view(d, a, width);
    if (a.sparse.isSparse) apply_sparse(d, a, width, values);
    return values;
}

// Empty if there is no such attribute.
Numbers read_attribute(const Document &d, const std::map<std::string, int> &attributes,
                       const std::string &name, size_t width, size_t count = 0)
{
    const auto found = attributes.find(name);
    return found == attributes.end() ? Numbers() : read_accessor(d, found->second, width, count);
}

// ---- Meshes

matrix from_columns(const double *columns)
{
    matrix a;
    for (int i = 0; i < 12; i++) a.m[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    return a;
}

// The nth of each list, or no change where a list is too short.
matrix from_parts(const Numbers &positions, const Numbers &rotations, const Numbers &scales,
                  size_t nth)
{
    static const double zeros[4] = {0, 0, 0, 0}, ones[3] = {1, 1, 1};
    return placing_matrix(positions.size() >= 3 * nth + 3 ? &positions[3 * nth] : zeros,
                          rotations.size() >= 4 * nth + 4 ? &rotations[4 * nth] : zeros,
                          scales.size() >= 3 * nth + 3 ? &scales[3 * nth] : ones);
}

std::vector<matrix> joint_poses(const Document &d, const tinygltf::Skin &skin)
{
    Numbers binds;
    if (skin.inverseBindMatrices >= 0)
        binds = read_accessor(d, skin.inverseBindMatrices, 16, skin.joints.size());
    std::vector<matrix> poses;
    for (const int joint : skin.joints) {
        const matrix bind =
            binds.empty() ? scaling_matrix(1, 1, 1) : from_columns(&binds[16 * poses.size()]);
        poses.push_back(multiply(&item(d, d.places, joint, "node"), &bind));
    }
    return poses;
}

// A skinned vertex goes where its joints put it, whatever its own node's transform is.
void apply_skin(const Document &d, const tinygltf::Primitive &p, const std::vector<matrix> &poses,
                const matrix &unskinned, std::vector<colli_vec3> &vertices)
{
    std::vector<matrix> sums(vertices.size(), scaling_matrix(0, 0, 0));
    Numbers totals(vertices.size());
    for (int set = 0;; set++) {
        const Numbers joints =
            read_attribute(d, p.attributes, "JOINTS_" + std::to_string(set), 4, vertices.size());
        const Numbers weights =
            read_attribute(d, p.attributes, "WEIGHTS_" + std::to_string(set), 4, vertices.size());
        if (joints.empty() || weights.empty()) break;
        for (size_t i = 0; i < 4 * vertices.size(); i++) {
            if (weights[i] == 0) continue;
            if (!(joints[i] >= 0 && joints[i] < double(poses.size())))
                refuse(d, "a vertex names a joint that does not exist");
            accumulate(&sums[i / 4], &poses[size_t(joints[i])], weights[i]);
            totals[i / 4] += weights[i];
        }
    }
    for (size_t i = 0; i < vertices.size(); i++)
        vertices[i] = totals[i] > 0
                          ? colli_vec3_scale(apply(&sums[i], vertices[i]), float(1 / totals[i]))
                          : apply(&unskinned, vertices[i]);
}

std::vector<colli_vec3> morphed_vertices(const Document &d, const tinygltf::Primitive &p,
                                         const Numbers &weights)
{
    Numbers at = read_attribute(d, p.attributes, "POSITION", 3);
    for (size_t t = 0; t < std::min(weights.size(), p.targets.size()); t++) {
        if (weights[t] == 0) continue;
        const Numbers moves = read_attribute(d, p.targets[t], "POSITION", 3, at.size() / 3);
        for (size_t i = 0; i < std::min(at.size(), moves.size()); i++)
            at[i] += weights[t] * moves[i];
    }
    std::vector<colli_vec3> vertices(at.size() / 3);
    for (size_t i = 0; i < vertices.size(); i++)
        vertices[i] = {float(at[3 * i]), float(at[3 * i + 1]), float(at[3 * i + 2])};
    return vertices;
}

void add_triangles(const Document &d, const tinygltf::Primitive &p,
                   const std::vector<colli_vec3> &vertices)
{
    std::vector<uint32_t> numbers, corners;
    numbers.reserve(vertices.size());
    for (const colli_vec3 &v : vertices) numbers.push_back(add_vertex(d.tree, v));
    if (p.indices < 0) corners = numbers;
    else
        for (const double index : read_accessor(d, p.indices, 1))
            corners.push_back(index >= 0 && index < double(numbers.size()) ? numbers[size_t(index)]
                                                                           : UINT32_MAX);
    const uint32_t material =
        p.material < 0
            ? 0
            : add_text(d.tree, item(d, d.file.materials, p.material, "material").name.c_str());
    const bool is_list = p.mode == TINYGLTF_MODE_TRIANGLES;
    if (is_list && corners.size() % 3)
        add_remark(d.tree, "skipped corners that make no whole triangle");
    for (size_t i = 0; i + 2 < corners.size(); i += is_list ? 3 : 1) {
        uint32_t triangle[3] = {corners[p.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i],
                                corners[i + 1], corners[i + 2]};
        if (p.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2) std::swap(triangle[0], triangle[1]);
        add_polygon(d.tree, triangle, 3, material);
    }
}

uint32_t convert_mesh(const Document &d, const tinygltf::Node &node, const matrix &place)
{
    const auto &mesh = item(d, d.file.meshes, node.mesh, "mesh");
    const uint32_t index = add_mesh(d.tree, mesh.name.c_str());
    std::vector<matrix> poses;
    if (node.skin >= 0) poses = joint_poses(d, item(d, d.file.skins, node.skin, "skin"));
    for (const auto &p : mesh.primitives) {
        if (p.mode < TINYGLTF_MODE_TRIANGLES || p.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            add_remark(d.tree, SKIPPED_LINES);
            continue;
        }
        auto vertices = morphed_vertices(d, p, node.weights.empty() ? mesh.weights : node.weights);
        if (node.skin >= 0) apply_skin(d, p, poses, place, vertices);
        if (!vertices.empty()) add_triangles(d, p, vertices);
    }
    return index;
}

// Where a node's mesh stands, relative to the node: once, or as EXT_mesh_gpu_instancing lists.
std::vector<matrix> copies_of(const Document &d, const tinygltf::Node &node)
{
    const auto found = node.extensions.find("EXT_mesh_gpu_instancing");
    if (found == node.extensions.end() || !found->second.Has("attributes"))
        return {scaling_matrix(1, 1, 1)};
    const Value &given = found->second.Get("attributes");
    std::map<std::string, int> attributes;
    size_t count = 0;
    for (const auto &name : given.Keys()) {
        attributes[name] = given.Get(name).IsInt() ? given.Get(name).GetNumberAsInt() : -1;
        count = item(d, d.file.accessors, attributes[name], "accessor").count;
    }
    if (count > MOST_INSTANCES)
        fail("%s: there are more than %u objects", d.tree->path, MOST_INSTANCES);
    const Numbers positions = read_attribute(d, attributes, "TRANSLATION", 3, count);
    const Numbers rotations = read_attribute(d, attributes, "ROTATION", 4, count);
    const Numbers scales = read_attribute(d, attributes, "SCALE", 3, count);
    std::vector<matrix> copies(count);
    for (size_t i = 0; i < count; i++) copies[i] = from_parts(positions, rotations, scales, i);
    return copies;
}

void add_instances(const Document &d)
{
    std::map<std::pair<int, Numbers>, uint32_t> converted;
    for (const auto &shown : d.shown) {
        const auto &node = d.file.nodes[shown.first];
        if (node.mesh < 0) continue;
        const matrix &own = d.places[shown.first];
        const matrix place = node.skin < 0 ? own : scaling_matrix(1, 1, 1);
        uint32_t skinned = 0,
                 &mesh = node.skin < 0 ? converted[{node.mesh, node.weights}] : skinned;
        if (!mesh) mesh = 1 + convert_mesh(d, node, own);
        for (const matrix &copy : copies_of(d, node)) {
            const matrix placed = multiply(&place, &copy);
            add_instance(d.tree, shown.second, mesh - 1, &placed);
        }
    }
}

// ---- Nodes

std::string scalar_text(const Value &value)
{
    if (value.IsString()) return value.Get<std::string>();
    if (value.IsBool()) return value.Get<bool>() ? "1" : "0";
    char text[32] = "";
    if (value.IsNumber()) std::snprintf(text, sizeof text, "%.15g", value.GetNumberAsDouble());
    return text;
}

// A list of plain values is one key. Other lists and objects give a key for each member: "a.b".
void add_extras(model_tree *tree, const std::string &name, const Value &value)
{
    const std::string prefix = name.empty() ? "" : name + ".";
    std::string text = scalar_text(value);
    for (const auto &key : value.Keys()) add_extras(tree, prefix + key, value.Get(key));
    for (int i = 0; i < int(value.ArrayLen()); i++) {
        const Value &member = value.Get(i);
        if (member.IsArray() || member.IsObject())
            add_extras(tree, prefix + std::to_string(i), member);
        else text.append(text.empty() ? "" : " ").append(scalar_text(member));
    }
    if (value.IsString() || !text.empty())
        add_key(tree, name.empty() ? "extras" : name.c_str(), text.c_str());
}

// Exporters write tracks for things that stand still, too.
bool track_moves(const Document &d, const tinygltf::Animation &animation,
                 const tinygltf::AnimationChannel &channel)
{
    if (channel.target_path != "translation" && channel.target_path != "rotation") return false;
    const size_t width = channel.target_path == "rotation" ? 4 : 3;
    const auto &sampler = item(d, animation.samplers, channel.sampler, "sampler");
    const Numbers values = read_accessor(d, sampler.output, width);
    // A spline's key is a tangent, a value and another tangent. It is still if the tangents are
    // zero.
    const bool is_spline = sampler.interpolation == "CUBICSPLINE";
    const size_t key_size = is_spline ? 3 * width : width;
    for (size_t i = 0; i < values.size(); i++) {
        const bool is_tangent = is_spline && i % key_size / width != 1;
        if (std::fabs(values[i] - (is_tangent ? 0 : values[i % key_size])) > 1e-5) return true;
    }
    return false;
}

// Depth first. Nodes outside the scene are only placed, since they may be joints.
void visit(Document &d, int root, bool is_shown)
{
    struct Pending {
        int node;
        uint32_t parent;
        matrix above;
    };
    for (std::vector<Pending> stack{{root, 0, d.tree->nodes.items[0].place}}; !stack.empty();) {
        const Pending next = stack.back();
        stack.pop_back();
        const auto &node = item(d, d.file.nodes, next.node, "node");
        const auto index = size_t(next.node);
        if (d.visited[index] && !is_shown) continue;
        if (d.visited[index])
            refuse(d, "node " + std::to_string(index) + " has two parents, or is its own ancestor");
        d.visited[index] = true;
        const matrix local = node.matrix.size() == 16
                                 ? from_columns(node.matrix.data())
                                 : from_parts(node.translation, node.rotation, node.scale, 0);
        d.places[index] = multiply(&next.above, &local);
        uint32_t added = 0;
        if (is_shown) {
            added = add_node(d.tree, next.parent, node.name.c_str(), &local);
            d.tree->nodes.items[added].animated = d.animated[index];
            add_extras(d.tree, "", node.extras);
            d.shown.emplace_back(index, added);
        }
        for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
            stack.push_back({*child, added, d.places[index]});
    }
}

void add_nodes(Document &d)
{
    const size_t count = d.file.nodes.size();
    d.places.assign(count, d.tree->nodes.items[0].place);
    d.visited.assign(count, false);
    d.animated.assign(count, false);
    for (const auto &animation : d.file.animations)
        for (const auto &channel : animation.channels)
            if (size_t(channel.target_node) < count && track_moves(d, animation, channel))
                d.animated[size_t(channel.target_node)] = true;
    if (d.file.scenes.size() > 1) add_remark(d.tree, "skipped all scenes but the default one");
    if (!d.file.scenes.empty()) {
        const auto &scene = item(d, d.file.scenes, std::max(d.file.defaultScene, 0), "scene");
        add_extras(d.tree, "", scene.extras);
        for (const int root : scene.nodes) visit(d, root, true);
    }
    std::vector<bool> is_child(count);
    for (const auto &node : d.file.nodes)
        for (const int child : node.children)
            if (size_t(child) < count) is_child[size_t(child)] = true;
    for (size_t i = 0; i < count; i++)
        if (!is_child[i] && !d.visited[i]) visit(d, int(i), d.file.scenes.empty());
}

// ---- The file

// tinygltf also looks in the working folder, and decodes a plus sign in a URI as a space.
std::string find_file(const std::string &path, void *folder)
{
    const std::string &start = *static_cast<const std::string *>(folder);
    if (path.compare(0, start.size(), start) != 0) return "";
    std::string with_plus = path;
    std::replace(with_plus.begin() + ptrdiff_t(start.size()), with_plus.end(), ' ', '+');
    return access(path.c_str(), F_OK) == 0 ? path : with_plus;
}

bool read_input(std::vector<unsigned char> *bytes, std::string *error, const std::string &path,
                void *user)
{
    note_input(path.c_str());
    return tinygltf::ReadWholeFile(bytes, error, path, user);
}

// tinygltf has asked for a file's size since 2.8.8. The second form is for the versions before.
template <class Callbacks>
auto tell_sizes(Callbacks &files, int /*preferred*/) -> decltype(void(files.GetFileSizeInBytes))
{
    files.GetFileSizeInBytes = [](size_t *size, std::string *, const std::string &path, void *) {
        struct stat info = {};
        const bool exists = stat(path.c_str(), &info) == 0;
        *size = size_t(info.st_size);
        return exists;
    };
}

template <class Callbacks> void tell_sizes(Callbacks & /*files*/, long /*fallback*/) {}

bool skip_image(tinygltf::Image *, int, std::string *, std::string *, int, int,
                const unsigned char *, int, void *) // NOLINT(readability-named-parameter)
{
    return true;
}

// Returns the cause of a failure, or nothing. The list of extensions is read either way.
std::string parse(Document &d, const char *bytes, unsigned size, bool is_binary)
{
    char *beside = path_beside(d.tree->path, "././");
    std::string folder = beside, error, warning;
    std::free(beside);
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(skip_image, nullptr);
    tinygltf::FsCallbacks files = {};
    files.FileExists = tinygltf::FileExists;
    files.ExpandFilePath = find_file;
    files.ReadWholeFile = read_input;
    files.WriteWholeFile = tinygltf::WriteWholeFile; // Later versions want every callback.
    files.user_data = &folder;
    tell_sizes(files, 0);
    parser.SetFsCallbacks(files);
    begin_guard(d.tree->path, "tinygltf");
    const bool parsed =
        is_binary ? parser.LoadBinaryFromMemory(&d.file, &error, &warning,
                                                reinterpret_cast<const unsigned char *>(bytes),
                                                size, folder, tinygltf::NO_REQUIRE)
                  : parser.LoadASCIIFromString(&d.file, &error, &warning, bytes, size, folder,
                                               tinygltf::NO_REQUIRE);
    end_guard();
    error.erase(error.find_last_not_of('\n') + 1);
    return parsed ? "" : error.empty() ? "it is damaged" : error;
}

// True if the file needs Draco, which only assimp reads. That knows none of the others on shape.
bool check_extensions(const Document &d)
{
    static const char *const on_looks[] = {
        "KHR_materials_*",     "KHR_texture_*",          "EXT_texture_*",         "MSFT_texture_*",
        "KHR_lights_*",        "EXT_lights_*",           "KHR_technique*",        "KHR_xmp*",
        "KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability", nullptr};
    static const char *const on_shape[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                           nullptr};
    const std::string draco = "KHR_draco_mesh_compression";
    const auto &required = d.file.extensionsRequired;
    const bool has_draco = std::count(required.begin(), required.end(), draco) > 0;
    for (const auto &name : has_draco ? d.file.extensionsUsed : required)
        if (has_draco && matches_any(on_shape, name.c_str()))
            fail("%s: %s is not read together with %s; export it without compression", d.tree->path,
                 name.c_str(), draco.c_str());
    for (const auto &name : required)
        if (name != draco && !matches_any(on_looks, name.c_str()) &&
            !matches_any(on_shape, name.c_str()))
            fail("%s: it requires the glTF extension %s, which is not read; export it without",
                 d.tree->path, name.c_str());
    return has_draco;
}

} // namespace

static bool read_gltf_2(model_tree *t)
{
    char start[5] = "";
    peek_file(t->path, start, sizeof start);
    const bool is_binary = std::memcmp(start, "glTF", 4) == 0;
    if (is_binary && start[4] == 1) return false;
    size_t size = 0;
    char *bytes = is_binary ? read_file(t->path, &size) : read_text_file(t->path, &size);
    Document d;
    d.tree = t;
    const std::string error = parse(d, bytes, unsigned(size), is_binary);
    std::free(bytes);
    // glTF 1 need not give its version, and has objects where tinygltf looks for arrays.
    if (d.file.asset.version[0] == '1' || (error.empty() && d.file.nodes.empty())) return false;
    if (check_extensions(d)) {
        add_remark(t, "skipped any extras, which are not read with Draco's compression");
        return false;
    }
    if (!error.empty()) refuse(d, error);
    add_nodes(d);
    add_instances(d);
    return true;
}

bool read_gltf(model_tree *t)
{
    const std::new_handler before = std::set_new_handler(fail_for_memory);
    const bool was_read = read_gltf_2(t);
    std::set_new_handler(before);
    return was_read;
}
