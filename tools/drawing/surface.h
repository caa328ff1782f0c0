/* A Cairo surface that ends up in a PNG or SVG file. */
#ifndef DROVE_SURFACE_H
#define DROVE_SURFACE_H

#include <cairo/cairo.h>
#include <stdbool.h>
#include <stdio.h>

/* Quits, naming the flag, unless the name ends in .png or .svg. */
bool is_svg_name(const char *flag, const char *name);

/* With the usual line and font. It takes over the surface. */
cairo_t *create_context(cairo_surface_t *surface);

cairo_t *begin_image(FILE *file, bool svg, int width, int height);

/* Quits if Cairo failed. A failed write is left in the file's error flag. */
void finish_image(cairo_t *cairo, FILE *file);

#endif
