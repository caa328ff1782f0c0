// Cuts a level into squares, as a quadtree does. A square of open floor is copied, whatever its
// size. Only the squares at walls, steps and edges need voxels, so small ones can be had in a large
// level.
#include "io/bake/stages.h"

#include <optional>

namespace drove_bake {
namespace {

// What lies in a square of one face.
struct Piece {
    const Face *face;
    Box box;
    double area;
};

// Pieces whose heights meet.
struct Layer {
    Box box;
    double area = 0;
    bool is_one_plane = true;
    bool is_whole = false; // it covers the square
    size_t begin = 0, end = 0;
};

// A steep face that cannot be stepped over and has no room under it is simply left out.
bool is_hillside(const Face &face, const Settings &settings) {
    const double steepest = 10;
    Box box = box_of(face.corners);
    double longest = std::hypot(box.high.x - box.low.x, box.high.y - box.low.y);
    double rise = box.high.height - box.low.height;
    return rise > 2 * settings.climb && rise * longest < 2 * steepest * area_of(face.corners);
}

std::vector<Layer> layers_of(std::vector<Piece> &pieces) {
    const double rounding = 1e-3; // m
    std::stable_sort(pieces.begin(), pieces.end(), [](const Piece &a, const Piece &b) {
        return a.box.low.height < b.box.low.height;
    });
    std::vector<Layer> layers;
    for (size_t p = 0; p < pieces.size(); p++) {
        const Piece &piece = pieces[p];
        if (layers.empty() || piece.box.low.height > layers.back().box.high.height + rounding)
            layers.emplace_back().begin = p;
        Layer &layer = layers.back();
        layer.box.include(piece.box.low);
        layer.box.include(piece.box.high);
        layer.area += piece.area;
        layer.end = p + 1;
        layer.is_one_plane &= piece.face->facing != Facing::too_steep;
        for (Point corner : piece.face->corners)
            layer.is_one_plane = layer.is_one_plane &&
                                 std::fabs(height_on(pieces[layer.begin].face->corners, corner) -
                                           corner.height) < rounding;
    }
    return layers;
}

class Cutter {
  public:
    Cutter(const Faces &faces, const Settings &chosen, size_t limit, Tiling &result)
        : level(faces), tree(faces), settings(chosen), max_tiles(limit), tiling(result),
          cracks(faces.size()) {}

    bool cut(Point low, double side, const std::vector<uint32_t> &candidates) {
        Tile tile{{low, {low.x + side, low.y + side, 0}}, {}};
        if (is_settled(tile, candidates)) return true;
        if (side <= tile_cells * settings.cell) {
            tile.has_crack = std::any_of(tile.faces.begin(), tile.faces.end(), [&](uint32_t f) {
                return level[f].facing == Facing::up && has_crack(level[f]);
            });
            tiling.tiles.push_back(std::move(tile));
            return tiling.tiles.size() <= max_tiles;
        }
        double half = side / 2;
        for (double y : {low.y, low.y + half})
            for (double x : {low.x, low.x + half})
                if (!cut({x, y, 0}, half, tile.faces)) return false;
        return true;
    }

  private:
    const Faces &level;
    FaceTree tree;
    const Settings &settings;
    size_t max_tiles;
    Tiling &tiling;
    std::vector<std::optional<bool>> cracks; // by face, once it is known

    bool has_floor_at(Point at) const {
        return tree.any_near(Box{at, at}.heightened(settings.climb), [&](uint32_t f) {
            return level[f].facing != Facing::too_steep && contains(level[f].corners, at);
        });
    }

    // Too wide for a ground to walk over, but narrow enough for voxels to close.
    bool is_crack_beside(Point from, Point to) const {
        const double spacing = 0.5; // m
        const double most_samples = 64;
        double length = std::hypot(to.x - from.x, to.y - from.y);
        Point out{(to.y - from.y) / length, (from.x - to.x) / length, 0};
        int samples = static_cast<int>(std::min(std::ceil(length / spacing), most_samples));
        for (int s = 0; s < samples; s++) {
            Point at = between(from, to, (s + 0.5) / samples);
            auto beyond = [&](double by) {
                return has_floor_at({at.x + by * out.x, at.y + by * out.y, at.height});
            };
            if (!beyond(0.9 * crack) && beyond(BAKE_CELL)) return true;
        }
        return false;
    }

