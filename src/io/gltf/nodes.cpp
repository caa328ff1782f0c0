// Walks a glTF's scene, and hands over the triangles of each node and instance.
#include "io/gltf/model.h"

#include <algorithm>
#include <optional>

namespace drove_gltf {
namespace {

// Of the corner `c` of triangle `t`, in a list, a strip or a fan.
size_t place_of_corner(int mode, size_t t, size_t c) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return t + (c && t % 2 ? 3 - c : c);
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return c ? t + c : 0;
    return 3 * t + c;
}

// x, y and z for each corner of each triangle.
Numbers corners_of(const Model &model, const tinygltf::Primitive &primitive,
                   const std::string &name) {
    int mode = primitive.mode;
    auto position = primitive.attributes.find("POSITION");
    if (mode < 0 || mode > TINYGLTF_MODE_TRIANGLE_FAN)
        throw Failure{name + " has the unknown " + numbered("mode", mode)};
    if (mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) return {};
    const auto &draco = extension_of(primitive.extensions, "KHR_draco_mesh_compression");
    if (draco.IsObject()) return unpack_draco(model, draco);
    Numbers points = read_accessor(model, position->second, TINYGLTF_TYPE_VEC3);
    bool is_indexed = primitive.indices >= 0;
    Numbers indices;
    if (is_indexed) indices = read_accessor(model, primitive.indices, TINYGLTF_TYPE_SCALAR);
    size_t vertices = points.size() / 3;
    size_t count = is_indexed ? indices.size() : vertices;
    if (mode == TINYGLTF_MODE_TRIANGLES && count % 3)
        throw Failure{name + " has " + std::to_string(count) + " corners, which are not in threes"};
    size_t triangles = mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max<size_t>(count, 2) - 2;
    Numbers corners;
    for (size_t corner = 0; corner < 3 * triangles; corner++) {
        size_t place = place_of_corner(mode, corner / 3, corner % 3);
        double index = is_indexed ? indices[place] : static_cast<double>(place);
        if (!(index >= 0 && index < static_cast<double>(vertices))) {
            std::string text = std::to_string(index);
            throw Failure{"face " + std::to_string(corner / 3) + " of " + name + " uses vertex " +
                          text.substr(0, text.find('.')) + ", but there are only " +
                          std::to_string(vertices) + ", counted from 0"};
        }
        const double *at = &points[3 * static_cast<size_t>(index)];
        corners.insert(corners.end(), at, at + 3);
    }
    return corners;
}

// Item `n` of each list. An empty list changes nothing.
Transform transform_of(const Numbers &moves, const Numbers &turns, const Numbers &scales,
                       size_t n) {
    static const double no_turn[] = {0, 0, 0, 1};
    const double *q = turns.empty() ? no_turn : &turns[4 * n];
    double x = q[0];
    double y = q[1];
    double z = q[2];
    double w = q[3];
    double s = 2 / (x * x + y * y + z * z + w * w);
    Transform t{{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), 0},
                 {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), 0},
                 {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), 0}}};
    for (size_t row = 0; row < 3; row++) {
        for (size_t c = 0; c < 3 && !scales.empty(); c++) t.m[row][c] *= scales[3 * n + c];
        if (!moves.empty()) t.m[row][3] = moves[3 * n + row];
    }
    return t;
}

bool has_items(const Numbers &list, size_t count, size_t width) {
    return list.empty() || list.size() == count * width;
}

Transform transform_of(const tinygltf::Node &node, int index) {
    if (!has_items(node.matrix, 1, 16) || !has_items(node.translation, 1, 3) ||
        !has_items(node.rotation, 1, 4) || !has_items(node.scale, 1, 3))
        throw Failure{numbered("node", index) + " has a transform of the wrong length"};
    Transform t = transform_of(node.translation, node.rotation, node.scale, 0);
    for (size_t n = 0; n < node.matrix.size(); n++)
        if (n % 4 < 3) t.m[n % 4][n / 4] = node.matrix[n];
    return t;
}

class Walker {
  public:
    Walker(const Model &parsed, const GltfHost &its_host)
        : model(parsed), host(its_host), meshes(parsed.meshes.size()) {}

