#include "reachability.h"

#include "cli/messages.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct Pen {
    double (*corners)[2];
    size_t count;
} Pen;

static Pen pen_of(const drove_sim *sim) {
    Pen pen = {0};
    for (double x, y; drove_sim_pen_corner(sim, pen.count, &x, &y);) pen.count++;
    pen.corners = allocate(pen.count, sizeof *pen.corners);
    for (size_t c = 0; c < pen.count; c++)
        drove_sim_pen_corner(sim, c, &pen.corners[c][0], &pen.corners[c][1]);
    return pen;
}

static drove_goal *goal_at(drove_sim *sim, Pen pen) {
    drove_vectors corners =
        drove_doubles(&pen.corners[0][0], &pen.corners[0][1], sizeof *pen.corners);
    drove_goal *goal;
    drove_error error;
    require(drove_goal_create(sim, corners, pen.count, 0, &goal, &error), &error);
    return goal;
}

static size_t count_unreachable(drove_sim *sim, drove_goal *goal,
                                const drove_ground_summary *ground) {
    drove_arrays sheep;
    drove_flock_arrays(drove_sim_flock(sim), &sheep, sizeof sheep);
    size_t unreachable = 0;
    drove_route route;
    for (size_t i = 0; i < sheep.count; i++)
        unreachable += !drove_goal_route(goal, ground->origin_x + sheep.x[i],
                                         ground->origin_y + sheep.y[i], &route);
    return unreachable;
}

/* In an empty simulation on the same ground, since moving a gate of the real one would alter it. */
static size_t count_never_reachable(const drove_scene *scene, drove_sim *sim, Pen pen,
                                    const drove_ground_summary *ground) {
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = drove_sim_ground(sim);
    options.grass_span = 1;
    drove_sim *later;
    drove_error error;
    require(drove_sim_create(&options, &later, &error), &error);
    for (uint32_t gate = 0; gate < ground->gates; gate++)
        drove_sim_set_gate(later, gate, drove_scene_gate_will_open(scene, sim, gate), NULL);
    drove_goal *goal = goal_at(later, pen);
    size_t unreachable = count_unreachable(sim, goal, ground);
    drove_goal_destroy(goal);
    drove_sim_destroy(later);
    return unreachable;
}

/* No way leads round a wall that runs along the side of the ground's own box. */
static bool is_boundary(const drove_wall *wall, const drove_ground_summary *ground) {
    bool on_a_side =
        wall->x0 == wall->x1 && (wall->x0 == ground->min_x || wall->x0 == ground->max_x);
    bool on_an_end =
        wall->y0 == wall->y1 && (wall->y0 == ground->min_y || wall->y0 == ground->max_y);
    return ground->enclosed && (on_a_side || on_an_end);
}

typedef struct Extent {
    double low[2], high[2];
} Extent;

static const Extent empty_extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static void include(Extent *extent, const double point[2]) {
    for (int axis = 0; axis < 2; axis++) {
        extent->low[axis] = fmin(extent->low[axis], point[axis]);
        extent->high[axis] = fmax(extent->high[axis], point[axis]);
    }
}

static Extent extent_of_inner_walls(const drove_sim *sim, const drove_ground_summary *ground) {
    Extent extent = empty_extent;
    drove_wall wall;
    for (size_t w = 0; drove_ground_wall(drove_sim_ground(sim), w, &wall); w++) {
        if (is_boundary(&wall, ground)) continue;
        include(&extent, (double[]){wall.x0, wall.y0});
        include(&extent, (double[]){wall.x1, wall.y1});
    }
    return extent;
}

static void warn_of_distant_walls(const drove_sim *sim, Pen pen,
                                  const drove_ground_summary *ground) {
    Extent walls = extent_of_inner_walls(sim, ground);
    Extent pen_extent = empty_extent;
    for (size_t c = 0; c < pen.count; c++) include(&pen_extent, pen.corners[c]);
    double span = 0;
    double from_pen = 0;
    for (int axis = 0; axis < 2; axis++) {
        double middle = (pen_extent.low[axis] + pen_extent.high[axis]) / 2;
        span = fmax(span, walls.high[axis] - walls.low[axis]);
        from_pen = fmax(from_pen, fmax(walls.high[axis] - middle, middle - walls.low[axis]));
    }
    drove_dog dog;
    if (span > DROVE_DOG_SEARCH_SPAN && drove_sim_dog(sim, 0, &dog, sizeof dog))
        log_message(
            "warning: the walls span %.0f m, and a dog finds its way round them only within a "
            "square of %.0f m",
            span, DROVE_DOG_SEARCH_SPAN);
    if (pen.count && from_pen > DROVE_GOAL_REACH)
        log_message(
            "warning: walls lie up to %.0f m from the pen, and the way to it ignores those beyond "
            "%.0f m",
            from_pen, DROVE_GOAL_REACH);
}

drove_goal *check_reachability(const drove_scene *scene, drove_sim *sim) {
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    Pen pen = pen_of(sim);
    warn_of_distant_walls(sim, pen, &ground);
    drove_goal *goal = pen.count ? goal_at(sim, pen) : NULL;
    size_t unreachable = goal && ground.walls ? count_unreachable(sim, goal, &ground) : 0;
    if (unreachable && ground.gates) unreachable = count_never_reachable(scene, sim, pen, &ground);
    if (unreachable)
        log_message("warning: the pen is unreachable for %zu of %zu sheep%s", unreachable,
                    drove_sim_count(sim),
                    ground.gates ? ", by any gate that is open or timed to open" : "");
    free(pen.corners);
    return goal;
}
