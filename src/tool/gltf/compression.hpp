// Decodes glTF's two kinds of mesh compression: meshopt and Draco.
#ifndef COLLI_TOOL_GLTF_COMPRESSION_HPP
#define COLLI_TOOL_GLTF_COMPRESSION_HPP

#include "tool/gltf/json.hpp"

namespace draco
{
class Mesh;
}

namespace gltf
{

// Decodes a buffer view, as its extension describes it.
std::string decode_meshopt(const Value &extension, std::string_view packed);

class DracoMesh
{
  public:
    DracoMesh(std::string_view packed, const char *path);
    Numbers attribute(size_t id, size_t width, bool normalised) const;
    Numbers indices() const;

  private:
    std::shared_ptr<draco::Mesh> mesh;
};

} // namespace gltf

#endif
