/* Makes sure that an engine does the work before it is timed. */
#ifndef DROVE_BENCH_CHECK_H
#define DROVE_BENCH_CHECK_H

#include "engines/engine.h"

/* Takes one step from the scene's start and compares a sample of agents with the reference. Some
 * scenes leave little to compare: under a budget, or on a lattice, where rounding decides who is
 * seen. The engine is then opened again with these options and checked on a random flock too.
 * On a device, every agent must also have the CPU's bits. */
bool check_engine(const Engine *engine, void *state, const Scene *scene,
                  const drove_options *options, drove_error *why);

bool check_on_random_flock(const Engine *engine, const drove_options *options, drove_error *why);

uint64_t hash_of_engine(const Engine *engine, void *state);

#endif
