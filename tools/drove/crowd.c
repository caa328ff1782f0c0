#include "crowd.h"

#include "cli/messages.h"

static void take_steps(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->steps = (int64_t)parse_whole(flag, value, 0, 1000000000000);
}

static void take_sight(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.sight =
        (float)parse_real(flag, value, DROVE_MIN_SIGHT, DROVE_MAX_MAGNITUDE);
}

static void take_space(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.space = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
}

static void take_view(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.view_degrees = (float)parse_real(flag, value, 0, 360);
}

static void take_budget(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.budget = (uint32_t)parse_whole(flag, value, 1, UINT32_MAX);
}

static void take_threads(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.threads = (uint32_t)parse_whole(flag, value, 1, DROVE_MAX_THREADS);
}

static void take_isa(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.isa = parse_isa(flag, value);
}

/* --steps is first so that a command without it can start at the second. */
static const Flag flags[] = {
    {"--steps", .take = take_steps},   {"--sight", .take = take_sight},
    {"--space", .take = take_space},   {"--view", .take = take_view},
    {"--budget", .take = take_budget}, {"--threads", .take = take_threads},
    {"--isa", .take = take_isa},       {.name = NULL},
};

void open_crowd(Crowd *crowd, int count, char **words, bool needs_steps, const char *help) {
    crowd->steps = -1;
    drove_options_init(&crowd->options, sizeof crowd->options);
    drove_profile_init(&crowd->profile, sizeof crowd->profile);
    int files = parse_flags(count, words, needs_steps ? flags : flags + 1, crowd, help);
    if (files != 1)
        quit(EXIT_BAD_INPUT, "give one agent file, not %d; see %s --help", files, program_name());
    if (needs_steps && crowd->steps < 0) quit(EXIT_BAD_INPUT, "say how many steps with --steps N");

    crowd->file = load_agents(words[0]);
    drove_agent_file_agents(crowd->file, &crowd->agents, sizeof crowd->agents);
    drove_error error;
    require(drove_flock_create(&crowd->options, &crowd->flock, &error), &error);
    require(drove_flock_set_profiles(crowd->flock, &crowd->profile, 1, &error), &error);
}

void close_crowd(Crowd *crowd) {
    drove_stats stats;
    drove_flock_stats(crowd->flock, &stats, sizeof stats);
    if (stats.cut_short)
        say("the budget cut %llu of %zu agents short%s", (unsigned long long)stats.cut_short,
            crowd->agents.count, crowd->steps > 1 ? " in the last step" : "");
    drove_flock_destroy(crowd->flock);
    drove_agent_file_destroy(crowd->file);
}
