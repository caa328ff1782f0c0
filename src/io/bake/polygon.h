// Convex polygons with heights, as they are seen from above.
#ifndef DROVE_IO_BAKE_POLYGON_H
#define DROVE_IO_BAKE_POLYGON_H

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace drove_bake {

struct Point {
    double x, y, height;
};

using Corners = std::array<Point, 3>;
using Polygon = std::vector<Point>;

struct Segment {
    Point from, to;
};

inline double distance(Point a, Point b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

struct Box {
    Point low{INFINITY, INFINITY, INFINITY};
    Point high{-INFINITY, -INFINITY, -INFINITY};

    void include(Point p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.height, p.height)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.height, p.height)};
    }
    Box grown(double by) const {
        return {{low.x - by, low.y - by, low.height}, {high.x + by, high.y + by, high.height}};
    }
    bool meets(const Box &other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    bool touches(const Box &other) const {
        return meets(other) && low.height <= other.high.height && other.low.height <= high.height;
    }
    Box between_heights(double bottom, double top) const {
        return {{low.x, low.y, bottom}, {high.x, high.y, top}};
    }
    Box heightened(double by) const { return between_heights(low.height - by, high.height + by); }
    double area() const { return (high.x - low.x) * (high.y - low.y); }
};

template <typename Points> Box box_of(const Points &points) {
    Box box;
    for (Point point : points) box.include(point);
    return box;
}

// Twice the triangle's area; above 0 if `point` is left of the line.
inline double side_of(Point from, Point to, Point point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

// Above 0 if it goes anticlockwise.
template <typename Points> double signed_area_of(const Points &points) {
    double twice = 0;
    for (size_t c = 2; c < points.size(); c++)
        twice += side_of(points[0], points[c - 1], points[c]);
    return twice / 2;
}

template <typename Points> double area_of(const Points &points) {
    return std::fabs(signed_area_of(points));
}

template <typename Points> Point middle_of(const Points &points) {
    Point sum{0, 0, 0};
    for (Point p : points) sum = {sum.x + p.x, sum.y + p.y, sum.height + p.height};
    auto count = static_cast<double>(points.size());
    return {sum.x / count, sum.y / count, sum.height / count};
}

inline Point between(Point a, Point b, double share) {
    return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
            a.height + (b.height - a.height) * share};
}

// Of the triangle's plane, which must not be upright.
inline double height_on(const Corners &t, Point at) {
    return (side_of(t[1], t[2], at) * t[0].height + side_of(t[2], t[0], at) * t[1].height +
            side_of(t[0], t[1], at) * t[2].height) /
           side_of(t[0], t[1], t[2]);
}

// The triangle must go anticlockwise.
inline bool contains(const Corners &t, Point at) {
    return side_of(t[0], t[1], at) >= 0 && side_of(t[1], t[2], at) >= 0 &&
           side_of(t[2], t[0], at) >= 0;
}

// Keeps the part where `depth` is 0 or more.
template <typename Depth> void clip(Polygon &polygon, Depth depth) {
    if (std::all_of(polygon.begin(), polygon.end(), [&](Point p) { return depth(p) >= 0; })) return;
    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (size_t c = 0; c < polygon.size(); c++) {
        Point from = polygon[c];
        Point to = polygon[(c + 1) % polygon.size()];
        double start = depth(from);
        double end = depth(to);
        if (start >= 0) kept.push_back(from);
        if (start * end < 0) kept.push_back(between(from, to, start / (start - end)));
    }
    polygon.swap(kept);
}

template <typename Points> Polygon part_within(const Points &points, const Box &box) {
    Polygon part(points.begin(), points.end());
    clip(part, [&](Point p) { return p.x - box.low.x; });
    clip(part, [&](Point p) { return box.high.x - p.x; });
    clip(part, [&](Point p) { return p.y - box.low.y; });
    clip(part, [&](Point p) { return box.high.y - p.y; });
    return part;
}

// The triangle must go anticlockwise.
inline Polygon part_within(Polygon part, const Corners &t) {
    for (size_t c = 0; c < 3; c++)
        clip(part, [&](Point p) { return side_of(t[c], t[(c + 1) % 3], p); });
    return part;
}

} // namespace drove_bake

#endif
