#include "probe/probe.h"

#include "cli/drafts.h"
#include "cli/messages.h"
#include "commands.h"
#include "drawing/frame.h"
#include "drawing/sheet.h"
#include "play.h"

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
    "  --seed N, --threads N, --isa NAME   as for drove run\n"
    "\n"
    "Example:\n"
    "  drove probe --picture probe.png > probe.csv\n";

enum { MIN_SECONDS = 1, MAX_SECONDS = 600, MAX_PLOTTED_FLOCKS = 8 };

typedef struct Settings {
    Play play;
    Probe probe;
    double speed;
    const char *picture;
    bool svg;
} Settings;

static double sheep_in(const char *flag, const char *text) {
    return (double)parse_whole(flag, text, 1, 10000);
}
static double metres_in(const char *flag, const char *text) {
    return parse_real(flag, text, 0.1, 100);
}

static void take_sheep(void *s, const char *flag, const char *value) {
    parse_list(&((Settings *)s)->probe.sheep, flag, value, sheep_in);
}
static void take_distances(void *s, const char *flag, const char *value) {
    parse_list(&((Settings *)s)->probe.distances, flag, value, metres_in);
}
static void take_bearings(void *s, const char *flag, const char *value) {
    ((Settings *)s)->probe.bearings = (uint32_t)parse_whole(flag, value, 1, 360);
}
static void take_speed(void *s, const char *flag, const char *value) {
    ((Settings *)s)->speed = parse_real(flag, value, 0.01, 100);
}

static void take_picture(void *s, const char *flag, const char *value) {
    ((Settings *)s)->svg = names_an_svg(flag, ((Settings *)s)->picture = value);
}

double deviation_of(Answer answer) {
    const double min_displacement = 0.5; /* m: the angle of a shorter move means little */
    return hypot(answer.along, answer.aside) < min_displacement
               ? NAN
               : atan2(answer.aside, answer.along) * 180 / M_PI;
}

static void copy_breed(drove_sim *sim, const drove_sim *model) {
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
static Answer centre_of(Frame *frame, double angle) {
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
    return (Answer){(x * cos(angle) + y * sin(angle)) / count,
                    (y * cos(angle) - x * sin(angle)) / count, hypot(vx, vy) / count};
}

static void add_dog(const Frame *frame, double angle, double aside, double distance, double speed) {
    const double far_ahead = 1e4; /* m */
    double c = cos(angle);
    double s = sin(angle);
    double rear = INFINITY;
    for (size_t n = 0; n < frame->sheep; n++)
        rear = fmin(rear, frame->animals[n].x * c + frame->animals[n].y * s);
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = (rear - distance) * c - aside * s;
    dog.y = (rear - distance) * s + aside * c;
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

static void run_one(const Settings *settings, const drove_sim *model, size_t flock, int manner,
                    size_t distance, uint32_t bearing) {
    const Probe *probe = &settings->probe;
    drove_sim_options options = settings->play.options;
    options.ground = NULL;
    options.grass_span = 256;
    options.seed += bearing;
    Frame frame = {0};
    drove_error error;
    require(drove_sim_create(&options, &frame.sim, &error), &error);
    if (model) copy_breed(frame.sim, model);
    add_flock(frame.sim, (size_t)probe->sheep.value[flock]);
    double angle = degrees_of_bearing(probe, bearing) * M_PI / 180;
    Answer start = centre_of(&frame, angle);
    Answer *answers = answers_to(probe, flock, manner, distance, bearing);
    add_dog(&frame, angle, start.aside, probe->distances.value[distance],
            manner == ADVANCING ? settings->speed : 0);
    for (uint32_t sample = 0; sample < probe->samples; sample++) {
        while (figures_of(frame.sim).seconds + options.step_seconds / 2 <
               sample * SECONDS_PER_SAMPLE)
            drove_sim_step(frame.sim);
        Answer now = centre_of(&frame, angle);
        answers[sample] = (Answer){now.along - start.along, now.aside - start.aside, now.speed};
    }
    drove_sim_destroy(frame.sim);
    free_frame(&frame);
}

static void print_one(const Probe *probe, size_t flock, int manner, size_t distance,
                      uint32_t bearing) {
    const Answer *answers = answers_to(probe, flock, manner, distance, bearing);
    for (uint32_t sample = 0; sample < probe->samples; sample++) {
        printf("%g,%s,%g,%g,%g,%.3f,%.3f,%.3f,", probe->sheep.value[flock],
               manner == ADVANCING ? "advancing" : "standing", probe->distances.value[distance],
               degrees_of_bearing(probe, bearing), sample * SECONDS_PER_SAMPLE,
               answers[sample].along, answers[sample].aside, answers[sample].speed);
        if (!isnan(deviation_of(answers[sample]))) printf("%.2f", deviation_of(answers[sample]));
        putchar('\n');
    }
}

static void run_and_print(const Settings *settings, const drove_sim *model) {
    const Probe *probe = &settings->probe;
    puts("sheep,dog,distance,bearing,time,along,aside,speed,deviation");
    for (size_t flock = 0; flock < probe->sheep.count; flock++) {
        for (int manner = 0; manner < MANNERS; manner++) {
            for (size_t distance = 0; distance < probe->distances.count; distance++) {
                for (uint32_t bearing = 0; bearing < probe->bearings; bearing++) {
                    run_one(settings, model, flock, manner, distance, bearing);
                    print_one(probe, flock, manner, distance, bearing);
                }
            }
        }
    }
}

int probe_command(int count, char **words) {
    static const Flag flags[] = {
        {"--picture", take_picture, 0},
        {"--sheep", take_sheep, 0},
        {"--distances", take_distances, 0},
        {"--bearings", take_bearings, 0},
        {"--speed", take_speed, 0},
        PLAY_FLAGS,
        {0},
    };
    Settings settings = {.play.scene_is_optional = true, .probe.bearings = 24, .speed = 1.5};
    Probe *probe = &settings.probe;
    open_play(&settings.play, count, words, flags, help);
    double duration = settings.play.duration_was_given ? settings.play.duration : 10;
    if (duration < MIN_SECONDS || duration > MAX_SECONDS)
        quit(EXIT_BAD_INPUT, "--duration is %g; a probe takes from %d to %d s", duration,
             MIN_SECONDS, MAX_SECONDS);
    if (settings.picture && probe->sheep.count > MAX_PLOTTED_FLOCKS)
        quit(EXIT_BAD_INPUT, "a picture has room for %d sizes of flock", MAX_PLOTTED_FLOCKS);
    if (!probe->sheep.count) probe->sheep = (List){{1, 20}, 2};
    if (!probe->distances.count) probe->distances = (List){{2, 4, 7, 10}, 4};
    probe->samples = 1 + (uint32_t)lround(duration / SECONDS_PER_SAMPLE);
    probe->answers = allocate(probe->sheep.count * MANNERS * probe->distances.count *
                                  probe->bearings * probe->samples,
                              sizeof(Answer));

    drove_sim *model = NULL;
    drove_error error;
    if (settings.play.scene) require(start_play(&settings.play, &model, &error), &error);
    Draft *picture = settings.picture ? begin_draft(settings.picture) : NULL;
    run_and_print(&settings, model);
    if (picture) plot_probe(probe, picture->file, settings.svg);
    keep_draft(picture);
    free(probe->answers);
    drove_sim_destroy(model);
    drove_scene_destroy(settings.play.scene);
    return EXIT_DONE;
}
