// Voxels leave a floor up to three cells short of its walls. This moves the corners of its outline
// out to them, so that a door is as wide as it was drawn.
#include "io/bake/stages.h"

#include <map>
#include <optional>
#include <set>

namespace drove_bake {
namespace {

Point foot_on(const Segment &line, Point p) {
    const double x = line.to.x - line.from.x;
    const double y = line.to.y - line.from.y;
    const double along = (p.x - line.from.x) * x + (p.y - line.from.y) * y;
    return between(line.from, line.to, along > 0 ? std::min(along / (x * x + y * y), 1.0) : 0);
}

double distance_to(const Segment &line, Point p) { return distance(foot_on(line, p), p); }

bool is_near(const Segment &a, const Segment &b) {
    if (!box_of(std::array{a.from, a.to})
             .grown(wall_margin)
             .meets(box_of(std::array{b.from, b.to})))
        return false;
    if (side_of(a.from, a.to, b.from) * side_of(a.from, a.to, b.to) < 0 &&
        side_of(b.from, b.to, a.from) * side_of(b.from, b.to, a.to) < 0)
        return true;
    return std::min({distance_to(a, b.from), distance_to(a, b.to), distance_to(b, a.from),
                     distance_to(b, a.to)}) < wall_margin;
}

Point outwards_from(Point a, Point b) {
    const double length = std::hypot(b.x - a.x, b.y - a.y);
    return {(b.y - a.y) / length, (a.x - b.x) / length, 0};
}

bool has_floor_beyond(const Faces &floors, Point a, Point b, double climb) {
    const Point middle = between(a, b, 0.5);
    const Point out = outwards_from(a, b);
    const Point beyond{middle.x + crack * out.x, middle.y + crack * out.y, middle.height};
    return std::any_of(floors.begin(), floors.end(), [&](const Face &face) {
        return contains(face.corners, beyond) &&
               std::fabs(height_on(face.corners, beyond) - beyond.height) < 2 * climb;
    });
}

// A side of the outline, with the floor on its left.
struct Side {
    size_t from, to;
    Point outwards;
    std::vector<Segment> walls; // what is near it at the height of a body, as seen from above
};

bool is_at_a_wall(const Side &side, Point p) {
    return std::any_of(side.walls.begin(), side.walls.end(),
                       [&](const Segment &wall) { return distance_to(wall, p) < 2 * wall_margin; });
}

struct Corner {
    Point first, at;
    std::vector<size_t> sides;
    std::vector<std::array<size_t, 2>> opposite; // the other corners of each of its triangles
    bool is_pinned = false;
};

class Outline {
  public:
    Outline(const Slab &slab, const Settings &settings, const Faces &floors)
        : tile(slab.box.grown(-settings.border_cells() * settings.cell)),
          reach(3.5 * settings.cell) {
        std::set<std::pair<size_t, size_t>> edges;
        for (const Face &face : floors)
            for (size_t c = 0; c < 3; c++) {
                const size_t from = number_of(face.corners[c]);
                const std::array others{number_of(face.corners[(c + 1) % 3]),
                                        number_of(face.corners[(c + 2) % 3])};
                edges.emplace(from, others[0]);
                corners[from].opposite.push_back(others);
            }
        for (const auto &[from, to] : edges) {
            if (from == to || edges.count({to, from})) continue;
            // Triangles that meet with no side in common would crack apart.
            if (has_floor_beyond(floors, corners[from].at, corners[to].at, settings.climb))
                corners[from].is_pinned = corners[to].is_pinned = true;
            else
                add_side(from, to, slab.faces, floors, settings);
        }
    }

    // By halves at first, since a side that touches a wall askew holds both its corners back.
    void spread() {
        for (double part : {0.5, 0.5, 0.5, 1.0, 1.0})
            for (Corner &corner : corners)
                for (size_t side : corner.sides) {
                    push(corner, sides[side].outwards, part);
                    if (part == 1)
                        push(corner, towards(corner, far_end(corner, sides[side])), part);
                }
    }

    Point moved(Point corner) { return corners[number_of(corner)].at; }

    // Where this side, in its moved place, rests on the corner of a wall.
    std::optional<Point> pivot_of(Point from, Point to) {
        const size_t last = number_of(to);
        for (size_t number : corners[number_of(from)].sides) {
            const Side &side = sides[number];
            const Segment line{corners[side.from].at, corners[side.to].at};
            if (side.to != last || (is_at_a_wall(side, line.from) && is_at_a_wall(side, line.to)))
                continue;
            for (const Segment &wall : side.walls) {
                const Point foot = foot_on(line, wall.from);
                if (distance(foot, wall.from) < 2 * wall_margin &&
                    std::min(distance(foot, line.from), distance(foot, line.to)) > 4 * wall_margin)
                    return foot;
            }
        }
        return std::nullopt;
    }

  private:
    Box tile;
    double reach; // m
    std::map<std::array<long, 3>, size_t> numbers;
    std::vector<Corner> corners;
    std::vector<Side> sides;

    size_t number_of(Point p) {
        const std::array key{std::lround(p.x * 1e3), std::lround(p.y * 1e3),
                             std::lround(p.height * 1e2)};
        const auto [found, is_new] = numbers.emplace(key, corners.size());
        if (is_new) corners.push_back({p, p, {}, {}});
        return found->second;
    }

