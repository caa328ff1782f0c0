/* The `pasture` scenario's land and animals. */
#ifndef DROVE_BENCH_PASTURE_H
#define DROVE_BENCH_PASTURE_H

#include <drove/sim.h>

/* Paddocks in a square at the standard density. Fences and dogs are in proportion to the sheep. */
drove_ground *pasture_ground(uint32_t sheep, double side);

/* The default sheep on that ground, a simulated minute after they were put there. */
drove_sim *pasture_after_a_minute(const drove_sim_options *options, uint32_t sheep, double side);

#endif
