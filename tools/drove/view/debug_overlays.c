/* Debug overlays: the kernel's grid, the dogs' routes, and one sheep's view and forces. */
#include "cli/messages.h"
#include "view/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Colour white = {1, 1, 1}, ink = {0.1, 0.1, 0.15};

/* Lines that would be closer than a few pixels are left out. */
void draw_cells(const Canvas *canvas) {
    const double min_pixels = 4;
    drove_stats grid;
    drove_flock_stats(drove_sim_flock(canvas->frame->sim), &grid, sizeof grid);
    drove_ground_summary ground;
    drove_ground_summarise(canvas->frame->ground, &ground, sizeof ground);
    double spacing[] = {grid.cell_width * canvas->scale, grid.cell_height * canvas->scale};
    double origin[] = {to_pixel_x(canvas, ground.origin_x), to_pixel_y(canvas, ground.origin_y)};
    for (int axis = 0; axis < 2; axis++) {
        if (spacing[axis] < min_pixels) continue;
        use_colour(canvas, ink, axis ? 0.4 : 0.15);
        double first = fmod(origin[axis] + spacing[axis] / 2, spacing[axis]);
        for (int n = 0; first + n * spacing[axis] < (axis ? canvas->height : canvas->width); n++) {
            double at = floor(first + n * spacing[axis]);
            cairo_rectangle(canvas->cairo, axis ? 0 : at, axis ? at : 0, axis ? canvas->width : 1,
                            axis ? 1 : canvas->height);
        }
        cairo_fill(canvas->cairo);
    }
}

static void ring(const Canvas *canvas, double x, double y, double radius, Colour colour) {
    cairo_new_path(canvas->cairo);
    cairo_arc(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y), radius, 0, TWO_PI);
    stroke(canvas, colour, 0.9, 2);
}

void draw_dog_plans(const Canvas *canvas, uint32_t player, bool of_all) {
    const double max_route_gap = 2; /* m from a route's end to the target, for them to be joined */
    static const Colour own = {0.3, 0.95, 1};
    static const Colour other = {0.45, 0.1, 0.55};
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(canvas->frame->sim, d, &dog, sizeof dog); d++) {
        if (d == player) ring(canvas, dog.shown_x, dog.shown_y, fmax(0.8 * canvas->scale, 10), own);
        if (!of_all && d != player) continue;
        move_to(canvas, dog.shown_x, dog.shown_y);
        double x, y;
        size_t points = 0;
        for (; drove_sim_dog_route(canvas->frame->sim, d, points, &x, &y); points++)
            line_to(canvas, x, y);
        /* A long route is known only as far as its next stretch. */
        if (!points || hypot(x - dog.target_x, y - dog.target_y) < max_route_gap)
            line_to(canvas, dog.target_x, dog.target_y);
        stroke(canvas, d == player ? own : other, 0.8, 1.5);
        ring(canvas, dog.target_x, dog.target_y, 4, d == player ? own : other);
    }
}

/* By the kernel's steering-only call, on the sheep and those within its reach. */
static void find_flocking_forces(const Frame *frame, const Animal *sheep, Force forces[3]) {
    const drove_state *state = &frame->states[sheep->state];
    double reach = fmaxf(state->sight, state->space);
    size_t count = 1;
    Animal *near = allocate(frame->sheep, sizeof *near);
    near[0] = *sheep;
    for (const Animal *other = frame->animals; other < frame->animals + frame->sheep; other++)
        if (other != sheep && fabs(other->x - sheep->x) < reach &&
            fabs(other->y - sheep->y) < reach)
            near[count++] = *other;
    if (sheep->vx == 0 && sheep->vy == 0) {
        near->vx = 1e-6f * sheep->heading_x;
        near->vy = 1e-6f * sheep->heading_y;
    }

    drove_profile profile;
    drove_profile_init(&profile, sizeof profile);
    profile.sight = state->sight;
    profile.space = state->space;
    profile.view_degrees = state->view_degrees;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_doubles(&near->x, &near->y, sizeof *near);
    agents.velocity = drove_floats(&near->vx, &near->vy, sizeof *near);
    float(*terms)[3][2] = allocate(count, sizeof *terms);
    drove_steering steering;
    drove_steering_init(&steering, sizeof steering);
    drove_vectors *views[] = {&steering.cohesion, &steering.alignment, &steering.separation};
    for (int n = 0; n < 3; n++)
        *views[n] = drove_floats(&terms[0][n][0], &terms[0][n][1], sizeof *terms);
    drove_flock *flock;
    drove_error error;
    require(drove_flock_create(NULL, &flock, &error), &error);
    require(drove_flock_set_profiles(flock, &profile, 1, &error), &error);
    require(drove_steer(flock, &agents, &steering, &error), &error);
    float weights[] = {state->cohesion, state->alignment, state->separation};
    for (int n = 0; n < 3 && state->max_speed > 0; n++)
        for (int axis = 0; axis < 2; axis++)
            forces[n].vector[axis] = weights[n] * terms[0][n][axis];
    drove_flock_destroy(flock);
    free(terms);
    free(near);
}

static void draw_view_cone(const Canvas *canvas, const Animal *sheep) {
    const drove_state *state = &canvas->frame->states[sheep->state];
    double heading = -heading_on_screen(canvas, sheep);
    double half = state->view_degrees / 720 * TWO_PI;
    move_to(canvas, sheep->x, sheep->y);
    cairo_arc(canvas->cairo, to_pixel_x(canvas, sheep->x), to_pixel_y(canvas, sheep->y),
              state->sight * canvas->scale, heading - half, heading + half);
    cairo_close_path(canvas->cairo);
    use_colour(canvas, white, 0.18);
    cairo_fill_preserve(canvas->cairo);
    stroke(canvas, white, 0.7, 1);
}

void draw_sheep_debug(const Canvas *canvas, const Animal *sheep, Force forces[FORCE_COUNT]) {
    const double metres_per_unit = 1.5; /* of arrow, for each m/s^2 */
    drove_explanation why;
    drove_sim_explain(canvas->frame->sim, sheep->id, &why, sizeof why);
    Force all[FORCE_COUNT] = {
        {"cohesion", {0.2, 0.45, 1}, {0, 0}},
        {"alignment", {0.3, 0.95, 1}, {0, 0}},
        {"separation", {1, 0.6, 0.1}, {0, 0}},
        {"flight", {1, 0.15, 0.2}, {why.flight[0], why.flight[1]}},
        {"herding", {0.95, 0.5, 0.95}, {why.herding[0], why.herding[1]}},
        {"avoidance", {1, 0.95, 0.3}, {why.avoidance[0], why.avoidance[1]}},
        {"clearing", {0.6, 1, 0.55}, {why.clearing[0], why.clearing[1]}},
        {"all but flocking", {1, 1, 1}, {why.outside[0], why.outside[1]}},
    };
    memcpy(forces, all, sizeof all);
    find_flocking_forces(canvas->frame, sheep, forces);
    draw_view_cone(canvas, sheep);
    for (uint32_t r = 0; r < DROVE_FAN_RAYS; r++) {
        move_to(canvas, sheep->x, sheep->y);
        line_to(canvas, sheep->x + why.ahead[r][0], sheep->y + why.ahead[r][1]);
    }
    stroke(canvas, ink, 0.45, 1);
    for (int f = FORCE_COUNT; f-- > 0;)
        draw_arrow(canvas, sheep->x, sheep->y, metres_per_unit * forces[f].vector[0],
                   metres_per_unit * forces[f].vector[1], forces[f].colour, 2.5);
}
