/* One run that uses every part of the simulation, and the hash that it must give everywhere. */
#ifndef DROVE_TESTS_SIM_GOLDEN_H
#define DROVE_TESTS_SIM_GOLDEN_H

#include <drove/sim.h>

#define GOLDEN_SIM_HASH UINT64_C(0x033ff9dfb2929f74)

/* 0 if any call fails. */
uint64_t golden_sim_run(drove_options kernel);

#endif
