/* The check that every call with handles shares. */
#ifndef DROVE_REMOVE_H
#define DROVE_REMOVE_H

#include "flock.h"

drove_status drove_check_handles(const drove_flock *flock, const drove_handle *handles,
                                 size_t count, drove_error *error);

#endif
