// Meshes, in the pose that the file gives: with morph weights, skins and instances applied.
#include "tool/gltf/compression.hpp"
#include "tool/gltf/document.hpp"

#include <algorithm>
#include <optional>

namespace gltf
{
namespace
{

enum Mode { TRIANGLES = 4, STRIP, FAN };

matrix from_columns(const double *columns)
{
    matrix a;
    for (int i = 0; i < 12; i++) a.m[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    return a;
}

// The transform made of the nth item of each list. A list that is too short gives the identity.
matrix from_parts(const Numbers &positions, const Numbers &rotations, const Numbers &scales,
                  size_t nth)
{
    static const double zeros[4] = {0, 0, 0, 0}, ones[3] = {1, 1, 1};
    return placing_matrix(positions.size() >= 3 * nth + 3 ? &positions[3 * nth] : zeros,
                          rotations.size() >= 4 * nth + 4 ? &rotations[4 * nth] : zeros,
                          scales.size() >= 3 * nth + 3 ? &scales[3 * nth] : ones);
}

Numbers read_if_given(Document &d, const Value &index, size_t width, size_t min_count)
{
    return index ? d.file.read(index, width, min_count) : Numbers();
}

struct Primitive {
    Value given, packed;
    std::optional<DracoMesh> draco = {};
};

// Empty if there is no such attribute.
Numbers read_attribute(Document &d, const Primitive &p, const std::string &name, size_t width,
                       size_t min_count)
{
    const Value index = p.given["attributes"][name.c_str()],
                id = p.packed["attributes"][name.c_str()];
    if (!id || !index) return read_if_given(d, index, width, min_count);
    return p.draco->attribute(id.whole(), width,
                              d.file["accessors"].at(index)["normalized"].is_true());
}

std::vector<colli_vec3> morphed_vertices(Document &d, const Primitive &p, const Numbers &weights)
{
    Numbers at = read_attribute(d, p, "POSITION", 3, 0);
    const std::vector<Value> targets = p.given["targets"].items();
    for (size_t t = 0; t < std::min(weights.size(), targets.size()); t++) {
        if (weights[t] == 0) continue;
        const Numbers moves = read_if_given(d, targets[t]["POSITION"], 3, at.size() / 3);
        for (size_t i = 0; i < std::min(at.size(), moves.size()); i++)
            at[i] += weights[t] * moves[i];
    }
    std::vector<colli_vec3> vertices(at.size() / 3);
    for (size_t i = 0; i < vertices.size(); i++)
        vertices[i] = {float(at[3 * i]), float(at[3 * i + 1]), float(at[3 * i + 2])};
    return vertices;
}

struct Skin {
    std::vector<matrix> joints; // each from the mesh's space to the world
    matrix unskinned;           // for a vertex with no weights
};

Skin pose_skin(Document &d, const Value &skin, const matrix &place)
{
    const Numbers binds = read_if_given(d, skin["inverseBindMatrices"], 16, skin["joints"].size());
    Skin posed = {{}, place};
    for (const Value &joint : skin["joints"].items()) {
        const matrix bind = binds.empty() ? scaling_matrix(1, 1, 1)
                                          : from_columns(&binds[16 * posed.joints.size()]);
        if (joint.whole() >= d.places.size())
            throw FormatError("a skin names a joint that does not exist");
        posed.joints.push_back(multiply(&d.places[joint.whole()], &bind));
    }
    return posed;
}

// A skinned vertex goes where its joints put it, whatever its own node's transform is.
void apply_skin(Document &d, const Primitive &p, const Skin &skin,
                std::vector<colli_vec3> &vertices)
{
    const size_t count = vertices.size();
    std::vector<matrix> sums(count, scaling_matrix(0, 0, 0));
    Numbers totals(count);
    for (int set = 0;; set++) {
        const Numbers joints = read_attribute(d, p, "JOINTS_" + std::to_string(set), 4, count);
        const Numbers weights = read_attribute(d, p, "WEIGHTS_" + std::to_string(set), 4, count);
        if (std::min(joints.size(), weights.size()) < 4 * count || !count) break;
        for (size_t i = 0; i < 4 * count; i++) {
            if (weights[i] == 0) continue;
            if (!(joints[i] >= 0 && joints[i] < double(skin.joints.size())))
                throw FormatError("a vertex names a joint that does not exist");
            accumulate(&sums[i / 4], &skin.joints[size_t(joints[i])], weights[i]);
            totals[i / 4] += weights[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        vertices[i] = totals[i] > 0
                          ? colli_vec3_scale(apply(&sums[i], vertices[i]), float(1 / totals[i]))
                          : apply(&skin.unskinned, vertices[i]);
}

void add_triangles(Document &d, const Primitive &p, const std::vector<colli_vec3> &vertices)
{
    const size_t mode = p.draco ? size_t(TRIANGLES) : p.given["mode"].whole(TRIANGLES);
    std::vector<uint32_t> numbers, corners;
    numbers.reserve(vertices.size());
    for (const colli_vec3 &v : vertices) numbers.push_back(add_vertex(d.tree, v));
    if (!p.draco && !p.given["indices"]) corners = numbers;
    else
        for (const double index : p.draco ? p.draco->indices() : d.file.read(p.given["indices"], 1))
            corners.push_back(index >= 0 && index < double(numbers.size()) ? numbers[size_t(index)]
                                                                           : UINT32_MAX);
    const Value material =
        p.given["material"] ? d.file["materials"].at(p.given["material"]) : Value();
    const uint32_t name = add_text(d.tree, material["name"].text().c_str());
    if (mode == TRIANGLES && corners.size() % 3)
        add_remark(d.tree, "skipped corners that make no whole triangle");
    for (size_t i = 0; i + 2 < corners.size(); i += mode == TRIANGLES ? 3 : 1) {
        uint32_t triangle[3] = {corners[mode == FAN ? 0 : i], corners[i + 1], corners[i + 2]};
        if (mode == STRIP && i % 2) std::swap(triangle[0], triangle[1]);
        add_polygon(d.tree, triangle, 3, name);
    }
}

uint32_t convert_mesh(Document &d, const Value &index, const Value &weights, const Skin *skin)
{
    const Value mesh = d.file["meshes"].at(index);
    const uint32_t number = add_mesh(d.tree, mesh["name"].text().c_str());
    for (const Value &given : mesh["primitives"].items()) {
        const size_t mode = given["mode"].whole(TRIANGLES);
        if (mode < TRIANGLES || mode > FAN) {
            add_remark(d.tree, SKIPPED_LINES);
            continue;
        }
        Primitive p = {given, given["extensions"]["KHR_draco_mesh_compression"]};
        if (p.packed) p.draco.emplace(d.file.view(p.packed["bufferView"]), d.tree->path);
        auto vertices = morphed_vertices(d, p, weights.otherwise(mesh["weights"]).numbers());
        if (skin) apply_skin(d, p, *skin, vertices);
        if (!vertices.empty()) add_triangles(d, p, vertices);
    }
    return number;
}

// The transforms of a node's mesh, relative to the node: identity, or EXT_mesh_gpu_instancing's.
std::vector<matrix> copies_of(Document &d, const Value &node)
{
    const Value given = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    if (!given) return {scaling_matrix(1, 1, 1)};
    size_t count = 0;
    for (const Value &index : given.items()) count = d.file["accessors"].at(index)["count"].whole();
    if (count > MAX_INSTANCES)
        throw FormatError("there are more than " + std::to_string(MAX_INSTANCES) + " objects");
    const Numbers positions = read_if_given(d, given["TRANSLATION"], 3, count);
    const Numbers rotations = read_if_given(d, given["ROTATION"], 4, count);
    const Numbers scales = read_if_given(d, given["SCALE"], 3, count);
    std::vector<matrix> copies(count);
    for (size_t i = 0; i < count; i++) copies[i] = from_parts(positions, rotations, scales, i);
    return copies;
}

} // namespace

matrix local_matrix(const Value &node)
{
    if (node["matrix"].size() == 16) return from_columns(node["matrix"].numbers().data());
    return from_parts(node["translation"].numbers(), node["rotation"].numbers(),
                      node["scale"].numbers(), 0);
}

uint32_t shared_mesh(Document &d, const Value &index, const Value &weights)
{
    uint32_t &known = d.meshes[{index.whole(), weights.numbers()}];
    if (!known) known = 1 + convert_mesh(d, index, weights, nullptr);
    return known - 1;
}

void add_mesh_of(Document &d, const Value &source, uint32_t node, const matrix &place)
{
    if (!source["mesh"]) return;
    std::optional<Skin> skin;
    if (source["skin"]) skin = pose_skin(d, d.file["skins"].at(source["skin"]), place);
    const uint32_t mesh = skin ? convert_mesh(d, source["mesh"], source["weights"], &*skin)
                               : shared_mesh(d, source["mesh"], source["weights"]);
    for (const matrix &copy : copies_of(d, source)) {
        const matrix placed = skin ? copy : multiply(&place, &copy);
        add_instance(d.tree, node, mesh, &placed);
    }
}

} // namespace gltf
