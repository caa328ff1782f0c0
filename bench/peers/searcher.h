/* An engine made from a way to find neighbours: it supplies storage, threads and integration. */
#ifndef DROVE_BENCH_SEARCHER_H
#define DROVE_BENCH_SEARCHER_H

#include "engines/engine.h"
#include "peers/rules.h"

typedef struct Search {
    void *(*open)(const AgentArrays *agents); /* these three may be NULL */
    void (*close)(void *index);
    void (*rebuild)(void *index);
    Sums (*sum)(const void *index, const AgentArrays *agents, uint32_t agent);
} Search;

void *open_searcher(const Search *search, const Scene *scene, uint32_t threads);
void close_searcher(void *state);
void restore_searcher(void *state);
void step_searcher(void *state);
void visit_searcher(void *state, Visitor visitor, void *context);

#define SEARCHER_FUNCTIONS                                                                         \
    .close = close_searcher, .restore = restore_searcher, .step = step_searcher,                   \
    .visit = visit_searcher

#endif
