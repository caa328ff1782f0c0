#include "body/seams.h"

void drove_add_image_columns(drove_options *options, const drove_ground *ground, uint32_t columns) {
    bool is_stacked = ground && has_floors(ground);
    options->image_columns = is_stacked ? IMAGE_COLUMNS : 0;
    options->extra_columns = columns + (uint32_t)options->image_columns;
    options->fixed_grid = is_stacked;
}

static Copies copies_in_sight(const Seams *seams, uint32_t place) {
    Copies copies;
    drove_find_copies(seams->ground, (Vec){seams->arrays->x[place], seams->arrays->y[place]},
                      seams->sight, &copies);
    return copies;
}

static void store_images(const Seams *seams, uint32_t place, const Copies *copies) {
    for (uint32_t c = 0; c < IMAGE_COLUMNS; c++) {
        float *shifts = seams->arrays->extra[seams->first_column + c];
        shifts[place] = c < copies->count ? copies->shift[c] : 0;
    }
}

void drove_set_images(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t place = begin; place < end; place++) {
        Copies copies = copies_in_sight(context, place);
        store_images(context, place, &copies);
    }
}

bool drove_cross_seam(const Seams *seams, uint32_t place) {
    Copies copies = copies_in_sight(seams, place);
    bool crosses = copies.count && copies.gap[0] < 0;
    if (crosses) {
        seams->arrays->x[place] += copies.shift[0];
        copies = copies_in_sight(seams, place);
    }
    store_images(seams, place, &copies);
    return crosses;
}

Vec drove_slide_over_floors(Barriers barriers, float radius, Vec from, Vec move) {
    const float stride = 0.5f; /* m: well within any apron */
    uint32_t strides = 1 + (uint32_t)(norm(move) / stride);
    Vec at = from;
    for (uint32_t s = 0; s < strides; s++) {
        Vec reached = drove_slide_disc(barriers, radius, at, along(at, move, 1 / (float)strides));
        if (same_point(reached, at)) break;
        at = at_home(barriers.ground, reached);
    }
    return at;
}
