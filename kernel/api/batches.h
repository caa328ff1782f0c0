/* Takes the host's batches of views. */
#ifndef DROVE_BATCHES_H
#define DROVE_BATCHES_H

#include "base/views.h"

/* These copy the host's struct, check its views and make every stride explicit. */
drove_status drove_import_agents_struct(drove_agents *own, const drove_agents *given,
                                        uint32_t dimensions, drove_error *error);
drove_status drove_import_steering_struct(drove_steering *own, const drove_steering *given,
                                          size_t count, uint32_t dimensions, drove_error *error);

#endif
