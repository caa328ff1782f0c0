/* A Cairo surface that ends up in a PNG or SVG file. */
#ifndef DROVE_SHEET_H
#define DROVE_SHEET_H

#include <cairo/cairo.h>
#include <stdbool.h>
#include <stdio.h>

/* Quits, naming the flag, unless the name ends in .png or .svg. */
bool names_an_svg(const char *flag, const char *name);

/* With the usual line and font. It takes over the surface. */
cairo_t *sheet_on(cairo_surface_t *surface);

cairo_t *begin_sheet(FILE *file, bool svg, int width, int height);

/* Quits if Cairo failed. A failed write is left in the file's error flag. */
void finish_sheet(cairo_t *cairo, FILE *file);

#endif
