#include "io/terrain/bake.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <recastnavigation/Recast.h>
#include <vector>

namespace {

struct Failure {
    const char *cause;
};

void need(bool worked, const char *cause) {
    if (!worked) throw Failure{cause};
}

template <typename Thing>
std::unique_ptr<Thing, void (*)(Thing *)> own(Thing *thing, void (*release)(Thing *)) {
    if (!thing) throw std::bad_alloc();
    return {thing, release};
}

rcConfig settings_for(const Level &level) {
    const float finest = 0.15f; // m
    const float most_cells_across = 2000;
    const float most_layers = 8000;
    const float sheep_height = 1; // m
    rcConfig config{};
    // Of the vertices in use, since a stray one would coarsen every cell.
    for (size_t corner = 0; corner < 3 * static_cast<size_t>(level.triangle_count); corner++) {
        const float *vertex = level.vertices + 3 * static_cast<size_t>(level.triangles[corner]);
        (corner ? rcVmin : rcVcopy)(config.bmin, vertex);
        (corner ? rcVmax : rcVcopy)(config.bmax, vertex);
    }
    config.bmax[1] += sheep_height;
    config.cs = std::max({finest, (config.bmax[0] - config.bmin[0]) / most_cells_across,
                          (config.bmax[2] - config.bmin[2]) / most_cells_across});
    config.ch = std::max(config.cs / 4, (config.bmax[1] - config.bmin[1]) / most_layers);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    config.walkableHeight = std::max(3, static_cast<int>(std::ceil(sheep_height / config.ch)));
    // A walkable slope must not count as a step, from one side of a cell to the other.
    float climb = std::max(level.max_step, 2 * config.cs * std::min(level.gradient, 4.0f));
    config.walkableClimb = static_cast<int>(std::ceil(climb / config.ch));
    return config;
}

struct Place {
    int x, z, span;
};

template <typename Visit> void for_each_span(const rcCompactHeightfield &field, Visit visit) {
    for (int z = 0; z < field.height; z++) {
        for (int x = 0; x < field.width; x++) {
            const rcCompactCell &cell = field.cells[x + z * field.width];
            for (int span = cell.index; span < static_cast<int>(cell.index + cell.count); span++)
                if (field.areas[span] != RC_NULL_AREA) visit(Place{x, z, span});
        }
    }
}

// Labels the spans that connect to `start`, and returns how many there are.
size_t flood(const rcCompactHeightfield &field, Place start, int label, std::vector<int> &labels) {
    std::vector<Place> open{start};
    labels[start.span] = label;
    size_t size = 0;
    for (; !open.empty(); size++) {
        Place place = open.back();
        open.pop_back();
        for (int way = 0; way < 4; way++) {
            int layer = rcGetCon(field.spans[place.span], way);
            if (layer == RC_NOT_CONNECTED) continue;
            Place next{place.x + rcGetDirOffsetX(way), place.z + rcGetDirOffsetY(way), 0};
            next.span = static_cast<int>(field.cells[next.x + next.z * field.width].index) + layer;
            if (field.areas[next.span] == RC_NULL_AREA || labels[next.span] >= 0) continue;
            labels[next.span] = label;
            open.push_back(next);
        }
    }
    return size;
}

// Of the floors in each column, marks the one of the largest region, and the lowest among equals.
std::vector<bool> choose_floors(const rcCompactHeightfield &field, const std::vector<int> &labels,
                                const std::vector<size_t> &sizes) {
    std::vector<bool> chosen(field.spanCount);
    Place best{-1, -1, 0};
    for_each_span(field, [&](Place place) {
        bool same_column = best.x == place.x && best.z == place.z;
        if (same_column && sizes[labels[place.span]] <= sizes[labels[best.span]]) return;
        if (same_column) chosen[best.span] = false;
        best = place;
        chosen[place.span] = true;
    });
    return chosen;
}

// Then drops the islands that are small or mostly hidden: roofs, and the insides of solids.
void keep_one_floor(rcCompactHeightfield &field, float water, Baked &baked) {
    for_each_span(field, [&](Place place) {
        if (field.bmin[1] + static_cast<float>(field.spans[place.span].y) * field.ch < water)
            field.areas[place.span] = RC_NULL_AREA;
    });
    std::vector<int> labels(field.spanCount, -1);
    std::vector<size_t> sizes{0};
    for_each_span(field, [&](Place place) {
        if (labels[place.span] < 0)
            sizes.push_back(flood(field, place, static_cast<int>(sizes.size()), labels));
    });
    size_t smallest_kept = *std::max_element(sizes.begin(), sizes.end()) / 10;
    std::vector<bool> chosen = choose_floors(field, labels, sizes);
    std::vector<size_t> left(sizes.size());
    for_each_span(field, [&](Place place) { left[labels[place.span]] += chosen[place.span]; });
    for_each_span(field, [&](Place place) {
        bool apart = left[labels[place.span]] < smallest_kept;
        bool stacked = !chosen[place.span];
        (stacked ? baked.stacked : apart ? baked.apart : baked.kept) += field.cs * field.cs;
        if (apart || stacked) field.areas[place.span] = RC_NULL_AREA;
    });
}

// Recast gives a polygon at most 127 height samples, so a large one would flatten hills.
void cut_into_squares(rcCompactHeightfield &field) {
    const int side = 32; // cells
    for_each_span(field, [&](Place place) {
        field.areas[place.span] =
            static_cast<unsigned char>(1 + place.x / side % 2 + place.z / side % 2 * 2);
    });
}

void find_floor(rcContext &context, const rcConfig &config, const Level &level,
                rcCompactHeightfield &floor) {
    auto solid = own(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(level.triangle_count);
    for (int t = 0; t < level.triangle_count; t++)
        areas[t] = level.walkable[t] ? RC_WALKABLE_AREA : RC_NULL_AREA;
    if (!rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                             config.bmax, config.cs, config.ch) ||
        !rcRasterizeTriangles(&context, level.vertices, level.vertex_count, level.triangles,
                              areas.data(), level.triangle_count, *solid, config.walkableClimb))
        throw std::bad_alloc();
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    int spans = rcGetHeightFieldSpanCount(&context, *solid);
    const int max_spans = 1 << 24; // a compact cell's index has 24 bits
    need(spans > 0, "nothing in it is flat enough to walk on");
    need(spans < max_spans, "it has too many floors for its size");
    if (!rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                   floor))
        throw std::bad_alloc();
}

