/* Opens local files with GDAL. */
#ifndef DROVE_IO_TERRAIN_DATASET_H
#define DROVE_IO_TERRAIN_DATASET_H

#include "io/terrain/terrain.h"

enum { GDAL_RASTER = 0x02, GDAL_VECTOR = 0x04 };

typedef struct DatasetKind {
    const char *name;       /* for errors, as in "a shapefile" */
    const char *drivers[3]; /* the only ones that may read it */
    unsigned flags;
    /* The only extensions to look for beside it, or NULL for any. One after a + follows its own. */
    const char *const *companions;
} DatasetKind;

/* An absolute path that GDAL can take for nothing but this ordinary file. It is from malloc, or
 * NULL after an error. */
char *drove_local_path(const Source *source);

/* NULL after an error. */
void *drove_open_dataset(const Gdal *gdal, const Source *source, const char *path,
                         const DatasetKind *kind);

/* The same for text in memory, which must outlast it. */
void *drove_open_text(const Gdal *gdal, const Source *source, const char *name, const char *text,
                      size_t length, const DatasetKind *kind);

/* Empty if the feature has none. */
const char *drove_field_of(const Gdal *gdal, void *feature, const char *name);

/* Notes the files beside it that it is made of, and closes it. */
void drove_close_dataset(const Gdal *gdal, void *dataset, Terrain *terrain);

/* With GDAL's own words, if it has any. */
drove_status drove_reject_dataset(const Source *source, const DatasetKind *kind,
                                  const char *failure);

#endif
