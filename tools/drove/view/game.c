#include "view/game.h"

#include "cli/messages.h"
#include "drawing/storeys.h"
#include "stranded.h"

#include <math.h>
#include <string.h>

static void drop_simulation(Game *game) {
    drove_goal_destroy(game->frame.to_pen);
    drove_sim_destroy(game->frame.sim);
}

static drove_dog dog_at(const Game *game, uint32_t index) {
    drove_dog dog = {0};
    drove_sim_dog(game->frame.sim, index, &dog, sizeof dog);
    return dog;
}

void start_game(Game *game) {
    uint32_t taken = game->frame.sim ? game->player : NO_ANIMAL;
    drop_simulation(game);
    Frame *frame = &game->frame;
    drove_error error;
    require(start_simulation(&game->session, &frame->sim, &error), &error);
    begin_frames(frame, frame->sim, game->session.scene);
    frame->live = true;
    frame->to_pen = check_reachability(game->session.scene, frame->sim);
    check_routes_of_people(game->session.scene, frame->sim);
    drove_sim_time_phases(frame->sim, 1);
    if (game->horde.is_on) start_horde(&game->horde, frame->sim, game->session.path);
    game->penned = drove_sim_penned(frame->sim);
    game->paused &= game->ending == IN_PROGRESS;
    game->ending = IN_PROGRESS;
    game->plays_on = false;
    game->player = NO_ANIMAL;
    capture_frame(frame);
    for (uint32_t d = 0; d < frame->stats.dogs && taken == NO_ANIMAL; d++)
        if (!strcmp(dog_at(game, d).policy, "player")) taken = d;
    take_dog(game, taken);
}

void close_game(Game *game) {
    drop_simulation(game);
    close_horde(&game->horde);
    free_frame(&game->frame);
    close_session(&game->session);
}

static double smoothed(double was, double now) { return was ? was + 0.05 * (now - was) : now; }

static void note_step(Game *game) {
    drove_sim *sim = game->frame.sim;
    drove_sim_stats s = sim_stats(sim);
    double seconds[TIMED_PHASES] = {s.bin_seconds,   s.dogs_seconds,   s.fields_seconds,
                                    s.steer_seconds, s.decide_seconds, s.move_seconds,
                                    s.people_seconds};
    for (int p = 0; p < TIMED_PHASES; p++)
        game->phase_ms[p] = smoothed(game->phase_ms[p], 1e3 * seconds[p]);
    if (game->recording) write_demonstration_rows(game->recording->file, &game->observations, sim);
    game->recorded_rows += game->observations.count;
    if (game->recording && ferror(game->recording->file)) close_atomic_file(game->recording);

    if (game->horde.is_on) play_horde_frame(&game->horde, sim);
    game->penned = drove_sim_penned(sim);
    bool has_an_end = game->frame.to_pen || (game->frame.is_town && !game->horde.is_on) ||
                      game->session.duration_was_given;
    if (game->plays_on || !has_an_end || !is_over(&game->session, sim)) return;
    game->ending = is_won(&game->session, sim) ? WON : TIME_UP;
    game->paused = true;
}

/* At most one step's worth, so that the recording gets its turn before each. */
static void advance_time(Game *game, double seconds) {
    drove_sim *sim = game->frame.sim;
    uint64_t before = sim_stats(sim).steps;
    drove_error error;
    if (game->recording) record_observations(&game->observations, sim);
    require(drove_sim_advance(sim, seconds, &error), &error);
    if (sim_stats(sim).steps > before) note_step(game);
}

void advance_game(Game *game, double real_seconds) {
    const double max_frame_seconds = 0.1; /* s of real time that one frame may make up */
    const double max_work_seconds =
        0.025; /* s of stepping in a frame, so that the window responds */
    if (game->paused) return;
    double deadline = wall_seconds() + max_work_seconds;
    double due = fmin(real_seconds, max_frame_seconds) * game->speed;
    double passed = 0;
    while (passed < due && !game->paused && wall_seconds() < deadline) {
        double piece = fmin(due - passed, 0.99 * game->frame.stats.step_seconds);
        advance_time(game, piece);
        passed = piece < due - passed ? passed + piece : due;
    }
    if (real_seconds > 0)
        game->speed_reached = smoothed(game->speed_reached, passed / real_seconds);
    capture_frame(&game->frame);
}

static void play_on(Game *game) {
    game->plays_on |= game->ending != IN_PROGRESS;
    game->ending = IN_PROGRESS;
}

void step_game(Game *game) {
    play_on(game);
    game->paused = true;
    advance_time(game, game->frame.stats.step_seconds);
    capture_frame(&game->frame);
}

void toggle_pause(Game *game) {
    play_on(game);
    game->paused = !game->paused;
}

static void set_policy(Game *game, const char *policy) {
    drove_error error;
    require(drove_sim_set_policy(game->frame.sim, dog_at(game, game->player).id, policy, &error),
            &error);
}

void take_dog(Game *game, uint32_t index) {
    if (game->player != NO_ANIMAL)
        set_policy(game, strcmp(game->own_policy, "player") != 0 ? game->own_policy : "still");
    game->player = index < game->frame.stats.dogs ? index : NO_ANIMAL;
    if (game->player == NO_ANIMAL) return;
    game->own_policy = dog_at(game, index).policy;
    set_policy(game, "player");
}

/* A point beyond the simulation's range is refused, and the dog keeps its last target. */
void send_dog_to(Game *game, double x, double y) {
    if (game->player != NO_ANIMAL)
        drove_sim_send_dog(game->frame.sim, dog_at(game, game->player).id, x, y,
                           shown_z(&game->frame), NULL);
}

void send_dog_along(Game *game, int right, int up) {
    const double lead = 3;                         /* m from the dog to its target */
    const double margin = 1.5 * DROVE_BODY_RADIUS; /* m short of a wall */
    const double min_run = 0.5; /* m: with less room ahead, try along each axis */
    int along_y = game->frame.y_runs_down ? -up : up;
    const int ways[][2] = {{right, along_y}, {right, 0}, {0, along_y}};
    drove_dog dog = dog_at(game, game->player);
    double x = dog.x;
    double y = dog.y;
    double longest = 0;
    for (int w = 0; w < 3 && longest < min_run; w++) {
        double size = fmax(hypot(ways[w][0], ways[w][1]), 1);
        double dx = ways[w][0] / size;
        double dy = ways[w][1] / size;
        double run = drove_sim_free_run(game->frame.sim, dog.x, dog.y, dog.surface.height,
                                        dog.x + lead * dx, dog.y + lead * dy) -
                     margin;
        if (run > longest) {
            longest = run;
            x = dog.x + run * dx;
            y = dog.y + run * dy;
        }
    }
    drove_sim_send_dog(game->frame.sim, dog.id, x, y, NULL);
}
