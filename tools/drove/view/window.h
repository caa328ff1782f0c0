#ifndef DROVE_WINDOW_H
#define DROVE_WINDOW_H

#include "view/game.h"

/* Shows the game until the player quits. Quits with status 1 if there can be no window. */
void play_in_window(Game *game, int width, int height);

#endif
