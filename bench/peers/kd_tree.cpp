#include "peers/kd_tree.h"

#include <nanoflann.hpp>

namespace {

// On the standard workload, 32 to 64 beat both smaller and larger leaves.
constexpr size_t leaf_size = 48;

struct Cloud {
    const float *axes[3];
    size_t count;

    size_t kdtree_get_point_count() const { return count; }
    float kdtree_get_pt(size_t i, size_t axis) const { return axes[axis][i]; }
    template <class Box> bool kdtree_get_bbox(Box & /*unused*/) const { return false; }
};

// Sums each neighbour as it is found, where the stock result set would list and sort them.
template <bool has_z> struct Accumulator {
    using DistanceType = float;
    using IndexType = size_t;

    const AgentArrays agents;
    uint32_t agent;
    Sums sums{};

    bool addPoint(float /*squared*/, size_t other) {
        Sums added = pair_terms(&agents, agent, other, has_z);
        sums.seen += added.seen;
        sums.dx += added.dx;
        sums.dy += added.dy;
        sums.vx += added.vx;
        sums.vy += added.vy;
        sums.push_x += added.push_x;
        sums.push_y += added.push_y;
        if (has_z) {
            sums.dz += added.dz;
            sums.vz += added.vz;
            sums.push_z += added.push_z;
        }
        return true;
    }

    float worstDist() const { return agents.sight_squared; }
    static bool full() { return true; }
    static void sort() {}
};

struct Tree {
    virtual ~Tree() = default;
    virtual void rebuild() = 0;
    virtual Sums sum(const AgentArrays *agents, uint32_t agent) const = 0;
};

template <int dimensions> struct TreeIn final : Tree {
    explicit TreeIn(const AgentArrays *agents)
        : cloud{{agents->x, agents->y, agents->z}, agents->count},
          index(dimensions, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)) {}

    void rebuild() override { index.buildIndex(); }

    Sums sum(const AgentArrays *agents, uint32_t agent) const override {
        float centre[dimensions];
        for (int axis = 0; axis < dimensions; axis++) centre[axis] = cloud.axes[axis][agent];
        Accumulator<dimensions == 3> accumulator{*agents, agent};
        index.findNeighbors(accumulator, centre, {});
        return accumulator.sums;
    }

    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud,
                                        dimensions>
        index;
};

} // namespace

void *kd_tree_open(const AgentArrays *agents) {
    return agents->z ? static_cast<Tree *>(new TreeIn<3>(agents)) : new TreeIn<2>(agents);
}

void kd_tree_close(void *tree) { delete static_cast<Tree *>(tree); }
void kd_tree_rebuild(void *tree) { static_cast<Tree *>(tree)->rebuild(); }

Sums kd_tree_sum(const void *tree, const AgentArrays *agents, uint32_t agent) {
    return static_cast<const Tree *>(tree)->sum(agents, agent);
}
