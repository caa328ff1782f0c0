/* The text over the map: statistics, the keys, the picked sheep's forces, and the result. */
#include "view/screen.h"

#include <math.h>
#include <stdarg.h>

enum { MAX_LINES = 28, LINE_HEIGHT = 17, PADDING = 10 };

typedef struct Line {
    char left[64], right[64];
    Colour colour;
} Line;

typedef struct Panel {
    int count;
    Line lines[MAX_LINES];
} Panel;

static const Colour bright = {1, 1, 1}, dim = {0.68, 0.7, 0.72};

__attribute__((format(printf, 4, 5))) static void add(Panel *panel, Colour colour, const char *left,
                                                      const char *format, ...) {
    Line *line = &panel->lines[panel->count++];
    line->colour = colour;
    snprintf(line->left, sizeof line->left, "%s", left);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->right, sizeof line->right, format, arguments);
    va_end(arguments);
}

/* `right` and `below` place it in the free room, from 0 to 1. */
static void draw_panel(const Canvas *canvas, const Panel *panel, double width, double right,
                       double below) {
    cairo_t *cairo = canvas->cairo;
    double height = panel->count * LINE_HEIGHT + 2 * PADDING - 4;
    double x = floor(PADDING + right * (canvas->width - width - 2 * PADDING));
    double y = floor(PADDING + below * (canvas->height - height - 2 * PADDING));
    cairo_new_path(cairo);
    cairo_rectangle(cairo, x, y, width, height);
    cairo_set_source_rgba(cairo, 0.08, 0.09, 0.11, 0.8);
    cairo_fill(cairo);
    for (int n = 0; n < panel->count; n++) {
        const Line *line = &panel->lines[n];
        double baseline = y + PADDING + 11 + n * LINE_HEIGHT;
        cairo_text_extents_t extents;
        cairo_text_extents(cairo, line->right, &extents);
        use_colour(canvas, line->colour, 1);
        cairo_move_to(cairo, x + PADDING, baseline);
        cairo_show_text(cairo, line->left);
        cairo_move_to(cairo, x + width - PADDING - extents.x_advance, baseline);
        cairo_show_text(cairo, line->right);
    }
}

static void add_clock(Panel *panel, const char *name, double seconds) {
    double tenths = floor(10 * seconds + 0.5);
    add(panel, bright, name, "%.0f:%04.1f", floor(tenths / 600), fmod(tenths, 600) / 10);
}

static void draw_stats(const Screen *screen, const Game *game) {
    const double lagging_share = 0.9; /* of the speed asked for: below it, both speeds are shown */
    static const char *const phases[TIMED_PHASES] = {"  bin",    "  dogs", "  fields", "  steer",
                                                     "  decide", "  move", "  people"};
    Panel panel = {0};
    add_clock(&panel, "Clock", game->frame.stats.seconds);
    if (game->frame.to_pen)
        add(&panel, bright, "Penned", "%zu of %zu", game->penned, game->frame.sheep);
    else if (!is_town(&game->frame))
        add(&panel, bright, "Sheep", "%zu", game->frame.sheep);
    if (game->frame.stats.people_added)
        add(&panel, bright, "Arrived", "%zu of %zu", (size_t)game->frame.stats.arrived,
            (size_t)game->frame.stats.people_added);
    if (game->paused)
        add(&panel, bright, "Speed", "paused");
    else if (game->speed_reached < lagging_share * game->speed)
        add(&panel, bright, "Speed", "%.3g× of %g×", game->speed_reached, game->speed);
    else
        add(&panel, bright, "Speed", "%g×", game->speed);
    double step = 0;
    for (int p = 0; p < TIMED_PHASES; p++) step += game->phase_ms[p];
    add(&panel, bright, "Step", "%.3f ms", step);
    for (int p = 0; p < TIMED_PHASES; p++)
        add(&panel, dim, phases[p], "%.3f ms", game->phase_ms[p]);
    add(&panel, bright, "Drawing", "%.1f ms, %.0f Hz", screen->drawing_ms,
        screen->frames_per_second);
    if (game->player != NO_ANIMAL)
        add(&panel, (Colour){0.3, 0.95, 1}, "You are", "dog %u", game->player);
    if (game->recording)
        add(&panel, (Colour){1, 0.45, 0.4}, "Recording", "%s",
            game->observations.count || !game->frame.stats.steps ? "" : "no dog herds");
    add(&panel, dim, "Keys", "H");
    draw_panel(&screen->canvas, &panel, 200, 0, 0);
}

static void draw_keys(const Screen *screen) {
    static const char *const keys[][2] = {{"Mouse, W A S D", "lead your dog"},
                                          {"Arrows", "the same, or pan"},
                                          {"Click a dog, Tab", "take it over"},
                                          {"B", "give it back"},
                                          {"Click a sheep", "pick it"},
                                          {"Drag", "pan"},
                                          {"Wheel, + −", "zoom"},
                                          {"F", "show it all"},
                                          {"Space", "pause"},
                                          {"N", "one step"},
                                          {"[ ]", "slower, faster"},
                                          {"R", "restart"},
                                          {"H", "hide this"},
                                          {"Q, Esc", "quit"}};
    static const char *const overlays[SHOW_COUNT] = {
        "1  states",         "2  grass",   "3  grid",        "4  picked sheep",
        "5  hex flow field", "6  navmesh", "7  dogs' routes"};
    Panel panel = {0};
    for (size_t k = 0; k < sizeof keys / sizeof keys[0]; k++)
        add(&panel, bright, keys[k][0], "%s", keys[k][1]);
    for (int o = 0; o < SHOW_COUNT; o++)
        add(&panel, screen->shows[o] ? bright : dim, overlays[o], screen->shows[o] ? "on" : "off");
    draw_panel(&screen->canvas, &panel, 250, 1, 0);
}

static void draw_forces(const Screen *screen, const Animal *sheep, const Force *forces) {
    Panel panel = {0};
    add(&panel, bright, screen->canvas.frame->states[sheep->state].name, "sheep %u", sheep->id);
    for (int f = 0; f < FORCE_COUNT; f++)
        add(&panel, forces[f].colour, forces[f].name, "%.2f m/s²",
            hypotf(forces[f].vector[0], forces[f].vector[1]));
    draw_panel(&screen->canvas, &panel, 220, 0, 1);
}

static void draw_ending(const Canvas *canvas, const Game *game) {
    Panel panel = {0};
    const char *success =
        is_town(&game->frame) ? "Everyone has arrived." : "Every sheep is penned!";
    add_clock(&panel, game->ending == WON ? success : "Time is up.", game->frame.stats.seconds);
    add(&panel, dim, "R starts again, and Space plays on.", "%s", "");
    draw_panel(canvas, &panel, 280, 0.5, 0.3);
}

void draw_panels(const Screen *screen, const Game *game, const Force *forces) {
    draw_stats(screen, game);
    if (screen->shows_keys) draw_keys(screen);
    if (forces) draw_forces(screen, &game->frame.animals[screen->picked], forces);
    if (game->ending != IN_PROGRESS) draw_ending(&screen->canvas, game);
}
