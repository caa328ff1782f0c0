/* Tells grounds apart. */
#ifndef DROVE_GROUND_IDENTITY_H
#define DROVE_GROUND_IDENTITY_H

#include "ground/ground.h"

/* `outlines` has one for each of the plan's shapes. */
GroundIdentity drove_identify_ground(const drove_ground *ground, const drove_ground_plan *plan,
                                     const Outline *outlines);

#endif
