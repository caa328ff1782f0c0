// Bakes one tile with Recast. Its axes are x, the height and y, from the tile's corner.
#include "io/bake/stages.h"

#include <memory>
#include <new>
#include <recastnavigation/Recast.h>

namespace drove_bake {
namespace {

// Where voxels merge, the higher number wins.
constexpr unsigned char upward_area = RC_WALKABLE_AREA;
constexpr unsigned char downward_area = RC_WALKABLE_AREA - 1;

void require(bool worked) {
    if (!worked) throw Failure{"a part of it is too intricate for Recast"};
}

template <typename T>
std::unique_ptr<T, void (*)(T *)> make_owner(T *pointer, void (*release)(T *)) {
    if (!pointer) throw std::bad_alloc();
    return {pointer, release};
}

struct Soup {
    std::vector<float> vertices;
    std::vector<unsigned char> areas;
    Box box;
};

// Clipped first, since a float cannot place a long triangle's side within a voxel.
Soup soup_of(const Faces &level, const Tile &tile, const Box &reach) {
    Soup soup;
    for (uint32_t f : tile.faces) {
        Polygon part = part_within(level[f].corners, reach);
        for (size_t c = 2; c < part.size(); c++) {
            for (Point p : {part[0], part[c - 1], part[c]}) {
                soup.box.include(p);
                for (double value : {p.x - reach.low.x, p.height, p.y - reach.low.y})
                    soup.vertices.push_back(static_cast<float>(value));
            }
            soup.areas.push_back(level[f].facing == Facing::up     ? upward_area
                                 : level[f].facing == Facing::down ? downward_area
                                                                   : RC_NULL_AREA);
        }
    }
    return soup;
}

rcConfig config_for(const Box &box, const Settings &settings) {
    const double max_layers = 8000;
    rcConfig config{};
    config.width = config.height = tile_cells + 2 * settings.border_cells();
    config.cs = static_cast<float>(settings.cell);
    config.ch = static_cast<float>(std::max(
        settings.cell / 2, (box.high.height + settings.clearance() - box.low.height) / max_layers));
    // The same layers in every tile, so that a floor has the same height on both sides of a seam.
    config.bmin[1] = static_cast<float>(std::floor(box.low.height / config.ch - 1) * config.ch);
    config.bmax[1] = static_cast<float>(box.high.height + settings.clearance());
    config.bmax[0] = config.bmax[2] = static_cast<float>(config.width) * config.cs;
    config.walkableHeight =
        std::max(3, static_cast<int>(std::ceil(settings.clearance() / config.ch)) - 1);
    config.walkableClimb = static_cast<int>(std::ceil(settings.climb / config.ch));
    return config;
}

// The top of the first floor along a row or a column, if only steep ground near that height lies
// between. Otherwise -1.
int floor_beyond(const rcHeightfield &solid, int x, int y, std::array<int, 2> way, int top,
                 int climb, int &cells_left) {
    while (cells_left-- >= 0) {
        x += way[0];
        y += way[1];
        if (x < 0 || y < 0 || x >= solid.width || y >= solid.height) break;
        const rcSpan *span = solid.spans[x + y * solid.width];
        while (span && std::abs(static_cast<int>(span->smax) - top) > climb) span = span->next;
        if (!span) break;
        if (span->area != RC_NULL_AREA) return static_cast<int>(span->smax);
    }
    return -1;
}

// Recast steps only from one cell to the next, so it takes a step whose face slopes for a wall.
void walk_over_sloping_risers(rcHeightfield &solid, int climb, int widest) {
    std::vector<rcSpan *> risers;
    for (int cell = 0; cell < solid.width * solid.height; cell++) {
        for (rcSpan *span = solid.spans[cell]; span; span = span->next) {
            for (int along_x = 0; span->area == RC_NULL_AREA && along_x < 2; along_x++) {
                int cells_left = widest;
                auto beyond = [&](int sign) {
                    return floor_beyond(solid, cell % solid.width, cell / solid.width,
                                        {sign * along_x, sign * (1 - along_x)},
                                        static_cast<int>(span->smax), climb, cells_left);
                };
                int one = beyond(1);
                int other = one < 0 ? -1 : beyond(-1);
                if (other >= 0 && std::abs(one - other) <= climb) risers.push_back(span);
            }
        }
    }
    for (rcSpan *span : risers) span->area = upward_area;
}

bool find_floor(rcContext &context, const rcConfig &config, const Settings &settings,
                const Soup &soup, rcCompactHeightfield &floor) {
    auto solid = make_owner(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                             config.bmax, config.cs, config.ch) ||
        !rcRasterizeTriangles(&context, soup.vertices.data(), soup.areas.data(),
                              static_cast<int>(soup.areas.size()), *solid, config.walkableClimb))
        throw std::bad_alloc();
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    walk_over_sloping_risers(*solid, config.walkableClimb, settings.riser_cells());
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    if (!rcGetHeightFieldSpanCount(&context, *solid)) return false;
    if (!rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                   floor))
        throw std::bad_alloc();
    return true;
}

void append_faces(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, Point offset,
                  Faces &floors) {
    for (size_t m = 0; m < static_cast<size_t>(detail.nmeshes); m++) {
        const unsigned *ranges = detail.meshes + 4 * m;
        for (size_t t = ranges[2]; t < ranges[2] + ranges[3]; t++) {
            Polygon corners;
            for (size_t c = 0; c < 3; c++) {
                const float *p = detail.verts + 3 * (size_t{ranges[0]} + detail.tris[4 * t + c]);
                corners.push_back({p[0] + offset.x, p[2] + offset.y, p[1] + offset.height});
            }
            add_polygon(floors, corners, mesh.areas[m] == upward_area ? Facing::up : Facing::down);
        }
    }
}

} // namespace

double bake_tile(const Faces &level, const Tile &tile, const Settings &settings, Faces &floors) {
    const int min_region = 64;       // cells
    const float outline_error = 0.9; // cells
    const float sample_spacing = 6;  // cells
    Box reach = tile.box.grown(settings.border_cells() * settings.cell);
    Soup soup = soup_of(level, tile, reach);
    if (soup.areas.empty()) return 0;
    rcContext context(false);
    rcConfig config = config_for(soup.box, settings);
    auto floor = make_owner(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!find_floor(context, config, settings, soup, *floor)) return 0;
    for (int s = 0; s < floor->spanCount; s++)
        if (config.bmin[1] + static_cast<float>(floor->spans[s].y) * config.ch < settings.water)
            floor->areas[s] = RC_NULL_AREA;
    // Bodies keep their own distance from the edge. One cell is worn off only so that the outlines
    // on either side of a thin wall cannot cross when they are simplified.
    require(rcErodeWalkableArea(&context, 1, *floor));
    require(rcBuildRegionsMonotone(&context, *floor, settings.border_cells(), min_region,
                                   tile_cells * tile_cells));
    auto contours = make_owner(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context, *floor, outline_error, 0, *contours));
    if (!contours->nconts) return 0;
    auto mesh = make_owner(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = make_owner(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMesh(&context, *contours, 6, *mesh));
    require(rcBuildPolyMeshDetail(&context, *mesh, *floor, sample_spacing * config.cs, config.ch,
                                  *detail));
    // Recast rounds up by a layer, and then adds one.
    append_faces(*mesh, *detail, {reach.low.x, reach.low.y, -2.0 * config.ch}, floors);
    return config.ch;
}

} // namespace drove_bake
