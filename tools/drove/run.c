#include "cli/extensions.h"
#include "cli/messages.h"
#include "commands.h"
#include "drawing/surface.h"
#include "figures.h"
#include "outputs/recorder.h"
#include "resume.h"
#include "step_times.h"
#include "stranded.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove run SCENE.yaml [FLAGS]\n"
    "\n"
    "Runs a scene until its time is up, or every sheep is in the pen and every person has\n"
    "arrived, and prints how it ended.\n"
    "\n"
    "  --json              print that as one JSON object\n"
    "  --timing            also print the wall time of the median step and of the worst\n"
    "  --trace OUT.csv     write time,kind,id,x,y,z,vx,vy,state for every frame\n"
    "  --format pedpy      make that the people's tracks, as OUT.txt for PedPy\n"
    "  --people OUT.csv    write id,group,entered,started,arrived,goal for each person\n"
    "  --picture OUT.png   draw the end, as PNG or SVG; a name like out-####.png draws every "
    "frame\n"
    "  --video OUT.mp4     film it with ffmpeg, as MP4 or GIF, at 30 frames a second\n"
    "  --ply OUT.ply       write the end as points; a name like out-####.ply writes every frame\n"
    "  --every STEPS       steps from one frame to the next (default 1)\n"
    "  --pixels N          a picture's longer side (default 1200)\n"
    "  --region X0,Y0,X1,Y1  what a picture shows (default: everything)\n"
    "  --floor Z           draw only the floor nearest to this height, where they are stacked\n"
    "  --overlay NAME,...  also draw hexes, arrows (flight, and the way to the pen), navmesh,\n"
    "                      states, or density (the highest that each spot held for 10 s)\n"
    "  --policy NAME       for every dog that is not on patrol, instead of the "
    "scene's\n" WEIGHTS_HELP
    "  --record DEMO.csv   write what the dogs do in each step, for drove train\n"
    "  --save STATE        save the simulation at the end\n"
    "  --resume STATE      go on from a save of this scene\n" SESSION_HELP "\n"
    "Example:\n"
    "  echo 'flocks: [{count: 50}]' > herd.yaml\n"
    "  drove run herd.yaml --duration 60 --picture herd.png\n";

typedef struct Run {
    Session session;
    Recording recording;
    const char *resume;
    bool json, timing;
} Run;

static void parse_name_flag(void *settings, const char *flag, const char *value) {
    Run *run = settings;
    const char **name = !strcmp(flag, "--trace")    ? &run->recording.trace
                        : !strcmp(flag, "--ply")    ? &run->recording.ply
                        : !strcmp(flag, "--people") ? &run->recording.people
                        : !strcmp(flag, "--save")   ? &run->recording.save
                        : !strcmp(flag, "--record") ? &run->recording.demonstration
                                                    : &run->resume;
    *name = value;
    if (name != &run->recording.save && name != &run->resume && name != &run->recording.trace)
        check_extension(flag, value, name == &run->recording.ply ? "ply" : "csv");
}

static void parse_format_flag(void *run, const char *flag, const char *value) {
    if (strcmp(value, "csv") != 0 && strcmp(value, "pedpy") != 0)
        fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be csv or pedpy", flag, value);
    ((Run *)run)->recording.is_for_pedpy = !strcmp(value, "pedpy");
}

static void parse_picture_flag(void *run, const char *flag, const char *value) {
    Recording *recording = &((Run *)run)->recording;
    recording->picture = value;
    recording->picture_options.svg = is_svg_name(flag, value);
}

static void parse_video_flag(void *run, const char *flag, const char *value) {
    is_gif_name(flag, value);
    ((Run *)run)->recording.video = value;
}

static void parse_every_flag(void *run, const char *flag, const char *value) {
    ((Run *)run)->recording.every = parse_integer(flag, value, 1, 1000000000);
}

static void parse_pixels_flag(void *run, const char *flag, const char *value) {
    ((Run *)run)->recording.picture_options.pixels = (int)parse_integer(flag, value, 100, 16000);
}

