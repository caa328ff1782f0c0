/* An OpenStreetMap file's elements, before GDAL makes shapes of them. */
#ifndef DROVE_IO_TERRAIN_OSM_ELEMENTS_H
#define DROVE_IO_TERRAIN_OSM_ELEMENTS_H

#include "io/terrain/terrain.h"

/* Of an element or a feature. With no value, any will do. */
typedef bool (*HasTag)(const Gdal *gdal, const void *thing, const char *key, const char *value);

bool drove_is_building(const Gdal *gdal, HasTag has_tag, const void *thing);
bool drove_is_water(const Gdal *gdal, HasTag has_tag, const void *thing);

/* The file as GDAL needs it, for VSIFree. NULL after an error, as for an outline that the extract
 * has cut. */
char *drove_tidy_osm(const Gdal *gdal, const Source *source, const Names *ignored, Extent *bounds);

#endif
