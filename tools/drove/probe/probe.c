#include "probe/probe.h"

#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "commands.h"
#include "drawing/frame.h"
#include "drawing/surface.h"
#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove probe [SCENE.yaml] [FLAGS]\n"
    "\n"
    "Puts a dog by one sheep, and by a flock, on open ground: at each bearing and distance, "
    "standing\n"
    "and advancing. Prints, as CSV, how the flock's centre strays from the line away from the "
    "dog.\n"
    "The sheep start facing +x. A scene gives only the way that they behave.\n"
    "\n"
    "  --picture OUT.png   draw the tracks and the deviation over time, as PNG or SVG\n"
    "  --sheep N,...       flock sizes (default 1,20)\n"
    "  --distances M,...   from the dog to the nearest sheep (default 2,4,7,10)\n"
    "  --bearings N        directions of the line, evenly round the circle (default 24)\n"
    "  --speed M/S         of the advancing dog (default 1.5)\n"
    "  --duration SECONDS  of each run (default 10)\n"
    "  --set KEY.PATH=VALUE, --seed N, --threads N, --isa NAME   as for drove run\n"
    "\n"
    "Example:\n"
    "  drove probe --picture probe.png > probe.csv\n";

enum { MIN_SECONDS = 1, MAX_SECONDS = 600, MAX_PLOTTED_FLOCKS = 8 };

typedef struct Settings {
    Session session;
    Probe probe;
    double speed;
    const char *picture;
    bool svg;
} Settings;

static double parse_sheep_count(const char *flag, const char *text) {
    return (double)parse_integer(flag, text, 1, 10000);
}
static double parse_metres(const char *flag, const char *text) {
    return parse_real(flag, text, 0.1, 100);
}

static void parse_sheep_flag(void *s, const char *flag, const char *value) {
    parse_list(&((Settings *)s)->probe.sheep, flag, value, parse_sheep_count);
}
static void parse_distances_flag(void *s, const char *flag, const char *value) {
    parse_list(&((Settings *)s)->probe.distances, flag, value, parse_metres);
}
static void parse_bearings_flag(void *s, const char *flag, const char *value) {
    ((Settings *)s)->probe.bearings = (uint32_t)parse_integer(flag, value, 1, 360);
}
static void parse_speed_flag(void *s, const char *flag, const char *value) {
    ((Settings *)s)->speed = parse_real(flag, value, 0.01, 100);
}

static void parse_picture_flag(void *s, const char *flag, const char *value) {
    ((Settings *)s)->svg = is_svg_name(flag, ((Settings *)s)->picture = value);
}

double deviation_of(Response response) {
    const double min_displacement = 0.5; /* m: the angle of a shorter move means little */
    return hypot(response.along, response.lateral) < min_displacement
               ? NAN
               : atan2(response.lateral, response.along) * 180 / M_PI;
}

static void copy_behaviour(drove_sim *sim, const drove_sim *model) {
    drove_error error;
    drove_traits traits;
    drove_sim_traits(model, &traits, sizeof traits);
    require(drove_sim_set_traits(sim, &traits, &error), &error);
    drove_state state;
    for (uint32_t s = 0; drove_sim_state(model, s, &state, sizeof state); s++)
        require(drove_sim_set_state(sim, s, &state, &error), &error);
    drove_transition transitions[DROVE_MAX_TRANSITIONS];
    uint32_t count = 0;
    while (count < DROVE_MAX_TRANSITIONS &&
           drove_sim_transition(model, count, &transitions[count], sizeof *transitions))
        count++;
    require(drove_sim_set_transitions(sim, transitions, count, &error), &error);
}

/* Evenly over a disc, like the seeds of a sunflower. */
static void add_flock(drove_sim *sim, size_t count) {
    const double spacing = 0.8;                    /* m */
    const double golden_angle = 2.399963229728653; /* radians */
    const double ahead[] = {1, 0};
    for (size_t s = 0; s < count; s++) {
        double radius = spacing * sqrt((double)s);
        double at[] = {radius * cos(golden_angle * (double)s),
                       radius * sin(golden_angle * (double)s)};
        drove_sheep sheep;
        drove_sheep_init(&sheep, sizeof sheep);
        sheep.count = 1;
        sheep.position = drove_doubles(at, at + 1, 0);
        sheep.heading = drove_doubles(ahead, ahead + 1, 0);
        drove_error error;
        require(drove_sim_add(sim, &sheep, &error), &error);
    }
}

/* The flock's centre, in the frame of a line through the origin. */
static Response centre_of(Frame *frame, double angle) {
    capture_frame(frame);
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;
    double count = (double)frame->sheep;
    for (const Animal *sheep = frame->animals; sheep < frame->animals + frame->sheep; sheep++) {
        x += sheep->x;
        y += sheep->y;
        vx += sheep->vx;
        vy += sheep->vy;
    }
    return (Response){(x * cos(angle) + y * sin(angle)) / count,
                      (y * cos(angle) - x * sin(angle)) / count, hypot(vx, vy) / count};
}

