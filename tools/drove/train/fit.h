/* Fits the network to demonstrations with Adam. */
#ifndef DROVE_FIT_H
#define DROVE_FIT_H

#include "train/backprop.h"

enum { MIN_ROWS = 10 };

typedef struct Fit {
    Weights weights; /* those that did best on the held-out rows */
    size_t trained_rows, held_rows;
    double training_loss, held_loss;
} Fit;

/* With 2 inputs it reads only each row's `whole`. Says how it is going on standard error. */
Fit fit_network(const drove_lesson *rows, size_t count, uint32_t inputs, uint64_t seed,
                uint32_t updates);

/* From 0 up to but not including 1. */
double random_uniform(uint64_t *state);

/* Rows from the policy standoff, on made-up courses. They are the caller's to free. */
drove_lesson *record_standoff(uint64_t seed, size_t *count);

#endif
