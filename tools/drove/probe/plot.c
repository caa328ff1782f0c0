/* For each flock and mode of dog: the tracks from above, and the deviation over time. */
#include "drawing/surface.h"
#include "probe/probe.h"

#include <math.h>
#include <stdarg.h>

enum { PANEL = 300, MARGIN = 48, PLOT = PANEL - 2 * MARGIN + 20, HEADER = 36 };

static void use_grey(cairo_t *cairo, double level) {
    cairo_set_source_rgb(cairo, level, level, level);
}

static void use_colour_of(cairo_t *cairo, size_t distance, double opacity) {
    static const double colours[][3] = {{0.84, 0.37, 0},   {0, 0.62, 0.45}, {0, 0.45, 0.7},
                                        {0.8, 0.47, 0.65}, {0.9, 0.62, 0},  {0.3, 0.3, 0.3}};
    const double *colour = colours[distance % (sizeof colours / sizeof colours[0])];
    cairo_set_source_rgba(cairo, colour[0], colour[1], colour[2], opacity);
}

/* `anchor` is 0 to start at x, 0.5 to centre on it and 1 to end there. Returns the width. */
__attribute__((format(printf, 5, 6))) static double
write_text(cairo_t *cairo, double x, double y, double anchor, const char *format, ...) {
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    cairo_move_to(cairo, x - anchor * extents.x_advance, y);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
    return extents.x_advance;
}

static void stroke_with(cairo_t *cairo, double width) {
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void draw_tracks(cairo_t *cairo, const Probe *probe, size_t flock, int dog_mode) {
    const double middle = PANEL / 2.0;
    const double radius = PLOT / 2.0 + 10;
    double farthest = 1;
    const Response *all = responses_of(probe, flock, dog_mode, 0, 0);
    for (size_t a = 0; a < probe->distances.count * probe->bearings * probe->samples; a++)
        farthest = fmax(farthest, ceil(hypot(all[a].along, all[a].lateral)));
    use_grey(cairo, 0.1);
    write_text(cairo, middle, PANEL - 8, 0.5, "tracks, and intended lines of %g m", farthest);
    for (uint32_t bearing = 0; bearing < probe->bearings; bearing++) {
        double angle = degrees_of_bearing(probe, bearing) * M_PI / 180;
        double c = cos(angle);
        double s = sin(angle);
        double scale = radius / farthest;
        cairo_move_to(cairo, middle, middle);
        cairo_line_to(cairo, middle + radius * c, middle - radius * s);
        use_grey(cairo, 0.8);
        stroke_with(cairo, 1);
        for (size_t distance = 0; distance < probe->distances.count; distance++) {
            const Response *responses = responses_of(probe, flock, dog_mode, distance, bearing);
            for (const Response *a = responses; a < responses + probe->samples; a++)
                cairo_line_to(cairo, middle + scale * (a->along * c - a->lateral * s),
                              middle - scale * (a->along * s + a->lateral * c));
            use_colour_of(cairo, distance, 0.9);
            stroke_with(cairo, 1);
        }
    }
}

/* Over the bearings; NaN if none has moved. */
static double deviation_at(const Probe *probe, const Response *first_bearing, uint32_t sample,
                           bool worst) {
    double sum = 0;
    double count = 0;
    double max = NAN;
    for (size_t bearing = 0; bearing < probe->bearings; bearing++) {
        double degrees = fabs(deviation_of(first_bearing[bearing * probe->samples + sample]));
        if (!isnan(degrees)) {
            sum += degrees;
            count++;
            max = fmax(max, degrees);
        }
    }
    return worst || count == 0 ? max : sum / count;
}

static void draw_axes(cairo_t *cairo, double max_degrees, double seconds) {
    for (int tick = 0; tick <= 5; tick++) {
        double y = MARGIN + PLOT - 10 - tick * PLOT / 5.0;
        use_grey(cairo, 0.85);
        cairo_move_to(cairo, MARGIN, y);
        cairo_line_to(cairo, MARGIN + PLOT, y);
        stroke_with(cairo, 1);
        use_grey(cairo, 0.1);
        write_text(cairo, MARGIN - 6, y + 4, 1, "%g\xc2\xb0", tick * max_degrees / 5);
        write_text(cairo, MARGIN + tick * PLOT / 5.0, MARGIN + PLOT + 6, 0.5, "%.3g",
                   tick * seconds / 5);
    }
    write_text(cairo, MARGIN + PLOT / 2.0, PANEL - 8, 0.5, "deviation, against seconds");
}

static void draw_deviation(cairo_t *cairo, const Probe *probe, size_t flock, int dog_mode) {
    static const double dashes[] = {2, 4};
    double max = 5;
    for (size_t distance = 0; distance < probe->distances.count; distance++)
        for (uint32_t sample = 0; sample < probe->samples; sample++)
            max = fmax(
                max, 5 * ceil(deviation_at(probe, responses_of(probe, flock, dog_mode, distance, 0),
                                           sample, true) /
                              5));
    draw_axes(cairo, max, (probe->samples - 1) * SECONDS_PER_SAMPLE);
    for (size_t line = 0; line < 2 * probe->distances.count; line++) {
        bool worst = line % 2;
        for (uint32_t sample = 0; sample < probe->samples; sample++) {
            double degrees = deviation_at(probe, responses_of(probe, flock, dog_mode, line / 2, 0),
                                          sample, worst);
            if (!isnan(degrees))
                cairo_line_to(cairo, MARGIN + (double)PLOT * sample / (probe->samples - 1),
                              MARGIN + PLOT - 10 - PLOT * degrees / max);
        }
        use_colour_of(cairo, line / 2, 1);
        cairo_set_dash(cairo, dashes, worst ? 2 : 0, 0);
        stroke_with(cairo, worst ? 1.2 : 2);
    }
    cairo_set_dash(cairo, NULL, 0, 0);
}

void plot_probe(const Probe *probe, FILE *file, bool svg) {
    cairo_t *cairo = begin_image(file, svg, 2 * DOG_MODE_COUNT * PANEL,
                                 HEADER + (int)probe->sheep.count * PANEL);
    use_grey(cairo, 1);
    cairo_paint(cairo);
    use_grey(cairo, 0.1);
    double x = 16 + write_text(cairo, 16, 22, 0,
                               "Deviation from the line away from the dog: mean (solid) and worst "
                               "(dotted) of %u bearings. The dog starts at",
                               probe->bearings);
    for (size_t distance = 0; distance < probe->distances.count; distance++) {
        use_colour_of(cairo, distance, 1);
        x += write_text(cairo, x, 22, 0, "  %g m", probe->distances.value[distance]);
    }
    for (size_t flock = 0; flock < probe->sheep.count; flock++) {
        for (int dog_mode = 0; dog_mode < DOG_MODE_COUNT; dog_mode++) {
            cairo_identity_matrix(cairo);
            cairo_translate(cairo, 2 * dog_mode * PANEL, HEADER + (double)flock * PANEL);
            use_grey(cairo, 0.1);
            write_text(cairo, PANEL, 18, 0.5, "%g sheep, dog %s", probe->sheep.value[flock],
                       dog_mode == ADVANCING ? "advancing" : "standing");
            draw_tracks(cairo, probe, flock, dog_mode);
            cairo_translate(cairo, PANEL, 0);
            draw_deviation(cairo, probe, flock, dog_mode);
        }
    }
    finish_image(cairo, file);
}
