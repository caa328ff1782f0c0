/* People, and their goals. */
#include "drawing/canvas.h"

#include <math.h>

/* False past the goal's last place. */
static bool draw_place(const Canvas *canvas, uint32_t goal, size_t place) {
    const double point_pixels = 6;
    const drove_sim *sim = canvas->frame->sim;
    const Colour colour = person_colours[goal % GOAL_COLOURS];
    double at[3];
    if (!drove_sim_place_corner(sim, goal, place, 0, at)) return false;
    if (canvas->frame->shows_one_floor && !is_near_shown_floor(canvas->frame, at[2])) return true;
    cairo_new_path(canvas->cairo);
    size_t corners = 0;
    for (; drove_sim_place_corner(sim, goal, place, corners, at); corners++)
        line_to(canvas, at[0], at[1]);
    if (corners == 1) {
        cairo_new_path(canvas->cairo);
        cairo_arc(canvas->cairo, to_pixel_x(canvas, at[0]), to_pixel_y(canvas, at[1]), point_pixels,
                  0, TWO_PI);
    }
    cairo_close_path(canvas->cairo);
    use_colour(canvas, colour, 0.2);
    cairo_fill_preserve(canvas->cairo);
    stroke(canvas, colour, 1, 1.5);
    return true;
}

void draw_goals(const Canvas *canvas) {
    for (uint32_t goal = 0; goal < drove_sim_count_goals(canvas->frame->sim); goal++)
        for (size_t place = 0; draw_place(canvas, goal, place);) place++;
}

Figure figure_of_person(const Canvas *canvas, const Person *person) {
    const Animal *body = &person->body;
    return (Figure){PERSON_FIGURE, pose_of(canvas->frame, body),
                    person_colours[colour_number_of(person)], heading_on_screen(canvas, body),
                    fmax(person->radius * canvas->scale, MIN_PERSON_PIXELS / 2.0)};
}

static void draw_dots(const Canvas *canvas, uint32_t colour) {
    enum { PER_FILL = 256 }; /* Cairo is slow on one vast path */
    const Frame *frame = canvas->frame;
    use_colour(canvas, person_colours[colour], 1);
    size_t drawn = 0;
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++) {
        if (colour_number_of(one) != colour || !is_in_view(canvas, &one->body)) continue;
        double side = fmax(2 * one->radius * canvas->scale, 1);
        cairo_rectangle(canvas->cairo, to_pixel_x(canvas, one->body.x) - side / 2,
                        to_pixel_y(canvas, one->body.y) - side / 2, side, side);
        if (++drawn % PER_FILL == 0) cairo_fill(canvas->cairo);
    }
    cairo_fill(canvas->cairo);
}

void draw_people(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    bool as_dots = draws_people_as_dots(canvas);
    cairo_new_path(canvas->cairo);
    for (uint32_t colour = 0; as_dots && colour < PERSON_COLOURS; colour++)
        draw_dots(canvas, colour);
    for (const Person *one = frame->people; !as_dots && one < frame->people + frame->people_count;
         one++) {
        if (!is_in_view(canvas, &one->body)) continue;
        Figure figure = figure_of_person(canvas, one);
        draw_figure(canvas->cairo, &figure, to_pixel_x(canvas, one->body.x),
                    to_pixel_y(canvas, one->body.y));
    }
}
