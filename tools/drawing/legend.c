/* The strip under the map: the time, a key with counts, and a scale. */
#include "drawing/canvas.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

enum { SWATCH = 12, GAP = 18 }; /* pixels */

static double room_for(const Cursor *cursor, size_t swatches, const char *text) {
    return (double)swatches * SWATCH + (swatches ? 4 : 0) + width_of(cursor, text) + GAP;
}

/* Left out if there is no room. */
static void write_key(Cursor *cursor, const Colour *swatches, size_t count, const char *text) {
    cairo_t *cairo = cursor->canvas->cairo;
    const double end = cursor->x + room_for(cursor, count, text);
    if (end - GAP / 2.0 > cursor->right) return;
    for (size_t n = 0; n < count; n++) {
        cairo_new_path(cairo);
        cairo_arc(cairo, cursor->x + 5 + (double)n * SWATCH, cursor->y, 5, 0, TWO_PI);
        use_colour(cursor->canvas, swatches[n], 1);
        cairo_fill_preserve(cairo);
        stroke(cursor->canvas, ink, 1, 0.8);
    }
    use_colour(cursor->canvas, ink, 1);
    cairo_move_to(cairo, end - GAP - width_of(cursor, text), cursor->y + 4.5);
    cairo_show_text(cairo, text);
    cursor->x = end;
}

/* `swatch` may be NULL. */
static void write_entry(Cursor *cursor, const Colour *swatch, const char *text) {
    write_key(cursor, swatch, swatch != NULL, text);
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

typedef struct Words {
    char text[96];
} Words;

/* Who has each colour. */
typedef struct Census {
    uint64_t counts[PERSON_COLOURS];
    uint32_t goals[GOAL_COLOURS]; /* DROVE_OWN_GOAL for a colour that several share */
} Census;

static Census take_census(const Frame *frame) {
    Census census = {0};
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++) {
        const uint32_t colour = colour_number_of(one);
        if (colour < GOAL_COLOURS)
            census.goals[colour] = !census.counts[colour] || census.goals[colour] == one->goal
                                       ? one->goal
                                       : DROVE_OWN_GOAL;
        census.counts[colour]++;
    }
    return census;
}

/* Empty unless all of the goal's places have names. */
static Words words_for_goal(const drove_scene *scene, uint32_t goal, uint64_t count) {
    Words words;
    size_t length = (size_t)snprintf(words.text, sizeof words.text, "%" PRIu64 " to", count);
    const char *name = NULL;
    size_t place = 0;
    for (;
         scene && length < sizeof words.text && (name = drove_scene_goal_name(scene, goal, place));
         place++) {
        if (strspn(name, "0123456789") == strlen(name)) break;
        const char *joint = !place                                          ? ""
                            : drove_scene_goal_name(scene, goal, place + 1) ? ","
                                                                            : " or";
        length +=
            (size_t)snprintf(words.text + length, sizeof words.text - length, "%s %s", joint, name);
    }
    return place && !name ? words : (Words){""};
}

/* By goal if all those have names and fit in `room`, and else as one entry with all their colours.
 */
static void write_walkers(Cursor *cursor, const Census *census, double room) {
    Colour colours[GOAL_COLOURS];
    Words words[GOAL_COLOURS];
    size_t used = 0;
    uint64_t all = 0;
    for (uint32_t colour = 0; colour < GOAL_COLOURS; colour++) {
        if (!census->counts[colour]) continue;
        all += census->counts[colour];
        colours[used] = person_colours[colour];
        words[used] = words_for_goal(cursor->canvas->frame->scene, census->goals[colour],
                                     census->counts[colour]);
        room -= *words[used].text ? room_for(cursor, 1, words[used].text) : INFINITY;
        used++;
    }
    for (size_t n = 0; room >= 0 && n < used; n++) write_entry(cursor, &colours[n], words[n].text);
    snprintf(words->text, sizeof words->text, "%" PRIu64 " walking", all);
    if (room < 0 && all) write_key(cursor, colours, used, words->text);
}

/* Those who have left are counted as arrived, and have no colour. */
static void write_people(Cursor *cursor, const Frame *frame) {
    static const char *const states[PERSON_COLOURS] = {[ARRIVED_COLOUR] = "arrived",
                                                       [NO_ROUTE_COLOUR] = "with no route",
                                                       [WAITING_COLOUR] = "waiting for room",
                                                       [IDLE_COLOUR] = "with no goal",
                                                       [DRIVEN_COLOUR] = "driven",
                                                       [PAUSED_COLOUR] = "waiting to go on"};
    const Census census = take_census(frame);
    Words words[PERSON_COLOURS] = {0};
    double room = frame->is_town ? cursor->right - cursor->x : 0;
    for (uint32_t colour = GOAL_COLOURS; colour < PERSON_COLOURS; colour++) {
        const uint64_t count =
            colour == ARRIVED_COLOUR ? frame->stats.arrived : census.counts[colour];
        if (!count) continue;
        snprintf(words[colour].text, sizeof words->text, "%" PRIu64 " %s", count, states[colour]);
        room -= room_for(cursor, 1, words[colour].text);
    }
    write_walkers(cursor, &census, room);
    for (uint32_t colour = GOAL_COLOURS; colour < PERSON_COLOURS; colour++)
        if (*words[colour].text)
            write_key(cursor, &person_colours[colour], census.counts[colour] > 0,
                      words[colour].text);
}

static void write_service_levels(Cursor *cursor) {
    char text[32];
    for (const ServiceLevel *level = service_levels; level < service_levels + SERVICE_LEVELS;
         level++) {
        const bool is_last = isinf(level->most);
        snprintf(text, sizeof text, "%c %s %.2f", level->letter, is_last ? "over" : "to",
                 level[-is_last].most);
        write_entry(cursor, &level->colour, text);
    }
    write_entry(cursor, NULL, "people a m²");
    write_entry(cursor, NULL, "the highest held for 10 s");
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
    cairo_rectangle(canvas->cairo, 0, canvas->height, canvas->width,
                    height_of_legend(canvas->overlays));
    cairo_fill(canvas->cairo);
    Cursor cursor = {canvas, 10, canvas->height + LEGEND_HEIGHT / 2.0, canvas->width - 10};
    if (canvas->scale > 0) cursor.right = draw_scale_bar(canvas, cursor.right, cursor.y);

    char text[64];
    snprintf(text, sizeof text, "%.1f s", frame->stats.seconds);
    write_entry(&cursor, NULL, text);
    if (frame->y_runs_down) write_entry(&cursor, NULL, "y runs down");
    snprintf(text, sizeof text, "floor at %.1f m", frame->floor);
    if (frame->shows_one_floor) write_entry(&cursor, NULL, text);
    if (frame->stats.people_added) write_people(&cursor, frame);
    if (!frame->is_town) write_sheep(&cursor, frame);
    snprintf(text, sizeof text, "%u dog%s", frame->stats.dogs, frame->stats.dogs == 1 ? "" : "s");
    if (frame->stats.dogs) write_entry(&cursor, &dog_colour, text);
    cursor = (Cursor){canvas, 10, canvas->height + 1.4 * LEGEND_HEIGHT, canvas->width - 10};
    if (canvas->overlays & DENSITY) write_service_levels(&cursor);
}
