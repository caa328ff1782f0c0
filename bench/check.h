/* Makes sure that an engine does the work before it is timed. */
#ifndef DROVE_BENCH_CHECK_H
#define DROVE_BENCH_CHECK_H

#include "engines/engine.h"

/* Takes one step from the scene's start and compares a sample of agents with the reference. Under
 * a budget that binds, it can only require that they see no more than they should. */
bool check_engine(const Engine *engine, void *state, const Scene *scene, drove_error *why);

#endif
