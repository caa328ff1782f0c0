/* The images that a host gives its agents in drove_options.image_columns. They come in the order of
 * the columns, so an agent's sum is the same whoever shares its block. */
#ifndef DROVE_HOST_IMAGES_H
#define DROVE_HOST_IMAGES_H

#include "grid/block.h"

/* Start with all but the first two fields 0. */
typedef struct HostImages {
    Block block;
    uint32_t lanes;
    uint32_t columns_begun, waiting;
    /* The one in hand: */
    Image image;
    Window window;
    uint32_t looking;
} HostImages;

static inline uint32_t lanes_with_shift(const Block *block, uint32_t column) {
    Floats shifts = v_load((const float *)block->agents->extra[column] + block->first);
    return m_bits(v_less(v_splat(0), v_abs(shifts)));
}

static inline bool has_host_images(const Block *block) {
    const Range columns = block->job->storage->image_columns;
    for (uint32_t column = columns.begin; column < columns.end; column++)
        if (lanes_with_shift(block, column)) return true;
    return false;
}

/* Takes all the waiting lanes that have the same shift. False once there are none left. */
static inline bool next_host_image(HostImages *images) {
    const Block *block = &images->block;
    const Storage *storage = block->job->storage;
    while (!images->waiting) {
        uint32_t column = storage->image_columns.begin + images->columns_begun++;
        if (column >= storage->image_columns.end) return false;
        images->waiting = images->lanes & lanes_with_shift(block, column);
    }
    const float *shifts =
        block->agents->extra[storage->image_columns.begin + images->columns_begun - 1];
    uint32_t place = block->first + lowest_set_bit(images->waiting);
    Mask same = i_equal(i_load(shifts + block->first), i_splat(bits_of_float(shifts[place])));
    images->looking = images->waiting & m_bits(same);
    images->waiting &= ~images->looking;
    Lines lines = {{line_at(shifts[place], block->job->grid->per_metre[AXIS_X],
                            last_line(DIMENSIONS, AXIS_X))}};
    images->image =
        (Image){lines, {-shifts[place]}, .blind = lanes_in_use(0, LANES) & ~images->looking};
    /* A cell more each way, since the shift is no whole number of them. */
    uint32_t last = block->first + bit_width(images->looking) - 1;
    images->window = window_over(storage, storage->cell[place] + cell_offset(lines) - 1,
                                 storage->cell[last] + cell_offset(lines) + 1);
    return true;
}

static inline Block block_across(const HostImages *images) {
    return (Block){images->block.job, images->block.agents, images->block.first, &images->image};
}

#endif