    bool is_on_border(Point p, double Point::*axis) const {
        const double rounding = 1e-3; // m
        return p.*axis < tile.low.*axis + rounding || p.*axis > tile.high.*axis - rounding;
    }

    void add_side(size_t from, size_t to, const Faces &level, const Faces &floors,
                  const Settings &settings) {
        const Point a = corners[from].at;
        const Point b = corners[to].at;
        for (auto axis : {&Point::x, &Point::y})
            if (is_on_border(between(a, b, 0.5), axis)) return;
        const double length = std::hypot(b.x - a.x, b.y - a.y);
        if (length == 0) return;
        Side side{from, to, outwards_from(a, b), {}};
        const auto height_over = [&](Point p) {
            const double along = (p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y);
            return p.height - between(a, b, along / (length * length)).height;
        };
        const double rounding = 3 * settings.voxel_height();
        const Box near = box_of(std::array{a, b}).grown(2 * reach);
        const auto part_between = [&](const Face &face, double low, double high) {
            Polygon part =
                box_of(face.corners).meets(near) ? part_within(face.corners, near) : Polygon{};
            clip(part, [&](Point p) { return height_over(p) - low; });
            clip(part, [&](Point p) { return high - height_over(p); });
            return part;
        };
        const double low = settings.climb + rounding;
        const double high = settings.clearance() - rounding;
        for (const Face &face : level) {
            const Polygon part = part_between(face, low, high);
            for (size_t c = 0; c < part.size(); c++)
                side.walls.push_back({part[c], part[(c + 1) % part.size()]});
        }
        // Beside a stair, two floors would come to lie over one another along their edges.
        for (const Face &face : floors)
            if (!part_between(face, low, high).empty() || !part_between(face, -high, -low).empty())
                corners[from].is_pinned = corners[to].is_pinned = true;
        corners[from].sides.push_back(sides.size());
        corners[to].sides.push_back(sides.size());
        sides.push_back(std::move(side));
    }

    const Corner &far_end(const Corner &corner, const Side &side) const {
        return corners[&corners[side.from] == &corner ? side.to : side.from];
    }

    // Along a side, if that takes the corner's other side outwards.
    Point towards(const Corner &corner, const Corner &other) const {
        const Point left = outwards_from(other.at, corner.at);
        const Point way{left.y, -left.x, 0};
        const auto goes_out = [&](size_t side) {
            return way.x * sides[side].outwards.x + way.y * sides[side].outwards.y > 0.5;
        };
        return std::any_of(corner.sides.begin(), corner.sides.end(), goes_out) ? way : Point{};
    }

    bool is_clear(const Corner &corner, Point to) const {
        for (size_t number : corner.sides) {
            const Side &side = sides[number];
            const Corner &other = far_end(corner, side);
            for (const Segment &wall : side.walls)
                if (is_near(wall, {other.at, to}) || is_near(wall, {corner.at, to})) return false;
        }
        return true;
    }

    // Only as far as a wall. Where none stops it, the floor ends for some other reason.
    void push(Corner &corner, Point way, double part) {
        const double fineness = 0.002; // m
        for (auto axis : {&Point::x, &Point::y})
            if (is_on_border(corner.first, axis)) way.*axis = 0;
        const double share = std::hypot(way.x, way.y);
        if (share < 0.3 || corner.is_pinned) return;
        const auto at = [&](double by) {
            return Point{corner.at.x + way.x * by, corner.at.y + way.y * by, corner.at.height};
        };
        const double gone =
            (corner.at.x - corner.first.x) * way.x + (corner.at.y - corner.first.y) * way.y;
        double clear = 0;
        double blocked = (reach - gone) / (share * share);
        if (blocked < fineness || !is_clear(corner, at(fineness)) || is_clear(corner, at(blocked)))
            return;
        while (blocked - clear > fineness) {
            const double middle = (clear + blocked) / 2;
            (is_clear(corner, at(middle)) ? clear : blocked) = middle;
        }
        // A triangle that turned over could reach across the wall.
        const auto turns_over = [&](const std::array<size_t, 2> &others) {
            return side_of(corners[others[0]].at, corners[others[1]].at, at(part * clear)) <= 0;
        };
        while (clear > fineness &&
               std::any_of(corner.opposite.begin(), corner.opposite.end(), turns_over))
            clear /= 2;
        if (clear > fineness) corner.at = at(part * clear);
    }
};

// Returns whether it gave the outline more corners, which can then come nearer.
bool spread_once(const Slab &slab, const Settings &settings, bool may_split, Faces &floors) {
    Outline outline(slab, settings, floors);
    outline.spread();
    Faces halves;
    for (Face &face : floors) {
        const Corners old = face.corners;
        for (Point &corner : face.corners) corner = outline.moved(corner);
        for (size_t c = 0; may_split && c < 3; c++) {
            const std::optional<Point> pivot = outline.pivot_of(old[c], old[(c + 1) % 3]);
            if (!pivot) continue;
            halves.push_back(face);
            halves.back().corners[c] = face.corners[(c + 1) % 3] = *pivot;
            break;
        }
    }
    floors.insert(floors.end(), halves.begin(), halves.end());
    return !halves.empty();
}

} // namespace

void spread_to_walls(const Slab &slab, const Settings &settings, Faces &floors) {
    for (int left = 2; spread_once(slab, settings, left > 0, floors);) left--;
}

} // namespace drove_bake
