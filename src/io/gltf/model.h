// The stages of reading a glTF file. Each throws a Failure or std::bad_alloc.
#ifndef DROVE_IO_GLTF_MODEL_H
#define DROVE_IO_GLTF_MODEL_H

#include "io/gltf/gltf.h"

// A name of its own, since a host that links drove statically may have another tinygltf.
#define tinygltf drove_tiny
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace drove_gltf {

using tinygltf::Model;
using Numbers = std::vector<double>;

struct Failure {
    std::string cause; // empty if the source's error already has it
    drove_status status = DROVE_BAD_INPUT;
};

inline void require(drove_status status) {
    if (status != DROVE_OK) throw Failure{"", status};
}

inline std::string numbered(const char *kind, int64_t number) {
    return std::string(kind) + " " + std::to_string(number);
}

template <typename T> const T &item_of(const std::vector<T> &list, int index, const char *kind) {
    if (index < 0 || static_cast<size_t>(index) >= list.size())
        throw Failure{"it uses " + numbered(kind, index) + ", but has only " +
                      std::to_string(list.size()) + ", counted from 0"};
    return list[static_cast<size_t>(index)];
}

// These give a null value for one that is absent.
inline const tinygltf::Value &member_of(const tinygltf::Value &object, const char *key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

inline const tinygltf::Value &extension_of(const tinygltf::ExtensionMap &all, const char *name) {
    static const tinygltf::Value none;
    auto found = all.find(name);
    return found == all.end() ? none : found->second;
}

inline int whole_number(const tinygltf::Value &object, const char *key, int otherwise) {
    const tinygltf::Value &value = member_of(object, key);
    return value.IsInt() ? value.GetNumberAsInt() : otherwise;
}

// document.cpp
Model load_model(const Source &source, const GltfHost &host);

// packing.cpp. The first replaces each view that meshoptimizer packed with a plain one. The second
// gives x, y and z for each corner of each triangle.
void unpack_views(Model &model);
Numbers unpack_draco(const Model &model, const tinygltf::Value &extension);

// accessors.cpp
struct Bytes {
    const unsigned char *first;
    size_t length;
};

Bytes bytes_of_buffer(const Model &model, int buffer, size_t offset, size_t length);
Bytes bytes_of_view(const Model &model, int view);

// `type` is one such as TINYGLTF_TYPE_VEC3, which it must have.
Numbers read_accessor(const Model &model, int index, int type);

} // namespace drove_gltf

#endif
