/* The ground and its grass. */
#include "cli/messages.h"
#include "drawing/canvas.h"

#include <math.h>
#include <stdlib.h>

#define FULL_LIGHT 160.0 /* the shade of level ground */
#define GRASS_SQUARE 2.0 /* m */

void open_land(Land *land, int width, int height) {
    *land = (Land){cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                   allocate((size_t)width, (size_t)height), (height + BAND - 1) / BAND, false};
    if (cairo_surface_status(land->image))
        fatal(EXIT_FAILED, "no memory for a picture of %d by %d", width, height);
}

void close_land(Land *land) {
    cairo_surface_destroy(land->image);
    free(land->shade);
    *land = (Land){0};
}

static double lerp(double a, double b, double share) { return a + (b - a) * share; }

static uint32_t byte_of(double level) { return level < 1 ? (uint32_t)(255 * level + 0.5) : 255; }

uint32_t pixel_of(Colour colour) {
    return byte_of(colour.red) << 16 | byte_of(colour.green) << 8 | byte_of(colour.blue);
}

typedef struct Place {
    double x, y;
} Place;

static Place place_at(const Canvas *canvas, double column, double row) {
    return (Place){canvas->region.min_x + column / canvas->scale,
                   canvas->frame->y_runs_down ? canvas->region.min_y + row / canvas->scale
                                              : canvas->region.max_y - row / canvas->scale};
}

typedef double (*Sampler)(const Canvas *canvas, Place at);

/* Blends the samples at the middles of the four nearest squares of this side. */
static double blended(const Canvas *canvas, Sampler sample, Place at, Place corner, double side) {
    Place in_squares = {(at.x - corner.x) / side - 0.5, (at.y - corner.y) / side - 0.5};
    Place first = {floor(in_squares.x), floor(in_squares.y)};
    double rows[2];
    for (int row = 0; row < 2; row++) {
        Place left = {corner.x + (first.x + 0.5) * side, corner.y + (first.y + row + 0.5) * side};
        rows[row] = lerp(sample(canvas, left), sample(canvas, (Place){left.x + side, left.y}),
                         in_squares.x - first.x);
    }
    return lerp(rows[0], rows[1], in_squares.y - first.y);
}

/* From -1 to 1, and fixed for each place. */
static double noise_at(const Canvas *canvas, Place at) {
    (void)canvas;
    uint64_t bits =
        (uint64_t)(int64_t)(at.x * 64) * 0x9e3779b97f4a7c15u + (uint64_t)(int64_t)(at.y * 64);
    bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 29) * 0x94d049bb133111ebu;
    return (double)(bits >> 40) * 0x1p-23 - 1;
}

/* From the north-west, as maps are lit. */
static double light_on_triangle(const Canvas *canvas, Place at) {
    if (canvas->frame->is_built) return 1; /* its stairs are drawn as lines */
    drove_surface surface =
        drove_ground_surface(canvas->frame->ground, at.x, at.y, shown_z(canvas->frame));
    const double other_storey = 0.8; /* of the light, for a floor that is far above or below */
    return (is_near_shown_floor(canvas->frame, surface.height) ? 1 : other_storey) *
           fmax(surface.normal[2] +
                    0.9 * ((float)y_sign(canvas) * surface.normal[1] - surface.normal[0]),
                0.25);
}

/* Blended, so that hills show no facets. Pasture is mottled too, at each size that can be seen. */
static double light_at(const Canvas *canvas, Place at) {
    const double facet = 3;                                /* m */
    static const double patches[] = {28, 7, 1.75, 0.4375}; /* m */
    const double mottle = 0.03;
    double pixels = BAND / canvas->scale;
    double light = pixels < facet && !canvas->frame->shows_one_floor
                       ? blended(canvas, light_on_triangle, at, (Place){0, 0}, facet)
                       : light_on_triangle(canvas, at);
    for (size_t p = 0; p < sizeof patches / sizeof *patches && patches[p] > pixels; p++)
        if (!canvas->frame->is_town)
            light *= 1 + mottle * blended(canvas, noise_at, at, (Place){0, 0}, patches[p]);
    return light;
}

static double grass_in_square(const Canvas *canvas, Place at) {
    return drove_sim_grass(canvas->frame->sim, at.x, at.y, shown_z(canvas->frame));
}

static double grass_at(const Canvas *canvas, Place at) {
    if (BAND / canvas->scale > GRASS_SQUARE) return grass_in_square(canvas, at);
    drove_ground_summary ground;
    drove_ground_summarise(canvas->frame->ground, &ground, sizeof ground);
    return blended(canvas, grass_in_square, at, (Place){ground.origin_x, ground.origin_y},
                   GRASS_SQUARE);
}

/* The samples at the corners of one block of a band, which moves along it. */
typedef struct Block {
    double left[2], right[2]; /* top and bottom */
} Block;

