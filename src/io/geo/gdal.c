#include "io/geo/gdal.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#ifdef __APPLE__
#define PLAIN_NAME "libgdal.dylib"
#define NUMBERED_NAME "libgdal.%d.dylib"
#else
#define PLAIN_NAME "libgdal.so"
#define NUMBERED_NAME "libgdal.so.%d"
#endif

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    Gdal functions;
    bool is_loaded, has_failed;
    int had_network;
    char failure[300];
} gdal;

/* Each of these could otherwise fetch something that a file names. */
static const char *const settings[][2] = {
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "/"},
    {"LIBKML_EXTERNAL_STYLE", "no"},
    {"LIBKML_READ_GROUND_OVERLAY", "no"},
};
enum { SETTING_COUNT = sizeof settings / sizeof settings[0] };

/* `why` gets the reason if a library is there but does not load. */
static void *open_library(char *why, size_t size) {
    enum { OLDEST = 30, NEWEST = 60 }; /* 30 is GDAL 3.4 */
    const char *chosen = getenv("DROVE_GDAL");
    for (int version = NEWEST + 1; version >= OLDEST; version--) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, NUMBERED_NAME, version);
        const char *name = chosen ? chosen : version > NEWEST ? PLAIN_NAME : numbered;
        void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
        if (library) return library;
        const char *error = dlerror();
        if (chosen || strncmp(error, name, strlen(name)) != 0 || strstr(error, "map"))
            snprintf(why, size, " (%s)", error);
    }
    return NULL;
}

static bool find_function(void *library, const char *name, void *pointer, char *why, size_t size) {
    void *address = dlsym(library, name);
    memcpy(pointer, (const void *)&address, sizeof address);
    if (!address) snprintf(why, size, " (this one lacks %s)", name);
    return address != NULL;
}

static bool load(const Source *source) {
    char why[200] = "";
    void *library = open_library(why, sizeof why);
    bool found = library != NULL;
#define FIND(result, name, arguments)                                                              \
    found = found && find_function(library, #name, (void *)&gdal.functions.name, why, sizeof why);
    EACH_GDAL_FUNCTION(FIND)
    if (!found)
        drove_source_describe(source, 0,
                              "reading it needs GDAL 3.4 or later, which cannot be loaded%s; "
                              "install gdal-bin on Debian, or libgdal from conda-forge",
                              why);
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
