/* How well an engine walks people, whatever its rules. */
#ifndef DROVE_BENCH_WALKING_QUALITY_H
#define DROVE_BENCH_WALKING_QUALITY_H

#include "engines/engine.h"
#include "metrics.h"

/* Fills in `moving`, `arrived`, `overlapping` and `worst_overlap`, as they are now. */
void measure_walking(const Engine *engine, void *state, uint32_t count, Metrics *metrics);

#endif
