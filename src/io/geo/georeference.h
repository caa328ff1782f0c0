/* How a scene's metres lie on the globe, and the conversion of files' coordinates to them. */
#ifndef DROVE_IO_GEO_GEOREFERENCE_H
#define DROVE_IO_GEO_GEOREFERENCE_H

#include "io/geo/gdal.h"
#include "io/geo/points.h"

/* All zero is unknown. The first file that says where it is settles it. */
typedef struct Georeference {
    char *crs;       /* a projected system, as EPSG:N or WKT, whose axes are the scene's; or NULL */
    bool has_origin; /* otherwise: the scene is in metres east and north of... */
    Point origin;    /* ...this longitude and latitude */
    double scale;    /* the scene's metres for each unit of those; 0 counts as 1 */
} Georeference;

static inline bool is_settled(const Georeference *reference) {
    return reference->crs || reference->has_origin;
}

/* From WGS 84 longitude and latitude. If the reference is unknown, their south-west corner becomes
 * its origin, and a warning says so. It needs GDAL only if the reference has a `crs`. */
drove_status drove_convert_degrees(const Source *source, Georeference *reference, PointRun points,
                                   Buffer *warnings);

/* From any system, through GDAL. An unknown reference becomes that system if its lengths are true
 * and its axes run east and north, and otherwise gets an origin as above. */
drove_status drove_convert_crs(const Source *source, const char *crs, Georeference *reference,
                               PointRun points, Buffer *warnings);

/* The same, but a scale other than 1 in the reference is in place of the system's own unit. `*unit`
 * is set to the metres in that unit, or to 0 if it is the degree. */
drove_status drove_convert_ground(const Source *source, const char *crs, Georeference *reference,
                                  PointRun points, Buffer *warnings, double *unit);

/* As EPSG:N, from forms such as urn:ogc:def:crs:EPSG::N. False if it names no EPSG code. */
typedef struct Epsg {
    char text[24];
} Epsg;
bool drove_parse_epsg(const char *name, Epsg *epsg);

/* The WKT of one of GDAL's systems, from malloc; NULL if it is NULL or says nothing. */
char *drove_crs_text(const Gdal *gdal, void *system);

#endif
