/* A scene as it is played: its clock, the player's dog and the recording. It knows no window. */
#ifndef DROVE_GAME_H
#define DROVE_GAME_H

#include "cli/drafts.h"
#include "drawing/frame.h"
#include "outputs/demonstration.h"
#include "play.h"

#define NOBODY UINT32_MAX

typedef enum Ending { GOING_ON, WON, TIME_UP } Ending;

enum { TIMED_PHASES = 6 };

typedef struct Game {
    Play play;
    Frame frame; /* holds the simulation */
    bool paused;
    double speed;         /* simulated seconds for each real one, as asked */
    double speed_reached; /* and as it is, smoothed */
    double phase_ms[TIMED_PHASES];
    size_t penned;
    Ending ending;
    bool plays_on; /* after the ending */

    uint32_t player;        /* the index of the player's dog, or NOBODY */
    const char *own_policy; /* that it had before */

    Draft *recording; /* or NULL */
    Sights sights;
    size_t recorded_rows;
} Game;

/* Also starts it again. The recording goes on. */
void start_game(Game *game);
void close_game(Game *game);

/* Both leave the frame up to date. */
void advance_game(Game *game, double real_seconds);
void step_game(Game *game);

void toggle_pause(Game *game);

/* Gives the last dog its own policy back. NOBODY is allowed. */
void take_dog(Game *game, uint32_t index);

void send_dog_to(Game *game, double x, double y);

/* Along the wall, if one is in the way. Both 0 stops it. */
void send_dog_along(Game *game, int right, int up);

#endif
