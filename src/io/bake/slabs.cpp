// Cuts a tall tile into slabs. Recast holds only so many floors over one another, and its time
// grows with the square of their number.
#include "io/bake/stages.h"

namespace drove_bake {
namespace {

// m. A slab is baked this far past a cut, so that a stair does not end there as if at a wall.
constexpr double margin = 1;
// m. What is kept goes this far past it, since the two sides round a stair's height differently.
constexpr double overlap = 0.15;

bool is_floor(const Face &face) { return face.facing != Facing::too_steep; }

bool reaches(const Face &face, double bottom, double top) {
    Box box = box_of(face.corners);
    return box.high.height >= bottom && box.low.height <= top;
}

// Near the middle, where there is the least floor to be baked twice.
double choose_cut(const Faces &faces, double bottom, double top) {
    const int candidates = 16;
    double best = 0;
    double least = INFINITY;
    for (int c = 0; c < candidates; c++) {
        double height = bottom + (top - bottom) * (0.3 + 0.4 * c / (candidates - 1));
        double area = 0;
        for (const Face &face : faces)
            if (is_floor(face) && reaches(face, height - 2 * overlap, height + 2 * overlap))
                area += area_of(face.corners);
        if (area < least) best = height;
        least = std::min(least, area);
    }
    return best;
}

// What is needed for the floors between the heights of `kept`. It is empty if there are none.
Slab slab_of(const Faces &faces, const Box &kept, const Settings &settings) {
    double bottom = kept.low.height - margin;
    double top = kept.high.height + margin;
    Box floors;
    for (const Face &face : faces)
        if (is_floor(face) && reaches(face, bottom, top))
            for (Point corner : face.corners) floors.include(corner);
    // The top of a kerb is floor too, however steep it is.
    Slab slab{kept.between_heights(std::max(bottom, floors.low.height - margin),
                                   std::min(top, floors.high.height + margin + settings.climb)),
              {}};
    for (const Face &face : faces)
        if (reaches(face, slab.box.low.height, slab.box.high.height + settings.clearance()))
            slab.faces.push_back(face);
    return slab;
}

void bake_between(const Faces &faces, const Box &kept, const Settings &settings, Faces &floors) {
    const double tallest = 16; // m
    const double thinnest = 0.5;
    Slab slab = slab_of(faces, kept, settings);
    if (slab.faces.empty()) return;
    double bottom = std::max(kept.low.height, slab.box.low.height);
    double top = std::min(kept.high.height, slab.box.high.height);
    Faces baked;
    if (top - bottom > tallest + 2 * settings.climb || !bake_slab(slab, settings, baked)) {
        require(top - bottom > thinnest);
        double cut = choose_cut(slab.faces, bottom, top);
        bake_between(slab.faces, kept.between_heights(kept.low.height, cut), settings, floors);
        bake_between(slab.faces, kept.between_heights(cut, kept.high.height), settings, floors);
    }
    spread_to_walls(slab, settings, baked);
    for (const Face &face : baked) {
        Polygon part(face.corners.begin(), face.corners.end());
        clip(part, [&](Point p) { return p.height - (kept.low.height - overlap); });
        clip(part, [&](Point p) { return kept.high.height + overlap - p.height; });
        add_polygon(floors, part, face.facing);
    }
}

} // namespace

void bake_tile(const Faces &level, const Tile &tile, const Settings &settings, Faces &floors) {
    Box reach = tile.box.grown(settings.border_cells() * settings.cell);
    // Clipped first, since a float cannot place a long triangle's side within a voxel.
    Faces faces;
    for (uint32_t f : tile.faces) {
        Polygon part = part_within(level[f].corners, reach);
        for (size_t c = 2; c < part.size(); c++)
            faces.push_back({{part[0], part[c - 1], part[c]}, level[f].facing});
    }
    bake_between(faces, reach.between_heights(-INFINITY, INFINITY), settings, floors);
}

} // namespace drove_bake