void emit_triangles(const rcPolyMeshDetail &detail, float raised_by, const Level &level) {
    for (const unsigned *mesh = detail.meshes;
         mesh < detail.meshes + 4 * static_cast<size_t>(detail.nmeshes); mesh += 4) {
        for (size_t t = mesh[2]; t < mesh[2] + mesh[3]; t++) {
            float corners[3][3];
            for (size_t c = 0; c < 3; c++) {
                rcVcopy(corners[c],
                        &detail.verts[3 * static_cast<size_t>(mesh[0] + detail.tris[4 * t + c])]);
                corners[c][1] -= raised_by;
            }
            if (!level.emit(level.context, corners)) throw std::bad_alloc();
        }
    }
}

void bake(const Level &level, Baked &baked) {
    const char *too_intricate = "it is too large or intricate for Recast to bake in one piece";
    rcContext context(false);
    rcConfig config = settings_for(level);
    need(config.width > 0 && config.height > 0,
         "it has no area when seen from above; is another axis up?");
    baked.climb = static_cast<float>(config.walkableClimb) * config.ch;
    baked.max_step = baked.climb + 2 * config.ch;
    auto floor = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_floor(context, config, level, *floor);
    keep_one_floor(*floor, level.water, baked);
    // Bodies keep their own distance from the edge. One cell is worn off only so that the outlines
    // on either side of a cliff cannot cross when they are simplified.
    need(rcErodeWalkableArea(&context, 1, *floor), too_intricate);
    cut_into_squares(*floor);
    need(rcBuildDistanceField(&context, *floor) && rcBuildRegions(&context, *floor, 0, 64, 400),
         too_intricate);
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    need(rcBuildContours(&context, *floor, 0.9f, 40, *contours), too_intricate);
    need(contours->nconts > 0, "nothing in it is dry, wide and flat enough to walk on");
    auto mesh = own(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    need(rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
             rcBuildPolyMeshDetail(&context, *mesh, *floor, 6 * config.cs, config.ch, *detail),
         too_intricate);
    emit_triangles(*detail, 2 * config.ch, level); // Recast rounds up by a layer, and then adds one
}

} // namespace

Baked drove_bake(const Level *level) {
    Baked baked{};
    try {
        bake(*level, baked);
    } catch (const Failure &failure) {
        baked.failure = failure.cause;
    } catch (const std::bad_alloc &) {
        baked.failure = "there is not enough memory";
    }
    return baked;
}
