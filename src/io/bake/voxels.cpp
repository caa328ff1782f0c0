// Bakes one slab of a tile with Recast. Its axes are x, the height and y, from the tile's corner.
#include "io/bake/stages.h"

#include <memory>
#include <new>
#include <recastnavigation/Recast.h>
#include <string_view>

namespace drove_bake {
namespace {

// Where voxels merge, the higher number wins.
constexpr unsigned char upward_area = RC_WALKABLE_AREA;
constexpr unsigned char downward_area = RC_WALKABLE_AREA - 1;

// A region of Recast's that winds up a stair gets wrong heights along its sides. So each band of
// height is an area of its own. The number stays odd for floors that face up.
unsigned char in_band(unsigned char area, int voxels_up) {
    const int band = 16; // voxels
    return static_cast<unsigned char>(area - 2 * (voxels_up / band % 30));
}

template <typename T>
std::unique_ptr<T, void (*)(T *)> make_owner(T *pointer, void (*release)(T *)) {
    if (!pointer) throw std::bad_alloc();
    return {pointer, release};
}

// Recast tells of some faults only in its log, and goes on without the floor in question.
class Log : public rcContext {
  public:
    Log() { enableTimer(false); }
    bool has_lost_floor = false;

  protected:
    void doLog(rcLogCategory category, const char *message, int length) override {
        std::string_view text(message, static_cast<size_t>(length));
        has_lost_floor |= category == RC_LOG_ERROR && text.find("too many layers") != text.npos;
    }
};

struct Soup {
    std::vector<float> vertices;
    std::vector<unsigned char> areas;
};

Soup soup_of(const Slab &slab) {
    Soup soup;
    for (const Face &face : slab.faces) {
        for (Point p : face.corners)
            for (double value : {p.x - slab.box.low.x, p.height, p.y - slab.box.low.y})
                soup.vertices.push_back(static_cast<float>(value));
        soup.areas.push_back(face.facing == Facing::up     ? upward_area
                             : face.facing == Facing::down ? downward_area
                                                           : RC_NULL_AREA);
    }
    return soup;
}

rcConfig config_for(const Box &box, const Settings &settings) {
    rcConfig config{};
    config.width = config.height = tile_cells + 2 * settings.border_cells();
    config.cs = static_cast<float>(settings.cell);
    config.ch = static_cast<float>(settings.voxel_height());
    // The same voxel heights in every tile, so that a floor has the same height on both sides of a
    // border.
    config.bmin[1] = static_cast<float>(std::floor(box.low.height / config.ch - 1) * config.ch);
    config.bmax[1] = static_cast<float>(box.high.height + settings.clearance());
    config.bmax[0] = config.bmax[2] = static_cast<float>(config.width) * config.cs;
    // A floor is rounded up, and what is over it down. Recast asks for more than this.
    config.walkableHeight =
        std::max(3, static_cast<int>(std::ceil(settings.clearance() / config.ch)) - 3);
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

// Only risers need the whole border, and each later stage takes time for every floor that it has.
void drop_outer_border(rcHeightfield &solid, int border) {
    const int kept = 5; // cells
    for (int y = 0; y < solid.height; y++)
        for (int x = 0; x < solid.width; x++)
            if (std::min({x, y, solid.width - 1 - x, solid.height - 1 - y}) < border - kept)
                solid.spans[x + y * solid.width] = nullptr;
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
    drop_outer_border(*solid, settings.border_cells());
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    if (!rcGetHeightFieldSpanCount(&context, *solid)) return false;
    if (!rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                   floor))
        throw std::bad_alloc();
    return true;
}

// How many steps there are in the next two cells of that direction.
int steps_beside(const rcCompactHeightfield &floor, int cell, unsigned span, int direction) {
    int steps = 0;
    for (int n = 0; n < 2; n++) {
        const int layer = rcGetCon(floor.spans[span], direction);
        if (layer == RC_NOT_CONNECTED) break;
        const int height = floor.spans[span].y;
        cell += rcGetDirOffsetX(direction) + rcGetDirOffsetY(direction) * floor.width;
        span = floor.cells[cell].index + static_cast<unsigned>(layer);
        steps += 2 * std::abs(floor.spans[span].y - height) > floor.walkableClimb;
    }
    return steps;
}

struct Span {
    int cell;
    unsigned index;
};

struct Survey {
    std::vector<Span> by_steps; // those with a step to a neighbour
    std::vector<Span> at_edges; // those that lack a neighbour, or are no floor
};

template <typename Visit>
void for_neighbours(const rcCompactHeightfield &floor, Span span, Visit visit) {
    const std::array<int, 4> offsets{-1, floor.width, 1, -floor.width};
    for (size_t direction = 0; direction < offsets.size(); direction++) {
        const int layer = rcGetCon(floor.spans[span.index], static_cast<int>(direction));
        const int cell = span.cell + offsets[direction];
        if (layer != RC_NOT_CONNECTED)
            visit(Span{cell, floor.cells[cell].index + static_cast<unsigned>(layer)});
    }
}

// Most of a tile is open floor, which this one look clears.
Survey survey_of(const rcCompactHeightfield &floor) {
    Survey survey;
    for (int cell = 0; cell < floor.width * floor.height; cell++) {
        const rcCompactCell column = floor.cells[cell];
        for (unsigned s = column.index; s - column.index < column.count; s++) {
            int floors = 0;
            int rise = 0;
            for_neighbours(floor, {cell, s}, [&](Span other) {
                floors += floor.areas[other.index] != RC_NULL_AREA;
                rise = std::max(rise, std::abs(floor.spans[other.index].y - floor.spans[s].y));
            });
            if (2 * rise > floor.walkableClimb) survey.by_steps.push_back({cell, s});
            if (floors < 4) survey.at_edges.push_back({cell, s});
        }
    }
    return survey;
}

// Near the axis of a spiral stair no foot fits a tread, and Recast cannot tell one from the next.
bool is_narrow_tread(const rcCompactHeightfield &floor, Span span) {
    for (int axis = 0; axis < 2; axis++)
        if (steps_beside(floor, span.cell, span.index, axis) +
                steps_beside(floor, span.cell, span.index, axis + 2) >=
            3)
            return true;
    return false;
}

// One cell is worn off so that the outlines on either side of a thin wall cannot cross when they
// are simplified. spread_to_walls gives it back. rcErodeWalkableArea would take a third of the
// bake.
void wear_off_edges(rcCompactHeightfield &floor) {
    const Survey survey = survey_of(floor);
    auto drop = [&](Span span) { floor.areas[span.index] = RC_NULL_AREA; };
    for (Span span : survey.by_steps) {
        if (!is_narrow_tread(floor, span)) continue;
        drop(span);
        for_neighbours(floor, span, drop);
    }
    std::for_each(survey.at_edges.begin(), survey.at_edges.end(), drop);
}

// rcBuildRegionsMonotone has room for only so many runs of floor in a row, and does not check.
bool has_too_many_runs(const rcCompactHeightfield &floor, int border) {
    for (int y = border; y < floor.height - border; y++) {
        int runs = 0;
        for (int x = border; x < floor.width - border; x++) {
            const rcCompactCell *cell = floor.cells + x + static_cast<ptrdiff_t>(y) * floor.width;
            for (unsigned s = cell->index; s - cell->index < cell->count; s++) {
                int left = rcGetCon(floor.spans[s], 0);
                runs += floor.areas[s] != RC_NULL_AREA &&
                        (x == border || left == RC_NOT_CONNECTED ||
                         floor.areas[cell[-1].index + left] != floor.areas[s]);
            }
        }
        if (runs >= floor.width) return true;
    }
    return false;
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
            add_polygon(floors, corners, mesh.areas[m] % 2 ? Facing::up : Facing::down);
        }
    }
}

} // namespace

