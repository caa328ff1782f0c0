/* Adding and removing sheep. */
#ifndef DROVE_SHEEP_ADD_H
#define DROVE_SHEEP_ADD_H

#include "state/sim.h"

extern const Kind drove_sheep_kind;

/* Copies the host's batch and makes its strides explicit. */
drove_status drove_take_sheep(drove_sheep *sheep, const drove_sheep *hosts, drove_error *error);

#endif
