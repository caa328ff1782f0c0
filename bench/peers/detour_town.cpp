#include "peers/detour_town.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace {

struct Saved {
    std::array<float, 3> position, velocity, target;
    std::vector<dtPolyRef> path;
    float since_replanned;
};

} // namespace

struct DetourTown {
    DetourTownPlan plan{};
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtCrowd crowd;
    std::vector<Saved> saved;
};

namespace {

constexpr int longest_path = 255; // polygons: what dtCrowd has room for
constexpr float body_height = 1;  // m

// A rectangle for each crossing and each stretch of street, set back from the walls by a radius, as
// a baked navmesh is.
bool build_streets(dtNavMesh &mesh, const DetourTownPlan &plan) {
    constexpr unsigned short border = 0xffff;
    const int across = 2 * static_cast<int>(plan.blocks) + 1;
    const float side = plan.pitch * static_cast<float>(plan.blocks) + plan.street;
    const float unit = side / 60000; // m, as vertices are 16-bit
    auto line = [&](int number) {
        const int street = number / 2;
        const float offset = number % 2 ? plan.street - plan.radius : plan.radius;
        return static_cast<unsigned short>(
            std::lround((plan.pitch * static_cast<float>(street) + offset) / unit));
    };
    auto vertex = [&](int column, int row) {
        return static_cast<unsigned short>(row * (across + 1) + column);
    };
    auto polygon = [&](int column, int row) -> unsigned short {
        if (std::min(column, row) < 0 || std::max(column, row) >= across || (column % 2 && row % 2))
            return border;
        const int before = row / 2 * (across + (across + 1) / 2);
        return static_cast<unsigned short>(before + (row % 2 ? across + column / 2 : column));
    };
    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    for (int row = 0; row <= across; row++) {
        for (int column = 0; column <= across; column++) {
            vertices.insert(vertices.end(), {line(column), 0, line(row)});
            if (polygon(column, row) == border) continue;
            polygons.insert(polygons.end(), {vertex(column, row), vertex(column, row + 1),
                                             vertex(column + 1, row + 1), vertex(column + 1, row),
                                             polygon(column - 1, row), polygon(column, row + 1),
                                             polygon(column + 1, row), polygon(column, row - 1)});
        }
    }
    const std::vector<unsigned short> walkable(polygons.size() / 8, 1);
    const std::vector<unsigned char> areas(walkable.size(), 0);
    dtNavMeshCreateParams streets{};
    streets.verts = vertices.data();
    streets.vertCount = static_cast<int>(vertices.size() / 3);
    streets.polys = polygons.data();
    streets.polyFlags = walkable.data();
    streets.polyAreas = areas.data();
    streets.polyCount = static_cast<int>(walkable.size());
    streets.nvp = 4;
    streets.bmax[0] = streets.bmax[2] = side;
    streets.bmax[1] = streets.walkableHeight = body_height;
    streets.cs = streets.ch = unit;
    streets.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&streets, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

void follow(dtCrowdAgent &agent, const Saved &saved) {
    std::copy(saved.position.begin(), saved.position.end(), agent.npos);
    std::copy(saved.velocity.begin(), saved.velocity.end(), agent.vel);
    std::copy(saved.velocity.begin(), saved.velocity.end(), agent.dvel);
    std::copy(saved.target.begin(), saved.target.end(), agent.targetPos);
    agent.corridor.reset(saved.path.front(), agent.npos);
    agent.corridor.setCorridor(agent.targetPos, saved.path.data(),
                               static_cast<int>(saved.path.size()));
    agent.boundary.reset();
    agent.targetRef = saved.path.back();
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.targetReplanTime = saved.since_replanned;
}

} // namespace

DetourTown *detour_town_open(const DetourTownPlan *plan) {
    constexpr int search_nodes = 8192;
    auto made = std::make_unique<DetourTown>();
    made->plan = *plan;
    // Detour's cells are three times this. See crowd.cpp.
    const float radius_for_grid = plan->sight / 4;
    if (!build_streets(made->mesh, *plan) ||
        dtStatusFailed(made->query.init(&made->mesh, search_nodes)) ||
        !made->crowd.init(static_cast<int>(plan->people), radius_for_grid, &made->mesh))
        return nullptr;
    // The cheapest of the four qualities that Recast's demo offers.
    dtObstacleAvoidanceParams avoidance = *made->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    made->crowd.setObstacleAvoidanceParams(0, &avoidance);
    return made.release();
}

void detour_town_close(DetourTown *town) { delete town; }

// Detour's own queue would take minutes of simulated time to find so many paths.
int detour_town_add(DetourTown *town, const float from[2], const float to[2]) {
    dtCrowdAgentParams walker{};
    walker.radius = town->plan.radius;
    walker.height = body_height;
    walker.maxAcceleration = 8;
    walker.maxSpeed = town->plan.speed;
    walker.collisionQueryRange = town->plan.sight;
    walker.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS;
    const float start[] = {from[0], 0, from[1]};
    const float end[] = {to[0], 0, to[1]};
    const int index = town->crowd.addAgent(start, &walker);
    if (index < 0 || town->crowd.getAgent(index)->state != DT_CROWDAGENT_STATE_WALKING) return 0;
    dtCrowdAgent &agent = *town->crowd.getEditableAgent(index);
    const dtQueryFilter *filter = town->crowd.getFilter(0);
    Saved saved{{agent.npos[0], agent.npos[1], agent.npos[2]},
                {},
                {},
                std::vector<dtPolyRef>(longest_path),
                0};
    dtPolyRef goal = 0;
    int length = 0;
    town->query.findNearestPoly(end, town->crowd.getQueryHalfExtents(), filter, &goal,
                                saved.target.data());
    town->query.findPath(agent.corridor.getFirstPoly(), goal, agent.npos, saved.target.data(),
                         filter, saved.path.data(), &length, longest_path);
    saved.path.resize(static_cast<size_t>(length));
    if (saved.path.empty() || saved.path.back() != goal) return 0;
    follow(agent, saved);
    return 1;
}

float detour_town_path(DetourTown *town, const float from[2], const float to[2]) {
    const dtQueryFilter *filter = town->crowd.getFilter(0);
    float ends[2][3] = {{from[0], 0, from[1]}, {to[0], 0, to[1]}};
    dtPolyRef polygons[2] = {0, 0};
    for (int end = 0; end < 2; end++)
        town->query.findNearestPoly(ends[end], town->crowd.getQueryHalfExtents(), filter,
                                    &polygons[end], nullptr);
    dtPolyRef corridor[longest_path];
    float points[longest_path][3];
    int count = 0;
    town->query.findPath(polygons[0], polygons[1], ends[0], ends[1], filter, corridor, &count,
                         longest_path);
    if (!count || corridor[count - 1] != polygons[1]) return INFINITY;
    town->query.findStraightPath(ends[0], ends[1], corridor, count, points[0], nullptr, nullptr,
                                 &count, longest_path);
    float length = 0;
    for (int p = 1; p < count; p++) length += dtVdist(points[p - 1], points[p]);
    return length;
}

void detour_town_update(DetourTown *town, float dt) { town->crowd.update(dt, nullptr); }

CrowdAgent detour_town_agent(DetourTown *town, uint32_t index, uint32_t *neighbours) {
    const dtCrowdAgent *agent = town->crowd.getAgent(static_cast<int>(index));
    *neighbours = static_cast<uint32_t>(agent->nneis);
    return {agent->npos[0], agent->npos[2], agent->vel[0], agent->vel[2]};
}

void detour_town_save(DetourTown *town) {
    town->saved.clear();
    for (int index = 0; index < town->crowd.getAgentCount(); index++) {
        const dtCrowdAgent &a = *town->crowd.getAgent(index);
        const dtPolyRef *path = a.corridor.getPath();
        town->saved.push_back({{a.npos[0], a.npos[1], a.npos[2]},
                               {a.vel[0], a.vel[1], a.vel[2]},
                               {a.targetPos[0], a.targetPos[1], a.targetPos[2]},
                               std::vector<dtPolyRef>(path, path + a.corridor.getPathCount()),
                               a.targetReplanTime});
    }
}

void detour_town_restore(DetourTown *town) {
    for (size_t index = 0; index < town->saved.size(); index++)
        follow(*town->crowd.getEditableAgent(static_cast<int>(index)), town->saved[index]);
}
