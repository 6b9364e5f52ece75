// A glTF 2 file's JSON and its binary data. Data is loaded and decoded only when it is asked for.
#ifndef COLLI_TOOL_GLTF_FILE_HPP
#define COLLI_TOOL_GLTF_FILE_HPP

#include "tool/gltf/json.hpp"

#include <map>

namespace gltf
{

class File
{
  public:
    explicit File(const char *path);

    Value operator[](const char *key) const { return Value(json.get(), "")[key]; }

    // The bytes of a buffer view.
    std::string_view view(const Value &index);

    // Reads an accessor's elements, of `width` numbers each. Throws if there are under `min_count`.
    Numbers read(const Value &index, size_t width, size_t min_count = 0);

  private:
    std::string_view open_container();
    std::string_view buffer(size_t index);
    std::string_view range(const Value &slice);
    Numbers read_elements(const Value &source, size_t type, bool normalised, size_t count,
                          size_t width);

    const char *path;
    std::string whole_file;
    std::string_view binary_chunk;
    std::shared_ptr<const nlohmann::json> json;
    std::map<size_t, std::string> buffers, decoded_views;
};

} // namespace gltf

#endif
