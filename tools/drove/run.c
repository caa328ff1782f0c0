#include "cli/messages.h"
#include "commands.h"
#include "drawing/sheet.h"
#include "outputs/recorder.h"
#include "reachability.h"
#include "resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove run SCENE.yaml [FLAGS]\n"
    "\n"
    "Runs a scene until its time is up or every sheep is in the pen, and prints how it ended.\n"
    "\n"
    "  --json              print that as one JSON object\n"
    "  --trace OUT.csv     write time,kind,id,x,y,z,vx,vy,state for every frame\n"
    "  --picture OUT.png   draw the end, as PNG or SVG; a name like out-####.png draws every "
    "frame\n"
    "  --ply OUT.ply       write the end as points; a name like out-####.ply writes every frame\n"
    "  --every STEPS       steps from one frame to the next (default 1)\n"
    "  --pixels N          a picture's longer side (default 1200)\n"
    "  --region X0,Y0,X1,Y1  what a picture shows (default: everything)\n"
    "  --overlay NAME,...  also draw hexes, arrows (flight, and the way to the pen) or navmesh\n"
    "  --policy NAME       for every dog that is not on patrol, instead of the "
    "scene's\n" WEIGHTS_HELP
    "  --record DEMO.csv   write what the dogs do in each step, for drove train\n"
    "  --save STATE        save the simulation at the end\n"
    "  --resume STATE      go on from a save of this scene\n" PLAY_HELP "\n"
    "Example:\n"
    "  echo 'flocks: [{count: 50}]' > herd.yaml\n"
    "  drove run herd.yaml --duration 60 --picture herd.png\n";

typedef struct Run {
    Play play;
    Recording recording;
    const char *resume;
    bool json;
} Run;

static void take_name(void *settings, const char *flag, const char *value) {
    Run *run = settings;
    const char **name = !strcmp(flag, "--trace")    ? &run->recording.trace
                        : !strcmp(flag, "--ply")    ? &run->recording.ply
                        : !strcmp(flag, "--save")   ? &run->recording.save
                        : !strcmp(flag, "--record") ? &run->recording.demonstration
                                                    : &run->resume;
    *name = value;
}

static void take_picture(void *run, const char *flag, const char *value) {
    Recording *recording = &((Run *)run)->recording;
    recording->picture = value;
    recording->look.svg = names_an_svg(flag, value);
}

static void take_every(void *run, const char *flag, const char *value) {
    ((Run *)run)->recording.every = parse_whole(flag, value, 1, 1000000000);
}

static void take_pixels(void *run, const char *flag, const char *value) {
    ((Run *)run)->recording.look.pixels = (int)parse_whole(flag, value, 100, 16000);
}

