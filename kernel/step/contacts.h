/* The last phase of a step, for a flock with bodies. */
#ifndef DROVE_STEP_CONTACTS_H
#define DROVE_STEP_CONTACTS_H

#include "step.h"

/* Once these agents' next positions are in the back. Each worker's tally must have begun at 0. */
void drove_start_contacts(const drove_flock *flock, float dt, Range chunk, uint32_t worker);

/* When all have been started, parts the bodies at their next positions, which are in the back. With
 * a `dt` of 0 it only finds those positions: no velocity changes, and no wall or seam applies.
 * Either pointer may be NULL. */
void drove_contact_phase(drove_flock *flock, float dt, const Confinement *confinement,
                         const ChunkCallback *then);

uint32_t drove_most_contact_passes(const drove_flock *flock, float dt);

/* As IsaKernels.start_contacts takes it, for a flock that flocks. */
float drove_safe_distance(const drove_flock *flock, float dt);

#endif
