#include "tool/gltf/compression.hpp"

extern "C" {
#include "tool/common/files.h"
#include "tool/models/guard.h"
}

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace gltf
{

// meshoptimizer checks a stride only with assertions, so validate the stride here.
std::string decode_meshopt(const Value &extension, std::string_view packed)
{
    const std::string mode = extension["mode"].text(), filter = extension["filter"].text();
    const size_t count = extension["count"].whole(), stride = extension["byteStride"].whole();
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) =
        meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
    const auto unfilter = filter == "OCTAHEDRAL"    ? meshopt_decodeFilterOct
                          : filter == "QUATERNION"  ? meshopt_decodeFilterQuat
                          : filter == "EXPONENTIAL" ? meshopt_decodeFilterExp
                                                    : nullptr;
    const bool fits_mode = mode == "ATTRIBUTES" ? stride && stride <= 256 && stride % 4 == 0
                                                : (stride == 2 || stride == 4) && !unfilter &&
                                                      (mode != "TRIANGLES" || count % 3 == 0);
    const bool fits_filter =
        filter == "OCTAHEDRAL" ? stride <= 8 : filter != "QUATERNION" || stride == 8;
    if (!fits_mode || !fits_filter)
        throw FormatError("a meshopt buffer has a stride that its mode forbids");
    if (uint64_t(count) * stride > MAX_LEVEL_BYTES)
        throw FormatError("a meshopt buffer is too large");

    std::string bytes(count * stride, '\0');
    const int error = decode(bytes.data(), count, stride,
                             reinterpret_cast<const unsigned char *>(packed.data()), packed.size());
    if (error == -1)
        throw FormatError(
            "a meshopt buffer is damaged, or is newer than this command's meshoptimizer; "
            "export it with EXT_meshopt_compression, or without compression");
    if (error) throw FormatError("a meshopt buffer is damaged");
    if (unfilter) unfilter(bytes.data(), count, stride);
    return bytes;
}

DracoMesh::DracoMesh(std::string_view packed, const char *path)
{
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    begin_guard(path, "Draco");
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    end_guard();
    if (!decoded.ok())
        throw FormatError("a Draco mesh is damaged: " + decoded.status().error_msg_string());
    mesh = std::move(decoded).value();
}

Numbers DracoMesh::attribute(size_t id, size_t width, bool normalised) const
{
    const int index = mesh->GetAttributeIdByUniqueId(uint32_t(id));
    if (index < 0) throw FormatError("a Draco mesh lacks attribute " + std::to_string(id));
    draco::PointAttribute &source = *mesh->attribute(index);
    source.set_normalized(normalised);
    Numbers values(mesh->num_points() * width);
    for (uint32_t i = 0; i < mesh->num_points(); i++)
        if (!source.ConvertValue(source.mapped_index(draco::PointIndex(i)), int8_t(width),
                                 &values[i * width]))
            throw FormatError("a Draco mesh is damaged");
    return values;
}

Numbers DracoMesh::indices() const
{
    Numbers corners;
    for (uint32_t i = 0; i < mesh->num_faces(); i++)
        for (const draco::PointIndex &corner : mesh->face(draco::FaceIndex(i)))
            corners.push_back(corner.value());
    return corners;
}

} // namespace gltf
