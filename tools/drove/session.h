/* What the commands that run scenes share. */
#ifndef DROVE_SESSION_H
#define DROVE_SESSION_H

#include "cli/arguments.h"

#include <drove/io.h>
#include <stdio.h>

#define SESSION_HELP                                                                               \
    "  --set KEY.PATH=VALUE  change a value of the scene, as in flocks.0.count=50; may be "        \
    "repeated\n"                                                                                   \
    "  --seed N            instead of the scene's\n"                                               \
    "  --duration SECONDS  when to stop, counted from the start, instead of the scene's\n"         \
    "  --threads N         use at most N threads (default: all that are allowed)\n"                \
    "  --isa NAME          an instruction set, such as avx2 (default: the best here)\n"

#define WEIGHTS_HELP                                                                               \
    "  --weights FILE      from drove train, for every dog whose policy is learned\n"

/* Must be first in a command's settings. */
typedef struct Session {
    const char *path;
    const char **changes; /* from --set */
    size_t change_count;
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
} Session;

void parse_set_flag(void *session, const char *flag, const char *value);
void parse_seed_flag(void *session, const char *flag, const char *value);
void parse_duration_flag(void *session, const char *flag, const char *value);
void parse_threads_flag(void *session, const char *flag, const char *value);
void parse_isa_flag(void *session, const char *flag, const char *value);
void parse_policy_flag(void *session, const char *flag, const char *value);
void parse_weights_flag(void *session, const char *flag, const char *value);

/* clang-format off */
#define SESSION_FLAGS                                                                              \
    {"--seed", parse_seed_flag, 0}, {"--duration", parse_duration_flag, 0},                        \
    {"--threads", parse_threads_flag, 0}, {"--isa", parse_isa_flag, 0}, {"--set", parse_set_flag, 0}
/* clang-format on */

/* Reads the command line and the scene that it names, or quits. */
void open_session(Session *session, int count, char **args, const Flag *flags, const char *help);

void close_session(Session *session);

/* Quits if `output`, which may be NULL, is one of the files that were read. */
void protect_inputs(const Session *session, const char *output);

const char *parse_policy(const char *flag, const char *text);
drove_status start_simulation(const Session *session, drove_sim **sim, drove_error *error);

/* Warns of what will keep the sheep or the dogs from their work. Returns the goal field of the pen,
 * for the caller to destroy, or NULL if there is no pen. */
drove_goal *check_reachability(const drove_scene *scene, drove_sim *sim);

drove_sim_stats sim_stats(const drove_sim *sim);

/* Whether everyone has arrived and enough sheep are penned. */
bool is_won(const Session *session, drove_sim *sim);

/* Whether it is won, or the time is up. */
bool is_over(const Session *session, drove_sim *sim);

/* Quits if people who are due cannot be let in. */
void take_step(const Session *session, drove_sim *sim);

/* As in "3 penned of 20 sheep and 5 arrived of 9 people". */
typedef struct Score {
    char text[368];
} Score;
Score score_of(drove_sim *sim);

/* One line on how it ended. */
void print_result(drove_sim *sim, double took, FILE *to);

double wall_seconds(void);

#endif
