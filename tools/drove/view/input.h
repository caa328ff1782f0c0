/* What the mouse and the keys do. */
#ifndef DROVE_INPUT_H
#define DROVE_INPUT_H

#include "view/screen.h"

#include <SDL2/SDL.h>

typedef struct Input {
    int column, row;   /* of the pointer */
    int dragged;       /* pixels since a button went down */
    bool mouse_steers; /* from when it moves until a key takes over */
    bool keys_steer, quits;
} Input;

void handle_event(Input *input, const SDL_Event *event, Game *game, Screen *screen);

/* Once a frame, for the pointer and the keys that are held. */
void follow_input(Input *input, Game *game, Screen *screen, double seconds);

#endif
