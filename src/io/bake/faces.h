// The triangles that the stages of a bake pass on, and a tree that finds those near a place.
#ifndef DROVE_IO_BAKE_FACES_H
#define DROVE_IO_BAKE_FACES_H

#include "io/bake/polygon.h"

#include <cstdint>
#include <numeric>

namespace drove_bake {

constexpr double crack = 0.01;     // m, as in a ground
constexpr double tiny_area = 1e-7; // m^2

enum class Facing : uint8_t { too_steep, down, up };

struct Face {
    Corners corners; // anticlockwise from above, whichever way it faces
    Facing facing;
};

using Faces = std::vector<Face>;

struct Failure {
    const char *cause;
};

inline void add_polygon(Faces &faces, const Polygon &polygon, Facing facing) {
    for (size_t c = 2; c < polygon.size(); c++) {
        Corners corners{polygon[0], polygon[c - 1], polygon[c]};
        if (side_of(corners[0], corners[1], corners[2]) < 0) std::swap(corners[1], corners[2]);
        if (area_of(corners) > tiny_area) faces.push_back({corners, facing});
    }
}

// A bounding volume hierarchy, since a level's triangles are from centimetres to kilometres long.
class FaceTree {
  public:
    explicit FaceTree(const Faces &all) : faces(all), order(all.size()), boxes(all.size()) {
        std::iota(order.begin(), order.end(), 0);
        build(0, order.size());
    }

    // Whether `test` holds for the number of some face whose box meets this one, in height too.
    template <typename Test> bool any_near(const Box &box, Test test) const {
        return search(0, order.size(), box, test);
    }

  private:
    const Faces &faces;
    std::vector<uint32_t> order;
    std::vector<Box> boxes; // of each range, at its middle

    void build(size_t begin, size_t end) {
        if (begin == end) return;
        size_t middle = (begin + end) / 2;
        Box &box = boxes[middle];
        for (size_t f = begin; f < end; f++)
            for (Point corner : faces[order[f]].corners) box.include(corner);
        auto axis = box.high.x - box.low.x > box.high.y - box.low.y ? &Point::x : &Point::y;
        if (box.high.height - box.low.height > box.high.*axis - box.low.*axis)
            axis = &Point::height;
        auto key = [&](uint32_t f) {
            const Corners &c = faces[f].corners;
            return std::make_pair(c[0].*axis + c[1].*axis + c[2].*axis, f);
        };
        std::nth_element(order.data() + begin, order.data() + middle, order.data() + end,
                         [&](uint32_t a, uint32_t b) { return key(a) < key(b); });
        build(begin, middle);
        build(middle + 1, end);
    }

    template <typename Test>
    bool search(size_t begin, size_t end, const Box &box, Test &test) const {
        size_t middle = (begin + end) / 2;
        if (begin == end || !boxes[middle].touches(box)) return false;
        return (box_of(faces[order[middle]].corners).touches(box) && test(order[middle])) ||
               search(begin, middle, box, test) || search(middle + 1, end, box, test);
    }
};

} // namespace drove_bake

#endif
