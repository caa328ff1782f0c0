// Bakes a tile that has no steps without voxels: what stands on a floor, or hangs low over it, is
// cut out of it as it is seen from above. That is exact, and many times as fast.
#include "io/bake/stages.h"

namespace drove_bake {
namespace {

constexpr double rounding = 1e-3;   // m
constexpr double widest_slot = 0.3; // m

// Convex and anticlockwise.
struct Footprint {
    Polygon corners;
    Box box;
};

double length_of(const Segment &line) { return distance(line.from, line.to); }

Footprint footprint_of(Polygon corners) {
    // A side that is only rounding may point any way.
    const auto is_same = [](Point a, Point b) { return distance(a, b) < rounding * rounding; };
    corners.erase(std::unique(corners.begin(), corners.end(), is_same), corners.end());
    if (is_same(corners.front(), corners.back())) corners.pop_back();
    if (signed_area_of(corners) < 0) std::reverse(corners.begin(), corners.end());
    const Box box = box_of(corners);
    return {std::move(corners), box};
}

Footprint footprint_of(const Segment &wall) {
    const double share = wall_margin / length_of(wall);
    const Point on{(wall.to.x - wall.from.x) * share, (wall.to.y - wall.from.y) * share, 0};
    const auto beside = [&](Point end, double ahead, double left) {
        return Point{end.x + ahead * on.x - left * on.y, end.y + ahead * on.y + left * on.x, 0};
    };
    return footprint_of(Polygon{beside(wall.from, -1, -1), beside(wall.to, 1, -1),
                                beside(wall.to, 1, 1), beside(wall.from, -1, 1)});
}

// The space between a wall and the part of another that is close beside it: the inside of a thick
// wall, or a slot that no body fits. It is empty if there is none.
Polygon slot_between(const Segment &wall, const Segment &other, double side) {
    const double length = length_of(wall);
    const auto aside = [&](Point p) { return side * side_of(wall.from, wall.to, p) / length; };
    const auto ahead = [&](Point p) {
        return ((p.x - wall.from.x) * (wall.to.x - wall.from.x) +
                (p.y - wall.from.y) * (wall.to.y - wall.from.y)) /
               length;
    };
    if (std::fabs(aside(other.from) - aside(other.to)) > length_of(other) / 2 ||
        std::max(aside(other.from), aside(other.to)) < wall_margin ||
        std::min(aside(other.from), aside(other.to)) > widest_slot)
        return {};
    Polygon part{other.from, other.to};
    clip(part, aside);
    clip(part, [&](Point p) { return widest_slot - aside(p); });
    clip(part, ahead);
    clip(part, [&](Point p) { return length - ahead(p); });
    if (part.empty()) return {};
    const auto [first, last] = std::minmax_element(
        part.begin(), part.end(), [&](Point a, Point b) { return ahead(a) < ahead(b); });
    return {*first, *last, between(wall.from, wall.to, ahead(*last) / length),
            between(wall.from, wall.to, ahead(*first) / length)};
}

void cut_out(const Footprint &footprint, std::vector<Polygon> &pieces) {
    const double negligible = 1e-6; // m^2
    const Polygon &corners = footprint.corners;
    const auto inwards = [&](size_t c, double sign) {
        return [&, c, sign](Point p) {
            return sign * side_of(corners[c], corners[(c + 1) % corners.size()], p);
        };
    };
    for (size_t n = pieces.size(); n--;) {
        if (!box_of(pieces[n]).meets(footprint.box)) continue;
        Polygon shared = pieces[n];
        for (size_t c = 0; c < corners.size(); c++) clip(shared, inwards(c, 1));
        if (area_of(shared) < negligible) continue;
        Polygon rest = std::move(pieces[n]);
        pieces.erase(pieces.begin() + static_cast<ptrdiff_t>(n));
        for (size_t c = 0; c < corners.size(); c++) {
            Polygon outside = rest;
            clip(outside, inwards(c, -1));
            clip(rest, inwards(c, 1));
            if (area_of(outside) >= negligible) pieces.push_back(std::move(outside));
        }
    }
}

// What is in the way of one face of a floor.
class Clutter {
  public:
    bool has_step = false;

    Clutter(const Face &own, const Box &around, const Settings &chosen)
        : floor(own), reach(around), settings(chosen) {}

    void add(const Face &face) {
        const bool is_steep = face.facing == Facing::too_steep;
        const auto height_over = [&](Point p) { return p.height - height_on(floor.corners, p); };
        const double top = std::max({height_over(face.corners[0]), height_over(face.corners[1]),
                                     height_over(face.corners[2])});
        // The bottom of a box that stands on the ground is no second floor.
        const double low = floor.facing < face.facing ? -rounding : rounding;
        if (top < low) return;
        Polygon part = part_within(face.corners, reach);
        clip(part, [&](Point p) { return height_over(p) - low; });
        clip(part, [&](Point p) { return settings.clearance() - rounding - height_over(p); });
        if (part.empty()) return;
        has_step |= is_steep && top < settings.highest_step();
        if (is_steep) add_walls(part);
        if (area_of(part) > tiny_area) covers.push_back(footprint_of(std::move(part)));
    }

