/* Well-known text, through GDAL: one geometry, or several in a row. */
#include "io/terrain/geometries.h"

#include <stdio.h>

#define BETWEEN " \t\n;,\""

/* PostGIS starts each geometry with SRID=N. */
static drove_status read_srid(Geometries *geometries, char **at) {
    if (strncmp(*at, "SRID=", 5) != 0) return DROVE_OK;
    Epsg epsg;
    snprintf(epsg.text, sizeof epsg.text, "EPSG:%d", (int)strtol(*at + 5, at, 10));
    *at += strspn(*at, BETWEEN);
    if (geometries->crs && strcmp(geometries->crs, epsg.text) != 0)
        return source_reject(geometries->source, 0, "it has both %s and %s", geometries->crs,
                             epsg.text);
    if (!geometries->crs && strcmp(epsg.text, "EPSG:0") != 0) geometries->crs = strdup(epsg.text);
    return DROVE_OK;
}

static drove_status read_geometries(Geometries *geometries, char *text) {
    const Gdal *gdal = geometries->gdal;
    drove_status status = DROVE_OK;
    geometries->outlines.lack_features = true;
    for (char *at = text + strspn(text, BETWEEN); *at && status == DROVE_OK;
         at += strspn(at, BETWEEN)) {
        status = read_srid(geometries, &at);
        const char *start = at;
        void *geometry = NULL;
        if (status == DROVE_OK &&
            (gdal->OGR_G_CreateFromWkt(&at, NULL, &geometry) != 0 || at == start))
            return source_reject(geometries->source, drove_line_at(text, start),
                                 "'%.30s' starts no whole geometry in well-known text, such as "
                                 "POLYGON ((0 0, 9 0, 9 9, 0 0))",
                                 start);
        if (status == DROVE_OK) status = drove_add_geometry(geometries, geometry);
        if (geometry) gdal->OGR_G_DestroyGeometry(geometry);
    }
    return status;
}

drove_status drove_read_wkt(const Source *source, Terrain *terrain) {
    char *text = strndup(source->text.bytes, source->text.length);
    if (!text) return source_out_of_memory(source);
    Geometries geometries;
    drove_status status =
        drove_begin_geometries(&geometries, source, terrain)
            ? drove_end_geometries(&geometries, read_geometries(&geometries, text))
            : DROVE_BAD_INPUT;
    free(text);
    return status;
}
