#include "io/geo/georeference.h"

#include "io/geo/projection.h"

#include <stdio.h>

#define WGS84 "EPSG:4326"

bool drove_parse_epsg(const char *name, Epsg *epsg) {
    enum { MAX_DIGITS = 7 };
    const char *digits = name + strlen(name);
    while (digits > name && digits[-1] >= '0' && digits[-1] <= '9') digits--;
    bool is_epsg = digits == name || strstr(name, "EPSG") || strstr(name, "epsg");
    snprintf(epsg->text, sizeof epsg->text, "EPSG:%.7s", digits);
    return is_epsg && *digits && strlen(digits) <= MAX_DIGITS;
}

char *drove_crs_text(const Gdal *gdal, void *system) {
    char *text = NULL;
    if (!system || strstr(gdal->OSRGetName(system) ? gdal->OSRGetName(system) : "", "Undefined"))
        return NULL;
    gdal->OSRExportToWktEx(system, &text, (const char *const[]){"FORMAT=WKT2", NULL});
    char *copy = text && *text ? strdup(text) : NULL;
    gdal->VSIFree(text);
    return copy;
}

static drove_status settle_origin(const Source *source, Georeference *reference, PointRun degrees,
                                  Buffer *warnings) {
    Extent extent = extent_of_run(degrees);
    if (!fits_the_globe(extent))
        return source_reject(
            source, 0, "its coordinates are too large for longitude and latitude%s",
            fits_the_globe((Extent){{extent.low.y, extent.low.x}, {extent.high.y, extent.high.x}})
                ? "; x must be the longitude"
                : "; if they are metres, give 'units: metres'");
    if (is_settled(reference)) return DROVE_OK;
    if (extent.high.x - extent.low.x > 180) { /* it lies across the date line */
        double west = 360;
        for (size_t p = 0; p < degrees.count; p++)
            west = fmin(west,
                        point_in_run(degrees, p)->x + (point_in_run(degrees, p)->x < 0 ? 360 : 0));
        extent.low.x = west;
    }
    reference->has_origin = true;
    reference->origin = extent.low;
    drove_source_warn(
        source, warnings, 0,
        "read as degrees, so places are in metres east and north of longitude %.7f, latitude %.7f",
        extent.low.x, extent.low.y);
    return DROVE_OK;
}

static double scale_of(const Georeference *reference) {
    return reference->scale > 0 ? reference->scale : 1;
}

/* The far side of the globe would otherwise land on the near side. */
static drove_status check_distance(const Source *source, Point origin, PointRun degrees) {
    const double far = 20; /* degrees of arc, and well beyond any simulation's range */
    for (size_t p = 0; p < degrees.count; p++) {
        Point at = *point_in_run(degrees, p);
        if (fabs(at.y - origin.y) > far ||
            fabs(remainder(at.x - origin.x, 360)) * sine(90 - fabs(at.y)) > far)
            return source_reject(source, 0,
                                 "longitude %g, latitude %g is over 2,000 km from the origin at "
                                 "%g, %g; is a fix wrong, or are the two swapped?",
                                 at.x, at.y, origin.x, origin.y);
    }
    return DROVE_OK;
}

drove_status drove_convert_degrees(const Source *source, Georeference *reference, PointRun points,
                                   Buffer *warnings) {
    if (points.count == 0) return DROVE_OK;
    drove_status status = settle_origin(source, reference, points, warnings);
    if (status == DROVE_OK && reference->crs)
        return drove_convert_crs(source, WGS84, reference, points, warnings);
    if (status == DROVE_OK) status = check_distance(source, reference->origin, points);
    if (status != DROVE_OK) return status;
    for (size_t p = 0; p < points.count; p++) {
        Point *point = point_in_run(points, p);
        if (!isnan(point->x)) *point = drove_project(reference->origin, *point);
    }
    scale_run(points, scale_of(reference));
    return DROVE_OK;
}

/* ---- Through GDAL ---- */

