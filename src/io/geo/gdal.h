/* GDAL, which is loaded only when a file needs it. The few functions that drove calls are declared
 * here, so it builds without GDAL and works with whichever release the machine has. */
#ifndef DROVE_IO_GEO_GDAL_H
#define DROVE_IO_GEO_GDAL_H

#include "io/text/source.h"

#include <stdint.h>

/* As its CPLXMLNode. */
typedef struct XmlNode {
    enum { XML_ELEMENT } type;
    char *value;
    struct XmlNode *next, *child;
} XmlNode;

/* With or without a namespace's prefix. */
static inline bool is_element(const XmlNode *node, const char *name) {
    const char *colon = strrchr(node->value, ':');
    return node->type == XML_ELEMENT && !strcmp(colon ? colon + 1 : node->value, name);
}

/* clang-format off */
#define EACH_GDAL_FUNCTION(F) \
    F(void, GDALAllRegister, (void)) \
    F(void *, GDALOpenEx, (const char *, unsigned, const char *const *, const char *const *, const char *const *)) \
    F(void, GDALClose, (void *)) \
    F(char **, GDALGetFileList, (void *)) \
    F(const char *, GDALGetMetadataItem, (void *, const char *, const char *)) \
    F(int, GDALGetRasterXSize, (void *)) \
    F(int, GDALGetRasterYSize, (void *)) \
    F(int, GDALGetRasterCount, (void *)) \
    F(int, GDALGetGeoTransform, (void *, double *)) \
    F(void *, GDALGetSpatialRef, (void *)) \
    F(void *, GDALGetRasterBand, (void *, int)) \
    F(void *, GDALGetMaskBand, (void *)) \
    F(void, GDALGetBlockSize, (void *, int *, int *)) \
    F(int, GDALGetRasterDataType, (void *)) \
    F(int, GDALDataTypeIsInteger, (int)) \
    F(int, GDALGetRasterColorInterpretation, (void *)) \
    F(double, GDALGetRasterScale, (void *, int *)) \
    F(double, GDALGetRasterOffset, (void *, int *)) \
    F(double, GDALGetRasterNoDataValue, (void *, int *)) \
    F(const char *, GDALGetRasterUnitType, (void *)) \
    F(int, GDALRasterIO, (void *, int, int, int, int, int, void *, int, int, int, int, int)) \
    F(int, GDALDatasetGetLayerCount, (void *)) \
    F(void *, GDALDatasetGetLayer, (void *, int)) \
    F(void *, GDALDatasetGetNextFeature, (void *, void **, double *, void *, void *)) \
    F(const char *, OGR_L_GetName, (void *)) \
    F(int, OGR_L_GetGeomType, (void *)) \
    F(void *, OGR_L_GetSpatialRef, (void *)) \
    F(void *, OGR_L_GetNextFeature, (void *)) \
    F(void *, OGR_F_GetGeometryRef, (void *)) \
    F(int, OGR_F_GetFieldIndex, (void *, const char *)) \
    F(const char *, OGR_F_GetFieldAsString, (void *, int)) \
    F(const char *, OGR_F_GetStyleString, (void *)) \
    F(void, OGR_F_Destroy, (void *)) \
    F(int, OGR_G_CreateFromWkt, (char **, void *, void **)) \
    F(void, OGR_G_DestroyGeometry, (void *)) \
    F(int, OGR_G_HasCurveGeometry, (void *, int)) \
    F(void *, OGR_G_GetLinearGeometry, (void *, double, char **)) \
    F(const char *, OGR_G_GetGeometryName, (void *)) \
    F(int, OGR_G_GetGeometryCount, (void *)) \
    F(void *, OGR_G_GetGeometryRef, (void *, int)) \
    F(int, OGR_G_GetPointCount, (void *)) \
    F(double, OGR_G_GetX, (void *, int)) \
    F(double, OGR_G_GetY, (void *, int)) \
    F(void *, OGR_G_CreateGeometry, (int)) \
    F(void, OGR_G_AddPoint_2D, (void *, double, double)) \
    F(int, OGR_G_AddGeometry, (void *, void *)) \
    F(int, OGR_G_AddGeometryDirectly, (void *, void *)) \
    F(void, OGR_G_CloseRings, (void *)) \
    F(void, OGR_G_GetEnvelope, (void *, double *)) \
    F(int, OGR_G_IsEmpty, (void *)) \
    F(double, OGR_G_Area, (void *)) \
    F(double, OGR_G_Length, (void *)) \
    F(double, OGR_G_Distance, (void *, void *)) \
    F(void *, OGR_G_Boundary, (void *)) \
    F(void *, OGR_G_Buffer, (void *, double, int)) \
    F(void *, OGR_G_Difference, (void *, void *)) \
    F(void *, OGR_G_Intersection, (void *, void *)) \
    F(void *, OGR_G_MakeValid, (void *)) \
    F(void *, OGR_G_SimplifyPreserveTopology, (void *, double)) \
    F(void *, OGR_G_UnionCascaded, (void *)) \
    F(int, OGR_GT_Flatten, (int)) \
    F(void *, OSRNewSpatialReference, (const char *)) \
    F(void, OSRRelease, (void *)) \
    F(int, OSRImportFromEPSG, (void *, int)) \
    F(int, OSRImportFromWkt, (void *, char **)) \
    F(int, OSRExportToWktEx, (void *, char **, const char *const *)) \
    F(int, OSRSetOrthographic, (void *, double, double, double, double)) \
    F(void, OSRSetAxisMappingStrategy, (void *, int)) \
    F(const char *, OSRGetName, (void *)) \
    F(int, OSRIsGeographic, (void *)) \
    F(int, OSRIsProjected, (void *)) \
    F(double, OSRGetLinearUnits, (void *, char **)) \
    F(int, OSRGetPROJEnableNetwork, (void)) \
    F(void, OSRSetPROJEnableNetwork, (int)) \
    F(void *, OCTNewCoordinateTransformation, (void *, void *)) \
    F(void, OCTDestroyCoordinateTransformation, (void *)) \
    F(int, OCTTransform, (void *, int, double *, double *, double *)) \
    F(char **, VSIReadDirRecursive, (const char *)) \
    F(void *, VSIFOpenL, (const char *, const char *)) \
    F(int, VSIFSeekL, (void *, uint64_t, int)) \
    F(uint64_t, VSIFTellL, (void *)) \
    F(int, VSIFCloseL, (void *)) \
    F(int, VSIIngestFile, (void *, const char *, char **, uint64_t *, int64_t)) \
    F(void *, VSIFileFromMemBuffer, (const char *, const char *, uint64_t, int)) \
    F(int, VSIUnlink, (const char *)) \
    F(XmlNode *, CPLParseXMLString, (const char *)) \
    F(XmlNode *, CPLCreateXMLNode, (XmlNode *, int, const char *)) \
    F(const char *, CPLGetXMLValue, (const XmlNode *, const char *, const char *)) \
    F(char *, CPLSerializeXMLTree, (const XmlNode *)) \
    F(void, CPLDestroyXMLNode, (XmlNode *)) \
    F(void, VSIFree, (void *)) \
    F(void, CSLDestroy, (char **)) \
    F(void, CPLSetThreadLocalConfigOption, (const char *, const char *)) \
    F(void, CPLPushErrorHandlerEx, (void (*)(int, int, const char *), void *)) \
    F(void, CPLPopErrorHandler, (void))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define AS_GDAL_FIELD(result, name, arguments) result(*name) arguments;
typedef struct Gdal {
    EACH_GDAL_FUNCTION(AS_GDAL_FIELD)
} Gdal;

/* Loads GDAL, and holds it for this thread alone with the network shut off. NULL if it cannot be
 * loaded, and then the source's error says what to install. */
const Gdal *drove_gdal_begin(const Source *source);
void drove_gdal_end(void);

/* The first failure that GDAL has reported since the last call of this, or NULL. */
const char *drove_gdal_failure(void);

#endif
