/* What the commands that run scenes share. */
#ifndef DROVE_PLAY_H
#define DROVE_PLAY_H

#include "cli/arguments.h"

#include <drove/io.h>
#include <stdio.h>

#define PLAY_HELP                                                                                  \
    "  --seed N            instead of the scene's\n"                                               \
    "  --duration SECONDS  when to stop, counted from the start, instead of the scene's\n"         \
    "  --threads N         use at most N threads (default: all that are allowed)\n"                \
    "  --isa NAME          an instruction set, such as avx2 (default: the best here)\n"

#define WEIGHTS_HELP                                                                               \
    "  --weights FILE      from drove train, for every dog whose policy is learned\n"

/* Must be first in a command's settings. */
typedef struct Play {
    const char *path;
    drove_scene *scene;
    drove_options kernel;
    drove_sim_options options;
    int64_t seed;           /* -1 until it is given */
    double duration;        /* the scene's, unless it was given */
    const char *policy;     /* for every dog that is not on patrol; NULL for the scene's own */
    drove_network *weights; /* for every learned dog; NULL for its own */
    const char *weights_path;
    double share; /* of the sheep that must be penned */
    bool scene_is_optional, duration_was_given;
} Play;

void take_seed(void *play, const char *flag, const char *value);
void take_duration(void *play, const char *flag, const char *value);
void take_threads(void *play, const char *flag, const char *value);
void take_isa(void *play, const char *flag, const char *value);
void take_policy(void *play, const char *flag, const char *value);
void take_weights(void *play, const char *flag, const char *value);

/* clang-format off */
#define PLAY_FLAGS                                                                                 \
    {"--seed", take_seed, 0}, {"--duration", take_duration, 0},                                    \
    {"--threads", take_threads, 0}, {"--isa", take_isa, 0}
/* clang-format on */

/* Reads the command line and the scene that it names, or quits. */
void open_play(Play *play, int count, char **words, const Flag *flags, const char *help);

void close_play(Play *play);

/* Quits if `output`, which may be NULL, is one of the files that were read. */
void protect_inputs(const Play *play, const char *output);

const char *parse_policy(const char *flag, const char *text);
drove_status start_play(const Play *play, drove_sim **sim, drove_error *error);

drove_sim_stats figures_of(const drove_sim *sim);

bool is_won(const Play *play, drove_sim *sim);

/* Whether it is won, or the time is up. */
bool is_over(const Play *play, drove_sim *sim);
void take_step(const Play *play, drove_sim *sim);

/* One line on how it ended. */
void print_result(drove_sim *sim, double took, FILE *to);

double wall_seconds(void);

#endif