/* Never OSRSetFromUserInput, which opens files and URLs. NULL if it is unknown. */
static void *open_system(const Gdal *gdal, const char *crs) {
    enum { EAST_THEN_NORTH = 0 };
    void *system = gdal->OSRNewSpatialReference(NULL);
    char *text = (char *)crs;
    int error = strncmp(crs, "EPSG:", 5) != 0
                    ? gdal->OSRImportFromWkt(system, &text)
                    : gdal->OSRImportFromEPSG(system, (int)strtol(crs + 5, NULL, 10));
    gdal->OSRSetAxisMappingStrategy(system, EAST_THEN_NORTH);
    if (error) gdal->OSRRelease(system);
    return error ? NULL : system;
}

static bool transform(const Gdal *gdal, void *from, void *to, PointRun points) {
    enum { BATCH = 512 };
    void *transformation = from && to ? gdal->OCTNewCoordinateTransformation(from, to) : NULL;
    bool worked = transformation != NULL;
    for (size_t next = 0; worked && next < points.count;) {
        double x[BATCH], y[BATCH];
        Point *places[BATCH];
        int count = 0;
        for (; count < BATCH && next < points.count; next++) {
            places[count] = point_in_run(points, next);
            x[count] = places[count]->x;
            y[count] = places[count]->y;
            count += !isnan(x[count]);
        }
        worked = count == 0 || gdal->OCTTransform(transformation, count, x, y, NULL);
        for (int n = 0; n < count; n++) {
            *places[n] = (Point){x[n], y[n]};
            worked &= isfinite(x[n]) && isfinite(y[n]);
        }
    }
    gdal->OCTDestroyCoordinateTransformation(transformation);
    return worked;
}

/* PROJ uses libm, whose last bits differ between machines. Few of those differences survive this.
 */
static void round_run(PointRun points) {
    const double per_metre = 8192;
    for (size_t p = 0; p < points.count; p++) {
        Point *point = point_in_run(points, p);
        *point = (Point){round(point->x * per_metre) / per_metre,
                         round(point->y * per_metre) / per_metre};
    }
}

typedef struct Conversion {
    const Gdal *gdal;
    const Source *source;
    void *own, *globe; /* the file's system, and longitude and latitude */
    Georeference *reference;
    PointRun points;
    Buffer *warnings;
    bool unit_is_given; /* as the reference's scale */
} Conversion;

static drove_status reject_conversion(const Conversion *conversion) {
    const char *failure = drove_gdal_failure();
    return source_reject(
        conversion->source, 0, "its coordinates cannot be converted from %.80s: %s",
        conversion->gdal->OSRGetName(conversion->own), failure ? failure : "they lie outside it");
}

typedef struct Distortion {
    bool is_stretched; /* as Web Mercator is, whose metres are far too long */
    bool is_turned;    /* its x is not to the east, or its y not to the north */
} Distortion;

static Distortion distortion_of(const Conversion *conversion, double unit) {
    const double step = 100; /* units */
    const double tolerance = 0.01;
    Extent extent = extent_of_run(conversion->points);
    Point middle = {(extent.low.x + extent.high.x) / 2, (extent.low.y + extent.high.y) / 2};
    Point probes[] = {middle, {middle.x + step, middle.y}, {middle.x, middle.y + step}};
    Distortion distortion = {0};
    if (!transform(conversion->gdal, conversion->own, conversion->globe,
                   (PointRun){probes, 3, sizeof *probes}))
        return distortion;
    for (int p = 1; p < 3; p++) {
        Point moved = drove_project(probes[0], probes[p]);
        distortion.is_stretched |=
            fabs(sqrt(moved.x * moved.x + moved.y * moved.y) / (step * unit) - 1) > tolerance;
        distortion.is_turned |= p == 1 ? moved.x < fabs(moved.y) : moved.y < fabs(moved.x);
    }
    return distortion;
}

