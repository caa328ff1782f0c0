#include "cli/arguments.h"
#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "commands.h"
#include "train/fit.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove train DEMO.csv ... --out WEIGHTS.json\n"
    "\n"
    "Fits a small network to demonstrations from --record, for the policy learned. A fifth of the\n"
    "rows are held out to judge it by.\n"
    "\n"
    "  --out WEIGHTS.json  where to write the weights\n"
    "  --seed N            default 1; the same seed and files give the same weights\n"
    "  --updates N         each on 32 rows (default 30000)\n"
    "\n"
    "Example:\n"
    "  drove view course.yaml --policy player --record mine.csv\n"
    "  drove train mine.csv --out mine.json\n"
    "  drove run course.yaml --policy learned --weights mine.json\n";

typedef struct Training {
    const char *out;
    uint64_t seed;
    uint32_t updates;
} Training;

static void parse_out_flag(void *training, const char *flag, const char *value) {
    (void)flag;
    ((Training *)training)->out = value;
}
static void parse_seed_flag(void *training, const char *flag, const char *value) {
    ((Training *)training)->seed = parse_seed(flag, value);
}
static void parse_updates_flag(void *training, const char *flag, const char *value) {
    ((Training *)training)->updates = (uint32_t)parse_integer(flag, value, 10, 100000000);
}

/* A learned dog with no group to work stands still, so such rows teach it nothing. */
static size_t keep_rows_with_a_group(drove_lesson *rows, size_t count) {
    size_t kept = 0;
    for (size_t r = 0; r < count; r++)
        if (rows[r].share > 0) rows[kept++] = rows[r];
    return kept;
}

static drove_lesson *read_rows(char **paths, int files, size_t *count) {
    drove_lesson *rows = NULL;
    drove_error error;
    *count = 0;
    for (int f = 0; f < files; f++) {
        const char *missing;
        require(drove_lessons_read(paths[f], &rows, count, &missing, &error), &error);
        if (missing)
            fatal(EXIT_BAD_INPUT,
                  "%s has no column %s; make it with --record, and keep all its columns", paths[f],
                  missing);
    }
    *count = keep_rows_with_a_group(rows, *count);
    if (*count < MIN_ROWS)
        fatal(EXIT_BAD_INPUT, "%s%s: there are only %zu rows, and training needs at least %d",
              paths[0], files > 1 ? " and the rest" : "", *count, MIN_ROWS);
    size_t too_far = 0;
    for (const drove_lesson *row = rows; row < rows + *count; row++) {
        float along_x = row->whole.target_x - row->rear_x;
        float along_y = row->whole.target_y - row->rear_y;
        too_far += hypotf(along_x, along_y) > DROVE_NETWORK_REACH;
    }
    if (too_far)
        log_message(
            "warning: %zu of %zu rows send the dog over %g m from the flock, which is as far as a "
            "learned dog goes",
            too_far, *count, DROVE_NETWORK_REACH);
    return rows;
}

static void write_layers(FILE *file, const Weights *weights) {
    const double *weight = weights->value;
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        fputs(layer ? ",\n    [" : "\n    [", file);
        for (uint32_t unit = 0; unit < weights->widths[layer + 1]; unit++) {
            fputs(unit ? ",\n     [" : "[", file);
            for (uint32_t n = 0; n <= weights->widths[layer]; n++)
                fprintf(file, "%s%.7g", n ? ", " : "", *weight++);
            fputc(']', file);
        }
        fputc(']', file);
    }
}

static void write_weights(FILE *file, const Training *training, const Fit *fit) {
    fprintf(file,
            "{\n  \"drove_weights_format\": %d,\n  \"training\": {\"seed\": "
            "%" PRIu64 ", \"updates\": %u, \"rows\": %zu, \"held_out_rows\": %zu,\n"
            "               \"loss\": %.5g, \"held_out_loss\": %.5g},\n  \"layers\": [",
            DROVE_LESSON_WEIGHTS_FORMAT, training->seed, training->updates, fit->trained_rows,
            fit->held_rows, fit->training_loss, fit->held_loss);
    write_layers(file, &fit->weights);
    fputs("\n  ]\n}\n", file);
}

int train_command(int count, char **args) {
    static const Flag flags[] = {{"--out", parse_out_flag, 0},
                                 {"--seed", parse_seed_flag, 0},
                                 {"--updates", parse_updates_flag, 0},
                                 {0}};
    Training training = {.seed = 1, .updates = 30000};
    int files = parse_flags(count, args, flags, &training, help);
    if (!training.out)
        fatal(EXIT_BAD_INPUT, "say where the weights go with --out; see drove train --help");
    if (!files) fatal(EXIT_BAD_INPUT, "name a demonstration from --record; see drove train --help");
    for (int f = 0; f < files; f++) protect_input(args[f], training.out);
    AtomicFile *output = open_atomic_file(training.out);
    size_t row_count;
    drove_lesson *rows = read_rows(args, files, &row_count);
    Fit fit = fit_network(rows, row_count, training.seed, training.updates);
    free(rows);
    write_weights(output->file, &training, &fit);
    commit_atomic_file(output);
    if (strcmp(training.out, "-") != 0)
        printf("%s: training loss %.4g, held-out loss %.4g\n", training.out, fit.training_loss,
               fit.held_loss);
    return EXIT_DONE;
}
