/* A scene as it is played: its clock, the player's dog and the recording. It knows no window. */
#ifndef DROVE_GAME_H
#define DROVE_GAME_H

#include "cli/atomic_file.h"
#include "drawing/frame.h"
#include "outputs/demonstration.h"
#include "session.h"
#include "view/horde_game.h"

#define NO_ANIMAL UINT32_MAX

typedef enum Ending { IN_PROGRESS, WON, TIME_UP } Ending;

enum { TIMED_PHASES = 7 };

typedef struct Game {
    Session session;
    Frame frame; /* holds the simulation */
    bool paused;
    double speed;         /* simulated seconds for each real one, as asked */
    double speed_reached; /* and as it is, smoothed */
    double phase_ms[TIMED_PHASES];
    size_t penned;
    Ending ending;
    bool plays_on; /* after the ending */

    uint32_t player;        /* the index of the player's dog, or NO_ANIMAL */
    const char *own_policy; /* that it had before */

    HordeGame horde;

    AtomicFile *recording; /* or NULL */
    Observations observations;
    size_t recorded_rows;
} Game;

/* Also starts it again. The recording goes on. */
void start_game(Game *game);
void close_game(Game *game);

/* Both leave the frame up to date. */
void advance_game(Game *game, double real_seconds);
void step_game(Game *game);

void toggle_pause(Game *game);

/* Gives the last dog its own policy back. NO_ANIMAL is allowed. */
void take_dog(Game *game, uint32_t index);

void send_dog_to(Game *game, double x, double y);

/* Along the wall, if one is in the way. Both 0 stops it. */
void send_dog_along(Game *game, int right, int up);

#endif