static void move_block(Block *block, const Canvas *canvas, Sampler sample, int band, int column) {
    for (int end = 0; end < 2; end++) {
        double row = (band + end) * BAND;
        block->left[end] = column ? block->right[end] : sample(canvas, place_at(canvas, 0, row));
        block->right[end] = sample(canvas, place_at(canvas, column + BAND, row));
    }
}

static double within_block(const Block *block, int across, int down) {
    double share = (down + 0.5) / BAND;
    return lerp(lerp(block->left[0], block->left[1], share),
                lerp(block->right[0], block->right[1], share), (across + 0.5) / BAND);
}

static bool is_walkable(const Canvas *canvas, double column, double row) {
    Place at = place_at(canvas, column, row);
    const Frame *frame = canvas->frame;
    return drove_ground_walkable(frame->ground, at.x, at.y, shown_z(frame)) &&
           (!frame->shows_one_floor ||
            is_in_shown_storey(
                frame, drove_ground_surface(frame->ground, at.x, at.y, frame->floor).height));
}

static int at_most(int a, int b) { return a < b ? a : b; }

/* Among stacked floors each look is slow, so a block is taken to be like its corners if they agree.
 */
static bool is_block_even(const Canvas *canvas, int band, int column, bool walkable) {
    for (int corner = 0; corner < 4; corner++)
        if (!canvas->frame->shows_one_floor ||
            is_walkable(canvas, column + corner % 2 * BAND, (band + (corner > 1)) * BAND) !=
                walkable)
            return false;
    return true;
}

void survey_band(Land *land, const Canvas *canvas, int band, bool coarse) {
    int rows = at_most(BAND, canvas->height - band * BAND);
    Block light = {{1, 1}, {1, 1}};
    for (int column = 0; column < canvas->width; column += BAND) {
        bool walkable = is_walkable(canvas, column + BAND / 2.0, (band + 0.5) * BAND);
        const bool is_even = coarse || is_block_even(canvas, band, column, walkable);
        if (coarse) {
            double level = light_on_triangle(canvas, place_at(canvas, column, band * BAND));
            light = (Block){{level, level}, {level, level}};
        } else {
            move_block(&light, canvas, light_at, band, column);
        }
        for (int down = 0; down < rows; down++) {
            int row = band * BAND + down;
            uint8_t *shade = land->shade + (size_t)row * (size_t)canvas->width + column;
            for (int across = 0; across < at_most(BAND, canvas->width - column); across++) {
                if (!is_even) walkable = is_walkable(canvas, column + across + 0.5, row + 0.5);
                int level =
                    at_most((int)(FULL_LIGHT * within_block(&light, across, down) + 1), 255);
                shade[across] = (uint8_t)((level & ~1) | walkable);
            }
        }
    }
}

void paint_band(const Land *land, const Canvas *canvas, int band, bool grazed) {
    static const Colour lush = {0.42, 0.6, 0.29};
    static const Colour bare = {0.62, 0.61, 0.39};
    static const Colour rough = {0.29, 0.41, 0.25};
    static const Colour paved = {0.91, 0.9, 0.87};
    static const Colour built = {0.74, 0.74, 0.72};
    bool is_town = canvas->frame->is_town;
    int rows = at_most(BAND, canvas->height - band * BAND);
    Block grass = {{1, 1}, {1, 1}};
    cairo_surface_flush(land->image);
    uint32_t *pixels = row_of_image(land->image, band * BAND);
    ptrdiff_t stride = cairo_image_surface_get_stride(land->image) / 4;
    for (int column = 0; column < canvas->width; column += BAND) {
        if (grazed && !is_town) move_block(&grass, canvas, grass_at, band, column);
        for (int down = 0; down < rows; down++) {
            const uint8_t *shade =
                land->shade + (size_t)(band * BAND + down) * (size_t)canvas->width + column;
            for (int across = 0; across < at_most(BAND, canvas->width - column); across++) {
                double height = within_block(&grass, across, down);
                Colour cover = {lerp(bare.red, lush.red, height),
                                lerp(bare.green, lush.green, height),
                                lerp(bare.blue, lush.blue, height)};
                if (is_town) cover = paved;
                if (!(shade[across] & 1)) cover = is_town ? built : rough;
                double light = (shade[across] & ~1) * (1 / FULL_LIGHT);
                pixels[down * stride + column + across] =
                    pixel_of((Colour){cover.red * light, cover.green * light, cover.blue * light});
            }
        }
    }
    cairo_surface_mark_dirty(land->image);
}

void draw_land(const Canvas *canvas) {
    Land *land = canvas->land;
    const bool is_as_painted = land->is_surveyed && canvas->frame->is_town; /* it has no grass */
    for (int band = 0; !is_as_painted && band < land->bands; band++) {
        if (!land->is_surveyed) survey_band(land, canvas, band, false);
        paint_band(land, canvas, band, true);
    }
    land->is_surveyed = true;
    cairo_set_source_surface(canvas->cairo, land->image, 0, 0);
    cairo_paint(canvas->cairo);
}
