/* Opens local files with GDAL. */
#ifndef DROVE_IO_TERRAIN_DATASET_H
#define DROVE_IO_TERRAIN_DATASET_H

#include "io/terrain/terrain.h"

enum { GDAL_RASTER = 0x02, GDAL_VECTOR = 0x04 };

typedef struct DatasetKind {
    const char *name;       /* for errors, as in "a shapefile" */
    const char *drivers[3]; /* the only ones that may read it */
    unsigned flags;
    const char *const *companions; /* the only extensions to look for beside it; NULL for any */
} DatasetKind;

/* An absolute path that GDAL can take for nothing but this ordinary file. It is from malloc, or
 * NULL after an error. */
char *drove_local_path(const Source *source);

/* NULL after an error. */
void *drove_open_dataset(const Gdal *gdal, const Source *source, const char *path,
                         const DatasetKind *kind);

/* Notes the files beside it that it is made of, and closes it. */
void drove_close_dataset(const Gdal *gdal, void *dataset, Terrain *terrain);

/* With GDAL's own words, if it has any. */
drove_status drove_reject_dataset(const Source *source, const DatasetKind *kind,
                                  const char *failure);

#endif
