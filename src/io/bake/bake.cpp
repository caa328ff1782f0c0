#include "io/bake/stages.h"

#include <atomic>
#include <future>
#include <new>
#include <thread>

namespace drove_bake {
namespace {

Facing facing_of(const Corners &c, const Level &level) {
    Point u{c[1].x - c[0].x, c[1].y - c[0].y, c[1].height - c[0].height};
    Point v{c[2].x - c[0].x, c[2].y - c[0].y, c[2].height - c[0].height};
    double up = side_of(c[0], c[1], c[2]);
    double aside = std::hypot(u.y * v.height - u.height * v.y, u.height * v.x - u.x * v.height);
    if (std::fabs(up) <= 2 * tiny_area) return Facing::too_steep;
    if (level.is_baked) return Facing::up;
    if (aside > level.gradient * std::fabs(up)) return Facing::too_steep;
    return (up > 0) != level.is_mirrored ? Facing::up : Facing::down;
}

Faces faces_of(const Level &level) {
    const double inverted_ratio = 4; // of the area that faces down to the area that faces up
    Faces faces(level.triangle_count);
    double up = 0;
    double down = 0;
    for (size_t t = 0; t < faces.size(); t++) {
        auto &[corners, facing] = faces[t];
        for (size_t c = 0; c < 3; c++) {
            const float *p = level.vertices + 3 * static_cast<size_t>(level.triangles[3 * t + c]);
            corners[c] = {p[0], p[1], p[2]};
        }
        facing = facing_of(corners, level);
        if (side_of(corners[0], corners[1], corners[2]) < 0) std::swap(corners[1], corners[2]);
        if (facing != Facing::too_steep) (facing == Facing::up ? up : down) += area_of(corners);
    }
    if (std::all_of(faces.begin(), faces.end(),
                    [](const Face &face) { return area_of(face.corners) <= tiny_area; }))
        throw Failure{"it has no area when seen from above; is another axis up?"};
    if (up + down == 0) throw Failure{"nothing in it is flat enough to walk on"};
    for (Face &face : faces) // the whole of it may be wound the other way
        if (down > inverted_ratio * up && face.facing != Facing::too_steep)
            face.facing = face.facing == Facing::up ? Facing::down : Facing::up;
    return faces;
}

// On all cores, a batch at a time, so that the floors and the progress come in order.
void bake_tiles(const Faces &faces, const Level &level, const Settings &settings, Tiling &tiling) {
    const size_t workers = std::max(1U, std::thread::hardware_concurrency());
    const size_t count = tiling.tiles.size();
    for (size_t first = 0; first < count;) {
        std::vector<Faces> baked(std::min(count - first, 64 * workers));
        std::atomic<size_t> next{0};
        auto work = [&] {
            for (size_t t = next++; t < baked.size(); t = next++)
                if (!bake_by_footprints(faces, tiling.tiles[first + t], settings, baked[t]))
                    bake_tile(faces, tiling.tiles[first + t], settings, baked[t]);
        };
        std::vector<std::future<void>> helpers;
        for (size_t w = 1; w < std::min(workers, baked.size()); w++)
            helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
        work();
        for (auto &helper : helpers) helper.get();
        for (const Faces &floors : baked) {
            tiling.open_floor.insert(tiling.open_floor.end(), floors.begin(), floors.end());
            if (level.progress && level.progress(level.progress_context, first + 1, count))
                throw Failure{"the bake was stopped"};
            first++;
        }
    }
}

Faces bake_floors(const Faces &faces, const Level &level, BakeResult &result) {
    const size_t max_tiles = 250000; // some minutes of work
    const double steepest = 4;
    Settings settings{BAKE_CELL / 2, 0, level.water, level.headroom};
    Tiling tiling;
    do {
        settings.cell *= 2;
        // A walkable slope must not count as a step, from one side of a cell to the other.
        settings.climb =
            std::max(level.max_step, 2 * settings.cell * std::min(level.gradient, steepest));
    } while (!cut_into_tiles(faces, settings, max_tiles, tiling));
    double layer = tiling.tiles.empty() ? 0 : settings.voxel_height();
    bake_tiles(faces, level, settings, tiling);
    result.cell = settings.cell;
    result.climb = layer > 0 ? std::ceil(settings.climb / layer) * layer : settings.climb;
    result.max_step = result.climb + 2 * layer;
    return std::move(tiling.open_floor);
}

Faces copy_floors(const Faces &faces, const Level &level, BakeResult &result) {
    Faces floors;
    for (const Face &face : faces) {
        Polygon dry(face.corners.begin(), face.corners.end());
        clip(dry, [&](Point p) { return p.height - level.water; });
        add_polygon(floors, dry, Facing::up);
    }
    result.climb = result.max_step = level.max_step;
    return floors;
}

// A navmesh has nothing upright, and nothing that faces down.
bool looks_baked(const Faces &faces, const Regions &regions) {
    const double upright = 1e-5; // m^2 from above
    auto is_steep = [](const Face &face) { return face.facing == Facing::too_steep; };
    auto is_solid = [&](const Face &face) {
        return face.facing == Facing::down || area_of(face.corners) < upright;
    };
    auto passes_over = [](const Region &region) { return region.passes_over; };
    return std::any_of(faces.begin(), faces.end(), is_steep) &&
           std::none_of(faces.begin(), faces.end(), is_solid) &&
           std::any_of(regions.all.begin(), regions.all.end(), passes_over);
}

void bake(const Level &level, BakeResult &result) {
    Faces faces = faces_of(level);
    Faces floors = (level.is_baked ? copy_floors : bake_floors)(faces, level, result);
    if (floors.empty()) throw Failure{"nothing in it is dry, wide and flat enough to walk on"};
    Regions regions = find_regions(faces, floors, result.max_step);
    result.looks_baked = looks_baked(faces, regions);
    emit_floors(floors, regions, level, result);
}

} // namespace
} // namespace drove_bake

BakeResult drove_bake_level(const Level *level) {
    BakeResult result{};
    try {
        drove_bake::bake(*level, result);
    } catch (const drove_bake::Failure &failure) {
        result.failure = failure.cause;
    } catch (const std::bad_alloc &) {
        result.failure = "there is not enough memory";
    }
    return result;
}
