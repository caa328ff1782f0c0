// Gives tinygltf the part of a file that has to do with shapes. It would refuse a file over its
// pictures, and does not know the buffers and indices that packed files leave out.
#include "io/gltf/model.h"

#include <algorithm>
#include <jansson.h>
#include <memory>
#include <string_view>

namespace drove_gltf {
namespace {

using Json = std::unique_ptr<json_t, void (*)(json_t *)>;
using Text = std::unique_ptr<char, void (*)(void *)>;

constexpr size_t glb_header = 20; // bytes, with that of its first chunk
constexpr char not_version_2[] =
    "it is not glTF 2; convert it, as with 'assimp export OLD NEW.glb -fglb2'";

size_t word_at(std::string_view bytes, size_t at) {
    size_t word = 0;
    for (size_t b = 0; b < 4; b++) word |= size_t{static_cast<uint8_t>(bytes[at + b])} << 8 * b;
    return word;
}

void set_word(std::string &bytes, size_t at, size_t word) {
    for (size_t b = 0; b < 4; b++) bytes[at + b] = static_cast<char>(word >> 8 * b);
}

Json parse(const Source &source, std::string_view text) {
    Source decoded{source.name, {}, source.error};
    drove_status status = drove_source_from_bytes(&decoded, text.data(), text.size());
    Text owner(decoded.text.bytes, free);
    require(status);
    json_error_t error;
    Json root(json_loadb(decoded.text.bytes, decoded.text.length, JSON_ALLOW_NUL, &error),
              json_delete);
    if (!root)
        require(source_reject(&source, error.line > 0 ? error.line : 0, "it is not sound JSON: %s",
                              error.text));
    return root;
}

bool starts_with(std::string_view text, std::string_view start) {
    return text.substr(0, start.size()) == start;
}

void check_version_and_extensions(const json_t *root) {
    const char *version =
        json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
    if (!version || *version != '2') throw Failure{not_version_2};
    // All but the first five change only how it looks.
    static const char *const known[] = {"KHR_mesh_quantization",
                                        "KHR_draco_mesh_compression",
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "EXT_mesh_gpu_instancing",
                                        "KHR_lights_",
                                        "KHR_materials_",
                                        "KHR_texture_",
                                        "EXT_texture_"};
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t e = 0; e < json_array_size(required); e++) {
        const char *text = json_string_value(json_array_get(required, e));
        std::string name = text ? text : "";
        if (std::none_of(std::begin(known), std::end(known),
                         [&](const char *start) { return starts_with(name, start); }))
            throw Failure{"it needs the extension " + name +
                          ", which drove does not read; export it without that"};
    }
}

template <typename Visit> void each_in(const json_t *object, const char *key, Visit visit) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++) visit(json_array_get(list, i));
}

bool has_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name) != nullptr;
}

bool is_index(const json_t *value) {
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           json_integer_value(value) <= INT32_MAX;
}

bool is_number(const json_t *value) { return json_is_number(value); }

bool is_list_of(const json_t *list, bool (*is_item)(const json_t *)) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!is_item(json_array_get(list, i))) return false;
    return json_is_array(list);
}

// tinygltf would take a value of the wrong type for one that is absent, and lose part of the level.
void check_types(const json_t *root) {
    auto check = [](const json_t *object, const std::string &name, const char *key, auto is_right) {
        const json_t *value = json_object_get(object, key);
        if (value && !is_right(value)) throw Failure{name + " has a bad '" + key + "'"};
    };
    auto are_indices = [](const json_t *list) { return is_list_of(list, is_index); };
    auto are_numbers = [](const json_t *list) { return is_list_of(list, is_number); };
    int64_t number = 0;
    each_in(root, "nodes", [&](const json_t *node) {
        std::string name = numbered("node", number++);
        check(node, name, "mesh", is_index);
        check(node, name, "children", are_indices);
        for (const char *key : {"matrix", "translation", "rotation", "scale"})
            check(node, name, key, are_numbers);
    });
    each_in(root, "scenes",
            [&](const json_t *scene) { check(scene, "a scene", "nodes", are_indices); });
    each_in(root, "meshes", [&](const json_t *mesh) {
        each_in(mesh, "primitives", [&](const json_t *primitive) {
            for (const char *key : {"indices", "mode"}) check(primitive, "a mesh", key, is_index);
        });
    });
    for (const char *list : {"accessors", "bufferViews"})
        each_in(root, list, [&](const json_t *item) {
            for (const char *key : {"bufferView", "byteOffset", "byteStride"})
                check(item, std::string("one of its ") + list, key, is_index);
        });
}

