/* Periodic images. Near a seam of a wrapped world, an agent looks once more from one period away,
 * where its neighbours across the seam lie. Nobody is copied, so a seam needs no memory. No range
 * is over half a period, so each neighbour is in range of only one image. */
#ifndef DROVE_IMAGES_H
#define DROVE_IMAGES_H

#include "grid/cells.h"

/* Images are numbered by a digit of base 3 for each axis: 0 is one period down, 1 is not moved and
 * 2 is one period up. In a set, bit n stands for image n. The agent itself is in no set. */
typedef uint32_t ImageSet;
enum { IMAGES = 27, UNMOVED_IMAGE = IMAGES / 2 };

/* Whichever of the two is at the high side is moved down by the period, since that is exact. */
typedef struct Image {
    Lines lines;                                     /* from the agent to its image */
    float observer_down[AXES], candidate_down[AXES]; /* m */
    uint32_t blind; /* a bit for each lane that does not look from here, though it might see */
} Image;

static inline Image image_at(const Grid *grid, uint32_t number) {
    Image image = {0};
    for (uint32_t axis = 0; axis < AXES; axis++) {
        int32_t periods = (int32_t)(number % 3) - 1;
        image.lines.on[axis] = periods * grid->lines_per_period[axis];
        image.observer_down[axis] = periods < 0 ? grid->period[axis] : 0;
        image.candidate_down[axis] = periods > 0 ? grid->period[axis] : 0;
        number /= 3;
    }
    return image;
}

/* The images of a cell that come within `margin` lines of the world. */
static inline ImageSet images_within(const Grid *grid, Lines cell, Lines margin) {
    static const ImageSet moved_down[AXES] = {0x1249249, 0x01c0e07, 0x00001ff};
    static const uint32_t from_down_to_up[AXES] = {2, 6, 18};
    ImageSet images = ((1u << IMAGES) - 1) ^ 1u << UNMOVED_IMAGE;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        int32_t period = grid->lines_per_period[axis];
        if (!period || cell.on[axis] < period - margin.on[axis]) images &= ~moved_down[axis];
        if (!period || cell.on[axis] > margin.on[axis])
            images &= ~(moved_down[axis] << from_down_to_up[axis]);
    }
    return images;
}

/* Those that come within one reach. */
static inline ImageSet images_of(const Grid *grid, uint32_t dimensions, uint64_t cell) {
    return images_within(grid, lines_of(dimensions, cell), (Lines){{COLUMNS_PER_REACH, 1, 1}});
}

/* False if no cell from `first` to `last` has an image. */
static inline bool may_have_images(const Grid *grid, uint32_t dimensions, uint64_t first,
                                   uint64_t last) {
    return grid->wraps && (row_of(first) != row_of(last) || images_of(grid, dimensions, first) ||
                           images_of(grid, dimensions, last));
}

#endif