static void parse_region_flag(void *run, const char *flag, const char *value) {
    Picture *picture_options = &((Run *)run)->recording.picture_options;
    double *parts[] = {&picture_options->region.min_x, &picture_options->region.min_y,
                       &picture_options->region.max_x, &picture_options->region.max_y};
    const char *rest = value;
    for (int p = 0; p < 4; p++) {
        char part[64];
        size_t length = strcspn(rest, ",");
        if (!rest[length] != (p == 3))
            fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be X0,Y0,X1,Y1", flag, value);
        snprintf(part, sizeof part, "%.*s", (int)length, rest);
        *parts[p] = parse_real(flag, part, -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
        rest += length + 1;
    }
    if (!(picture_options->region.max_x - picture_options->region.min_x >= 1 &&
          picture_options->region.max_y - picture_options->region.min_y >= 1))
        fatal(EXIT_BAD_INPUT, "%s is '%s'; X1 and Y1 must be at least 1 m above X0 and Y0", flag,
              value);
    picture_options->fixed = true;
}

static void parse_floor_flag(void *run, const char *flag, const char *value) {
    ((Run *)run)->recording.floor =
        parse_real(flag, value, -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
}

static void parse_overlays_flag(void *run, const char *flag, const char *value) {
    static const char *const names[] = {"hexes", "arrows", "navmesh", "states",
                                        "density"}; /* in the order of their bits */
    enum { NAME_COUNT = sizeof names / sizeof names[0] };
    for (const char *rest = value;; rest++) {
        size_t length = strcspn(rest, ",");
        size_t n = 0;
        while (n < NAME_COUNT && !(strlen(names[n]) == length && !strncmp(names[n], rest, length)))
            n++;
        if (n == NAME_COUNT)
            fatal(EXIT_BAD_INPUT,
                  "%s is '%s'; choose from hexes, arrows, navmesh, states and density", flag,
                  value);
        ((Run *)run)->recording.picture_options.overlays |= 1u << n;
        rest += length;
        if (!*rest) return;
    }
}

static void check_flags(const Run *run) {
    const Recording *wanted = &run->recording;
    const bool draws = wanted->picture || wanted->video;
    if (run->resume && (run->session.policy || run->session.weights))
        fatal(EXIT_BAD_INPUT, "--policy and --weights cannot change the dogs of a save");
    if (wanted->picture_options.overlays && !draws)
        fatal(EXIT_BAD_INPUT, "--overlay needs a --picture or a --video to draw on");
    if (!isnan(wanted->floor) && !draws)
        fatal(EXIT_BAD_INPUT, "--floor needs a --picture or a --video to draw on");
    if (wanted->is_for_pedpy && !wanted->trace)
        fatal(EXIT_BAD_INPUT, "--format needs a --trace to write");
    if (wanted->trace)
        check_extension("--trace", wanted->trace, wanted->is_for_pedpy ? "txt" : "csv");
    const char *for_people = wanted->is_for_pedpy                         ? "--format pedpy"
                             : wanted->people                             ? "--people"
                             : wanted->picture_options.overlays & DENSITY ? "--overlay density"
                                                                          : NULL;
    if (for_people && !run->resume && !drove_scene_count_people(run->session.scene))
        fatal(EXIT_BAD_INPUT, "%s is for people, and %s has none", for_people, run->session.path);
}

/* Returns whether one of them is standard output. */
static bool check_outputs(const Run *run) {
    const Recording *wanted = &run->recording;
    const char *outputs[] = {wanted->save,          wanted->trace, wanted->picture, wanted->ply,
                             wanted->demonstration, wanted->video, wanted->people};
    int piped = 0;
    for (size_t o = 0; o < sizeof outputs / sizeof outputs[0]; o++) {
        if (o > 0) protect_from_frames(run->resume, outputs[o]);
        protect_inputs(&run->session, outputs[o]);
        piped += outputs[o] && !strcmp(outputs[o], "-");
    }
    if (piped + run->json > 1)
        fatal(EXIT_BAD_INPUT, "only one of --json and the files can go to standard output");
    return piped;
}

static void run_to_the_end(const Session *session, drove_sim *sim, Recorder *recorder,
                           StepTimes *times) {
    const double seconds_between_reports = 0.25;
    double reported = wall_seconds();
    uint64_t step = sim_stats(sim).steps;
    /* Those in an older save may have a route that they have yet to notice. */
    const double time_to_check = step ? sim_stats(sim).seconds + 1 : 0;
    bool checked_routes = !step && check_routes_of_people(session->scene, sim);
    bool has_warned_of_stuck = false;
    for (record(recorder, step); !is_over(session, sim); record(recorder, ++step)) {
        double began = wall_seconds();
        take_step(session, sim);
        note_step_time(times, step + 1, wall_seconds() - began);
        if (!checked_routes && sim_stats(sim).seconds >= time_to_check)
            checked_routes = check_routes_of_people(session->scene, sim);
        if (!has_warned_of_stuck) has_warned_of_stuck = warn_of_stuck_people(session->scene, sim);
        if (wall_seconds() < reported + seconds_between_reports) continue;
        reported = wall_seconds();
        show_progress("%.0f of %.0f s, %s", sim_stats(sim).seconds, session->duration,
                      score_of(sim).text);
    }
    clear_progress();
    size_t people = drove_scene_count_people(session->scene);
    if (sim_stats(sim).people_added < people && !session->duration_was_given)
        log_message("warning: the scene's duration ended before %" PRIu64
                    " of its %zu people had entered",
                    people - sim_stats(sim).people_added, people);
}

/* `times` may be NULL. */
static void print_json(const drove_scene *scene, drove_sim *sim, const StepTimes *times) {
    drove_sim_stats stats = sim_stats(sim);
    printf("{\"steps\": %" PRIu64 ", \"seconds\": %.12g, \"seed\": %" PRIu64
           ", \"sheep\": %zu, \"dogs\": %u, \"penned\": %zu, \"people\": %" PRIu64
           ", \"arrived\": %" PRIu64 ", \"without_route\": %" PRIu64 ", \"waiting\": %" PRIu64
           ", \"stuck\": %" PRIu64 ", \"idle\": %" PRIu64 ", \"paused\": %" PRIu64
           ", \"hash\": \"%016" PRIx64 "\"",
           stats.steps, stats.seconds, stats.seed, drove_sim_count(sim), stats.dogs,
           drove_sim_penned(sim), stats.people_added, stats.arrived, stats.without_route,
           stats.waiting, stats.stuck, stats.idle, stats.paused, drove_sim_hash(sim));
    print_figures_as_json(scene, sim);
    if (times)
        printf(", \"step_median_ms\": %.4g, \"step_max_ms\": %.4g, \"worst_step\": %" PRIu64,
               1e3 * median_step_seconds(times), 1e3 * times->worst_seconds, times->worst_step);
    puts("}");
}

static void print_times(const StepTimes *times, FILE *to) {
    double median = median_step_seconds(times);
    if (times->count)
        fprintf(
            to,
            "The median step took %.3g ms, and the worst %.3g ms: %.1f times that, at step %" PRIu64
            "\n",
            1e3 * median, 1e3 * times->worst_seconds, times->worst_seconds / median,
            times->worst_step);
}

int run_command(int count, char **args) {
    static const Flag flags[] = {
        {"--json", NULL, offsetof(Run, json)},
        {"--timing", NULL, offsetof(Run, timing)},
        {"--trace", parse_name_flag, 0},
        {"--format", parse_format_flag, 0},
        {"--people", parse_name_flag, 0},
        {"--picture", parse_picture_flag, 0},
        {"--video", parse_video_flag, 0},
        {"--ply", parse_name_flag, 0},
        {"--every", parse_every_flag, 0},
        {"--pixels", parse_pixels_flag, 0},
        {"--region", parse_region_flag, 0},
        {"--floor", parse_floor_flag, 0},
        {"--overlay", parse_overlays_flag, 0},
        {"--policy", parse_policy_flag, 0},
        {"--weights", parse_weights_flag, 0},
        {"--record", parse_name_flag, 0},
        {"--save", parse_name_flag, 0},
        {"--resume", parse_name_flag, 0},
        SESSION_FLAGS,
        {0},
    };
    Run run = {.recording = {.every = 1, .floor = NAN, .picture_options.pixels = 1200}};
    open_session(&run.session, count, args, flags, help);
    check_flags(&run);
    bool piped = check_outputs(&run);
    drove_sim *sim;
    drove_error error;
    if (run.resume)
        sim = resume(&run.session, run.resume);
    else
        require(start_simulation(&run.session, &sim, &error), &error);

    run.recording.to_pen = check_reachability(run.session.scene, sim);
    Recorder recorder;
    double began = wall_seconds();
    open_recorder(&recorder, &run.recording, run.session.scene, sim);
    StepTimes times = {0};
    run_to_the_end(&run.session, sim, &recorder, &times);
    close_recorder(&recorder);
    if (run.json)
        print_json(run.session.scene, sim, run.timing ? &times : NULL);
    else
        print_result(sim, wall_seconds() - began, piped ? stderr : stdout);
    if (!run.json) print_figures(run.session.scene, sim, piped ? stderr : stdout);
    if (run.timing && !run.json) print_times(&times, piped ? stderr : stdout);
    drove_goal_destroy(run.recording.to_pen);
    drove_sim_destroy(sim);
    close_session(&run.session);
    return EXIT_DONE;
}
