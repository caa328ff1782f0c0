/* A game in which a horde chases the player. main.c runs it, and so do drove view and drove-bench.
 * All of its state is in the simulation, so a rollback takes the whole game back. */
#ifndef HORDE_H
#define HORDE_H

#include <drove/sim.h>
#include <stdbool.h>

/* What the player does in one frame. */
typedef struct Controls {
    float run[2]; /* m/s */
    bool blasts, builds;
} Controls;

/* Person 0 is the player, and goal 0 follows them. Call it before each step. */
drove_status play_horde(drove_sim *sim, Controls controls, drove_error *error);

#endif