bool bake_slab(const Slab &slab, const Settings &settings, Faces &floors) {
    const int min_region = 64;       // cells
    const float outline_error = 0.9; // cells
    const float sample_spacing = 6;  // cells
    Log context;
    rcConfig config = config_for(slab.box, settings);
    auto floor = make_owner(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!find_floor(context, config, settings, soup_of(slab), *floor)) return true;
    for (int s = 0; s < floor->spanCount; s++) {
        double height = config.bmin[1] + static_cast<float>(floor->spans[s].y) * config.ch;
        if (height < settings.water || height > slab.box.high.height + 2 * config.ch)
            floor->areas[s] = RC_NULL_AREA;
        else if (floor->areas[s] != RC_NULL_AREA)
            floor->areas[s] = in_band(floor->areas[s], floor->spans[s].y);
    }
    wear_off_edges(*floor);
    if (context.has_lost_floor || has_too_many_runs(*floor, settings.border_cells())) return false;
    require(rcBuildRegionsMonotone(&context, *floor, settings.border_cells(), min_region,
                                   tile_cells * tile_cells));
    auto contours = make_owner(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context, *floor, outline_error, 0, *contours,
                            RC_CONTOUR_TESS_WALL_EDGES | RC_CONTOUR_TESS_AREA_EDGES));
    if (!contours->nconts) return true;
    auto mesh = make_owner(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = make_owner(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMesh(&context, *contours, 6, *mesh));
    require(rcBuildPolyMeshDetail(&context, *mesh, *floor, sample_spacing * config.cs, config.ch,
                                  *detail));
    // Recast rounds up by a layer, and then adds one.
    append_faces(*mesh, *detail, {slab.box.low.x, slab.box.low.y, -2.0 * config.ch}, floors);
    return true;
}

} // namespace drove_bake
