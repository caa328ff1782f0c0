// From a glTF's typed views of its buffers to plain numbers.
#include "io/gltf/model.h"

#include <algorithm>
#include <limits>

namespace drove_gltf {
namespace {

template <typename T> double number_at(const unsigned char *at, bool is_normalised) {
    T value;
    std::memcpy(&value, at, sizeof value);
    auto number = static_cast<double>(value);
    if (!is_normalised || !std::numeric_limits<T>::is_integer) return number;
    return std::max(number / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

struct Component {
    size_t size;
    double (*read)(const unsigned char *, bool);
};

template <typename T> constexpr Component component{sizeof(T), number_at<T>};

Component component_of(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return component<int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return component<uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return component<int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return component<uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return component<uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return component<float>;
    default:
        throw Failure{"an accessor has the unknown " + numbered("componentType", type)};
    }
}

struct Layout {
    int view;
    size_t offset, count, width;
    int component_type;
    bool is_normalised;
};

Numbers read_numbers(const Model &model, const Layout &layout, const std::string &name) {
    Bytes bytes = bytes_of_view(model, layout.view);
    Component part = component_of(layout.component_type);
    size_t size = layout.width * part.size;
    size_t stride = std::max(size, model.bufferViews[static_cast<size_t>(layout.view)].byteStride);
    if (!layout.count) return {};
    if (layout.offset > bytes.length || size > bytes.length - layout.offset ||
        layout.count - 1 > (bytes.length - layout.offset - size) / stride)
        throw Failure{name + " reaches past the end of " + numbered("bufferView", layout.view)};
    Numbers numbers(layout.count * layout.width);
    for (size_t n = 0; n < layout.count; n++)
        for (size_t w = 0; w < layout.width; w++)
            numbers[n * layout.width + w] = part.read(
                bytes.first + layout.offset + n * stride + w * part.size, layout.is_normalised);
    return numbers;
}

void apply_sparse(const Model &model, const tinygltf::Accessor &accessor, size_t width,
                  const std::string &name, Numbers &numbers) {
    const auto &sparse = accessor.sparse;
    auto count = static_cast<size_t>(sparse.count);
    Numbers places =
        read_numbers(model,
                     {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                      count, 1, sparse.indices.componentType, false},
                     name);
    Numbers values =
        read_numbers(model,
                     {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                      count, width, accessor.componentType, accessor.normalized},
                     name);
    for (size_t n = 0; n < count; n++) {
        if (!(places[n] >= 0 && places[n] < static_cast<double>(accessor.count)))
            throw Failure{name + " has a sparse index past its end"};
        std::copy_n(&values[n * width], width, &numbers[static_cast<size_t>(places[n]) * width]);
    }
}

} // namespace

Bytes bytes_of_buffer(const Model &model, int buffer, size_t offset, size_t length) {
    const std::vector<unsigned char> &data = item_of(model.buffers, buffer, "buffer").data;
    if (offset > data.size() || length > data.size() - offset)
        throw Failure{"a bufferView reaches past the end of " + numbered("buffer", buffer)};
    return {data.data() + offset, length};
}

Bytes bytes_of_view(const Model &model, int view) {
    const tinygltf::BufferView &own = item_of(model.bufferViews, view, "bufferView");
    return bytes_of_buffer(model, own.buffer, own.byteOffset, own.byteLength);
}

Numbers read_accessor(const Model &model, int index, int type) {
    const size_t most_zeros = 1 << 22; // so that a small file cannot ask for much memory
    const tinygltf::Accessor &accessor = item_of(model.accessors, index, "accessor");
    std::string name = numbered("accessor", index);
    if (accessor.type != type) throw Failure{name + " is of the wrong type for its use"};
    auto width = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(type)));
    if (accessor.bufferView < 0 && (!accessor.sparse.isSparse || accessor.count > most_zeros))
        throw Failure{name + " has no bufferView"};
    Numbers numbers = accessor.bufferView < 0
                          ? Numbers(accessor.count * width)
                          : read_numbers(model,
                                         {accessor.bufferView, accessor.byteOffset, accessor.count,
                                          width, accessor.componentType, accessor.normalized},
                                         name);
    if (accessor.sparse.isSparse) apply_sparse(model, accessor, width, name, numbers);
    return numbers;
}

} // namespace drove_gltf
