#include "pasture.h"

#include "cli/messages.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    layout->points[layout->point_count][0] = x;
    layout->points[layout->point_count++][1] = y;
    layout->shapes[layout->shape_count - 1].count++;
}

/* From post to post, none quite in line, leaving out the last. */
static void add_run(Layout *layout, double x, double y, double dx, double dy, uint64_t *random) {
    int posts = (int)ceil((fabs(dx) + fabs(dy)) / POST_SPACING);
    for (int p = 0; p < posts; p++) {
        double off_x = 0.4 * next_random(random) - 0.2;
        double off_y = 0.4 * next_random(random) - 0.2;
        add_point(layout, x + dx * p / posts + off_x, y + dy * p / posts + off_y);
    }
}

static void add_rock(Layout *layout, double x, double y, uint64_t *random) {
    static const double unit_hexagon[ROCK_CORNERS][2] = {{1, 0},  {0.5, 0.9},   {-0.5, 0.9},
                                                         {-1, 0}, {-0.5, -0.9}, {0.5, -0.9}};
    begin_shape(layout, DROVE_OBSTACLE);
    for (int c = 0; c < ROCK_CORNERS; c++) {
        double radius = 1.5 + 2 * next_random(random);
        add_point(layout, x + radius * unit_hexagon[c][0], y + radius * unit_hexagon[c][1]);
    }
}

/* Its fences to the west and south, each with a gap at the end, and its rocks. */
static void add_paddock(Layout *layout, double x, double y, double width, uint64_t *random) {
    const double gap = 12;                 /* m */
    const double min_width_for_rocks = 50; /* m */
    if (x > 0) {
        begin_shape(layout, DROVE_FENCE);
        add_run(layout, x, y, 0, width - gap, random);
    }
    if (y > 0) {
        begin_shape(layout, DROVE_FENCE);
        add_run(layout, x, y, width - gap, 0, random);
    }
    for (int r = 0; r < ROCKS_PER_PADDOCK && width > min_width_for_rocks; r++) {
        double across = 0.15 + 0.7 * (r + next_random(random)) / ROCKS_PER_PADDOCK;
        add_rock(layout, x + width * across, y + width * (0.15 + 0.7 * next_random(random)),
                 random);
    }
}

/* Rolling hills, of up to about 20 degrees, a little wider than the field. */
static void add_hills(drove_ground_plan *plan, double side) {
    const double spacing = 4; /* m between vertices */
    size_t across = 3 + (size_t)(side / spacing);
    float(*vertices)[3] = allocate(across * across, sizeof *vertices);
    uint32_t *triangles = allocate(6 * across * across, sizeof *triangles);
    for (uint32_t row = 0, v = 0; row < across; row++) {
        for (uint32_t column = 0; column < across; column++, v++) {
            double x = column * spacing - 1;
            double y = row * spacing - 1;
            vertices[v][0] = (float)x;
            vertices[v][1] = (float)y;
            vertices[v][2] = (float)(12 * sin(x / 60) * sin(y / 45) + 2 * sin((x + y) / 23));
            if (row == 0 || column == 0) continue;
            uint32_t below = v - (uint32_t)across;
            uint32_t halves[] = {v, v - 1, below, below - 1, below, v - 1};
            memcpy(triangles + 3 * plan->triangle_count, halves, sizeof halves);
            plan->triangle_count += 2;
        }
    }
    plan->vertex_count = across * across;
    plan->triangles = triangles;
    plan->vertices = drove_floats(&vertices[0][0], &vertices[0][1], sizeof *vertices);
    plan->heights = drove_strided(&vertices[0][2], sizeof *vertices);
}

drove_ground *pasture_ground(uint32_t sheep, double side) {
    size_t across = paddocks_across(sheep);
    size_t paddocks = across * across;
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
    plan.shapes = layout.shapes;
    plan.shape_count = layout.shape_count;
    add_hills(&plan, side);
    drove_ground *ground;
    drove_error error;
    require(drove_ground_create(&plan, &ground, &error), &error);
    free(layout.shapes);
    free(layout.points);
    free(plan.vertices.x);
    free((void *)plan.triangles);
    return ground;
}

static void add_dog(drove_sim *sim, double x, double y) {
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = x;
    dog.y = y;
    dog.policy = "shepherd";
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
    double near = 0.05 * width;
    double far = 0.7 * width;
    double pen[] = {near, near, far, near, far, far, near, far};
    require(drove_sim_set_pen(sim, drove_doubles(pen, pen + 1, 2 * sizeof *pen), 4, &error),
            &error);
    for (uint32_t row = 0; row < across; row++)
        for (uint32_t column = 0; column < across; column++)
            add_dog(sim, (column + 0.1) * width, (row + 0.1) * width);
    enum { STEPS_PER_REPORT = 30 };
    for (int step = 0, steps = (int)lround(60 / options->step_seconds); step < steps; step++) {
        if (step % STEPS_PER_REPORT == 0)
            show_progress("the pasture's first minute: step %d of %d", step, steps);
        drove_sim_step(sim);
    }
    return sim;
}
