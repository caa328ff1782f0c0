#include "kernel_job.h"

#include "cli/extensions.h"
#include "cli/messages.h"
#include "csv_out.h"

#include <stdio.h>
#include <string.h>

static void parse_steps_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->steps = (int64_t)parse_integer(flag, value, 0, 1000000000000);
}

static void parse_sight_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->profile.sight =
        (float)parse_real(flag, value, DROVE_MIN_SIGHT, DROVE_MAX_MAGNITUDE);
}

static void parse_space_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->profile.space = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
}

static void parse_view_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->profile.view_degrees = (float)parse_real(flag, value, 0, 360);
}

static void parse_budget_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->options.budget = (uint32_t)parse_integer(flag, value, 1, UINT32_MAX);
}

static void parse_threads_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->options.threads =
        (uint32_t)parse_integer(flag, value, 1, DROVE_MAX_THREADS);
}

static void parse_isa_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->options.isa = parse_isa(flag, value);
}

static void parse_device_flag(void *job, const char *flag, const char *value) {
    (void)flag;
    ((KernelJob *)job)->device = value;
}

static void parse_min_speed_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->profile.min_speed = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
}

static void parse_max_speed_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->profile.max_speed = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
    ((KernelJob *)job)->has_max_speed = true;
}

static void parse_radius_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->radius = (float)parse_real(flag, value, 0, DROVE_MAX_MAGNITUDE);
}

static void parse_dimensions_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->options.dimensions = (uint32_t)parse_integer(flag, value, 2, 3);
}

static double parse_period(const char *flag, const char *text) {
    if (!strcmp(text, "open")) return 0;
    return parse_real(flag, text, 2 * DROVE_MIN_SIGHT, DROVE_MAX_COORDINATE);
}

static void parse_wrap_flag(void *context, const char *flag, const char *value) {
    KernelJob *job = context;
    job->wrap = (List){0};
    parse_list(&job->wrap, flag, value, parse_period);
    if (job->wrap.count != 2 && job->wrap.count != 3)
        fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be W,H or W,H,D, as in 100,80", flag, value);
}

static void parse_ghosts_flag(void *job, const char *flag, const char *value) {
    if (((KernelJob *)job)->ghosts_path) fatal(EXIT_BAD_INPUT, "%s takes one file", flag);
    ((KernelJob *)job)->ghosts_path = value;
}

static void parse_save_flag(void *job, const char *flag, const char *value) {
    (void)flag;
    ((KernelJob *)job)->save_path = value;
}

static void parse_out_flag(void *job, const char *flag, const char *value) {
    check_extension(flag, value, "csv");
    ((KernelJob *)job)->out_path = value;
}

static void parse_resume_flag(void *job, const char *flag, const char *value) {
    (void)flag;
    ((KernelJob *)job)->resume_path = value;
}

static void parse_every_flag(void *job, const char *flag, const char *value) {
    ((KernelJob *)job)->steps_between_saves = (int64_t)parse_integer(flag, value, 1, 1000000000000);
}

static const int first_flag[] = {[JOB_MPI_STEP] = 0, [JOB_STEP] = 3, [JOB_FORCES] = 7};
static const Flag flags[] = {
    {"--save", .parse = parse_save_flag},
    {"--resume", .parse = parse_resume_flag},
    {"--every", .parse = parse_every_flag},
    {"--steps", .parse = parse_steps_flag},
    {"--min-speed", .parse = parse_min_speed_flag},
    {"--max-speed", .parse = parse_max_speed_flag},
    {"--radius", .parse = parse_radius_flag},
    {"--sight", .parse = parse_sight_flag},
    {"--space", .parse = parse_space_flag},
    {"--view", .parse = parse_view_flag},
    {"--dimensions", .parse = parse_dimensions_flag},
    {"--wrap", .parse = parse_wrap_flag},
    {"--by-id", .bool_offset = offsetof(KernelJob, by_id)},
    {"--out", .parse = parse_out_flag},
    {"--ghosts", .parse = parse_ghosts_flag},
    {"--budget", .parse = parse_budget_flag},
    {"--threads", .parse = parse_threads_flag},
    {"--isa", .parse = parse_isa_flag},
    {"--device", .parse = parse_device_flag},
    AGENT_FLAGS,
    {.name = NULL},
};

