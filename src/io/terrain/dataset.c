#include "io/terrain/dataset.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

char *drove_local_path(const Source *source) {
    enum { MAX_FOLDER = 4096 };
    struct stat info;
    char folder[MAX_FOLDER] = "";
    if (stat(source->name, &info) != 0 || access(source->name, R_OK) != 0 ||
        (*source->name != '/' && !getcwd(folder, sizeof folder))) {
        drove_source_describe(source, 0, "cannot open it: %s%s", strerror(errno),
                              strstr(source->name, "://") ? "; only local files are read" : "");
        return NULL;
    }
    if (!S_ISREG(info.st_mode) || (uint64_t)info.st_size > MAX_FILE_BYTES) {
        drove_source_describe(source, 0, "it is no ordinary file, or is over the limit of %zu GiB",
                              MAX_FILE_BYTES >> 30);
        return NULL;
    }
    size_t size = strlen(folder) + strlen(source->name) + sizeof "/./";
    char *path = malloc(size);
    /* Paths that start with /vsi are GDAL's names for archives and servers. */
    const char *guard = strncmp(*folder ? folder : source->name, "/vsi", 4) != 0 ? "" : "/.";
    if (path)
        snprintf(path, size, "%s%s%s%s", guard, folder, *folder ? "/" : "", source->name);
    else
        source_out_of_memory(source);
    return path;
}

drove_status drove_reject_dataset(const Source *source, const DatasetKind *kind,
                                  const char *failure) {
    return source_reject(source, 0, "cannot read it as %s: %s", kind->name,
                         failure ? failure : "it is of another format, or is damaged");
}

enum { MAX_COMPANIONS = 12, MAX_NAME = 300 };

/* GDAL would open a mask or an overview beside a raster with any driver, and follow what it names.
 */
static void *open_among_companions(const Gdal *gdal, const char *path, const DatasetKind *kind) {
    char names[MAX_COMPANIONS][MAX_NAME];
    const char *name = strrchr(path, '/') + 1;
    const char *present[MAX_COMPANIONS + 2] = {name};
    for (size_t c = 0, count = 1; kind->companions[c]; c++) {
        char whole[8192];
        bool is_added = *kind->companions[c] == '+';
        int stem = (int)(is_added ? strlen(name) : (size_t)(strrchr(name, '.') - name));
        snprintf(names[c], MAX_NAME, "%.*s%s", stem, name, kind->companions[c] + is_added);
        snprintf(whole, sizeof whole, "%.*s%s", (int)(name - path), path, names[c]);
        if (access(whole, R_OK) == 0) present[count++] = names[c];
    }
    return gdal->GDALOpenEx(path, kind->flags, kind->drivers, NULL, present);
}

void *drove_open_dataset(const Gdal *gdal, const Source *source, const char *path,
                         const DatasetKind *kind) {
    void *dataset = kind->companions
                        ? open_among_companions(gdal, path, kind)
                        : gdal->GDALOpenEx(path, kind->flags, kind->drivers, NULL, NULL);
    const char *failure = drove_gdal_failure();
    if (failure && strstr(failure, ".shx"))
        failure =
            "its .shx file is missing or damaged; keep the .shp, .shx, .dbf and .prj together";
    if (!dataset) drove_reject_dataset(source, kind, failure);
    return dataset;
}

void *drove_open_text(const Gdal *gdal, const Source *source, const char *name, const char *text,
                      size_t length, const DatasetKind *kind) {
    char path[MAX_NAME];
    const char *slash = strrchr(name, '/');
    snprintf(path, sizeof path, "/vsimem/drove/%.255s", slash ? slash + 1 : name);
    void *file = gdal->VSIFileFromMemBuffer(path, text, length, 0);
    if (file) gdal->VSIFCloseL(file);
    void *dataset = drove_open_dataset(gdal, source, path, kind);
    gdal->VSIUnlink(path); /* it lasts while it is open */
    return dataset;
}

const char *drove_field_of(const Gdal *gdal, void *feature, const char *name) {
    int index = gdal->OGR_F_GetFieldIndex(feature, name);
    return index < 0 ? "" : gdal->OGR_F_GetFieldAsString(feature, index);
}

void drove_close_dataset(const Gdal *gdal, void *dataset, Terrain *terrain) {
    char **files = gdal->GDALGetFileList(dataset);
    for (size_t f = 1; files && files[0] && files[f]; f++) {
        char *copy = strncmp(files[f], "/vsi", 4) != 0 ? strdup(files[f]) : NULL;
        if (copy && !buffer_append(terrain->files, (const void *)&copy, sizeof copy)) free(copy);
    }
    gdal->CSLDestroy(files);
    gdal->GDALClose(dataset);
}