void keep_only_shapes(json_t *root) {
    for (const char *key : {"animations", "cameras", "extensions", "extras", "images", "materials",
                            "samplers", "skins", "textures"})
        json_object_del(root, key);
    each_in(root, "buffers", [](json_t *buffer) {
        if (!has_extension(buffer, "EXT_meshopt_compression") &&
            !has_extension(buffer, "KHR_meshopt_compression"))
            return;
        json_object_set_new(buffer, "uri", json_string("data:application/gltf-buffer;base64,AA=="));
        json_object_set_new(buffer, "byteLength", json_integer(1));
    });
    each_in(root, "meshes", [](json_t *mesh) {
        each_in(mesh, "primitives", [](json_t *primitive) {
            if (has_extension(primitive, "KHR_draco_mesh_compression"))
                json_object_del(primitive, "indices");
        });
    });
}

std::string shapes_of(const Source &source, std::string_view text) {
    Json root = parse(source, text);
    check_version_and_extensions(root.get());
    check_types(root.get());
    keep_only_shapes(root.get());
    Text dumped(json_dumps(root.get(), JSON_COMPACT), free);
    if (!dumped) throw std::bad_alloc();
    return dumped.get();
}

std::string shapes_of_glb(const Source &source, std::string_view glb) {
    if (glb.size() < glb_header || word_at(glb, 8) > glb.size() ||
        word_at(glb, 12) + glb_header > word_at(glb, 8))
        throw Failure{"it is cut off or damaged"};
    if (word_at(glb, 4) != 2) throw Failure{not_version_2};
    glb = glb.substr(0, word_at(glb, 8));
    std::string_view rest = glb.substr(glb_header + word_at(glb, 12));
    if (!rest.empty() && (rest.size() < 8 || word_at(rest, 0) > rest.size() - 8))
        throw Failure{"its binary part is cut off or damaged"};
    std::string_view text = glb.substr(glb_header, word_at(glb, 12));
    std::string json = shapes_of(source, text.substr(0, text.find('\0')));
    json.append(-json.size() % 4, ' ');
    std::string whole(glb.substr(0, glb_header));
    whole.append(json).append(rest);
    set_word(whole, 8, whole.size());
    set_word(whole, 12, json.size());
    return whole;
}

tinygltf::FsCallbacks files_through(const GltfHost &host) {
    tinygltf::FsCallbacks files{};
    files.FileExists = [](const std::string &, void *) { return true; };
    files.ExpandFilePath = [](const std::string &path, void *) { return path; };
    files.ReadWholeFile = [](std::vector<unsigned char> *out, std::string *,
                             const std::string &path, void *context) {
        const auto *own = static_cast<const GltfHost *>(context);
        Buffer bytes{};
        drove_status status = own->read_buffer(own->context, path.c_str(), &bytes);
        Text owner(bytes.bytes, free);
        require(status);
        out->assign(bytes.bytes, bytes.bytes + bytes.length);
        return true;
    };
    files.user_data = const_cast<GltfHost *>(&host);
    return files;
}

} // namespace

Model load_model(const Source &source, const GltfHost &host) {
    std::string_view bytes(source.text.bytes, source.text.length);
    bool is_binary = starts_with(bytes, "glTF");
    std::string shapes = is_binary ? shapes_of_glb(source, bytes) : shapes_of(source, bytes);
    auto length = static_cast<unsigned>(shapes.size());
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files_through(host));
    Model model;
    std::string error;
    std::string warning;
    bool has_loaded =
        is_binary
            ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                          reinterpret_cast<const unsigned char *>(shapes.data()),
                                          length, "")
            : loader.LoadASCIIFromString(&model, &error, &warning, shapes.data(), length, "");
    // After some errors it goes on without the part in question.
    if (!has_loaded || !error.empty())
        throw Failure{"it is not sound glTF: " + error.substr(0, error.find('\n')).substr(0, 160)};
    return model;
}

} // namespace drove_gltf
