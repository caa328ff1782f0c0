// The two ways in which a glTF's meshes may be compressed.
#include "io/gltf/model.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace drove_gltf {
namespace {

std::string word_of(const tinygltf::Value &object, const char *key) {
    const tinygltf::Value &value = member_of(object, key);
    return value.IsString() ? value.Get<std::string>() : "NONE";
}

// meshoptimizer takes its sizes on trust, so they are checked here.
bool decode(const std::string &mode, Bytes packed, size_t count, size_t stride, void *plain) {
    const size_t widest = 256; // bytes
    bool fits_indices = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES")
        return stride % 4 == 0 && stride <= widest &&
               !meshopt_decodeVertexBuffer(plain, count, stride, packed.first, packed.length);
    if (mode == "TRIANGLES")
        return fits_indices && count % 3 == 0 &&
               !meshopt_decodeIndexBuffer(plain, count, stride, packed.first, packed.length);
    return mode == "INDICES" && fits_indices &&
           !meshopt_decodeIndexSequence(plain, count, stride, packed.first, packed.length);
}

// The other filters are for normals and colours, which are not read.
bool undo_filter(const std::string &filter, size_t count, size_t stride, void *plain) {
    if (filter == "QUATERNION") {
        if (stride != 8) return false;
        meshopt_decodeFilterQuat(plain, count, stride);
    } else if (filter == "EXPONENTIAL") {
        if (stride % 4) return false;
        meshopt_decodeFilterExp(plain, count, stride);
    }
    return true;
}

tinygltf::Buffer unpacked(const Model &model, const tinygltf::Value &extension, size_t view) {
    const size_t best_ratio = 2048;
    auto size_of = [&](const char *key) {
        return static_cast<size_t>(std::max(whole_number(extension, key, 0), 0));
    };
    Bytes packed = bytes_of_buffer(model, whole_number(extension, "buffer", -1),
                                   size_of("byteOffset"), size_of("byteLength"));
    size_t count = size_of("count");
    size_t stride = size_of("byteStride");
    size_t length = count * stride;
    tinygltf::Buffer plain;
    if (length <= best_ratio * packed.length && length <= MAX_FILE_BYTES) plain.data.resize(length);
    if (plain.data.empty() ||
        !decode(word_of(extension, "mode"), packed, count, stride, plain.data.data()) ||
        !undo_filter(word_of(extension, "filter"), count, stride, plain.data.data()))
        throw Failure{numbered("bufferView", static_cast<int64_t>(view)) +
                      " cannot be unpacked: it is damaged, or is packed in a way that this "
                      "machine's meshoptimizer is too old for"};
    return plain;
}

} // namespace

void unpack_views(Model &model) {
    size_t total = 0;
    for (size_t v = 0; v < model.bufferViews.size(); v++) {
        tinygltf::BufferView &view = model.bufferViews[v];
        for (const char *name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
            const tinygltf::Value &extension = extension_of(view.extensions, name);
            if (!extension.IsObject()) continue;
            model.buffers.push_back(unpacked(model, extension, v));
            view.buffer = static_cast<int>(model.buffers.size() - 1);
            view.byteOffset = 0;
            view.byteLength = model.buffers.back().data.size();
            total += view.byteLength;
        }
        if (total > MAX_FILE_BYTES) throw Failure{"unpacked, it is over the limit of 2 GiB"};
    }
}

Numbers unpack_draco(const Model &model, const tinygltf::Value &extension) {
    int view = whole_number(extension, "bufferView", -1);
    Bytes packed = bytes_of_view(model, view);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(packed.first), packed.length);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    int id = whole_number(member_of(extension, "attributes"), "POSITION", -1);
    const draco::Mesh *mesh = decoded.ok() ? decoded.value().get() : nullptr;
    const draco::PointAttribute *positions =
        mesh ? mesh->GetAttributeByUniqueId(static_cast<uint32_t>(id)) : nullptr;
    auto damaged = [&] { return Failure{"Draco cannot unpack " + numbered("bufferView", view)}; };
    if (!positions) throw damaged();
    Numbers corners;
    for (draco::FaceIndex f(0); f < mesh->num_faces(); ++f) {
        for (draco::PointIndex point : mesh->face(f)) {
            double at[3];
            if (point >= mesh->num_points() ||
                positions->mapped_index(point).value() >= positions->size() ||
                !positions->ConvertValue(positions->mapped_index(point), 3, at))
                throw damaged();
            corners.insert(corners.end(), at, at + 3);
        }
    }
    return corners;
}

} // namespace drove_gltf
