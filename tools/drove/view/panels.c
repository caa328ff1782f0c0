/* The text over the map: the game's status, timings, the keys, the picked sheep's forces, and the
 * result. */
#include "view/screen.h"

#include <math.h>
#include <stdarg.h>

enum { MAX_LINES = 28, MAX_PANELS = 5, LINE_HEIGHT = 17, PADDING = 10 };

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

typedef struct Box {
    double x, y, width, height;
} Box;

/* The panels that have been drawn. */
typedef struct Layout {
    const Canvas *canvas;
    int count;
    Box taken[MAX_PANELS];
} Layout;

static bool is_free(const Layout *layout, Box box) {
    for (const Box *other = layout->taken; other < layout->taken + layout->count; other++)
        if (box.x < other->x + other->width && other->x < box.x + box.width &&
            box.y < other->y + other->height && other->y < box.y + box.height)
            return false;
    return true;
}

/* Where it asks, or else in any corner. `right` and `below` run from 0 to 1. False if all are
 * taken. */
static bool place(Layout *layout, Box *box, double right, double below) {
    const double tries[][2] = {{right, below}, {0, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (size_t t = 0; t < sizeof tries / sizeof *tries; t++) {
        box->x = floor(PADDING + tries[t][0] * (layout->canvas->width - box->width - 2 * PADDING));
        box->y =
            floor(PADDING + tries[t][1] * (layout->canvas->height - box->height - 2 * PADDING));
        if (!is_free(layout, *box)) continue;
        layout->taken[layout->count++] = *box;
        return true;
    }
    return false;
}

static double width_of_text(cairo_t *cairo, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    return extents.x_advance;
}

/* It grows to hold its text, shrinks to fit the window, and is left out if it would cover another.
 */
static void draw_panel(Layout *layout, const Panel *panel, double width, double right,
                       double below) {
    const Canvas *canvas = layout->canvas;
    cairo_t *cairo = canvas->cairo;
    for (const Line *line = panel->lines; line < panel->lines + panel->count; line++)
        width = fmax(width, width_of_text(cairo, line->left) + width_of_text(cairo, line->right) +
                                (*line->right ? 3 : 2) * PADDING);
    double height = panel->count * LINE_HEIGHT + 2 * PADDING - 4;
    double size = fmin(
        fmin((canvas->width - 2 * PADDING) / width, (canvas->height - 2 * PADDING) / height), 1);
    Box box = {.width = size * width, .height = size * height};
    if (size <= 0 || !place(layout, &box, right, below)) return;
    cairo_save(cairo);
    cairo_translate(cairo, box.x, box.y);
    cairo_scale(cairo, size, size);
    cairo_new_path(cairo);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_set_source_rgba(cairo, 0.08, 0.09, 0.11, 0.75);
    cairo_fill(cairo);
    for (int n = 0; n < panel->count; n++) {
        const Line *line = &panel->lines[n];
        double baseline = PADDING + 11 + n * LINE_HEIGHT;
        use_colour(canvas, line->colour, 1);
        cairo_move_to(cairo, PADDING, baseline);
        cairo_show_text(cairo, line->left);
        cairo_move_to(cairo, width - PADDING - width_of_text(cairo, line->right), baseline);
        cairo_show_text(cairo, line->right);
    }
    cairo_restore(cairo);
}

static void add_clock(Panel *panel, const char *name, double seconds) {
    double tenths = floor(10 * seconds + 0.5);
    add(panel, bright, name, "%.0f:%04.1f", floor(tenths / 600), fmod(tenths, 600) / 10);
}

/* Only what is out of the ordinary. The legend has the clock and the score. */
static void draw_status(Layout *layout, const Game *game) {
    const double lagging_share = 0.9; /* of the speed asked for: below it, both speeds are shown */
    const double hint_seconds = 8;
    Panel panel = {0};
    if (game->paused)
        add(&panel, bright, "Paused", "%s", "");
    else if (game->speed_reached < lagging_share * game->speed && game->frame.stats.steps)
        add(&panel, bright, "Speed", "%.2g× of %g×", game->speed_reached, game->speed);
    else if (game->speed != 1)
        add(&panel, bright, "Speed", "%g×", game->speed);
    if (game->recording)
        add(&panel, (Colour){1, 0.45, 0.4}, "Recording", "%s",
            game->observations.count || !game->frame.stats.steps ? "" : "no dog herds");
    if (game->paused || game->frame.stats.seconds < hint_seconds)
        add(&panel, dim, "H shows the keys", "%s", "");
    if (panel.count) draw_panel(layout, &panel, 0, 0, 0);
}

static void draw_times(Layout *layout, const Screen *screen, const Game *game) {
    static const char *const phases[TIMED_PHASES] = {"  bin",    "  dogs", "  fields", "  steer",
                                                     "  decide", "  move", "  people"};
    Panel panel = {0};
    double step = 0;
    for (int p = 0; p < TIMED_PHASES; p++) step += game->phase_ms[p];
    add(&panel, bright, "Step", "%.3f ms", step);
    for (int p = 0; p < TIMED_PHASES; p++)
        add(&panel, dim, phases[p], "%.3f ms", game->phase_ms[p]);
    add(&panel, bright, "Drawing", "%.1f ms, %.0f Hz", screen->drawing_ms,
        screen->frames_per_second);
    draw_panel(layout, &panel, 200, 1, 1);
}

static void draw_keys(Layout *layout, const Screen *screen, bool is_horde) {
    static const char *const keys[][2] = {{"Mouse, W A S D", "lead your dog"},
                                          {"Arrows", "the same, or pan"},
                                          {"Click a dog, Tab", "take it over"},
                                          {"B", "give it back"},
                                          {"Click a sheep", "pick it"},
                                          {"Drag", "pan"},
                                          {"Wheel, + −", "zoom"},
                                          {"F", "show it all"},
                                          {"Page Up, Down", "one floor"},
                                          {"Space", "pause"},
                                          {"N", "one step"},
                                          {"[ ]", "slower, faster"},
                                          {"R", "restart"},
                                          {"H", "hide this"},
                                          {"Q, Esc", "quit"}};
    static const char *const overlays[SHOW_COUNT] = {
        "1  states",         "2  grass",   "3  grid",         "4  picked sheep",
        "5  hex flow field", "6  navmesh", "7  dogs' routes", "8  timings"};
    static const char *const horde_keys[][2] = {
        {"W A S D, arrows", "run"}, {"X", "blast"}, {"C", "build"}, {"Z", "go back"}};
    enum { FOR_ANIMALS = 5 };
    Panel panel = {0};
    for (size_t k = 0; is_horde && k < sizeof horde_keys / sizeof horde_keys[0]; k++)
        add(&panel, bright, horde_keys[k][0], "%s", horde_keys[k][1]);
    for (size_t k = is_horde ? FOR_ANIMALS : 0; k < sizeof keys / sizeof keys[0]; k++)
        add(&panel, bright, keys[k][0], "%s", keys[k][1]);
    for (int o = 0; o < SHOW_COUNT; o++)
        add(&panel, screen->shows[o] ? bright : dim, overlays[o], screen->shows[o] ? "on" : "off");
    draw_panel(layout, &panel, 250, 1, 0);
}

static void draw_forces(Layout *layout, const Animal *sheep, const Force *forces) {
    Panel panel = {0};
    add(&panel, bright, layout->canvas->frame->states[sheep->state].name, "sheep %u", sheep->id);
    for (int f = 0; f < FORCE_COUNT; f++)
        add(&panel, forces[f].colour, forces[f].name, "%.2f m/s²",
            hypotf(forces[f].vector[0], forces[f].vector[1]));
    draw_panel(layout, &panel, 220, 0, 1);
}

static void draw_ending(Layout *layout, const Game *game) {
    Panel panel = {0};
    const char *success = game->frame.is_town ? "Everyone has arrived." : "Every sheep is penned!";
    add_clock(&panel, game->ending == WON ? success : "Time is up.", game->frame.stats.seconds);
    add(&panel, dim, "R starts again, and Space plays on.", "%s", "");
    draw_panel(layout, &panel, 280, 0.5, 0.3);
}

/* In order of need, since the last are left out of a small window. */
void draw_panels(const Screen *screen, const Game *game, const Force *forces) {
    Layout layout = {.canvas = &screen->canvas};
    if (screen->shows_keys) draw_keys(&layout, screen, game->horde.is_on);
    if (game->ending != IN_PROGRESS) draw_ending(&layout, game);
    draw_status(&layout, game);
    if (forces) draw_forces(&layout, &game->frame.animals[screen->picked], forces);
    if (screen->shows[SHOW_TIMES]) draw_times(&layout, screen, game);
}