    bool has_crack(const Face &face) {
        std::optional<bool> &known = cracks[static_cast<size_t>(&face - level.data())];
        const auto &[a, b, c] = face.corners;
        if (!known) known = is_crack_beside(a, b) || is_crack_beside(b, c) || is_crack_beside(c, a);
        return *known;
    }

    // Lists the tile's faces. True if it has no floor, or has open floor, which is then copied.
    bool is_settled(Tile &tile, const std::vector<uint32_t> &candidates) {
        Box reach = tile.box.grown(settings.border_cells() * settings.cell);
        std::vector<Piece> pieces;
        bool has_floor = false;
        bool has_wall = false;
        for (uint32_t f : candidates) {
            const Face &face = level[f];
            if (!box_of(face.corners).meets(reach)) continue;
            Polygon part = part_within(face.corners, reach);
            if (part.empty()) continue;
            tile.faces.push_back(f);
            bool is_floor = face.facing != Facing::too_steep;
            has_floor |= is_floor;
            has_wall |= !is_floor && !is_hillside(face, settings);
            if (!has_wall) pieces.push_back({&face, box_of(part), area_of(part)});
        }
        return !has_floor || (!has_wall && copy_open_floor(tile.box, reach.area(), pieces));
    }

    bool copy_open_floor(const Box &square, double whole_area, std::vector<Piece> &pieces) {
        const size_t max_stacked_pieces = 256; // each may later be cut out of all the others
        std::vector<Layer> layers = layers_of(pieces);
        if (layers.size() > 1 && pieces.size() > max_stacked_pieces) return false;
        std::vector<const Layer *> open;
        for (Layer &layer : layers) {
            // One plane may be there several times over, as where a box stands on the ground.
            double times =
                layer.is_one_plane ? std::max(1.0, std::round(layer.area / whole_area)) : 1;
            layer.is_whole = std::fabs(layer.area - times * whole_area) < 1e-4 + 1e-12 * whole_area;
            if (!layer.is_whole && (!layer.is_one_plane || layer.area > whole_area)) return false;
            for (size_t p = layer.begin; !layer.is_whole && p < layer.end; p++)
                if (has_crack(*pieces[p].face)) return false;
            if (!open.empty() &&
                layer.box.low.height - open.back()->box.high.height < settings.clearance()) {
                if (!layer.is_whole ||
                    layer.box.high.height - open.back()->box.low.height >= settings.clearance())
                    return false;
                open.pop_back(); // the underside of a thin slab, for example
            }
            open.push_back(&layer);
        }
        for (const Layer *layer : open) copy(*layer, pieces, square);
        return true;
    }

    void copy(const Layer &layer, const std::vector<Piece> &pieces, const Box &square) {
        const Piece *first = pieces.data() + layer.begin;
        const Piece *end = pieces.data() + layer.end;
        if (!layer.is_whole || !layer.is_one_plane) {
            for (const Piece *piece = first; piece < end; piece++)
                add(part_within(piece->face->corners, square), piece->face->facing);
            return;
        }
        Polygon whole{square.low,
                      {square.high.x, square.low.y, 0},
                      square.high,
                      {square.low.x, square.high.y, 0}};
        for (Point &corner : whole) corner.height = height_on(first->face->corners, corner);
        bool faces_up =
            std::any_of(first, end, [](const Piece &p) { return p.face->facing == Facing::up; });
        add(whole, faces_up ? Facing::up : Facing::down);
    }

    void add(Polygon part, Facing facing) {
        clip(part, [&](Point p) { return p.height - settings.water; });
        if (facing != Facing::too_steep) add_polygon(tiling.open_floor, part, facing);
    }
};

} // namespace

bool cut_into_tiles(const Faces &level, const Settings &settings, size_t max_tiles,
                    Tiling &tiling) {
    Box box;
    for (const Face &face : level)
        for (Point corner : face.corners) box.include(corner);
    double side = tile_cells * settings.cell;
    // Off the round numbers at which walls and steps stand, so that few lie along a tile border.
    Point low{(std::floor(box.low.x / side) - 0.3) * side,
              (std::floor(box.low.y / side) - 0.3) * side, 0};
    low = {std::round(low.x / settings.cell) * settings.cell,
           std::round(low.y / settings.cell) * settings.cell, 0};
    while (low.x + side <= box.high.x || low.y + side <= box.high.y) side *= 2;
    std::vector<uint32_t> all(level.size());
    std::iota(all.begin(), all.end(), 0);
    tiling = {};
    return Cutter(level, settings, max_tiles, tiling).cut(low, side, all);
}

} // namespace drove_bake
