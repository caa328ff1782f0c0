#include "crowd.h"

#include "cli/messages.h"

static void parse_steps_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->steps = (int64_t)parse_integer(flag, value, 0, 1000000000000);
}

static void parse_sight_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.sight =
        (float)parse_real(flag, value, DROVE_MIN_SIGHT, DROVE_MAX_MAGNITUDE);
}

static void parse_space_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.space = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
}

static void parse_view_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->profile.view_degrees = (float)parse_real(flag, value, 0, 360);
}

static void parse_budget_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.budget = (uint32_t)parse_integer(flag, value, 1, UINT32_MAX);
}

static void parse_threads_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.threads = (uint32_t)parse_integer(flag, value, 1, DROVE_MAX_THREADS);
}

static void parse_isa_flag(void *crowd, const char *flag, const char *value) {
    ((Crowd *)crowd)->options.isa = parse_isa(flag, value);
}

/* --steps is first so that a command without it can start at the second. */
static const Flag flags[] = {
    {"--steps", .parse = parse_steps_flag},   {"--sight", .parse = parse_sight_flag},
    {"--space", .parse = parse_space_flag},   {"--view", .parse = parse_view_flag},
    {"--budget", .parse = parse_budget_flag}, {"--threads", .parse = parse_threads_flag},
    {"--isa", .parse = parse_isa_flag},       {.name = NULL},
};

void open_crowd(Crowd *crowd, int count, char **args, bool needs_steps, const char *help) {
    crowd->steps = -1;
    drove_options_init(&crowd->options, sizeof crowd->options);
    drove_profile_init(&crowd->profile, sizeof crowd->profile);
    int files = parse_flags(count, args, needs_steps ? flags : flags + 1, crowd, help);
    if (files != 1)
        fatal(EXIT_BAD_INPUT, "give one agent file, not %d; see %s --help", files, program_name());
    if (needs_steps && crowd->steps < 0) fatal(EXIT_BAD_INPUT, "say how many steps with --steps N");

    crowd->file = load_agents(args[0]);
    drove_agent_file_agents(crowd->file, &crowd->agents, sizeof crowd->agents);
    drove_error error;
    require(drove_flock_create(&crowd->options, &crowd->flock, &error), &error);
    require(drove_flock_set_profiles(crowd->flock, &crowd->profile, 1, &error), &error);
}

void close_crowd(Crowd *crowd) {
    drove_stats stats;
    drove_flock_stats(crowd->flock, &stats, sizeof stats);
    if (stats.cut_short)
        log_message("the budget cut %llu of %zu agents short%s",
                    (unsigned long long)stats.cut_short, crowd->agents.count,
                    crowd->steps > 1 ? " in the last step" : "");
    drove_flock_destroy(crowd->flock);
    drove_agent_file_destroy(crowd->file);
}
