#include "pasture.h"

#include "cli/messages.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>

enum { SHEEP_PER_PADDOCK = 6250, ROCKS_PER_PADDOCK = 3, ROCK_CORNERS = 6 };
#define POST_SPACING 2.5 /* m */

typedef struct Layout {
    drove_shape *shapes;
    size_t shape_count;
    double (*points)[2];
    size_t point_count;
} Layout;

static uint32_t paddocks_across(uint32_t sheep) {
    return (uint32_t)fmax(round(sqrt((double)sheep / SHEEP_PER_PADDOCK)), 1);
}

static void begin_shape(Layout *layout, drove_shape_kind kind) {
    const double *first = layout->points[layout->point_count];
    layout->shapes[layout->shape_count++] =
        (drove_shape){kind, 0, drove_doubles(first, first + 1, sizeof *layout->points), NULL};
}

static void add_point(Layout *layout, double x, double y) {
    layout->points[layout->point_count][0] = x, layout->points[layout->point_count++][1] = y;
    layout->shapes[layout->shape_count - 1].count++;
}

/* From post to post, none quite in line, leaving out the last. */
static void add_run(Layout *layout, double x, double y, double dx, double dy, uint64_t *random) {
    int posts = (int)ceil((fabs(dx) + fabs(dy)) / POST_SPACING);
    for (int p = 0; p < posts; p++) {
        double off_x = 0.4 * next_random(random) - 0.2, off_y = 0.4 * next_random(random) - 0.2;
        add_point(layout, x + dx * p / posts + off_x, y + dy * p / posts + off_y);
    }
}

static void add_rock(Layout *layout, double x, double y, uint64_t *random) {
    static const double round_it[ROCK_CORNERS][2] = {{1, 0},  {0.5, 0.9},   {-0.5, 0.9},
                                                     {-1, 0}, {-0.5, -0.9}, {0.5, -0.9}};
    begin_shape(layout, DROVE_OBSTACLE);
    for (int c = 0; c < ROCK_CORNERS; c++) {
        double radius = 1.5 + 2 * next_random(random);
        add_point(layout, x + radius * round_it[c][0], y + radius * round_it[c][1]);
    }
}

/* Its fences to the west and south, each with a gap at the end, and its rocks. */
static void add_paddock(Layout *layout, double x, double y, double width, uint64_t *random) {
    const double gap = 12;
    if (x > 0) begin_shape(layout, DROVE_FENCE), add_run(layout, x, y, 0, width - gap, random);
    if (y > 0) begin_shape(layout, DROVE_FENCE), add_run(layout, x, y, width - gap, 0, random);
    for (int r = 0; r < ROCKS_PER_PADDOCK && width > 50; r++) {
        double across = 0.15 + 0.7 * (r + next_random(random)) / ROCKS_PER_PADDOCK;
        add_rock(layout, x + width * across, y + width * (0.15 + 0.7 * next_random(random)),
                 random);
    }
}

drove_ground *pasture_ground(uint32_t sheep, double side) {
    size_t across = paddocks_across(sheep), paddocks = across * across;
    size_t posts = (2 * across + 4) * (size_t)(side / POST_SPACING + 1 + (double)across);
    Layout layout = {
        .shapes = allocate(1 + paddocks * (2 + ROCKS_PER_PADDOCK), sizeof(drove_shape)),
        .points =
            allocate(posts + paddocks * ROCKS_PER_PADDOCK * ROCK_CORNERS, sizeof *layout.points)};
    uint64_t random = 1;
    begin_shape(&layout, DROVE_FIELD);
    add_run(&layout, 0, 0, side, 0, &random);
    add_run(&layout, side, 0, 0, side, &random);
    add_run(&layout, side, side, -side, 0, &random);
    add_run(&layout, 0, side, 0, -side, &random);
    double width = side / (double)across;
    for (size_t row = 0; row < across; row++)
        for (size_t column = 0; column < across; column++)
            add_paddock(&layout, (double)column * width, (double)row * width, width, &random);

    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.shapes = layout.shapes, plan.shape_count = layout.shape_count;
    drove_ground *ground;
    drove_error error;
    require(drove_ground_create(&plan, &ground, &error), &error);
    free(layout.shapes);
    free(layout.points);
    return ground;
}

static void add_dog(drove_sim *sim, double x, double y, double width) {
    double path[][2] = {{x + 0.9 * width, y + 0.1 * width},
                        {x + 0.9 * width, y + 0.9 * width},
                        {x + 0.1 * width, y + 0.9 * width},
                        {x + 0.1 * width, y + 0.1 * width}};
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = path[3][0], dog.y = path[3][1], dog.policy = "patrol", dog.loop = 1;
    dog.path = drove_doubles(&path[0][0], &path[0][1], sizeof path[0]), dog.path_count = 4;
    drove_error error;
    require(drove_sim_add_dog(sim, &dog, NULL, &error), &error);
}

drove_sim *pasture_after_a_minute(const drove_sim_options *options, uint32_t sheep, double side) {
    drove_sim *sim;
    drove_error error;
    require(drove_sim_create(options, &sim, &error), &error);
    require(drove_sim_scatter(sim, sheep, (drove_vectors){0}, 0, &error), &error);
    uint32_t across = paddocks_across(sheep);
    double width = side / across;
    for (uint32_t row = 0; row < across; row++)
        for (uint32_t column = 0; column < across; column++)
            add_dog(sim, column * width, row * width, width);
    for (int step = 0, steps = (int)lround(60 / options->step_seconds); step < steps; step++) {
        if (step % 30 == 0) show_progress("the pasture's first minute: step %d of %d", step, steps);
        drove_sim_step(sim);
    }
    return sim;
}
