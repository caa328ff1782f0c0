#include "io/geo/gdal.h"

#include "io/text/library.h"

#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    Gdal functions;
    bool is_loaded, has_failed;
    int had_network;
    char failure[300];
} gdal;

static const char *const settings[][2] = {
    {"OSM_USE_CUSTOM_INDEXING", "NO"},    /* which needs rising ids, and an edited map has others */
    {"DXF_MERGE_BLOCK_GEOMETRIES", "NO"}, /* so that a block's parts keep their layers */
    {"DXF_CLOSED_LINE_AS_POLYGON", "NO"},
    /* Each of these could otherwise fetch something that a file names. */
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "/"},
    {"LIBKML_EXTERNAL_STYLE", "no"},
    {"LIBKML_READ_GROUND_OVERLAY", "no"},
};
enum { SETTING_COUNT = sizeof settings / sizeof settings[0] };

static bool load(const Source *source) {
    Library library = {"libgdal", "DROVE_GDAL", .oldest = 30, .newest = 60}; /* 30 is GDAL 3.4 */
    bool found = drove_open_library(&library);
#define FIND(result, name, arguments)                                                              \
    found = found && drove_find_function(&library, #name, (void *)&gdal.functions.name);
    EACH_GDAL_FUNCTION(FIND)
    if (!found)
        drove_source_describe(source, 0,
                              "reading it needs GDAL 3.4 or later, which cannot be loaded%s; "
                              "install gdal-bin on Debian, or libgdal from conda-forge",
                              library.why);
    return found;
}

static void note_failure(int severity, int number, const char *message) {
    enum { FAILURE = 3 };
    (void)number;
    if (severity < FAILURE || gdal.has_failed) return;
    gdal.has_failed = true;
    snprintf(gdal.failure, sizeof gdal.failure, "%s", message);
}

const Gdal *drove_gdal_begin(const Source *source) {
    const Gdal *functions = &gdal.functions;
    pthread_mutex_lock(&lock);
    if (!gdal.is_loaded && !load(source)) {
        pthread_mutex_unlock(&lock);
        return NULL;
    }
    functions->CPLPushErrorHandlerEx(note_failure, NULL);
    if (!gdal.is_loaded) functions->GDALAllRegister();
    gdal.is_loaded = true;
    gdal.has_failed = false;
    for (size_t s = 0; s < SETTING_COUNT; s++)
        functions->CPLSetThreadLocalConfigOption(settings[s][0], settings[s][1]);
    gdal.had_network = functions->OSRGetPROJEnableNetwork();
    functions->OSRSetPROJEnableNetwork(0);
    return functions;
}

void drove_gdal_end(void) {
    const Gdal *functions = &gdal.functions;
    functions->OSRSetPROJEnableNetwork(gdal.had_network);
    for (size_t s = 0; s < SETTING_COUNT; s++)
        functions->CPLSetThreadLocalConfigOption(settings[s][0], NULL);
    functions->CPLPopErrorHandler();
    pthread_mutex_unlock(&lock);
}

const char *drove_gdal_failure(void) {
    bool has_failed = gdal.has_failed;
    gdal.has_failed = false;
    return has_failed ? gdal.failure : NULL;
}
