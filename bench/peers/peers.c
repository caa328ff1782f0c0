#include "engines/engine.h"

extern const Engine nanoflann_engine, detour_engine, all_pairs_engine;

const Engine *const peers[] = {
#ifdef DROVE_WITH_NANOFLANN
    &nanoflann_engine,
#endif
#ifdef DROVE_WITH_DETOUR
    &detour_engine,
#endif
    &all_pairs_engine,
    NULL,
};
