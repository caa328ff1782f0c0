/* People, as discs of their true size, and their goals. */
#include "drawing/canvas.h"

#include <math.h>

void draw_goals(const Canvas *canvas) {
    const double point_pixels = 6;
    const drove_sim *sim = canvas->frame->sim;
    double x, y;
    for (uint32_t goal = 0; drove_sim_goal_corner(sim, goal, 0, &x, &y); goal++) {
        Colour colour = person_colours[goal % GOAL_COLOURS];
        cairo_new_path(canvas->cairo);
        size_t corners = 0;
        while (drove_sim_goal_corner(sim, goal, corners, &x, &y)) {
            line_to(canvas, x, y);
            corners++;
        }
        if (corners == 1) {
            cairo_new_path(canvas->cairo);
            cairo_arc(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y), point_pixels, 0,
                      TWO_PI);
        }
        cairo_close_path(canvas->cairo);
        use_colour(canvas, colour, 0.25);
        cairo_fill_preserve(canvas->cairo);
        stroke(canvas, colour, 1, 1.5);
    }
}

static void trace_body(const Canvas *canvas, const Person *person) {
    double x = to_pixel_x(canvas, person->body.x);
    double y = to_pixel_y(canvas, person->body.y);
    double radius = person->radius * canvas->scale;
    if (draws_people_as_dots(canvas)) {
        double side = fmax(2 * radius, 1);
        cairo_rectangle(canvas->cairo, x - side / 2, y - side / 2, side, side);
    } else {
        cairo_new_sub_path(canvas->cairo);
        cairo_arc(canvas->cairo, x, y, fmax(radius, MIN_PERSON_PIXELS / 2.0), 0, TWO_PI);
    }
}

static void fill_bodies(const Canvas *canvas, uint32_t colour) {
    use_colour(canvas, person_colours[colour], 1);
    if (colour == ARRIVED_COLOUR && !draws_people_as_dots(canvas)) {
        cairo_fill_preserve(canvas->cairo);
        stroke(canvas, person_colours[NO_ROUTE_COLOUR], 0.8, 0.8);
    }
    cairo_fill(canvas->cairo);
}

/* A line from the middle to the front, once there is room for one. */
static void draw_headings(const Canvas *canvas) {
    const double min_scale = 25; /* pixels per metre */
    const Frame *frame = canvas->frame;
    for (size_t n = 0; canvas->scale >= min_scale && n < frame->people_count; n++) {
        const Animal *body = &frame->people[n].body;
        double radius = frame->people[n].radius;
        if (!is_in_view(canvas, body) || body->state != DROVE_WALKING) continue;
        move_to(canvas, body->x, body->y);
        line_to(canvas, body->x + 0.8 * radius * body->heading_x,
                body->y + 0.8 * radius * body->heading_y);
        stroke(canvas, (Colour){1, 1, 1}, 0.9, radius * canvas->scale / 4);
    }
}

void draw_people(const Canvas *canvas) {
    enum { PER_FILL = 64 }; /* Cairo is slow on one vast path */
    const Frame *frame = canvas->frame;
    cairo_new_path(canvas->cairo);
    for (uint32_t colour = 0; colour < PERSON_COLOURS; colour++) {
        size_t drawn = 0;
        for (const Person *one = frame->people; one < frame->people + frame->people_count; one++) {
            if (colour_number_of(one) != colour || !is_in_view(canvas, &one->body)) continue;
            trace_body(canvas, one);
            if (++drawn % PER_FILL == 0) fill_bodies(canvas, colour);
        }
        if (drawn) fill_bodies(canvas, colour);
    }
    draw_headings(canvas);
}