/* The library refuses these too, but in the words of its own fields. */
static void check_flags_agree(const KernelJob *job) {
    const drove_profile *profile = &job->profile;
    if (profile->min_speed > profile->max_speed)
        fatal(EXIT_BAD_INPUT, "--min-speed is %g, which is above %s--max-speed of %g",
              profile->min_speed, job->has_max_speed ? "the " : "the default ", profile->max_speed);
    if (job->steps_between_saves && !job->save_path)
        fatal(EXIT_BAD_INPUT, "--every says how often to save, so it needs --save FILE");
    if (job->wrap.count > job->options.dimensions)
        fatal(EXIT_BAD_INPUT, "--wrap has a depth, which needs --dimensions 3");
    bool sight_is_longer = profile->sight >= profile->space;
    float range = sight_is_longer ? profile->sight : profile->space;
    for (size_t axis = 0; axis < job->wrap.count; axis++)
        if (job->wrap.value[axis] > 0 && range > (float)job->wrap.value[axis] / 2)
            fatal(EXIT_BAD_INPUT,
                  "%s is %.7g m, over half of the world, which --wrap makes %.9g m along %c; an "
                  "agent would meet one neighbour on both sides",
                  sight_is_longer ? "--sight" : "--space", range, job->wrap.value[axis],
                  "xyz"[axis]);
    for (size_t axis = 0; axis < job->wrap.count; axis++)
        if (job->wrap.value[axis] > 0 && job->radius > (float)job->wrap.value[axis] / 6)
            fatal(EXIT_BAD_INPUT,
                  "--radius is %g m, over a sixth of the world, which --wrap makes %.9g m along %c",
                  job->radius, job->wrap.value[axis], "xyz"[axis]);
    if (job->wrap.count == 2 && job->options.dimensions == 3)
        log_message("warning: --wrap has no depth, so z does not wrap; write W,H,open to say so");
}

/* Before the file is read, which may take long. */
static void open_device(KernelJob *job, JobKind kind) {
    if (!strcmp(job->device, "cpu")) return;
    if (kind == JOB_MPI_STEP)
        fatal(EXIT_BAD_INPUT, "--device is %s, but ranks step only on the CPU", job->device);
    if (job->options.budget)
        fatal(EXIT_BAD_INPUT, "--budget cannot run on a device; drop it, or --device");
    drove_error error;
    require(drove_device_open(job->device, &job->options.device, &error), &error);
}

void read_job(KernelJob *job, int count, char **args, JobKind kind, const char *help) {
    *job = (KernelJob){.steps = -1, .out_path = "-", .device = "cpu"};
    drove_options *options = &job->options;
    drove_options_init(options, sizeof *options);
    drove_agent_file_options_init(&job->reading, sizeof job->reading);
    drove_profile_init(&job->profile, sizeof job->profile);
    int files = parse_flags(count, args, flags + first_flag[kind], job, help);
    if (files != 1)
        fatal(EXIT_BAD_INPUT, "give one agent file, not %d; see %s --help", files, program_name());
    if (kind != JOB_FORCES && job->steps < 0)
        fatal(EXIT_BAD_INPUT, "say how many steps with --steps N");
    check_flags_agree(job);
    open_device(job, kind);
    options->wrap_x = job->wrap.value[0];
    options->wrap_y = job->wrap.value[1];
    options->wrap_z = job->wrap.value[2];

    protect_input(args[0], job->out_path);
    protect_input(job->ghosts_path, job->out_path);
    protect_input(job->resume_path, job->out_path);
    job->out = open_atomic_file(job->out_path);
    static char pending[1 << 18]; /* the usual 4 kB costs a system call for every 80 rows */
    setvbuf(job->out->file, pending, _IOFBF, sizeof pending);
    job->reading.dimensions = options->dimensions;
    job->table = read_agent_table(args[0], job->ghosts_path, job->reading, job->by_id);
    options->fixed_origin = job->table.measures_from_zero;
}

void open_job(KernelJob *job, int count, char **args, JobKind kind, const char *help) {
    read_job(job, count, args, kind, help);
    drove_error error;
    require(drove_flock_create(&job->options, &job->flock, &error), &error);
    require(drove_flock_set_profiles(job->flock, &job->profile, 1, &error), &error);
}

float *radii_of(const KernelJob *job) {
    float *radii = job->radius > 0 ? allocate(job->table.agents.count, sizeof *radii) : NULL;
    for (size_t i = 0; radii && i < job->table.agents.count; i++) radii[i] = job->radius;
    return radii;
}

void print_vector_names(const KernelJob *job, const char *prefix) {
    for (uint32_t axis = 0; axis < job->options.dimensions; axis++)
        fprintf(job->out->file, ",%s%c", prefix, "xyz"[axis]);
}

char *put_vector(char *to, const KernelJob *job, const double *origin, const float *parts) {
    for (uint32_t axis = 0; axis < job->options.dimensions; axis++) {
        *to++ = ',';
        to = put_float(to, origin ? origin[axis] : 0, parts[axis]);
    }
    return to;
}

void print_row(const KernelJob *job, const char *id, char *cells, char *end) {
    print_text(job->out->file, id);
    *end++ = '\n';
    fwrite(cells, 1, (size_t)(end - cells), job->out->file);
}

void close_job(KernelJob *job) {
    commit_atomic_file(job->out);
    drove_stats stats;
    drove_flock_stats(job->flock, &stats, sizeof stats);
    if (stats.cut_short)
        log_message("the budget cut %llu of %zu agents short%s",
                    (unsigned long long)stats.cut_short, job->table.own_count,
                    job->steps > 1 ? " in the last step" : "");
    drove_flock_destroy(job->flock);
    drove_device_close(job->options.device);
    free_agent_table(&job->table);
}