static void take_region(void *run, const char *flag, const char *value) {
    Picture *look = &((Run *)run)->recording.look;
    double *parts[] = {&look->region.min_x, &look->region.min_y, &look->region.max_x,
                       &look->region.max_y};
    const char *rest = value;
    for (int p = 0; p < 4; p++) {
        char part[64];
        size_t length = strcspn(rest, ",");
        if (!rest[length] != (p == 3))
            quit(EXIT_BAD_INPUT, "%s is '%s'; it must be X0,Y0,X1,Y1", flag, value);
        snprintf(part, sizeof part, "%.*s", (int)length, rest);
        *parts[p] = parse_real(flag, part, -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
        rest += length + 1;
    }
    if (!(look->region.max_x - look->region.min_x >= 1 &&
          look->region.max_y - look->region.min_y >= 1))
        quit(EXIT_BAD_INPUT, "%s is '%s'; X1 and Y1 must be at least 1 m above X0 and Y0", flag,
             value);
    look->fixed = true;
}

static void take_overlays(void *run, const char *flag, const char *value) {
    static const char *const names[] = {"hexes", "arrows",
                                        "navmesh"}; /* in the order of their bits */
    enum { NAME_COUNT = sizeof names / sizeof names[0] };
    for (const char *rest = value;; rest++) {
        size_t length = strcspn(rest, ",");
        size_t n = 0;
        while (n < NAME_COUNT && !(strlen(names[n]) == length && !strncmp(names[n], rest, length)))
            n++;
        if (n == NAME_COUNT)
            quit(EXIT_BAD_INPUT, "%s is '%s'; choose from hexes, arrows and navmesh", flag, value);
        ((Run *)run)->recording.look.overlays |= 1u << n;
        rest += length;
        if (!*rest) return;
    }
}

/* Returns whether one of them is standard output. */
static bool check_outputs(const Run *run) {
    const Recording *wanted = &run->recording;
    const char *outputs[] = {wanted->save, wanted->trace, wanted->picture, wanted->ply,
                             wanted->demonstration};
    int piped = 0;
    for (size_t o = 0; o < sizeof outputs / sizeof outputs[0]; o++) {
        if (o > 0) protect_from_frames(run->resume, outputs[o]);
        protect_inputs(&run->play, outputs[o]);
        piped += outputs[o] && !strcmp(outputs[o], "-");
    }
    if (piped + run->json > 1)
        quit(EXIT_BAD_INPUT, "only one of --json and the files can go to standard output");
    return piped;
}

static void run_to_the_end(const Play *play, drove_sim *sim, Recorder *recorder) {
    const double seconds_between_reports = 0.25;
    double reported = wall_seconds();
    uint64_t step = figures_of(sim).steps;
    for (record(recorder, step); !is_over(play, sim); record(recorder, ++step)) {
        take_step(play, sim);
        if (wall_seconds() < reported + seconds_between_reports) continue;
        reported = wall_seconds();
        show_progress("%.0f of %.0f s, %zu of %zu sheep penned", figures_of(sim).seconds,
                      play->duration, drove_sim_penned(sim), drove_sim_count(sim));
    }
    clear_progress();
}

static void print_json(drove_sim *sim) {
    drove_sim_stats stats = figures_of(sim);
    printf("{\"steps\": %" PRIu64 ", \"seconds\": %.12g, \"seed\": %" PRIu64
           ", \"sheep\": %zu, \"dogs\": %u, \"penned\": %zu, \"hash\": \"%016" PRIx64 "\"}\n",
           stats.steps, stats.seconds, stats.seed, drove_sim_count(sim), stats.dogs,
           drove_sim_penned(sim), drove_sim_hash(sim));
}

int run_command(int count, char **words) {
    static const Flag flags[] = {
        {"--json", NULL, offsetof(Run, json)},
        {"--trace", take_name, 0},
        {"--picture", take_picture, 0},
        {"--ply", take_name, 0},
        {"--every", take_every, 0},
        {"--pixels", take_pixels, 0},
        {"--region", take_region, 0},
        {"--overlay", take_overlays, 0},
        {"--policy", take_policy, 0},
        {"--weights", take_weights, 0},
        {"--record", take_name, 0},
        {"--save", take_name, 0},
        {"--resume", take_name, 0},
        PLAY_FLAGS,
        {0},
    };
    Run run = {.recording = {.every = 1, .look.pixels = 1200}};
    open_play(&run.play, count, words, flags, help);
    if (run.resume && (run.play.policy || run.play.weights))
        quit(EXIT_BAD_INPUT, "--policy and --weights cannot change the dogs of a save");
    if (run.recording.look.overlays && !run.recording.picture)
        quit(EXIT_BAD_INPUT, "--overlay needs a --picture to draw on");
    bool piped = check_outputs(&run);
    drove_sim *sim;
    drove_error error;
    require(start_play(&run.play, &sim, &error), &error);
    if (run.resume) sim = resume(&run.play, run.resume, sim);

    run.recording.to_pen = check_reachability(run.play.scene, sim);
    Recorder recorder;
    double began = wall_seconds();
    open_recorder(&recorder, &run.recording, run.play.scene, sim);
    run_to_the_end(&run.play, sim, &recorder);
    close_recorder(&recorder);
    if (run.json)
        print_json(sim);
    else
        print_result(sim, wall_seconds() - began, piped ? stderr : stdout);
    drove_goal_destroy(run.recording.to_pen);
    drove_sim_destroy(sim);
    close_play(&run.play);
    return EXIT_DONE;
}
