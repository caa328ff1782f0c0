#include "cli/extensions.h"

#include "cli/messages.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

static const char *const formats[] = {
    "7z",      "abc", "arrow",  "avro",    "bz2",  "csv",    "db",  "dta",    "duckdb", "feather",
    "geojson", "gif", "glb",    "gltf",    "gpkg", "gz",     "h5",  "hdf",    "hdf5",   "html",
    "jpeg",    "jpg", "json",   "jsonl",   "mat",  "mp4",    "nc",  "ndjson", "npy",    "npz",
    "obj",     "ods", "orc",    "parquet", "pdf",  "pickle", "pkl", "ply",    "png",    "pq",
    "rds",     "shp", "sqlite", "sqlite3", "svg",  "tar",    "tsv", "usd",    "vtk",    "xls",
    "xlsx",    "xml", "xz",     "zarr",    "zip",  "zst",    NULL};

static const char *const neutral[] = {"dat", "log", "out", "tmp", "trace", "txt", NULL};

static bool is_among(const char *const *extensions, const char *extension) {
    while (*extensions && strcasecmp(*extensions, extension) != 0) extensions++;
    return *extensions != NULL;
}

void check_extension(const char *flag, const char *name, const char *format) {
    const char *dot = strrchr(name, '.');
    if (!dot || strchr(dot, '/') || !strcasecmp(dot + 1, format)) return;
    if (is_among(formats, dot + 1))
        fatal(EXIT_BAD_INPUT,
              "%s is '%s', but it writes only .%s files; name it so, and convert it afterwards",
              flag, name, format);
    if (isalpha((unsigned char)dot[1]) && !is_among(neutral, dot + 1))
        log_message("warning: '%s' will be a .%s file, whatever its name says", name, format);
}
