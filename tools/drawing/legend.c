/* The strip under the map: the time, a key with counts, and a scale. */
#include "drawing/canvas.h"

#include <inttypes.h>
#include <math.h>

static const Colour ink = {0.1, 0.1, 0.1};

typedef struct Cursor {
    const Canvas *canvas;
    double x, y, right;
} Cursor;

static double width_of(const Cursor *cursor, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cursor->canvas->cairo, text, &extents);
    return extents.x_advance;
}

/* Left out if there is no room. `swatch` may be NULL. */
static void write_entry(Cursor *cursor, const Colour *swatch, const char *text) {
    enum { SWATCH = 16, GAP = 18 };
    cairo_t *cairo = cursor->canvas->cairo;
    if (cursor->x + SWATCH + width_of(cursor, text) > cursor->right) return;
    if (swatch) {
        cairo_new_path(cairo);
        cairo_arc(cairo, cursor->x + 5, cursor->y, 5, 0, TWO_PI);
        use_colour(cursor->canvas, *swatch, 1);
        cairo_fill_preserve(cairo);
        stroke(cursor->canvas, ink, 1, 0.8);
        cursor->x += SWATCH;
    }
    use_colour(cursor->canvas, ink, 1);
    cairo_move_to(cairo, cursor->x, cursor->y + 4.5);
    cairo_show_text(cairo, text);
    cursor->x += width_of(cursor, text) + GAP;
}

double draw_scale_bar(const Canvas *canvas, double right, double y) {
    double max_metres = fmax(canvas->width / 8.0, 60) / canvas->scale;
    double metres = pow(10, floor(log10(max_metres)));
    metres *= max_metres >= 5 * metres ? 5 : max_metres >= 2 * metres ? 2 : 1;
    char text[32];
    snprintf(text, sizeof text, metres < 1000 ? "%g m" : "%g km",
             metres < 1000 ? metres : metres / 1000);
    double end = right - width_of(&(Cursor){.canvas = canvas}, text) - 6;
    use_colour(canvas, ink, 1);
    cairo_move_to(canvas->cairo, end + 6, y + 4.5);
    cairo_show_text(canvas->cairo, text);
    cairo_rectangle(canvas->cairo, end - metres * canvas->scale, y - 1, metres * canvas->scale, 3);
    cairo_fill(canvas->cairo);
    return end - metres * canvas->scale;
}

static void write_people(Cursor *cursor, const drove_sim_stats *stats) {
    char text[64];
    snprintf(text, sizeof text, "%" PRIu64 " walking", stats->walking);
    write_entry(cursor, &person_colours[0], text);
    snprintf(text, sizeof text, "%" PRIu64 " arrived", stats->arrived);
    write_entry(cursor, &person_colours[ARRIVED_COLOUR], text);
    snprintf(text, sizeof text, "%" PRIu64 " waiting for room", stats->waiting);
    if (stats->waiting) write_entry(cursor, &person_colours[WAITING_COLOUR], text);
    snprintf(text, sizeof text, "%" PRIu64 " with no goal", stats->idle);
    if (stats->idle) write_entry(cursor, &person_colours[IDLE_COLOUR], text);
    snprintf(text, sizeof text, "%" PRIu64 " with no route", stats->without_route);
    if (stats->without_route) write_entry(cursor, &person_colours[NO_ROUTE_COLOUR], text);
}

static void write_sheep(Cursor *cursor, const Frame *frame) {
    char text[64];
    double x, y;
    if (drove_sim_pen_corner(frame->sim, 0, &x, &y))
        snprintf(text, sizeof text, "%zu of %zu penned", drove_sim_penned(frame->sim),
                 frame->sheep);
    else
        snprintf(text, sizeof text, "%zu sheep", frame->sheep);
    write_entry(cursor, NULL, text);
    if (!(cursor->canvas->overlays & STATES)) return;
    size_t in_state[DROVE_MAX_STATES] = {0};
    for (size_t s = 0; s < frame->sheep; s++) in_state[frame->animals[s].state]++;
    for (uint32_t state = 0; state < frame->state_count; state++) {
        Colour colour = colour_of_state(state);
        snprintf(text, sizeof text, "%zu %s", in_state[state], frame->states[state].name);
        write_entry(cursor, &colour, text);
    }
}

void draw_legend(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    cairo_set_source_rgb(canvas->cairo, 1, 1, 1);
    cairo_rectangle(canvas->cairo, 0, canvas->height, canvas->width, LEGEND_HEIGHT);
    cairo_fill(canvas->cairo);
    Cursor cursor = {canvas, 10, canvas->height + LEGEND_HEIGHT / 2.0, canvas->width - 10};
    if (canvas->scale > 0) cursor.right = draw_scale_bar(canvas, cursor.right, cursor.y);

    char text[64];
    snprintf(text, sizeof text, "%.1f s", frame->stats.seconds);
    write_entry(&cursor, NULL, text);
    if (frame->y_runs_down) write_entry(&cursor, NULL, "y runs down");
    snprintf(text, sizeof text, "floor at %.1f m", frame->floor);
    if (frame->shows_one_floor) write_entry(&cursor, NULL, text);
    if (frame->stats.people_added) write_people(&cursor, &frame->stats);
    if (!frame->is_town) write_sheep(&cursor, frame);
    snprintf(text, sizeof text, "%u dog%s", frame->stats.dogs, frame->stats.dogs == 1 ? "" : "s");
    if (frame->stats.dogs) write_entry(&cursor, &dog_colour, text);
}
