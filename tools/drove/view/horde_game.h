/* Plays tools/examples/horde in the viewer. */
#ifndef DROVE_HORDE_GAME_H
#define DROVE_HORDE_GAME_H

#include "examples/horde/horde.h"

typedef struct HordeGame {
    bool is_on;
    Controls controls;
    drove_snapshot *snapshots[2]; /* the older first; one is taken in each second */
} HordeGame;

/* Quits unless the scene has a player and a goal. */
void start_horde(HordeGame *game, drove_sim *sim, const char *path);
void close_horde(HordeGame *game);

/* Between steps. */
void play_horde_frame(HordeGame *game, drove_sim *sim);

/* By between one and two seconds. */
void rewind_horde(const HordeGame *game, drove_sim *sim);

#endif
