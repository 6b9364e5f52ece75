#include "tool/gltf/file.hpp"

#include "tool/gltf/compression.hpp"

extern "C" {
#include "tool/common/files.h"
}

#include <algorithm>
#include <colli/mesh.h>
#include <cstring>
#include <limits>
#include <resolv.h>

namespace gltf
{
namespace
{

std::string take_bytes(char *(*read)(const char *, size_t *), const char *path)
{
    size_t size = 0;
    const std::unique_ptr<char, void (*)(void *)> bytes(read(path, &size), std::free);
    return {bytes.get(), size};
}

bool is_embedded(const std::string &uri) { return uri.rfind("data:", 0) == 0; }

std::string embedded_bytes(std::string uri)
{
    uri.erase(0, uri.find(',') + 1);
    uri.append(-uri.size() % 4, '=');
    std::string bytes(uri.size(), '\0');
    const int size =
        b64_pton(uri.c_str(), reinterpret_cast<unsigned char *>(bytes.data()), bytes.size());
    if (size < 0) throw FormatError("an embedded buffer is not in base64");
    bytes.resize(size_t(size));
    return bytes;
}

std::string path_of(const std::string &uri, const char *model)
{
    std::string name;
    for (const char *at = uri.c_str(); *at; at++) {
        const bool is_escape = *at == '%' && std::strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        name += is_escape ? char(std::stoi(std::string(at + 1, 2), nullptr, 16)) : *at;
        if (is_escape) at += 2;
    }
    const std::unique_ptr<char, void (*)(void *)> path(path_beside(model, name.c_str()), std::free);
    return path.get();
}

template <class T> double load(const char *at, bool normalised)
{
    T value;
    std::memcpy(&value, at, sizeof value);
    if (!normalised || !std::numeric_limits<T>::is_integer) return double(value);
    return std::max(-1.0, double(value) / double(std::numeric_limits<T>::max()));
}

struct Component {
    size_t size;
    double (*load)(const char *at, bool normalised);
};

Component component_of(size_t type)
{
    switch (type) {
    case 5120: return {1, load<int8_t>};
    case 5121: return {1, load<uint8_t>};
    case 5122: return {2, load<int16_t>};
    case 5123: return {2, load<uint16_t>};
    case 5124: return {4, load<int32_t>};
    case 5125: return {4, load<uint32_t>};
    case 5126: return {4, load<float>};
    case 5130: return {8, load<double>};
    default: throw FormatError("no component type is numbered " + std::to_string(type));
    }
}

} // namespace

File::File(const char *file_path) : path(file_path)
{
    json = parse_json(open_container());
    for (const char *list : {"buffers", "images"})
        for (const Value &item : (*this)[list].items())
            if (!is_embedded(item["uri"].text()))
                note_input(path_of(item["uri"].text(), path).c_str());
}

// Returns the JSON text. A GLB is a 12-byte header and then chunks: a size, a type and the data.
std::string_view File::open_container()
{
    char magic[4] = "";
    peek_file(path, magic, sizeof magic);
    const bool is_binary = std::memcmp(magic, "glTF", 4) == 0;
    whole_file = take_bytes(is_binary ? read_file : read_text_file, path);
    if (!is_binary) return whole_file;
    std::map<std::string_view, std::string_view> chunks;
    const std::string_view all = whole_file;
    for (size_t at = 12, size; at + 8 <= all.size() && chunks.size() < 2; at += 8 + size) {
        size = size_t(load<uint32_t>(&all[at], false));
        if (size > all.size() - at - 8) throw FormatError("it is cut short");
        chunks.emplace(all.substr(at + 4, 3), all.substr(at + 8, size));
    }
    binary_chunk = chunks["BIN"];
    return chunks["JSO"];
}

std::string_view File::buffer(size_t index)
{
    const std::string uri = buffers.count(index) ? "" : (*this)["buffers"].at(index)["uri"].text();
    if (!uri.empty())
        buffers[index] = is_embedded(uri) ? embedded_bytes(uri)
                                          : take_bytes(read_file, path_of(uri, path).c_str());
    return buffers.count(index) ? buffers[index] : index ? std::string_view() : binary_chunk;
}

std::string_view File::range(const Value &slice)
{
    const std::string_view bytes = buffer(slice["buffer"].whole());
    const size_t start = slice["byteOffset"].whole(0), size = slice["byteLength"].whole();
    if (start > bytes.size() || size > bytes.size() - start)
        throw FormatError("a buffer view reaches past the end of its buffer");
    return bytes.substr(start, size);
}

std::string_view File::view(const Value &index)
{
    const Value given = (*this)["bufferViews"].at(index), extensions = given["extensions"];
    const Value packed =
        extensions["KHR_meshopt_compression"].otherwise(extensions["EXT_meshopt_compression"]);
    if (!packed) return range(given);
    std::string &bytes = decoded_views[index.whole()];
    if (bytes.empty()) bytes = decode_meshopt(packed, range(packed));
    return bytes;
}

// `source` names a buffer view, and an offset in it.
Numbers File::read_elements(const Value &source, size_t type, bool normalised, size_t count,
                            size_t width)
{
    const std::string_view bytes = view(source["bufferView"]);
    const Component component = component_of(type);
    const size_t size = component.size * width, start = source["byteOffset"].whole(0);
    const size_t stride =
        std::max(size, (*this)["bufferViews"].at(source["bufferView"])["byteStride"].whole(0));
    if (count && uint64_t(count - 1) * stride + size + start > bytes.size())
        throw FormatError("an accessor reaches past the end of its buffer");
    Numbers values(count * width);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = component.load(&bytes[start + i / width * stride + i % width * component.size],
                                   normalised);
    return values;
}

Numbers File::read(const Value &index, size_t width, size_t min_count)
{
    const Value accessor = (*this)["accessors"].at(index), sparse = accessor["sparse"];
    const size_t count = accessor["count"].whole(), type = accessor["componentType"].whole();
    const bool normalised = accessor["normalized"].is_true();
    const std::string kind = width == 1    ? "SCALAR"
                             : width == 16 ? "MAT4"
                                           : "VEC" + std::to_string(width);
    if (accessor["type"].text() != kind || count < min_count)
        throw FormatError("accessor " + index.text() + " has the wrong type or too few elements");
    if (!accessor["bufferView"] && count > COLLI_MAX_TRIANGLES / 4)
        throw FormatError("an accessor without data is too long");
    Numbers values = accessor["bufferView"]
                         ? read_elements(accessor, type, normalised, count, width)
                         : Numbers(count * width);
    if (!sparse) return values;

    const size_t changed = sparse["count"].whole();
    const Numbers changes = read_elements(sparse["values"], type, normalised, changed, width);
    const Numbers places = read_elements(
        sparse["indices"], sparse["indices"]["componentType"].whole(), false, changed, 1);
    for (size_t i = 0; i < changed; i++) {
        if (!(places[i] >= 0 && places[i] < double(count)))
            throw FormatError("a sparse index is out of range");
        std::copy_n(&changes[i * width], width, &values[size_t(places[i]) * width]);
    }
    return values;
}

} // namespace gltf
