// A glTF file on its way into a model_tree.
#ifndef COLLI_TOOL_GLTF_DOCUMENT_HPP
#define COLLI_TOOL_GLTF_DOCUMENT_HPP

#include "tool/gltf/file.hpp"

extern "C" {
#include "tool/models/model_tree.h"
}

namespace gltf
{

struct Document {
    File file;
    model_tree *tree;
    std::vector<matrix> places = {};   // of the file's nodes, in the world
    std::vector<size_t> sources = {0}; // for each of the tree's nodes but its root, the file's node
    std::map<std::pair<size_t, Numbers>, uint32_t> meshes = {}; // by mesh and morph weights

    Value source_of(uint32_t node) const { return file["nodes"].at(sources[node]); }
};

// A node's place in its parent.
matrix local_matrix(const Value &node);

// Hangs the mesh of one of the file's nodes, if it has one, from a node of the tree.
void add_mesh_of(Document &d, const Value &source, uint32_t node, const matrix &place);

// The tree's number for a mesh, with these morph weights or else its own.
uint32_t shared_mesh(Document &d, const Value &index, const Value &weights = {});

} // namespace gltf

#endif
