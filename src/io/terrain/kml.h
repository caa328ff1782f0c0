/* Mends what GDAL would lose of a KML file. It keeps one ring of an innerBoundaryIs that has
 * several, and takes the folders within a folder for layers of their own. */
#ifndef DROVE_IO_TERRAIN_KML_H
#define DROVE_IO_TERRAIN_KML_H

#include "io/terrain/terrain.h"

typedef struct MendedKml {
    char *text; /* for VSIFree; NULL if the file cannot be parsed */
    uint64_t
        found; /* a bit for each of the wanted folders. If any, only their placemarks are left. */
} MendedKml;

/* `path` is one of GDAL's. */
MendedKml drove_mend_kml(const Gdal *gdal, const char *path, const Names *folders);

#endif
