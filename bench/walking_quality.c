#include "walking_quality.h"

#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>

static void copy_agent(void *agents, uint32_t index, Agent agent, uint32_t seen) {
    (void)seen;
    ((Agent *)agents)[index] = agent;
}

static int west_to_east(const void *a, const void *b) {
    return (((const Agent *)a)->x > ((const Agent *)b)->x) -
           (((const Agent *)a)->x < ((const Agent *)b)->x);
}

/* The deepest that each is in another, as a share of the sum of their radii. */
static void find_overlaps(Agent *agents, uint32_t count, float *overlaps) {
    const float apart = 2 * DROVE_WALKER_RADIUS;
    qsort(agents, count, sizeof *agents, west_to_east);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count && agents[j].x - agents[i].x < apart; j++) {
            if (fabsf(agents[j].y - agents[i].y) >= apart) continue;
            float overlap =
                1 - hypotf(agents[j].x - agents[i].x, agents[j].y - agents[i].y) / apart;
            overlaps[i] = fmaxf(overlaps[i], overlap);
            overlaps[j] = fmaxf(overlaps[j], overlap);
        }
    }
}

void measure_walking(const Engine *engine, void *state, uint32_t count, Metrics *metrics) {
    const float slowest = 0.2f;     /* m/s that counts as moving */
    const float noticeable = 0.05f; /* overlap */
    Agent *agents = allocate(count, sizeof *agents);
    float *overlaps = allocate(count, sizeof *overlaps);
    engine->visit(state, copy_agent, agents);
    find_overlaps(agents, count, overlaps);
    double moving = 0;
    double overlapping = 0;
    metrics->worst_overlap = 0;
    for (uint32_t i = 0; i < count; i++) {
        moving += hypotf(agents[i].vx, agents[i].vy) >= slowest;
        overlapping += overlaps[i] > noticeable;
        metrics->worst_overlap = fmax(metrics->worst_overlap, overlaps[i]);
    }
    metrics->moving = moving / count;
    metrics->overlapping = overlapping / count;
    metrics->arrived = (double)engine->arrived(state) / count;
    free(agents);
    free(overlaps);
}
