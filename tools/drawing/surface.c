#include "drawing/surface.h"

#include "cli/messages.h"

#include <cairo/cairo-svg.h>
#include <string.h>
#include <strings.h>

bool is_svg_name(const char *flag, const char *name) {
    const char *ending = strrchr(name, '.');
    if (ending && !strcasecmp(ending, ".svg")) return true;
    if (ending && !strcasecmp(ending, ".png")) return false;
    fatal(EXIT_BAD_INPUT, "%s is '%s'; the name must end in .png or .svg", flag, name);
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, file);
    return CAIRO_STATUS_SUCCESS;
}

cairo_t *begin_image(FILE *file, bool svg, int width, int height) {
    return create_context(
        svg ? cairo_svg_surface_create_for_stream(write_bytes, file, width, height)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
}

cairo_t *create_context(cairo_surface_t *surface) {
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, 13);
    return cairo;
}

void finish_image(cairo_t *cairo, FILE *file) {
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cairo));
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (!status && cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
    cairo_surface_finish(surface);
    if (!status) status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status) fatal(EXIT_FAILED, "cannot draw the picture: %s", cairo_status_to_string(status));
}
