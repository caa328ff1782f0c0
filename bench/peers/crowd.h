/* The C face of DetourCrowd, on one flat rectangle of navmesh. */
#ifndef DROVE_BENCH_CROWD_H
#define DROVE_BENCH_CROWD_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Crowd Crowd;

typedef struct CrowdAgent {
    float x, y, vx, vy;
} CrowdAgent;

typedef struct CrowdRules {
    float min_x, min_y, max_x, max_y;
    float sight, max_speed, separation;
} CrowdRules;

enum { CROWD_MAX_NEIGHBOURS = 6 };

/* NULL if Detour refuses. Every agent starts in the middle, and must then be placed. */
Crowd *crowd_open(const CrowdRules *rules, uint32_t count);
void crowd_close(Crowd *crowd);

/* The agent also tries to keep this velocity. */
void crowd_place(Crowd *crowd, uint32_t index, CrowdAgent walker);
void crowd_update(Crowd *crowd, float dt);
CrowdAgent crowd_agent(Crowd *crowd, uint32_t index, uint32_t *neighbours);

#ifdef __cplusplus
}
#endif

#endif
