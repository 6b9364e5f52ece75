// The state of converting a glTF file to a model_tree.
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
    std::vector<matrix> places = {};   // the world transform of each of the file's nodes
    std::vector<size_t> sources = {0}; // for each of the tree's nodes but its root, the file's node
    std::map<std::pair<size_t, Numbers>, uint32_t> meshes = {}; // by mesh and morph weights
};

inline Value source_of(const Document &d, uint32_t node)
{
    return d.file["nodes"].at(d.sources[node]);
}

// A node's transform relative to its parent.
matrix local_matrix(const Value &node);

// Attaches the mesh of the file's node `source`, if it has one, to a node of the tree.
void add_mesh_of(Document &d, const Value &source, uint32_t node, const matrix &place);

// Converts a mesh once, and returns its index in the tree. `weights` replace its morph weights.
uint32_t shared_mesh(Document &d, const Value &index, const Value &weights = {});

} // namespace gltf

#endif