static drove_status to_local_plane(const Conversion *conversion) {
    const Gdal *gdal = conversion->gdal;
    Georeference *reference = conversion->reference;
    if (!transform(gdal, conversion->own, conversion->globe, conversion->points))
        return reject_conversion(conversion);
    drove_status status =
        settle_origin(conversion->source, reference, conversion->points, conversion->warnings);
    if (status == DROVE_OK)
        status = check_distance(conversion->source, reference->origin, conversion->points);
    if (status != DROVE_OK) return status;
    void *plane = open_system(gdal, WGS84);
    gdal->OSRSetOrthographic(plane, reference->origin.y, reference->origin.x, 0, 0);
    bool worked = transform(gdal, conversion->globe, plane, conversion->points);
    gdal->OSRRelease(plane);
    return worked ? DROVE_OK : reject_conversion(conversion);
}

static drove_status to_scenes_system(const Conversion *conversion) {
    const Gdal *gdal = conversion->gdal;
    void *target = open_system(gdal, conversion->reference->crs);
    bool worked = transform(gdal, conversion->own, target, conversion->points);
    if (target) gdal->OSRRelease(target);
    return worked ? DROVE_OK : reject_conversion(conversion);
}

static bool can_be_the_scenes(const Conversion *conversion, double unit) {
    if (is_settled(conversion->reference)) return false;
    Distortion distortion = distortion_of(conversion, unit);
    return !distortion.is_turned && (!distortion.is_stretched || conversion->unit_is_given);
}

static drove_status convert(const Conversion *conversion, const char *crs, double *unit) {
    const Gdal *gdal = conversion->gdal;
    Georeference *reference = conversion->reference;
    bool is_geographic = gdal->OSRIsGeographic(conversion->own);
    *unit = is_geographic ? 0 : gdal->OSRGetLinearUnits(conversion->own, NULL);
    bool is_a_plan = !is_geographic && !gdal->OSRIsProjected(conversion->own);
    if (is_a_plan || (!is_geographic && can_be_the_scenes(conversion, *unit))) {
        double scale = scale_of(reference) * (conversion->unit_is_given ? 1 : *unit);
        scale_run(conversion->points, scale);
        if (is_a_plan) return DROVE_OK;
        reference->scale = scale;
        reference->crs = strdup(crs);
        return reference->crs ? DROVE_OK : source_out_of_memory(conversion->source);
    }
    if (conversion->unit_is_given && *unit > 0) reference->scale /= *unit;
    drove_status status =
        reference->crs ? to_scenes_system(conversion) : to_local_plane(conversion);
    scale_run(conversion->points, scale_of(reference));
    round_run(conversion->points);
    return status;
}

static drove_status convert_from(const char *crs, Conversion conversion, double *unit) {
    const Source *source = conversion.source;
    *unit = 1;
    if (conversion.points.count == 0) return DROVE_OK;
    const Gdal *gdal = conversion.gdal = drove_gdal_begin(source);
    if (!gdal) return DROVE_BAD_INPUT;
    conversion.own = open_system(gdal, crs);
    conversion.globe = open_system(gdal, WGS84);
    drove_status status =
        conversion.own && conversion.globe
            ? convert(&conversion, crs, unit)
            : source_reject(source, 0, "GDAL does not know the coordinate system %.60s",
                            conversion.own ? WGS84 : crs);
    if (conversion.own) gdal->OSRRelease(conversion.own);
    if (conversion.globe) gdal->OSRRelease(conversion.globe);
    drove_gdal_end();
    return status;
}

drove_status drove_convert_crs(const Source *source, const char *crs, Georeference *reference,
                               PointRun points, Buffer *warnings) {
    Conversion conversion = {
        .source = source, .reference = reference, .points = points, .warnings = warnings};
    return convert_from(crs, conversion, &(double){0});
}

drove_status drove_convert_ground(const Source *source, const char *crs, Georeference *reference,
                                  PointRun points, Buffer *warnings, double *unit) {
    Conversion conversion = {.source = source,
                             .reference = reference,
                             .points = points,
                             .warnings = warnings,
                             .unit_is_given = scale_of(reference) != 1};
    return convert_from(crs, conversion, unit);
}
