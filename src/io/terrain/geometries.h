/* Takes the polygons of GDAL's geometries as fields. */
#ifndef DROVE_IO_TERRAIN_GEOMETRIES_H
#define DROVE_IO_TERRAIN_GEOMETRIES_H

#include "io/terrain/terrain.h"

typedef struct Geometries {
    const Gdal *gdal;
    const Source *source;
    Terrain *terrain;
    Outlines outlines;
    size_t features; /* so far */
    char *crs;       /* from malloc; NULL if they have none */
    bool in_degrees; /* without one */
} Geometries;

/* False if GDAL cannot be loaded. */
bool drove_begin_geometries(Geometries *geometries, const Source *source, Terrain *terrain);

/* The next feature's, which may be NULL. */
drove_status drove_add_geometry(Geometries *geometries, void *geometry);

/* The same as a part of the present feature. */
drove_status drove_add_polygons(Geometries *geometries, void *geometry);

/* Lets go of GDAL, and places the fields if `status` is DROVE_OK. */
drove_status drove_end_geometries(Geometries *geometries, drove_status status);

#endif
