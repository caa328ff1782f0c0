/* Takes the host's batches of views. */
#ifndef DROVE_BATCHES_H
#define DROVE_BATCHES_H

#include "base/views.h"

/* These copy the host's struct, check its views and make every stride explicit. */
drove_status drove_take_agents(drove_agents *own, const drove_agents *hosts, drove_error *error);
drove_status drove_take_steering(drove_steering *own, const drove_steering *hosts, size_t count,
                                 drove_error *error);

#endif
