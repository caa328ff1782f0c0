/* Takes the place of window.c in a build without SDL2. */
#include "cli/messages.h"
#include "view/window.h"

void play_in_window(Game *game, int width, int height) {
    (void)width;
    (void)height;
    fatal(EXIT_FAILED,
          "this drove was built without SDL2 (Debian: libsdl2-dev), so it has no window. For a "
          "picture, try: drove run %s --picture end.png",
          game->session.path);
}
