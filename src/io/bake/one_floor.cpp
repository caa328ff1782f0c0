// A ground has one floor at each place. This chooses it, and drops the islands that are small.
#include "io/bake/stages.h"

#include <new>

namespace bake {
namespace {

// The main region, then the larger, and within a region the lower.
bool hides(const Faces &floors, const Regions &regions, size_t face, size_t other) {
    const Region &own = regions.all[regions.of_face[face]];
    const Region &its = regions.all[regions.of_face[other]];
    if (own.is_underside) return false;
    if (own.is_main != its.is_main) return own.is_main;
    if (own.area != its.area) return own.area > its.area;
    const Corners &corners = floors[other].corners;
    Point shared = middle_of(part_within({corners.begin(), corners.end()}, floors[face].corners));
    return height_on(floors[face].corners, shared) < shared.height;
}

std::vector<Polygon> without(const std::vector<Polygon> &parts, const Corners &hole) {
    std::vector<Polygon> left;
    for (Polygon rest : parts) {
        if (area_of(part_within(rest, hole)) <= tiny_area) {
            left.push_back(rest);
            continue;
        }
        for (size_t c = 0; c < 3; c++) {
            auto inward = [&](Point p) { return side_of(hole[c], hole[(c + 1) % 3], p); };
            Polygon outside = rest;
            clip(outside, [&](Point p) { return -inward(p); });
            clip(rest, inward);
            if (area_of(outside) > tiny_area) left.push_back(outside);
        }
    }
    return left;
}

void count_in(FloorShare &share, const Corners &corners, double area) {
    Point middle = middle_of(corners);
    if (area > share.largest) share = {share.area, middle.x, middle.y, middle.height, area};
    share.area += area;
}

void emit(const Face &face, const Region &region, const Level &level, BakeResult &result) {
    count_in(result.kept, face.corners, area_of(face.corners));
    result.cut_off_triangles += region.is_cut_off;
    const auto &[a, b, c] = face.corners;
    const double corners[3][3] = {{a.x, a.y, a.height}, {b.x, b.y, b.height}, {c.x, c.y, c.height}};
    if (!level.emit(level.context, corners)) throw std::bad_alloc();
}

} // namespace

void emit_one_floor(const Faces &floors, const Regions &regions, const Level &level,
                    BakeResult &result) {
    Faces shown;
    std::vector<uint32_t> region_of;
    std::vector<double> areas(regions.all.size());
    for (size_t f = 0; f < floors.size(); f++) {
        const Corners &corners = floors[f].corners;
        uint32_t region = regions.of_face[f];
        if (regions.all[region].is_bare_ceiling)
            count_in(result.downward, corners, area_of(corners));
        if (regions.all[region].is_underside) continue;
        std::vector<Polygon> parts{{corners.begin(), corners.end()}};
        for (uint32_t other : regions.stacked_with[f])
            if (hides(floors, regions, other, f)) parts = without(parts, floors[other].corners);
        double area = 0;
        for (const Polygon &part : parts) {
            add_polygon(shown, part, floors[f].facing);
            area += area_of(part);
        }
        region_of.resize(shown.size(), region);
        areas[region] += area;
        count_in(result.stacked, corners, area_of(corners) - area);
    }
    double smallest_kept = level.is_baked ? 0 : *std::max_element(areas.begin(), areas.end()) / 10;
    for (bool cut_off : {false, true}) {
        for (size_t f = 0; f < shown.size(); f++) {
            const Region &region = regions.all[region_of[f]];
            if (region.is_cut_off != cut_off) continue;
            if (region.is_main || areas[region_of[f]] >= smallest_kept)
                emit(shown[f], region, level, result);
            else
                count_in(result.isolated, shown[f].corners, area_of(shown[f].corners));
        }
    }
}

} // namespace bake
