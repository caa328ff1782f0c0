/* Unions and differences of polygons, by GDAL's GEOS. Geometries are GDAL's, and those that are
 * returned are the caller's. After a failure they are NULL, which every function here passes on. */
#ifndef DROVE_IO_GEO_OVERLAY_H
#define DROVE_IO_GEO_OVERLAY_H

#include "io/geo/gdal.h"
#include "io/geo/points.h"

enum { WKB_LINE = 2, WKB_POLYGON = 3, WKB_LINES = 5, WKB_POLYGONS = 6, WKB_RING = 101 };

/* m: outlines that come this close share an edge. */
#define CRACK 0.001

void drove_destroy_geometry(const Gdal *gdal, void *geometry);
Extent drove_extent_of_geometry(const Gdal *gdal, void *geometry);

/* The first is its outline, and the rest are holes. */
void drove_add_ring(const Gdal *gdal, void *polygon, const Point *points, size_t count);

/* A flat copy of a line or a ring, as WKB_LINE or WKB_RING. */
void *drove_scaled_line(const Gdal *gdal, void *line, int type, double scale);

/* Adds copies of its polygons, mended if they cross themselves, to a geometry of WKB_POLYGONS. */
void drove_gather_polygons(const Gdal *gdal, void *polygons, void *geometry);

/* Of WKB_POLYGONS, which it destroys. Gaps under `crack` wide are closed. */
void *drove_union_of(const Gdal *gdal, void *polygons, double crack);

/* It destroys both. */
void *drove_difference_of(const Gdal *gdal, void *whole, void *cut);

/* What two have in common. Its thickness is twice its area over its perimeter. */
typedef struct Overlap {
    double area, thickness;
} Overlap;

Overlap drove_overlap_of(const Gdal *gdal, void *one, void *other);

/* Calls `visit` for each pair of boxes that come within CRACK. False if there is no memory. */
bool drove_visit_near_pairs(const Extent *boxes, size_t count,
                            void (*visit)(void *context, size_t a, size_t b), void *context);

#endif
