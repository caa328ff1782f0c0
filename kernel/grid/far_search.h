/* The candidates of one far-sighted agent: its own disc, and then one for each of its images. */
#ifndef DROVE_FAR_SEARCH_H
#define DROVE_FAR_SEARCH_H

#include "grid/disc.h"
#include "grid/pair_rule.h"

typedef struct FarSearch {
    const WalkJob *job;
    uint32_t place;
    float sight_squared;
    ImageSet images_left;
    const Image *image; /* NULL for its own disc */
    Image last_image;
    Disc disc;
} FarSearch;

/* The first three fields must be set. */
static inline void start_search(FarSearch *search, SpanFit fit) {
    const WalkJob *job = search->job;
    search->image = NULL;
    search->images_left =
        drove_images_in_sight(job->storage, job->grid, search->place, search->sight_squared);
    drove_disc_start(&search->disc, job->storage, job->grid, search->place, NULL,
                     search->sight_squared, fit);
}

/* Fills the disc's spans again. False if there are no more. */
static inline bool search_on(FarSearch *search) {
    const WalkJob *job = search->job;
    while (!drove_disc_next(&search->disc)) {
        if (!search->images_left) return false;
        search->last_image = image_at(job->grid, lowest_set_bit(search->images_left));
        search->image = &search->last_image;
        search->images_left &= search->images_left - 1;
        drove_disc_start(&search->disc, job->storage, job->grid, search->place, search->image,
                         search->sight_squared, search->disc.fit);
    }
    return true;
}

#endif
