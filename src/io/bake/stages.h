// The stages of a bake, in order. Each throws a Failure or std::bad_alloc.
#ifndef DROVE_IO_BAKE_STAGES_H
#define DROVE_IO_BAKE_STAGES_H

#include "io/bake/bake.h"
#include "io/bake/faces.h"

namespace drove_bake {

constexpr int tile_cells = 64; // along a side of a tile that Recast bakes

// m: the floors on either side of a wall with no thickness must stay more than a crack apart.
constexpr double wall_margin = 0.8 * crack;

struct Settings {
    double cell, climb, water, headroom; // m

    // Floors that are within a step of one another cannot be told apart.
    double clearance() const { return std::max(headroom, 1.25 * climb + 0.2); }
    double voxel_height() const { return cell / 2; }
    double highest_step() const { return climb + 3 * voxel_height(); } // as voxels may round it
    // A steep strip this wide may be the sloping face of a step.
    int riser_cells() const {
        return static_cast<int>(std::ceil(std::min(1.5 * climb, 0.75) / cell));
    }
    // Round a tile, so that it agrees with its neighbours.
    int border_cells() const { return 3 + riser_cells(); }
};

struct Tile {
    Box box;
    std::vector<uint32_t> faces; // those that reach it or its border
    bool has_crack = false;      // that only voxels would close
};

struct Tiling {
    Faces open_floor;        // copied from the level, where nothing is in the way
    std::vector<Tile> tiles; // the rest
};

// tiles.cpp. False if it would take more than `max_tiles`.
bool cut_into_tiles(const Faces &level, const Settings &settings, size_t max_tiles, Tiling &tiling);

// footprints.cpp. Appends the tile's floors. False, with none, if it needs voxels.
bool bake_by_footprints(const Faces &level, const Tile &tile, const Settings &settings,
                        Faces &floors);

// slabs.cpp. Appends the tile's floors.
void bake_tile(const Faces &level, const Tile &tile, const Settings &settings, Faces &floors);

// The floors of a tile between two heights, with what stands on them and hangs over them.
struct Slab {
    Box box; // with the tile's border
    Faces faces;
};

// voxels.cpp. Appends the slab's floors. False if there are more than Recast can take at once.
bool bake_slab(const Slab &slab, const Settings &settings, Faces &floors);

// outlines.cpp. For what bake_slab gave.
void spread_to_walls(const Slab &slab, const Settings &settings, Faces &floors);

inline void require(bool worked) {
    if (!worked) throw Failure{"a part of it is too intricate for Recast"};
}

// regions.cpp. A region is floor that can be walked from end to end.
struct Region {
    double area = 0;              // m^2
    bool is_downward = true;      // all of it
    bool is_underside = false;    // or a ceiling: no floor at all
    bool is_bare_ceiling = false; // with nothing over it, so it may be meant as a floor
    bool is_cut_off = false;      // a roof, a small island, or the inside of something closed
    bool is_main = false;
    bool passes_over = false; // some other floor
};

struct Regions {
    std::vector<uint32_t> of_face;
    std::vector<Region> all;
};

Regions find_regions(const Faces &level, const Faces &floors, double max_step);

// output.cpp. Emits all but the undersides.
void emit_floors(const Faces &floors, const Regions &regions, const Level &level,
                 BakeResult &result);

} // namespace drove_bake

#endif
