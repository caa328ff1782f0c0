/* Grey PNG height maps. libpng's simple reader would apply gamma, which heights must not have. */
#include "io/terrain/terrain.h"

#include <png.h>
#include <stdio.h>

typedef struct Decoder {
    const Source *source;
    size_t used;
    png_bytep pixels; /* red, green, blue and alpha, of 16 bits each */
    Heights heights;
} Decoder;

static void read_callback(png_structp png, png_bytep to, size_t length) {
    Decoder *decoder = png_get_io_ptr(png);
    if (length > decoder->source->text.length - decoder->used) png_error(png, "it is cut off");
    memcpy(to, decoder->source->text.bytes + decoder->used, length);
    decoder->used += length;
}

static void error_callback(png_structp png, png_const_charp cause) {
    const Decoder *decoder = png_get_error_ptr(png);
    drove_source_describe(decoder->source, 0, "cannot read it as a PNG, at byte %zu: %s",
                          decoder->used, cause);
    png_longjmp(png, 1);
}

static void warning_callback(png_structp png, png_const_charp warning) {
    (void)png;
    (void)warning;
}

enum { PIXEL_BYTES = 8 };

static drove_status decode(Decoder *decoder, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) return DROVE_BAD_INPUT;
    png_set_read_fn(png, decoder, read_callback);
    png_read_info(png, info);
    size_t columns = decoder->heights.columns = png_get_image_width(png, info);
    size_t rows = decoder->heights.rows = png_get_image_height(png, info);
    if (drove_check_grid_size(decoder->source, (double)columns, (double)rows, "pixels"))
        return DROVE_BAD_INPUT;
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    decoder->pixels = calloc(columns * rows, PIXEL_BYTES);
    decoder->heights.metres = malloc(columns * rows * sizeof(float));
    if (!decoder->pixels || !decoder->heights.metres) return source_out_of_memory(decoder->source);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < rows; row++)
            png_read_row(png, decoder->pixels + row * columns * PIXEL_BYTES, NULL);
    png_read_end(png, NULL);
    return DROVE_OK;
}

static drove_status to_heights(Decoder *decoder, double white) {
    Heights *heights = &decoder->heights;
    heights->level = white / 0xff;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        const png_byte *pixel = decoder->pixels + i * PIXEL_BYTES;
        int red = png_get_uint_16(pixel);
        int green = png_get_uint_16(pixel + 2);
        int blue = png_get_uint_16(pixel + 4);
        bool transparent = png_get_uint_16(pixel + 6) == 0;
        if (!transparent && (red != green || green != blue))
            return source_reject(
                decoder->source, 0,
                "the pixel in column %zu of row %zu is coloured; a height map must be grey",
                i % heights->columns, i / heights->columns);
        if (!transparent && pixel[0] != pixel[1]) heights->level = 0; /* it uses more than 8 bits */
        heights->metres[i] = transparent ? NAN : (float)(white * red / 0xffff);
    }
    return DROVE_OK;
}

drove_status drove_read_png(const Source *source, Terrain *terrain) {
    Decoder decoder = {.source = source,
                       .heights = {.last_row = {0.5, 0.5}, .along = {1, 0}, .upward = {0, 1}}};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, error_callback, warning_callback);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    drove_status status = info ? decode(&decoder, png, info) : source_out_of_memory(source);
    png_destroy_read_struct(&png, &info, NULL);
    if (status == DROVE_OK)
        status = to_heights(&decoder, terrain->options.white * terrain->options.height_scale);
    free(decoder.pixels);
    if (status == DROVE_OK) status = drove_mesh_heights(source, &decoder.heights, terrain);
    free(decoder.heights.metres);
    return status;
}
