/* Warns at the start of a run when the ground will keep the sheep or the dogs from their work. */
#ifndef DROVE_REACHABILITY_H
#define DROVE_REACHABILITY_H

#include <drove/io.h>

/* Returns the goal field of the pen, for the caller to destroy, or NULL if there is no pen. */
drove_goal *check_reachability(const drove_scene *scene, drove_sim *sim);

#endif
