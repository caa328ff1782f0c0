/* Shows the host a flock's arrays, figures and hash. */
#ifndef DROVE_INSPECT_H
#define DROVE_INSPECT_H

#include "flock.h"

/* The arrays of `storage` as a host sees them at that stage. */
drove_arrays drove_arrays_of(const drove_flock *flock, Stage stage, const Storage *storage);

#endif