    void cut_out_of(std::vector<Polygon> &pieces) const {
        for (const Footprint &cover : covers) cut_out(cover, pieces);
        if (pieces.empty()) return;
        for (const Segment &wall : walls) cut_out(footprint_of(wall), pieces);
        for (const Segment &wall : walls)
            for (const Segment &other : walls)
                for (double side : {-1, 1})
                    if (Polygon slot = slot_between(wall, other, side); area_of(slot) > tiny_area)
                        cut_out(footprint_of(std::move(slot)), pieces);
    }

  private:
    const Face &floor;
    Box reach;
    const Settings &settings;
    std::vector<Footprint> covers;
    std::vector<Segment> walls;

    void add_walls(const Polygon &part) {
        Segment longest{part[0], part[0]};
        for (Point from : part)
            for (Point to : part)
                if (distance(from, to) > length_of(longest)) longest = {from, to};
        if (length_of(longest) < rounding) return;
        if (area_of(part) < rounding * length_of(longest)) {
            add_wall(longest);
            return;
        }
        for (size_t c = 0; c < part.size(); c++) add_wall({part[c], part[(c + 1) % part.size()]});
    }

    // Those that continue one another are joined, since each end would split the floor.
    void add_wall(Segment wall) {
        if (length_of(wall) < rounding) return;
        for (size_t n = walls.size(); n--;) {
            Segment whole = wall;
            for (Point own : {wall.from, wall.to})
                for (Point its : {walls[n].from, walls[n].to})
                    if (distance(own, its) > length_of(whole)) whole = {own, its};
            if (length_of(walls[n]) > length_of(whole)) whole = walls[n];
            const auto is_on_it = [&](Point p) {
                return std::fabs(side_of(whole.from, whole.to, p)) < rounding * length_of(whole);
            };
            const std::array ends{wall.from, wall.to, walls[n].from, walls[n].to};
            if (length_of(whole) > length_of(wall) + length_of(walls[n]) + rounding ||
                !std::all_of(ends.begin(), ends.end(), is_on_it))
                continue;
            wall = whole;
            walls.erase(walls.begin() + static_cast<ptrdiff_t>(n));
        }
        walls.push_back(wall);
    }
};

// Treads need have no risers. `spans` are the heights of the faces that are floor.
bool has_open_steps(std::vector<Box> &spans, const Settings &settings) {
    std::sort(spans.begin(), spans.end(),
              [](const Box &a, const Box &b) { return a.low.height < b.low.height; });
    double reached = -INFINITY;
    for (const Box &span : spans) {
        const double gap = span.low.height - reached;
        if (gap > rounding && gap < settings.highest_step()) return true;
        reached = std::max(reached, span.high.height);
    }
    return false;
}

} // namespace

bool bake_by_footprints(const Faces &level, const Tile &tile, const Settings &settings,
                        Faces &floors) {
    const size_t most_faces = 200; // the work grows with their square
    if (tile.has_crack || tile.faces.size() > most_faces) return false;
    const Box reach = tile.box.grown(settings.border_cells() * settings.cell);
    Faces baked;
    std::vector<Box> spans;
    for (uint32_t f : tile.faces) {
        const Face &floor = level[f];
        if (floor.facing == Facing::too_steep) continue;
        Polygon near = part_within(floor.corners, reach);
        clip(near, [&](Point p) { return p.height - settings.water; });
        if (area_of(near) <= tiny_area) continue;
        Clutter clutter(floor, box_of(near).grown(widest_slot + BAKE_CELL), settings);
        for (uint32_t other : tile.faces)
            if (other != f) clutter.add(level[other]);
        // Floor in the border counts only for its steps.
        const Polygon own = part_within(near, tile.box);
        const bool is_own = area_of(own) > tiny_area;
        std::vector<Polygon> pieces{is_own ? own : near};
        clutter.cut_out_of(pieces);
        if (pieces.empty()) continue;
        if (floor.facing == Facing::up && clutter.has_step) return false;
        if (floor.facing == Facing::up) spans.push_back(box_of(near));
        for (size_t n = 0; is_own && n < pieces.size(); n++)
            add_polygon(baked, pieces[n], floor.facing);
    }
    if (has_open_steps(spans, settings)) return false;
    floors.insert(floors.end(), baked.begin(), baked.end());
    return true;
}

} // namespace drove_bake