static void add_dog(const Frame *frame, double angle, double lateral, double distance,
                    double speed) {
    const double far_ahead = 1e4; /* m */
    double c = cos(angle);
    double s = sin(angle);
    double rear = INFINITY;
    for (size_t n = 0; n < frame->sheep; n++)
        rear = fmin(rear, frame->animals[n].x * c + frame->animals[n].y * s);
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = (rear - distance) * c - lateral * s;
    dog.y = (rear - distance) * s + lateral * c;
    double end[] = {dog.x + far_ahead * c, dog.y + far_ahead * s};
    if (speed > 0) {
        dog.policy = "patrol";
        dog.speed = (float)speed;
        dog.path = drove_doubles(end, end + 1, 0);
        dog.path_count = 1;
    }
    drove_error error;
    require(drove_sim_add_dog(frame->sim, &dog, NULL, &error), &error);
}

static void run_one(const Settings *settings, const drove_sim *model, size_t flock, int dog_mode,
                    size_t distance, uint32_t bearing) {
    const Probe *probe = &settings->probe;
    drove_sim_options options = settings->session.options;
    options.ground = NULL;
    options.grass_span = 256;
    options.seed += bearing;
    Frame frame = {0};
    drove_error error;
    require(drove_sim_create(&options, &frame.sim, &error), &error);
    if (model) copy_behaviour(frame.sim, model);
    add_flock(frame.sim, (size_t)probe->sheep.value[flock]);
    double angle = degrees_of_bearing(probe, bearing) * M_PI / 180;
    Response start = centre_of(&frame, angle);
    Response *responses = responses_of(probe, flock, dog_mode, distance, bearing);
    add_dog(&frame, angle, start.lateral, probe->distances.value[distance],
            dog_mode == ADVANCING ? settings->speed : 0);
    for (uint32_t sample = 0; sample < probe->samples; sample++) {
        while (sim_stats(frame.sim).seconds + options.step_seconds / 2 <
               sample * SECONDS_PER_SAMPLE)
            drove_sim_step(frame.sim);
        Response now = centre_of(&frame, angle);
        responses[sample] =
            (Response){now.along - start.along, now.lateral - start.lateral, now.speed};
    }
    drove_sim_destroy(frame.sim);
    free_frame(&frame);
}

static void print_one(const Probe *probe, size_t flock, int dog_mode, size_t distance,
                      uint32_t bearing) {
    const Response *responses = responses_of(probe, flock, dog_mode, distance, bearing);
    for (uint32_t sample = 0; sample < probe->samples; sample++) {
        printf("%g,%s,%g,%g,%g,%.3f,%.3f,%.3f,", probe->sheep.value[flock],
               dog_mode == ADVANCING ? "advancing" : "standing", probe->distances.value[distance],
               degrees_of_bearing(probe, bearing), sample * SECONDS_PER_SAMPLE,
               responses[sample].along, responses[sample].lateral, responses[sample].speed);
        if (!isnan(deviation_of(responses[sample])))
            printf("%.2f", deviation_of(responses[sample]));
        putchar('\n');
    }
}

static void run_and_print(const Settings *settings, const drove_sim *model) {
    const Probe *probe = &settings->probe;
    puts("sheep,dog,distance,bearing,time,along,aside,speed,deviation");
    for (size_t flock = 0; flock < probe->sheep.count; flock++) {
        for (int dog_mode = 0; dog_mode < DOG_MODE_COUNT; dog_mode++) {
            for (size_t distance = 0; distance < probe->distances.count; distance++) {
                for (uint32_t bearing = 0; bearing < probe->bearings; bearing++) {
                    run_one(settings, model, flock, dog_mode, distance, bearing);
                    print_one(probe, flock, dog_mode, distance, bearing);
                }
            }
        }
    }
}

int probe_command(int count, char **args) {
    static const Flag flags[] = {
        {"--picture", parse_picture_flag, 0},
        {"--sheep", parse_sheep_flag, 0},
        {"--distances", parse_distances_flag, 0},
        {"--bearings", parse_bearings_flag, 0},
        {"--speed", parse_speed_flag, 0},
        SESSION_FLAGS,
        {0},
    };
    Settings settings = {.session.scene_is_optional = true, .probe.bearings = 24, .speed = 1.5};
    Probe *probe = &settings.probe;
    open_session(&settings.session, count, args, flags, help);
    double duration = settings.session.duration_was_given ? settings.session.duration : 10;
    if (duration < MIN_SECONDS || duration > MAX_SECONDS)
        fatal(EXIT_BAD_INPUT, "--duration is %g; a probe takes from %d to %d s", duration,
              MIN_SECONDS, MAX_SECONDS);
    if (settings.picture && probe->sheep.count > MAX_PLOTTED_FLOCKS)
        fatal(EXIT_BAD_INPUT, "a picture has room for %d sizes of flock", MAX_PLOTTED_FLOCKS);
    if (!probe->sheep.count) probe->sheep = (List){{1, 20}, 2};
    if (!probe->distances.count) probe->distances = (List){{2, 4, 7, 10}, 4};
    probe->samples = 1 + (uint32_t)lround(duration / SECONDS_PER_SAMPLE);
    probe->responses = allocate(probe->sheep.count * DOG_MODE_COUNT * probe->distances.count *
                                    probe->bearings * probe->samples,
                                sizeof(Response));

    drove_sim *model = NULL;
    drove_error error;
    if (settings.session.scene)
        require(start_simulation(&settings.session, &model, &error), &error);
    AtomicFile *picture = settings.picture ? open_atomic_file(settings.picture) : NULL;
    run_and_print(&settings, model);
    if (picture) plot_probe(probe, picture->file, settings.svg);
    commit_atomic_file(picture);
    free(probe->responses);
    drove_sim_destroy(model);
    drove_scene_destroy(settings.session.scene);
    return EXIT_DONE;
}
