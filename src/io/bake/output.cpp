// Gives the host the floors that are worth keeping.
#include "io/bake/stages.h"

#include <new>

namespace drove_bake {
namespace {

void count_in(FloorShare &share, const Corners &corners) {
    Point middle = middle_of(corners);
    double area = area_of(corners);
    if (area > share.largest) share = {share.area, middle.x, middle.y, middle.height, area};
    share.area += area;
}

void emit(const Face &face, const Level &level) {
    const auto &[a, b, c] = face.corners;
    const double corners[3][3] = {{a.x, a.y, a.height}, {b.x, b.y, b.height}, {c.x, c.y, c.height}};
    if (!level.emit(level.context, corners)) throw std::bad_alloc();
}

} // namespace

void emit_floors(const Faces &floors, const Regions &regions, const Level &level,
                 BakeResult &result) {
    for (size_t f = 0; f < floors.size(); f++) {
        const Region &region = regions.all[regions.of_face[f]];
        if (region.is_bare_ceiling) count_in(result.downward, floors[f].corners);
        if (!region.is_underside && !region.is_cut_off) emit(floors[f], level);
    }
    for (size_t f = 0; f < floors.size(); f++) {
        const Region &region = regions.all[regions.of_face[f]];
        if (region.is_underside || !region.is_cut_off) continue;
        emit(floors[f], level);
        result.cut_off_triangles++;
    }
}

} // namespace drove_bake
