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

void require(bool worked, const char *cause) {
    if (!worked) throw Failure{cause};
}

template <typename T>
std::unique_ptr<T, void (*)(T *)> make_owner(T *pointer, void (*release)(T *)) {
    if (!pointer) throw std::bad_alloc();
    return {pointer, release};
}

rcConfig settings_for(const Level &level) {
    const float min_cell_size = 0.15f; // m
    const float max_cells_across = 2000;
    const float max_layers = 8000;
    const float sheep_height = 1; // m
    rcConfig config{};
    // Of the vertices in use, since a stray one would coarsen every cell.
    for (size_t corner = 0; corner < 3 * static_cast<size_t>(level.triangle_count); corner++) {
        const float *vertex = level.vertices + 3 * static_cast<size_t>(level.triangles[corner]);
        (corner ? rcVmin : rcVcopy)(config.bmin, vertex);
        (corner ? rcVmax : rcVcopy)(config.bmax, vertex);
    }
    config.bmax[1] += sheep_height;
    config.cs = std::max({min_cell_size, (config.bmax[0] - config.bmin[0]) / max_cells_across,
                          (config.bmax[2] - config.bmin[2]) / max_cells_across});
    config.ch = std::max(config.cs / 4, (config.bmax[1] - config.bmin[1]) / max_layers);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    config.walkableHeight = std::max(3, static_cast<int>(std::ceil(sheep_height / config.ch)));
    // A walkable slope must not count as a step, from one side of a cell to the other.
    float climb = std::max(level.max_step, 2 * config.cs * std::min(level.gradient, 4.0f));
    config.walkableClimb = static_cast<int>(std::ceil(climb / config.ch));
    return config;
}

struct SpanRef {
    int x, z, span;
};

template <typename Visit> void for_each_span(const rcCompactHeightfield &field, Visit visit) {
    for (int z = 0; z < field.height; z++) {
        for (int x = 0; x < field.width; x++) {
            const rcCompactCell &cell = field.cells[x + z * field.width];
            for (int span = cell.index; span < static_cast<int>(cell.index + cell.count); span++)
                if (field.areas[span] != RC_NULL_AREA) visit(SpanRef{x, z, span});
        }
    }
}

// Labels the spans that connect to `start`, and returns how many there are.
size_t flood_fill(const rcCompactHeightfield &field, SpanRef start, int label,
                  std::vector<int> &labels) {
    std::vector<SpanRef> open{start};
    labels[start.span] = label;
    size_t size = 0;
    for (; !open.empty(); size++) {
        SpanRef ref = open.back();
        open.pop_back();
        for (int direction = 0; direction < 4; direction++) {
            int layer = rcGetCon(field.spans[ref.span], direction);
            if (layer == RC_NOT_CONNECTED) continue;
            SpanRef next{ref.x + rcGetDirOffsetX(direction), ref.z + rcGetDirOffsetY(direction), 0};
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
    SpanRef best{-1, -1, 0};
    for_each_span(field, [&](SpanRef ref) {
        bool same_column = best.x == ref.x && best.z == ref.z;
        if (same_column && sizes[labels[ref.span]] <= sizes[labels[best.span]]) return;
        if (same_column) chosen[best.span] = false;
        best = ref;
        chosen[ref.span] = true;
    });
    return chosen;
}

// Then drops the islands that are small or mostly hidden: roofs, and the insides of solids.
void keep_one_floor(rcCompactHeightfield &field, float water, BakeResult &baked) {
    for_each_span(field, [&](SpanRef ref) {
        if (field.bmin[1] + static_cast<float>(field.spans[ref.span].y) * field.ch < water)
            field.areas[ref.span] = RC_NULL_AREA;
    });
    std::vector<int> labels(field.spanCount, -1);
    std::vector<size_t> sizes{0};
    for_each_span(field, [&](SpanRef ref) {
        if (labels[ref.span] < 0)
            sizes.push_back(flood_fill(field, ref, static_cast<int>(sizes.size()), labels));
    });
    size_t smallest_kept = *std::max_element(sizes.begin(), sizes.end()) / 10;
    std::vector<bool> chosen = choose_floors(field, labels, sizes);
    std::vector<size_t> left(sizes.size());
    for_each_span(field, [&](SpanRef ref) { left[labels[ref.span]] += chosen[ref.span]; });
    for_each_span(field, [&](SpanRef ref) {
        bool isolated = left[labels[ref.span]] < smallest_kept;
        bool stacked = !chosen[ref.span];
        (stacked ? baked.stacked : isolated ? baked.isolated : baked.kept) += field.cs * field.cs;
        if (isolated || stacked) field.areas[ref.span] = RC_NULL_AREA;
    });
}

// Recast gives a polygon at most 127 height samples, so a large one would flatten hills.
void split_into_tiles(rcCompactHeightfield &field) {
    const int side = 32; // cells
    for_each_span(field, [&](SpanRef ref) {
        field.areas[ref.span] =
            static_cast<unsigned char>(1 + ref.x / side % 2 + ref.z / side % 2 * 2);
    });
}

void find_floor(rcContext &context, const rcConfig &config, const Level &level,
                rcCompactHeightfield &floor) {
    auto solid = make_owner(rcAllocHeightfield(), rcFreeHeightField);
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
    require(spans > 0, "nothing in it is flat enough to walk on");
    require(spans < max_spans, "it has too many floors for its size");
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

void bake(const Level &level, BakeResult &baked) {
    const char *too_complex = "it is too large or intricate for Recast to bake in one piece";
    rcContext context(false);
    rcConfig config = settings_for(level);
    require(config.width > 0 && config.height > 0,
            "it has no area when seen from above; is another axis up?");
    baked.climb = static_cast<float>(config.walkableClimb) * config.ch;
    baked.max_step = baked.climb + 2 * config.ch;
    auto floor = make_owner(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_floor(context, config, level, *floor);
    keep_one_floor(*floor, level.water, baked);
    // Bodies keep their own distance from the edge. One cell is worn off only so that the outlines
    // on either side of a cliff cannot cross when they are simplified.
    require(rcErodeWalkableArea(&context, 1, *floor), too_complex);
    split_into_tiles(*floor);
    require(rcBuildDistanceField(&context, *floor) && rcBuildRegions(&context, *floor, 0, 64, 400),
            too_complex);
    auto contours = make_owner(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context, *floor, 0.9f, 40, *contours), too_complex);
    require(contours->nconts > 0, "nothing in it is dry, wide and flat enough to walk on");
    auto mesh = make_owner(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = make_owner(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMesh(&context, *contours, 6, *mesh) &&
                rcBuildPolyMeshDetail(&context, *mesh, *floor, 6 * config.cs, config.ch, *detail),
            too_complex);
    emit_triangles(*detail, 2 * config.ch, level); // Recast rounds up by a layer, and then adds one
}

} // namespace

BakeResult drove_bake(const Level *level) {
    BakeResult baked{};
    try {
        bake(*level, baked);
    } catch (const Failure &failure) {
        baked.failure = failure.cause;
    } catch (const std::bad_alloc &) {
        baked.failure = "there is not enough memory";
    }
    return baked;
}
