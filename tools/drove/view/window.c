#include "view/window.h"

#include "cli/messages.h"
#include "view/input.h"
#include "view/interrupt.h"

#include <math.h>

static void check_sdl(bool done) {
    if (!done) fatal(EXIT_FAILED, "the window failed: %s", SDL_GetError());
}

/* With no display SDL falls back on a driver that shows nothing, and reports success. */
static void open_display(const char *scene) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool headless = driver && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy") ||
                               !strcmp(driver, "evdev"));
    if (!driver || (headless && !SDL_getenv("SDL_VIDEODRIVER")))
        fatal(EXIT_FAILED,
              "there is no display to open a window on. For a picture, try: drove run %s --picture "
              "end.png",
              scene);
    /* A plain copy is all that is needed, and under X11 that is quicker without OpenGL. */
    if (!strcmp(driver, "x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

static void show(SDL_Window *window, Screen *screen, const Game *game) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    check_sdl(surface != NULL);
    cairo_surface_t *image = screen->canvas.cairo ? cairo_get_target(screen->canvas.cairo) : NULL;
    if (!image || surface->w != cairo_image_surface_get_width(image) ||
        surface->h != cairo_image_surface_get_height(image))
        resize_screen(screen, surface->w, surface->h);
    if (!image) fit_camera(screen);
    draw_screen(screen, game);
    image = cairo_get_target(screen->canvas.cairo);
    check_sdl(SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB888,
                                cairo_image_surface_get_data(image),
                                cairo_image_surface_get_stride(image), surface->format->format,
                                surface->pixels, surface->pitch) == 0);
    SDL_UpdateWindowSurface(window); /* it fails for a frame if the window was just resized */
}

static void set_title(SDL_Window *window, const Game *game) {
    const char *slash = strrchr(game->session.path, '/');
    char title[200];
    char score[64] = "";
    char clock[40];
    if (game->frame.to_pen)
        snprintf(score, sizeof score, "%zu of %zu penned, ", game->penned, game->frame.sheep);
    else if (game->frame.is_town)
        snprintf(score, sizeof score, "%zu of %zu arrived, ", (size_t)game->frame.stats.arrived,
                 (size_t)game->frame.stats.people_added);
    snprintf(clock, sizeof clock, game->paused ? "paused at %.2f s" : "%.0f s",
             game->frame.stats.seconds);
    snprintf(title, sizeof title, "drove: %.80s, %s%s", slash ? slash + 1 : game->session.path,
             score, clock);
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0) SDL_SetWindowTitle(window, title);
}

void play_in_window(Game *game, int width, int height) {
    const double frame_seconds = 1.0 / 60;
    open_display(game->session.path);
    SDL_Window *window = SDL_CreateWindow("drove", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          width, height, SDL_WINDOW_RESIZABLE);
    check_sdl(window != NULL);
    Screen screen = {.canvas.frame = &game->frame,
                     .picked = NO_ANIMAL,
                     .frames_per_second = 1 / frame_seconds,
                     .shows = {[SHOW_GRASS] = true, [SHOW_SHEEP] = true}};
    Input input = {0};
    show(window, &screen, game);
    for (double last = wall_seconds();
         !input.quits && !was_interrupted() &&
         !(game->session.duration_was_given && game->ending != IN_PROGRESS);) {
        double began = wall_seconds();
        double elapsed = fmax(began - last, 0.5 * frame_seconds);
        for (SDL_Event event; SDL_PollEvent(&event);) handle_event(&input, &event, game, &screen);
        follow_input(&input, game, &screen, fmin(elapsed, 0.1));
        advance_game(game, began - last);
        double drawing = wall_seconds();
        show(window, &screen, game);
        set_title(window, game);
        screen.drawing_ms += 0.1 * (1e3 * (wall_seconds() - drawing) - screen.drawing_ms);
        screen.frames_per_second = 1 / (0.9 / screen.frames_per_second + 0.1 * elapsed);
        last = began;
        SDL_Delay((Uint32)fmax(1e3 * (began + frame_seconds - wall_seconds()), 0));
    }
    close_screen(&screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
