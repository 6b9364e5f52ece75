// Reads Wavefront OBJ, through tinyobjloader. Each "o" becomes a node, and each "g" in it a mesh. A
// "g" becomes a node too if it precedes the first "o", or if it has marks and its "o" has none.
extern "C" {
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/models/guard.h"
#include "tool/models/model_marks.h"
}

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <new>
#include <sstream>
#include <tiny_obj_loader.h>

namespace
{

struct Face {
    size_t first;
    uint32_t count, material;
};

// Faces that follow one another in one object and group.
struct Run {
    std::vector<std::string> nodes{""}; // from the top down
    std::string mesh;
    std::vector<Face> faces;
};

struct Contents {
    model_tree *tree = nullptr;
    std::vector<colli_vec3> vertices;
    std::vector<int64_t> corners;
    std::vector<Run> runs{1};
    uint32_t material = 0;
    bool has_object = false;
};

std::string trimmed(const std::string &text)
{
    const size_t first = text.find_first_not_of(" \t");
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

// tinyobjloader reads an invalid number as zero, so check each vertex and face line first.
void check_numbers(const char *path, size_t number, const std::string &line)
{
    const bool is_vertex = line[0] == 'v';
    const size_t odd =
        line.find_first_not_of(is_vertex ? "0123456789+-.eE \t" : "0123456789+-/ \t", 1);
    int count = 0;
    char *end = nullptr;
    for (const char *at = line.c_str() + 1; is_vertex && count < 3; at = end, count++) {
        const double value = std::strtod(at, &end);
        if (!std::isfinite(value)) fail("%s:%zu: a vertex is NaN or infinite", path, number);
        if (end == at || (*end && *end != ' ' && *end != '\t')) break;
    }
    if (is_vertex ? count < 3 || odd < size_t(end - line.c_str()) : odd != std::string::npos)
        fail("%s:%zu: cannot be read as a model: %s, not '%.40s'", path, number,
             is_vertex ? "a vertex is three numbers" : "a face is the numbers of vertices",
             line.c_str());
}

// Rewrites the file with one statement per line. tinyobjloader does not handle continued lines,
// comments after numbers, or decimal commas.
std::string read_statements(model_tree *tree)
{
    size_t size = 0;
    char *bytes = read_text_file(tree->path, &size);
    std::istringstream in(std::string(bytes, size));
    std::free(bytes);
    std::string statements, line, more;
    for (size_t number = 1; std::getline(in, line); number++) {
        line = trimmed(line);
        for (; !line.empty() && line[0] != '#' && line.back() == '\\' && std::getline(in, more);
             number++) {
            line.back() = ' ';
            line += trimmed(more);
        }
        const std::string keyword = line.substr(0, line.find_first_of(" \t"));
        if (keyword == "v" || keyword == "f") {
            line.resize(std::min(line.size(), line.find('#')));
            if (keyword == "v") std::replace(line.begin(), line.end(), ',', '.');
            check_numbers(tree->path, number, line);
        }
        if (keyword == "l" || keyword == "p") add_remark(tree, SKIPPED_LINES);
        if (keyword == "surf")
            add_remark(tree, "skipped free-form surfaces; export them as polygons");
        if (keyword != "vn" && keyword != "vt") statements.append(line).append(" \n");
    }
    return statements;
}

void take_vertex(void *user, float x, float y, float z, float /*weight*/)
{
    static_cast<Contents *>(user)->vertices.push_back({x, y, z});
}

void take_face(void *user, tinyobj::index_t *corners, int count)
{
    auto &all = *static_cast<Contents *>(user);
    all.runs.back().faces.push_back({all.corners.size(), uint32_t(count), all.material});
    for (int i = 0; i < count; i++) {
        const int64_t index = corners[i].vertex_index;
        all.corners.push_back(index < 0 ? int64_t(all.vertices.size()) + index : index - 1);
    }
}

void take_material(void *user, const char *name, int /*number*/)
{
    auto &all = *static_cast<Contents *>(user);
    all.material = add_text(all.tree, trimmed(name).c_str());
}

void take_object(void *user, const char *name)
{
    auto &all = *static_cast<Contents *>(user);
    all.runs.push_back({{trimmed(name)}, "", {}});
    all.has_object = true;
}

void take_group(void *user, const char **names, int count)
{
    auto &all = *static_cast<Contents *>(user);
    std::string name;
    for (int i = 0; i < count; i++) name.append(i ? " " : "").append(names[i]);
    // Maya writes several names for several groups, with the object's own name first. Other
    // exporters mean a single name that contains spaces.
    const std::string first = count ? names[0] : "";
    const std::string own = has_marks(first.c_str()) && !has_marks(name.c_str()) ? first : name;
    if (!all.has_object) {
        all.runs.push_back({{own}, own == name ? first : name, {}});
        return;
    }
    const std::string object = all.runs.back().nodes.front();
    all.runs.push_back({{object}, name, {}});
    if (has_marks(own.c_str()) && !has_marks(object.c_str())) all.runs.back().nodes.push_back(own);
}

// `local` is each vertex's number in the mesh, plus one. It is all zeros before and after.
uint32_t add_run(const Contents &all, const Run &run, std::vector<uint32_t> &local)
{
    const uint32_t mesh = add_mesh(all.tree, run.mesh.c_str());
    std::vector<uint32_t> corners;
    std::vector<size_t> used;
    for (const Face &face : run.faces) {
        corners.clear();
        for (size_t i = face.first; i < face.first + face.count; i++) {
            const auto vertex = size_t(all.corners[i]);
            if (vertex >= local.size())
                fail("%s: cannot be read as a model: a face names a vertex that does not exist",
                     all.tree->path);
            if (!local[vertex]) {
                local[vertex] = 1 + add_vertex(all.tree, all.vertices[vertex]);
                used.push_back(vertex);
            }
            corners.push_back(local[vertex] - 1);
        }
        add_polygon(all.tree, corners.data(), face.count, face.material);
    }
    for (const size_t vertex : used) local[vertex] = 0;
    return mesh;
}

} // namespace

void read_obj(model_tree *t)
{
    const std::new_handler before = std::set_new_handler(fail_for_memory);
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = take_vertex;
    callbacks.index_cb = take_face;
    callbacks.usemtl_cb = take_material;
    callbacks.object_cb = take_object;
    callbacks.group_cb = take_group;
    Contents all;
    all.tree = t;
    std::istringstream statements(read_statements(t));
    tinyobj::LoadObjWithCallback(statements, callbacks, &all);

    const matrix unmoved = scaling_matrix(1, 1, 1);
    std::map<std::pair<uint32_t, std::string>, uint32_t> children;
    std::vector<uint32_t> local(all.vertices.size());
    for (const Run &run : all.runs) {
        uint32_t node = 0;
        for (const std::string &name : run.nodes) {
            uint32_t &child = children[{node, name}];
            if (!child) child = add_node(t, node, name.c_str(), &unmoved);
            node = child;
        }
        if (!run.faces.empty())
            add_instance(t, node, add_run(all, run, local), &t->nodes.items[0].place);
    }
    std::set_new_handler(before);
}
