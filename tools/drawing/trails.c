#include "drawing/trails.h"

#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHEEP = 40, MAX_LENGTH = 2048, FIRST_PERIOD = 8 };

bool trail_point_is_due(const Trails *trails, uint64_t step) {
    return !trails->points || step % trails->period == 0;
}

const Animal *owner_of_trail(const Trails *trails, const Frame *frame, size_t trail) {
    return frame->animals + (trail < trails->sheep ? trail * frame->sheep / trails->sheep
                                                   : frame->sheep + trail - trails->sheep);
}

void extend_trails(Trails *trails, const Frame *frame) {
    if (!trails->points) {
        trails->sheep = frame->sheep < MAX_SHEEP ? frame->sheep : MAX_SHEEP;
        trails->count = trails->sheep + frame->stats.dogs;
        trails->period = FIRST_PERIOD;
        trails->points = allocate(MAX_LENGTH * trails->count, sizeof(TrailPoint));
    }
    if (trails->length == MAX_LENGTH) {
        trails->length /= 2;
        trails->period *= 2;
        for (size_t t = 1; t < trails->length; t++)
            memcpy(trails->points + t * trails->count, trails->points + 2 * t * trails->count,
                   trails->count * sizeof(TrailPoint));
    }
    TrailPoint *row = trails->points + trails->length++ * trails->count;
    for (size_t trail = 0; trail < trails->count; trail++) {
        const Animal *animal = owner_of_trail(trails, frame, trail);
        row[trail] = (TrailPoint){animal->x, animal->y, animal->z};
    }
}

void free_trails(Trails *trails) { free(trails->points); }
