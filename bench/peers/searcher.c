#include "peers/searcher.h"

#include "cli/messages.h"
#include "engines/motion.h"

#include <stdlib.h>

typedef struct Searcher {
    const Search *search;
    const Scene *scene;
    uint32_t threads;
    drove_profile profile;
    AgentArrays agents;
    void *index;
    uint32_t *order, *seen;
    Agent *next;
} Searcher;

static void put(const AgentArrays *agents, uint32_t at, Agent agent) {
    agents->x[at] = agent.x;
    agents->y[at] = agent.y;
    agents->vx[at] = agent.vx;
    agents->vy[at] = agent.vy;
    if (!agents->z) return;
    agents->z[at] = agent.z;
    agents->vz[at] = agent.vz;
}

static Agent agent_at(const AgentArrays *agents, uint32_t at) {
    return (Agent){agents->x[at],
                   agents->y[at],
                   agents->vx[at],
                   agents->vy[at],
                   agents->z ? agents->z[at] : 0,
                   agents->z ? agents->vz[at] : 0};
}

void restore_searcher(void *state) {
    const Searcher *searcher = state;
    for (uint32_t at = 0; at < searcher->agents.count; at++)
        put(&searcher->agents, at, searcher->scene->agents[searcher->order[at]]);
}

static AgentArrays agent_arrays_for(const Scene *scene, const drove_profile *profile) {
    uint32_t count = scene->count;
    float *x = allocate((size_t)count * 6, sizeof *x);
    float space_squared = profile->space * profile->space;
    double cosine = cos(profile->view_degrees * 3.14159265358979323846 / 360);
    return (AgentArrays){
        .x = x,
        .y = x + count,
        .vx = x + (size_t)2 * count,
        .vy = x + (size_t)3 * count,
        .z = scene->is_volume ? x + (size_t)4 * count : NULL,
        .vz = scene->is_volume ? x + (size_t)5 * count : NULL,
        .count = count,
        .sight_squared = profile->sight * profile->sight,
        .space_squared = space_squared,
        .edge_push = 1 / (space_squared + 1e-4f),
        .view = (float)(cosine * fabs(cosine)),
    };
}

void *open_searcher(const Search *search, const Scene *scene, uint32_t threads) {
    Searcher *searcher = allocate(1, sizeof *searcher);
    *searcher = (Searcher){
        .search = search,
        .scene = scene,
        .threads = threads,
        .profile = usual_profile(scene),
        .order = spatial_order(scene),
        .seen = allocate(scene->count, sizeof(uint32_t)),
        .next = allocate(scene->count, sizeof(Agent)),
    };
    searcher->agents = agent_arrays_for(scene, &searcher->profile);
    restore_searcher(searcher);
    if (search->open) searcher->index = search->open(&searcher->agents);
    return searcher;
}

void close_searcher(void *state) {
    Searcher *searcher = state;
    if (searcher->search->close) searcher->search->close(searcher->index);
    free(searcher->agents.x);
    free(searcher->order);
    free(searcher->seen);
    free(searcher->next);
    free(searcher);
}

static void advance(const Searcher *searcher, uint32_t at) {
    const drove_profile *weight = &searcher->profile;
    Sums sums = searcher->search->sum(searcher->index, &searcher->agents, at);
    Agent agent = agent_at(&searcher->agents, at);
    float share = 1 / (sums.seen > 1 ? sums.seen - 1 : 1);
    float follow_x =
        weight->cohesion * sums.dx + weight->alignment * (sums.vx - sums.seen * agent.vx);
    float follow_y =
        weight->cohesion * sums.dy + weight->alignment * (sums.vy - sums.seen * agent.vy);
    float follow_z =
        weight->cohesion * sums.dz + weight->alignment * (sums.vz - sums.seen * agent.vz);
    searcher->seen[at] = (uint32_t)sums.seen - 1;
    searcher->next[at] = integrate(agent, share * follow_x - weight->separation * sums.push_x,
                                   share * follow_y - weight->separation * sums.push_y,
                                   share * follow_z - weight->separation * sums.push_z,
                                   weight->max_speed, searcher->scene->side);
}

void step_searcher(void *state) {
    const Searcher *searcher = state;
    uint32_t count = searcher->agents.count;
    if (searcher->search->rebuild) searcher->search->rebuild(searcher->index);
    if (searcher->threads == 1) { /* even a team of one costs a small flock dearly */
        for (uint32_t at = 0; at < count; at++) advance(searcher, at);
    } else {
#pragma omp parallel for num_threads((int)searcher->threads) schedule(guided, 16)
        for (uint32_t at = 0; at < count; at++) advance(searcher, at);
    }
    for (uint32_t at = 0; at < count; at++) put(&searcher->agents, at, searcher->next[at]);
}

void visit_searcher(void *state, Visitor visitor, void *context) {
    const Searcher *searcher = state;
    for (uint32_t at = 0; at < searcher->agents.count; at++)
        visitor(context, searcher->order[at], agent_at(&searcher->agents, at), searcher->seen[at]);
}
