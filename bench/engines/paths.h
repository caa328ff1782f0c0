/* What drove and its peer share in the `paths` scenario. */
#ifndef DROVE_BENCH_PATHS_H
#define DROVE_BENCH_PATHS_H

#include "engines/engine.h"
#include "town.h"

enum { PEOPLE_PER_PATH = 1000, LONGEST_PATH = 256 };

typedef struct Errands {
    Town town;
    uint32_t count; /* in a step */
    uint64_t random;
    double walked, along_streets; /* m */
    void *finder;
    float (*find)(void *finder, const float from[2], const float to[2]); /* returns its length */
} Errands;

/* From malloc. */
Errands *open_errands(const Scene *scene, void *finder,
                      float (*find)(void *finder, const float from[2], const float to[2]));
void restore_errands(void *state);
void find_paths(void *state);
void visit_nobody(void *state, Visitor visitor, void *context);
bool check_paths(void *state, drove_error *why);

#define PATHS_ENGINE                                                                               \
    .restore = restore_errands, .step = find_paths, .visit = visit_nobody, .check = check_paths

extern const Engine paths_engine, detour_paths_engine;

#endif
