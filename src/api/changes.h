/* What a simulation does when its ground or a goal changes. */
#ifndef DROVE_API_CHANGES_H
#define DROVE_API_CHANGES_H

#include "nav/router.h"

extern const RouterOwner drove_simulation_as_owner;

#endif
