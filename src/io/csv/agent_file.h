/* An agent file, for the files that read it. */
#ifndef DROVE_IO_CSV_AGENT_FILE_H
#define DROVE_IO_CSV_AGENT_FILE_H

#include "io/csv/table.h"
#include "io/geo/georeference.h"

#include <drove/io.h>

enum {
    X,
    Y,
    VX,
    VY,
    GOAL_X,
    GOAL_Y,
    Z,
    VZ,
    NUMBER_COLUMNS,
    ID = NUMBER_COLUMNS,
    FRAME,
    GOAL_Z,
    DATE, /* if it is apart from the time */
    AGENT_COLUMNS
};

typedef struct Row {
    double number[NUMBER_COLUMNS];
    float floor[2]; /* z and goal_z, or NaN */
    size_t id_at, line;
} Row;

struct drove_agent_file {
    Buffer rows, ids;
    size_t count;
    bool has_z, has_ids, has_goals;
    bool in_degrees;         /* until it is placed */
    drove_error floor_error; /* the first, which matters only where floors are stacked */
    Georeference reference;
    Buffer warnings; /* drove_error */
};

static inline Row *rows_of(const drove_agent_file *file) { return (void *)file->rows.bytes; }

static inline PointRun run_of_column(const drove_agent_file *file, size_t column) {
    return (PointRun){file->count ? rows_of(file)->number + column : NULL, file->count,
                      sizeof(Row)};
}

/* Reads it, but leaves degrees as they are. */
drove_status drove_agent_file_load(const char *path, const drove_agent_file_options *options,
                                   drove_agent_file **file, drove_error *error);

/* Brings it to the reference's metres, from degrees or else from `crs`, which may be NULL. */
drove_status drove_agent_file_place(drove_agent_file *file, const Source *source, const char *crs,
                                    Georeference *reference);

/* ---- agent_columns.c ---- */

/* What to look for in a header. `names` is where the user's names are kept. */
typedef struct AgentColumns {
    Column list[AGENT_COLUMNS];
    char names[1024], time[64];
} AgentColumns;

/* Finds the header. Close the table even after a failure. */
drove_status drove_open_agent_table(Table *table, AgentColumns *columns, const Source *source,
                                    const drove_agent_file_options *options, bool *in_degrees);

/* ---- agent_ids.c ---- */

drove_status drove_check_ids_differ(const drove_agent_file *file, const Source *source);

/* `others` holds the ids of the rows that were passed over, each ended by a NUL. */
drove_status drove_warn_of_absent_ids(drove_agent_file *file, const Source *source,
                                      const char *others, size_t count);

/* Leaves each id's latest row. In `ids`, every id must be followed by its row's instant. */
drove_status drove_keep_latest_rows(drove_agent_file *file, const Source *source);

/* ---- agent_warnings.c ---- */

/* With the table at its header. */
void drove_warn_of_header(drove_agent_file *file, const Table *table,
                          const drove_agent_file_options *options);

/* Once the rows are read. */
void drove_warn_of_rows(drove_agent_file *file, const Source *source,
                        const drove_agent_file_options *options);

#endif
