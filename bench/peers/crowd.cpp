#include "peers/crowd.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <memory>

static_assert(CROWD_MAX_NEIGHBOURS == DT_CROWDAGENT_MAX_NEIGHBOURS);

struct Crowd {
    dtNavMesh mesh;
    dtCrowd crowd;
};

namespace {

constexpr float body_radius = 0.2f; // m
constexpr float body_height = 1;    // m

bool build_floor(dtNavMesh &mesh, const CrowdRules &rules) {
    constexpr unsigned short steps = 30000;   // along the longer side, as vertices are 16-bit
    constexpr unsigned short border = 0xffff; // an edge with no polygon beyond it
    constexpr unsigned short walkable = 1;
    float width = rules.max_x - rules.min_x;
    float depth = rules.max_y - rules.min_y;
    float step = std::max(width, depth) / steps;
    auto x = static_cast<unsigned short>(width / step);
    auto z = static_cast<unsigned short>(depth / step);
    const unsigned short corners[] = {0, 0, 0, 0, 0, z, x, 0, z, x, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
    const unsigned char area = 0;
    dtNavMeshCreateParams floor{};
    floor.verts = corners;
    floor.vertCount = floor.nvp = 4;
    floor.polys = polygon;
    floor.polyFlags = &walkable;
    floor.polyAreas = &area;
    floor.polyCount = 1;
    floor.bmin[0] = rules.min_x;
    floor.bmin[2] = rules.min_y;
    floor.bmax[0] = rules.max_x;
    floor.bmax[1] = floor.walkableHeight = body_height;
    floor.bmax[2] = rules.max_y;
    floor.cs = floor.ch = step;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&floor, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

} // namespace

Crowd *crowd_open(const CrowdRules *rules, uint32_t count) {
    auto made = std::make_unique<Crowd>();
    // Detour's cells are three times this. Smaller ones are slower, and with larger ones it misses
    // neighbours, since it looks at only the first 32 agents in the cells that it searches.
    float radius_for_grid = rules->sight / 4;
    if (!build_floor(made->mesh, *rules) ||
        !made->crowd.init(static_cast<int>(count), radius_for_grid, &made->mesh))
        return nullptr;
    // Separation alone: obstacle avoidance and path optimisation have no counterpart, and are slow.
    dtCrowdAgentParams walker{};
    walker.radius = body_radius;
    walker.height = body_height;
    walker.maxAcceleration = 1000;
    walker.maxSpeed = rules->max_speed;
    walker.collisionQueryRange = rules->sight;
    walker.separationWeight = rules->separation;
    walker.updateFlags = DT_CROWD_SEPARATION;
    const float middle[3] = {(rules->min_x + rules->max_x) / 2, 0,
                             (rules->min_y + rules->max_y) / 2};
    for (uint32_t i = 0; i < count; i++) {
        int index = made->crowd.addAgent(middle, &walker);
        if (index < 0 || made->crowd.getAgent(index)->state != DT_CROWDAGENT_STATE_WALKING)
            return nullptr;
    }
    return made.release();
}

void crowd_close(Crowd *crowd) { delete crowd; }

void crowd_place(Crowd *crowd, uint32_t index, CrowdAgent walker) {
    dtCrowdAgent *agent = crowd->crowd.getEditableAgent(static_cast<int>(index));
    const float position[3] = {walker.x, 0, walker.y};
    const float velocity[3] = {walker.vx, 0, walker.vy};
    std::copy_n(position, 3, agent->npos);
    std::copy_n(velocity, 3, agent->vel);
    agent->corridor.reset(agent->corridor.getFirstPoly(), position);
    agent->boundary.reset();
    crowd->crowd.requestMoveVelocity(static_cast<int>(index), velocity);
}

void crowd_update(Crowd *crowd, float dt) { crowd->crowd.update(dt, nullptr); }

CrowdAgent crowd_agent(Crowd *crowd, uint32_t index, uint32_t *neighbours) {
    const dtCrowdAgent *agent = crowd->crowd.getAgent(static_cast<int>(index));
    *neighbours = static_cast<uint32_t>(agent->nneis);
    return {agent->npos[0], agent->npos[2], agent->vel[0], agent->vel[2]};
}