    void walk(const std::vector<int> &roots) {
        std::vector<Visit> waiting;
        std::vector<bool> is_visited(model.nodes.size());
        for (auto root = roots.rbegin(); root != roots.rend(); ++root)
            waiting.push_back({*root, host.axes, false});
        while (!waiting.empty()) {
            Visit visit = waiting.back();
            waiting.pop_back();
            const tinygltf::Node &node = item_of(model.nodes, visit.node, "node");
            if (is_visited[static_cast<size_t>(visit.node)])
                throw Failure{numbered("node", visit.node) + " is in the scene twice"};
            is_visited[static_cast<size_t>(visit.node)] = true;
            Transform own = transform_of(node, visit.node);
            visit.transform = composed(&visit.transform, &own);
            visit.is_ignored |= is_ignored(node.name);
            if (node.mesh >= 0 && !is_ignored(item_of(model.meshes, node.mesh, "mesh").name) &&
                !visit.is_ignored)
                add_instances(node, visit);
            for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
                waiting.push_back({*child, visit.transform, visit.is_ignored});
        }
    }

  private:
    struct Visit {
        int node;
        Transform transform;
        bool is_ignored;
    };

    const Model &model;
    const GltfHost &host;
    std::vector<std::optional<Numbers>> meshes;

    bool is_ignored(const std::string &name) const {
        return host.is_ignored(host.context, name.c_str());
    }

    const Numbers &corners_of_mesh(int index) {
        std::optional<Numbers> &known = meshes[static_cast<size_t>(index)];
        if (known) return *known;
        const tinygltf::Mesh &mesh = model.meshes[static_cast<size_t>(index)];
        std::string name = numbered("mesh", index);
        if (!mesh.name.empty()) name += " ('" + mesh.name.substr(0, 60) + "')";
        Numbers &corners = known.emplace();
        for (const tinygltf::Primitive &primitive : mesh.primitives) {
            Numbers part = corners_of(model, primitive, name);
            corners.insert(corners.end(), part.begin(), part.end());
        }
        return corners;
    }

    void add_mesh(int mesh, const Transform &transform) {
        const Numbers &corners = corners_of_mesh(mesh);
        for (size_t first = 0; first < corners.size(); first += 9)
            require(host.add_triangle(host.context, &transform, &corners[first]));
    }

    void add_instances(const tinygltf::Node &node, const Visit &visit) {
        const tinygltf::Value &attributes =
            member_of(extension_of(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        auto read = [&](const char *key, int type) {
            return attributes.Has(key)
                       ? read_accessor(model, whole_number(attributes, key, -1), type)
                       : Numbers();
        };
        Numbers moves = read("TRANSLATION", TINYGLTF_TYPE_VEC3);
        Numbers turns = read("ROTATION", TINYGLTF_TYPE_VEC4);
        Numbers scales = read("SCALE", TINYGLTF_TYPE_VEC3);
        size_t count = std::max({moves.size() / 3, turns.size() / 4, scales.size() / 3, size_t{1}});
        if (!has_items(moves, count, 3) || !has_items(turns, count, 4) ||
            !has_items(scales, count, 3))
            throw Failure{numbered("node", visit.node) + " has instances' lists of unequal length"};
        for (size_t n = 0; n < count; n++) {
            Transform instance = transform_of(moves, turns, scales, n);
            add_mesh(node.mesh, composed(&visit.transform, &instance));
        }
    }
};

// Those of its scene, or if it has none, all that are nobody's child.
std::vector<int> roots_of(const Model &model) {
    if (!model.scenes.empty())
        return item_of(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    std::vector<bool> is_child(model.nodes.size());
    for (const tinygltf::Node &node : model.nodes)
        for (int child : node.children)
            is_child[static_cast<size_t>(&item_of(model.nodes, child, "node") -
                                         model.nodes.data())] = true;
    std::vector<int> roots;
    for (size_t n = 0; n < is_child.size(); n++)
        if (!is_child[n]) roots.push_back(static_cast<int>(n));
    return roots;
}

} // namespace
} // namespace drove_gltf

drove_status drove_walk_gltf(const Source *source, const GltfHost *host) {
    using namespace drove_gltf;
    try {
        Model model = load_model(*source, *host);
        unpack_views(model);
        Walker(model, *host).walk(roots_of(model));
        return DROVE_OK;
    } catch (const Failure &failure) {
        if (!failure.cause.empty()) drove_source_describe(source, 0, "%s", failure.cause.c_str());
        return failure.status;
    } catch (const std::bad_alloc &) {
        return source_out_of_memory(source);
    } catch (const std::exception &exception) {
        return source_reject(source, 0, "it is not sound glTF: %s", exception.what());
    }
}
