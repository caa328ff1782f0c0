#include "peers/kd_tree.h"

#include <nanoflann.hpp>

namespace {

// On the standard workload, 32 to 64 beat both smaller and larger leaves.
constexpr size_t leaf_size = 48;

struct Cloud {
    const AgentArrays *agents;

    size_t kdtree_get_point_count() const { return agents->count; }
    float kdtree_get_pt(size_t i, size_t axis) const { return axis ? agents->y[i] : agents->x[i]; }
    template <class Box> bool kdtree_get_bbox(Box & /*unused*/) const { return false; }
};

using Index =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2>;

struct Tree {
    explicit Tree(const AgentArrays *agents)
        : cloud{agents}, index(2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)) {}

    Cloud cloud;
    Index index;
};

// Sums each neighbour as it is found, where the stock result set would list and sort them.
struct Accumulator {
    using DistanceType = float;
    using IndexType = size_t;

    const AgentArrays agents;
    uint32_t agent;
    Sums sums{};

    bool addPoint(float /*squared*/, size_t other) {
        Sums added = pair_terms(&agents, agent, other);
        sums = {sums.seen + added.seen,    sums.dx + added.dx, sums.dy + added.dy,
                sums.vx + added.vx,        sums.vy + added.vy, sums.push_x + added.push_x,
                sums.push_y + added.push_y};
        return true;
    }

    float worstDist() const { return agents.sight_squared; }
    static bool full() { return true; }
    static void sort() {}
};

} // namespace

void *kd_tree_open(const AgentArrays *agents) { return new Tree(agents); }
void kd_tree_close(void *tree) { delete static_cast<Tree *>(tree); }
void kd_tree_rebuild(void *tree) { static_cast<Tree *>(tree)->index.buildIndex(); }

Sums kd_tree_sum(const void *tree, const AgentArrays *agents, uint32_t agent) {
    const float centre[2] = {agents->x[agent], agents->y[agent]};
    Accumulator accumulator{*agents, agent};
    static_cast<const Tree *>(tree)->index.findNeighbors(accumulator, centre, {});
    return accumulator.sums;
}
