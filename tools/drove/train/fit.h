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

/* Says how it is going on standard error. */
Fit fit_network(const drove_lesson *rows, size_t count, uint64_t seed, uint32_t updates);

#endif
