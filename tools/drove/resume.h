/* Going on from a saved state. */
#ifndef DROVE_RESUME_H
#define DROVE_RESUME_H

#include "session.h"

/* Quits if it cannot. */
drove_sim *resume(const Session *session, const char *path);

#endif
