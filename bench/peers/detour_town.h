/* The C face of DetourCrowd in a town of square blocks, with goals and avoidance. */
#ifndef DROVE_BENCH_DETOUR_TOWN_H
#define DROVE_BENCH_DETOUR_TOWN_H

#include "peers/crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourTown DetourTown;

typedef struct DetourTownPlan {
    uint32_t blocks, people;
    float street, pitch, radius, speed, sight; /* m and m/s */
} DetourTownPlan;

/* NULL if Detour refuses. */
DetourTown *detour_town_open(const DetourTownPlan *plan);
void detour_town_close(DetourTown *town);

/* Finds the whole path at once. Returns 0 if there is none. */
int detour_town_add(DetourTown *town, const float from[2], const float to[2]);

/* The length of the straight path, or INFINITY. */
float detour_town_path(DetourTown *town, const float from[2], const float to[2]);

void detour_town_update(DetourTown *town, float dt);
CrowdAgent detour_town_agent(DetourTown *town, uint32_t index, uint32_t *neighbours);

/* Keeps the present moment, and goes back to it. */
void detour_town_save(DetourTown *town);
void detour_town_restore(DetourTown *town);

#ifdef __cplusplus
}
#endif

#endif
