// Finds which floors connect, and which of them are roofs, undersides or shut in.
#include "io/bake/stages.h"

namespace drove_bake {
namespace {

constexpr double drop = 0.5; // m: from one floor to another

// Whether one can step onto `other` from a side of `own`.
bool leads_to(const Corners &own, const Corners &other, double max_step) {
    const double shortest = 0.05; // m
    for (size_t c = 0; c < 3; c++) {
        Point from = own[c];
        Point to = own[(c + 1) % 3];
        double length = std::hypot(to.x - from.x, to.y - from.y);
        Point out{(to.y - from.y) * crack / length, (from.x - to.x) * crack / length, 0};
        from = {from.x + out.x, from.y + out.y, from.height};
        to = {to.x + out.x, to.y + out.y, to.height};
        if (!box_of(std::array{from, to}).meets(box_of(other))) continue;
        Polygon shared = part_within({from, to}, other);
        clip(shared, [&](Point p) { return max_step - (height_on(other, p) - p.height); });
        clip(shared, [&](Point p) { return max_step + (height_on(other, p) - p.height); });
        Box box = box_of(shared);
        if (!shared.empty() && std::hypot(box.high.x - box.low.x, box.high.y - box.low.y) >=
                                   std::min(shortest, length / 2))
            return true;
    }
    return false;
}

uint32_t root_of(std::vector<uint32_t> &parents, uint32_t face) {
    while (parents[face] != face) face = parents[face] = parents[parents[face]];
    return face;
}

void connect(const Faces &floors, const FaceTree &tree, double max_step, Regions &regions) {
    std::vector<uint32_t> parents(floors.size());
    std::iota(parents.begin(), parents.end(), 0);
    for (uint32_t f = 0; f < floors.size(); f++) {
        Box around = box_of(floors[f].corners).grown(crack).heightened(max_step + crack);
        tree.any_near(around, [&](uint32_t other) {
            uint32_t a = root_of(parents, f);
            uint32_t b = root_of(parents, other);
            if (a != b && leads_to(floors[f].corners, floors[other].corners, max_step))
                parents[std::max(a, b)] = std::min(a, b);
            return false;
        });
    }
    for (uint32_t f = 0; f < floors.size(); f++) {
        uint32_t root = root_of(parents, f);
        if (root == f) regions.all.emplace_back();
        regions.of_face.push_back(root == f ? static_cast<uint32_t>(regions.all.size() - 1)
                                            : regions.of_face[root]);
        Region &region = regions.all[regions.of_face[f]];
        region.area += area_of(floors[f].corners);
        region.is_downward &= floors[f].facing == Facing::down;
    }
}

// How a region lies among the rest. The areas are of its faces, judged at their middles.
struct Situation {
    double covered = 0; // by any part of the level
    double over = 0;    // some other part
    Box box;
};

std::vector<Situation> situations_of(const Faces &level, const Faces &floors,
                                     const Regions &regions) {
    std::vector<Situation> situations(regions.all.size());
    FaceTree tree(level);
    for (size_t f = 0; f < floors.size(); f++) {
        Point middle = middle_of(floors[f].corners);
        Box column{middle, middle};
        auto height_above = [&](uint32_t other) {
            const Corners &corners = level[other].corners;
            if (area_of(corners) < tiny_area || !contains(corners, middle)) return 0.0;
            return height_on(corners, middle) - middle.height;
        };
        bool is_covered = tree.any_near(column.between_heights(middle.height + drop, INFINITY),
                                        [&](uint32_t other) { return height_above(other) > drop; });
        bool is_over = tree.any_near(
            column.between_heights(-INFINITY, middle.height - drop), [&](uint32_t other) {
                return level[other].facing == Facing::up && height_above(other) < -drop;
            });
        Situation &situation = situations[regions.of_face[f]];
        situation.covered += is_covered * area_of(floors[f].corners);
        situation.over += is_over * area_of(floors[f].corners);
        for (Point corner : floors[f].corners) situation.box.include(corner);
    }
    return situations;
}

// The largest, unless that is a flat roof. Then it is open ground if there is much, or else
// indoors.
size_t choose_main(const std::vector<Region> &regions, const std::vector<Situation> &situations) {
    double largest = 0;
    for (const Region &region : regions)
        if (!region.is_underside) largest = std::max(largest, region.area);
    auto rank = [&](size_t r) {
        const Situation &its = situations[r];
        double area = regions[r].area;
        bool is_flat_roof =
            its.over > 0.9 * area && its.box.high.height - its.box.low.height < drop;
        bool is_covered = its.covered > 0.9 * area;
        int kind = regions[r].is_underside || area < largest / 10 ? 0
                   : is_flat_roof                                 ? 1
                   : is_covered                                   ? 2
                                                                  : 3;
        return std::make_pair(kind, area);
    };
    size_t best = 0;
    for (size_t r = 1; r < regions.size(); r++)
        if (rank(r) > rank(best)) best = r;
    return best;
}

// Marks the regions that stand a drop above the main one, or above a larger one.
void mark_raised(const Faces &floors, const FaceTree &tree, Regions &regions) {
    const double reach = 1; // m: more than a parapet is thick
    for (size_t f = 0; f < floors.size(); f++) {
        Region &own = regions.all[regions.of_face[f]];
        for (Point corner : floors[f].corners) {
            if (own.is_main || own.is_cut_off || own.is_underside) break;
            Box below =
                Box{corner, corner}.grown(reach).between_heights(-INFINITY, corner.height - drop);
            own.is_cut_off = tree.any_near(below, [&](uint32_t other) {
                const Region &its = regions.all[regions.of_face[other]];
                if (its.is_underside || (!its.is_main && its.area <= own.area)) return false;
                Polygon part = part_within(floors[other].corners, below);
                return !part.empty() && box_of(part).high.height < below.high.height;
            });
        }
    }
}

} // namespace

Regions find_regions(const Faces &level, const Faces &floors, double max_step) {
    Regions regions;
    FaceTree tree(floors);
    connect(floors, tree, max_step, regions);
    std::vector<Situation> situations = situations_of(level, floors, regions);
    for (size_t r = 0; r < regions.all.size(); r++) {
        Region &region = regions.all[r];
        double hidden = std::max(situations[r].covered, situations[r].over);
        region.is_underside = region.is_downward && hidden > region.area / 2;
    }
    Region &main = regions.all[choose_main(regions.all, situations)];
    main.is_main = true;
    for (size_t r = 0; r < regions.all.size(); r++) {
        Region &region = regions.all[r];
        region.is_underside &= !region.is_main;
        region.passes_over = situations[r].over > 0;
        region.is_bare_ceiling = region.is_underside && situations[r].covered < region.area / 2;
        region.is_cut_off = !region.is_main && (situations[r].covered > 0.9 * region.area ||
                                                region.area < main.area / 10);
    }
    mark_raised(floors, tree, regions);
    return regions;
}

} // namespace drove_bake
