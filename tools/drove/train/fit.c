#include "train/fit.h"

#include "cli/messages.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* From 0 up to but not including 1. */
static double random_uniform(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 11) * 0x1p-53;
}

/* One block of rows in five is held out, at the end of the array. Neighbouring rows are nearly the
 * same, so holding out single rows would flatter the fit. */
static Example *split_rows(const drove_lesson *rows, size_t count, Fit *fit) {
    enum { MAX_BLOCK_ROWS = 60, ONE_IN = 5 };
    size_t block_rows = count / MIN_ROWS < MAX_BLOCK_ROWS ? count / MIN_ROWS : MAX_BLOCK_ROWS;
    Example *examples = allocate(count, sizeof *examples);
    for (size_t r = 0; r < count; r++) {
        bool held = r / block_rows % ONE_IN == ONE_IN / 2;
        Example *example = &examples[held ? count - ++fit->held_rows : fit->trained_rows++];
        drove_lesson_encode(&rows[r], example->input, example->output);
    }
    return examples;
}

static Weights random_weights(uint64_t *random) {
    Weights weights = zero_weights();
    double *weight = weights.value;
    for (const uint32_t *width = weights.widths; width < weights.widths + LAYERS; width++)
        for (uint32_t n = 0; n < width[1] * (1 + width[0]); n++)
            *weight++ = (2 * random_uniform(random) - 1) * sqrt(3.0 / width[0]);
    return weights;
}

/* Over an even sample, so that the time does not grow with the rows. */
static double mean_loss(const Weights *weights, const Example *examples, size_t count) {
    enum { MAX_ROWS = 50000 };
    double sum = 0;
    double taken = 0;
    for (size_t n = 0; n < count; n += 1 + count / MAX_ROWS, taken++)
        sum += loss_of(weights, &examples[n], NULL);
    return sum / taken;
}

typedef struct Adam {
    Weights mean, square; /* moving averages of the gradient and of its square */
    double mean_weight, square_weight;
} Adam;

static void update(Weights *weights, Adam *adam, const Weights *gradient, double rate) {
    const double mean_decay = 0.1;     /* 1 - beta1 */
    const double square_decay = 0.001; /* 1 - beta2 */
    adam->mean_weight += mean_decay * (1 - adam->mean_weight);
    adam->square_weight += square_decay * (1 - adam->square_weight);
    for (uint32_t w = 0; w < weights->count; w++) {
        double slope = gradient->value[w];
        double *mean = &adam->mean.value[w];
        double *square = &adam->square.value[w];
        *mean += mean_decay * (slope - *mean);
        *square += square_decay * (slope * slope - *square);
        weights->value[w] -=
            rate * *mean / adam->mean_weight / (sqrt(*square / adam->square_weight) + 1e-8);
    }
}

Fit fit_network(const drove_lesson *rows, size_t count, uint64_t seed, uint32_t updates) {
    enum { BATCH = 32, REPORTS = 10 };
    const double initial_learning_rate = 0.01;
    Fit fit = {.held_loss = INFINITY};
    Example *examples = split_rows(rows, count, &fit);
    log_message("%zu rows to train on, and %zu held out", fit.trained_rows, fit.held_rows);
    uint64_t random = seed * UINT64_C(0x9e3779b97f4a7c15);
    Weights weights = random_weights(&random);
    Adam adam = {0};
    for (uint32_t done = 0, report = 0; report <= REPORTS; report++) {
        for (; done < (uint64_t)updates * report / REPORTS; done++) {
            Weights gradient = {0};
            for (int n = 0; n < BATCH; n++)
                loss_of(&weights,
                        &examples[(size_t)(random_uniform(&random) * (double)fit.trained_rows)],
                        &gradient);
            update(&weights, &adam, &gradient,
                   initial_learning_rate * (1 - (double)done / updates));
        }
        double training = mean_loss(&weights, examples, fit.trained_rows);
        double held = mean_loss(&weights, examples + fit.trained_rows, fit.held_rows);
        log_message("update %7u of %u: training loss %.4g, held-out loss %.4g", done, updates,
                    training, held);
        if (report > 0 && held < fit.held_loss) {
            fit.weights = weights;
            fit.training_loss = training;
            fit.held_loss = held;
        }
    }
    free(examples);
    return fit;
}
